//! The user's own RDF, which lives in named graphs.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use jurigraph_intake::{Fingerprint, ReadError, Unit};
use jurigraph_ontology::{BaseIri, Key, Name};
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{BlankNode, GraphName, NamedNode, NamedOrBlankNode, Quad, Term};
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::{pack, unpack_text};
use super::{Batch, Snapshot};
use crate::error::Result;

/// Prefixes and entities can make a small file spell out very much.
const MOST_GROWTH: usize = 200;

/// A parsed RDF file.
pub struct RdfFile {
    pub identity: Key,
    place: Option<String>,
    fingerprint: Fingerprint,
    /// Packed N-Quads, by graph.
    graphs: BTreeMap<String, Vec<u8>>,
}

impl RdfFile {
    /// The file's default graph is named after the file, since the store's default graph is ours.
    pub fn parse(unit: &Unit, syntax: &str, fingerprint: Fingerprint, base: &BaseIri) -> Result<Self, ReadError> {
        let identity = unit.local_identity();
        let (own_graph, format) =
            (Self::own_graph(&identity, base), RdfFormat::from_extension(syntax).unwrap_or(RdfFormat::RdfXml));
        Ok(Self {
            place: unit.source.place.clone(),
            fingerprint,
            ..Self::read(identity, &unit.bytes, format, &own_graph)?
        })
    }

    /// For a source that may fill only this graph. The graph exists even if the source is empty.
    pub(super) fn of_triples(
        identity: Key,
        bytes: &[u8],
        format: RdfFormat,
        graph: &NamedNode,
    ) -> Result<Self, ReadError> {
        let mut file = Self::read(identity, bytes, format, graph)?;
        if let Some(other) = file.graphs.keys().find(|name| *name != graph.as_str()) {
            return Err(ReadError::Unsupported(format!("the body has triples in another graph, <{other}>")));
        }
        file.graphs.entry(graph.as_str().into()).or_insert(pack(&[])?);
        Ok(file)
    }

    fn read(identity: Key, bytes: &[u8], format: RdfFormat, own_graph: &NamedNode) -> Result<Self, ReadError> {
        let malformed = |cause: String| ReadError::Malformed { format: format.name(), cause };
        let parser = RdfParser::from_format(format)
            .with_base_iri(own_graph.as_str())
            .map_err(|error| malformed(error.to_string()))?;
        let source = if bytes.trim_ascii().is_empty() { "".into() } else { jurigraph_intake::decode(bytes)? };
        if format == RdfFormat::RdfXml {
            check_entities(&source)?;
        }

        // Blank nodes get labels that are the same each time, and that no other file has.
        let scope = &blake3::hash(identity.as_str().as_bytes()).to_hex()[..16];
        let mut labels: FxHashMap<BlankNode, usize> = FxHashMap::default();
        let mut relabel = |node: &mut BlankNode| {
            let count = labels.len();
            *node = BlankNode::new_unchecked(format!("u{scope}n{}", labels.entry(node.clone()).or_insert(count)));
        };
        let (mut graphs, mut size) = (BTreeMap::<String, Vec<u8>>::new(), 0);
        for quad in parser.for_slice(source.as_bytes()) {
            let mut quad = quad.map_err(|error| malformed(error.to_string()))?;
            if let NamedOrBlankNode::BlankNode(node) = &mut quad.subject {
                relabel(node);
            }
            if let Term::BlankNode(node) = &mut quad.object {
                relabel(node);
            }
            let graph = if let GraphName::NamedNode(graph) = quad.graph_name { graph } else { own_graph.clone() };
            let line = format!("{} {} {} {graph} .", quad.subject, quad.predicate, quad.object);
            size += line.len();
            if size > (MOST_GROWTH * source.len()).max(16 << 20) {
                return Err(ReadError::Limit(format!("expanding to {MOST_GROWTH} times its size")));
            }
            writeln!(graphs.entry(graph.into_string()).or_default(), "{line}")?;
        }
        for quads in graphs.values_mut() {
            *quads = pack(quads)?;
        }
        Ok(Self { identity, place: None, fingerprint: Fingerprint::default(), graphs })
    }

    pub(super) fn own_graph(identity: &Key, base: &BaseIri) -> NamedNode {
        base.join(format_args!("graph/{}", Name::work(identity.clone()).to_string().trim_start_matches("local/")))
    }

