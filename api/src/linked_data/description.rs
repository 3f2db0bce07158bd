//! What is said of one IRI: its own triples from the library, and the links to it from the graph.

use std::sync::Arc;

use jurigraph_graph::rdf;
use jurigraph_graph::sparql::Request;
use jurigraph_ontology::Name;
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{GraphName, NamedNode, Quad};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::app::App;
use crate::problem::Result;
use crate::reader::Reader;

const INBOUND_PER_PAGE: u32 = 500;
const MOST_CACHED_TRIPLES: u64 = 400_000;

/// Owners' triples by the library's latest change. A crawler asks for a long statute's thousands of IRIs one by one.
pub struct Descriptions(Cache<(Name, i64), Arc<[Quad]>, Triples>);

#[derive(Clone)]
struct Triples;

impl Weighter<(Name, i64), Arc<[Quad]>> for Triples {
    fn weight(&self, _: &(Name, i64), triples: &Arc<[Quad]>) -> u64 {
        triples.len() as u64 + 1
    }
}

impl Descriptions {
    pub fn new() -> Self {
        // So few items make one shard, in which the longest statute fits.
        Self(Cache::with_weighter(32, MOST_CACHED_TRIPLES, Triples))
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}

pub struct Description {
    /// Only on the first page. A work's has its provisions too, and an expression's its findings.
    pub own: Vec<Quad>,
    pub inbound: Vec<Quad>,
    pub has_more: bool,
}

pub fn own_triples(reader: &Reader<'_>, name: &Name) -> Result<Vec<Quad>> {
    let (key, subject) = ((name.at(""), reader.library.latest_change()?), reader.base.mint(name).into());
    let all = reader
        .app
        .descriptions
        .0
        .get_or_insert_with(&key, || rdf::owned_by(reader.library, &reader.base, &key.0).map(Arc::from))?;
    Ok(all.iter().filter(|triple| name.fragment.is_none() || triple.subject == subject).cloned().collect())
}

pub async fn describe(app: &Arc<App>, name: &Name, page: u32) -> Result<Description> {
    let (iri, name) = (app.workers.checkpoint().base.mint(name), name.clone());
    let own = if page == 1 { app.read(move |reader| own_triples(reader, &name)).await? } else { Vec::new() };
    // The expression lists a work's findings, and what lies under an owner is among its own triples.
    let query = format!(
        "CONSTRUCT {{ ?s ?p {iri} }} {{ ?s ?p {iri} FILTER(?p != jg:inDocument && !STRSTARTS(STR(?s), \"{}/~\")) }} LIMIT {} OFFSET {}",
        iri.as_str(),
        INBOUND_PER_PAGE + 1,
        u64::from(page - 1) * u64::from(INBOUND_PER_PAGE)
    );
    let format = RdfFormat::NTriples;
    let answer = app
        .workers
        .query(Request { query, graph_type: Some(format.media_type().into()), ..Request::default() })
        .await?;
    let mut inbound: Vec<_> =
        RdfParser::from_format(format).lenient().for_reader(answer.body.into_reader()).flatten().collect();
    let has_more = inbound.len() > INBOUND_PER_PAGE as usize;
    inbound.truncate(INBOUND_PER_PAGE as usize);
    Ok(Description { own, inbound, has_more })
}

/// Clients that follow links, such as Comunica, read on at `hydra:next`.
pub fn link_to_next(page: NamedNode, next: NamedNode) -> Quad {
    Quad::new(page, NamedNode::new_unchecked("http://www.w3.org/ns/hydra/core#next"), next, GraphName::DefaultGraph)
}
