//! The address that IRIs are minted under. Only the user's own RDF is stored with it.

use jurigraph_ontology::BaseIri;
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{GraphName, NamedNode, NamedOrBlankNode, Term};
use rusqlite::params;

use super::contents::{pack, unpack_text};
use super::{Batch, Library, Snapshot};
use crate::error::{Result, StoreError};
use crate::rdf;

impl Snapshot<'_> {
    pub fn base_iri(&self) -> Result<BaseIri> {
        let stored = self.value::<String>("SELECT value FROM settings WHERE name = 'base_iri'", [])?;
        Ok(stored.and_then(|iri| iri.parse().ok()).unwrap_or_default())
    }
}

impl Library {
    /// The base IRI can be chosen until the first document is stored.
    pub fn settle_base_iri(&mut self, wanted: &BaseIri) -> Result<()> {
        self.write(|batch| {
            let current = batch.view.base_iri()?;
            if current != *wanted && batch.view.latest_mark()?.number > 0 {
                return Err(StoreError::OtherBaseIri(current));
            }
            batch.move_to_base_iri(wanted)
        })
    }
}

impl Batch<'_> {
    /// Our IRIs in the user's RDF move along, so that it still joins with the graph.
    pub(crate) fn move_to_base_iri(&self, new: &BaseIri) -> Result<()> {
        let old = self.view.base_iri()?.to_string();
        if old == new.to_string() {
            return Ok(());
        }
        self.execute("INSERT OR REPLACE INTO settings VALUES ('base_iri', ?)", [new.to_string()])?;
        let move_node = |node: &mut NamedNode| {
            let path = node.as_str().strip_prefix(&old);
            if let Some(path) = path.filter(|path| path.starts_with("id/") || path.starts_with("graph/")) {
                *node = new.join(path);
            }
        };
        for row in self.view.column::<i64>("SELECT rowid FROM user_graphs", [])? {
            let sql = "SELECT graph, quads FROM user_graphs WHERE rowid = ?";
            for (graph, packed) in self.view.rows(sql, [row], |row| Ok(<(String, Vec<u8>)>::try_from(row)?))? {
                let mut graph = NamedNode::new_unchecked(graph);
                self.log(&graph)?;
                move_node(&mut graph);
                self.log(&graph)?;
                let text = unpack_text(&packed)?;
                let mut quads: Vec<_> =
                    RdfParser::from_format(RdfFormat::NQuads).lenient().for_slice(&text).flatten().collect();
                for quad in &mut quads {
                    if let NamedOrBlankNode::NamedNode(node) = &mut quad.subject {
                        move_node(node);
                    }
                    if let Term::NamedNode(node) = &mut quad.object {
                        move_node(node);
                    }
                    move_node(&mut quad.predicate);
                    quad.graph_name = GraphName::NamedNode(graph.clone());
                }
                let values = params![graph.as_str(), pack(&rdf::write(&quads, RdfFormat::NQuads)?)?, row];
                self.execute("UPDATE user_graphs SET graph = ?, quads = ? WHERE rowid = ?", values)?;
            }
        }
        Ok(())
    }
}