    /// For a file that was turned into these N-Quads.
    pub(super) fn of_graph(identity: Key, file: &Path, graph: &NamedNode, quads: &[u8]) -> Result<Self> {
        let graphs = BTreeMap::from([(graph.as_str().into(), pack(quads)?)]);
        Ok(Self { identity, place: Some(file.display().to_string()), fingerprint: blake3::hash(quads).into(), graphs })
    }

    pub fn size(&self) -> usize {
        self.graphs.values().map(Vec::len).sum()
    }
}

impl Snapshot<'_> {
    /// What all files together put in the graph, each quad once.
    pub fn user_graph(&self, graph: &NamedNode) -> Result<Vec<Quad>> {
        let (mut quads, mut seen) = (Vec::new(), FxHashSet::default());
        let files =
            self.column::<Vec<u8>>("SELECT quads FROM user_graphs WHERE graph = ? ORDER BY file", [graph.as_str()])?;
        let texts = files.iter().map(|packed| unpack_text(packed)).collect::<Result<Vec<_>>>()?;
        for text in &texts {
            let new: String = text.split_inclusive('\n').filter(|line| seen.insert(*line)).collect();
            quads.extend(RdfParser::from_format(RdfFormat::NQuads).lenient().for_slice(&new).flatten());
        }
        Ok(quads)
    }

    pub(crate) fn has_rdf_file(&self, identity: &Key, fingerprint: &Fingerprint) -> Result<bool> {
        let sql = "SELECT 1 FROM rdf_files WHERE identity = ? AND fingerprint = ?";
        Ok(self.value::<bool>(sql, params![identity.as_str(), fingerprint])?.is_some())
    }
}

impl Batch<'_> {
    /// Gives whether it replaced an earlier state of the file, or else the other place that has its identity.
    pub fn store_rdf(&self, file: &RdfFile) -> Result<Result<bool, Option<String>>> {
        let identity = file.identity.as_str();
        let earlier =
            self.view.value::<Option<String>>("SELECT place FROM rdf_files WHERE identity = ?", [identity])?;
        if let Some(place) = earlier.clone().filter(|place| place.is_none() || *place != file.place) {
            return Ok(Err(place));
        }
        let emptied =
            self.view.column::<String>("DELETE FROM user_graphs WHERE file = ? RETURNING graph", [identity])?;
        emptied.iter().try_for_each(|graph| self.log(&NamedNode::new_unchecked(graph)))?;
        self.insert_rdf(file)?;
        if earlier.is_some() {
            self.schedule_purge()?;
        }
        Ok(Ok(earlier.is_some()))
    }

    pub(super) fn insert_rdf(&self, file: &RdfFile) -> Result<()> {
        let identity = file.identity.as_str();
        for (graph, quads) in &file.graphs {
            self.execute("INSERT INTO user_graphs VALUES (?, ?, ?)", params![graph, identity, quads])?;
            self.log(&NamedNode::new_unchecked(graph))?;
        }
        self.execute(
            "INSERT OR REPLACE INTO rdf_files VALUES (?, ?, ?)",
            params![identity, file.place, file.fingerprint],
        )
        .map(drop)
    }
}

/// The RDF/XML parser spells entities out in memory, so the most that they could come to is worked out first.
fn check_entities(source: &str) -> Result<(), ReadError> {
    let (mut sizes, mut largest) = (FxHashMap::<&str, usize>::default(), 0);
    for declaration in source.split("<!ENTITY").skip(1) {
        let (name, rest) = declaration
            .trim_start()
            .trim_start_matches('%')
            .trim_start()
            .split_once(char::is_whitespace)
            .unwrap_or_default();
        let value = rest.split('<').next().unwrap_or_default();
        let inner = value.split('&').skip(1).filter_map(|reference| sizes.get(reference.split(';').next()?));
        let size = inner.fold(value.len(), |size, inner| size.saturating_add(*inner));
        largest = largest.max(size);
        sizes.insert(name, size);
    }
    if largest.saturating_mul(source.matches('&').count()) > 1 << 30 {
        return Err(ReadError::Limit("1 GB for what its entities could expand to".into()));
    }
    Ok(())
}
