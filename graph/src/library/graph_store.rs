//! The user's named graphs one at a time, as the Graph Store Protocol reads and writes them.

use jurigraph_ontology::Key;
use oxigraph::io::RdfFormat;
use oxigraph::model::NamedNode;

use super::{Batch, Library, RdfFile, Snapshot};
use crate::error::{Result, StoreError};

impl Snapshot<'_> {
    pub fn has_user_graph(&self, graph: &NamedNode) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM user_graphs WHERE graph = ?", [graph.as_str()])?.is_some())
    }

    pub fn user_graphs(&self) -> Result<Vec<NamedNode>> {
        let graphs = self.column::<String>("SELECT DISTINCT graph FROM user_graphs ORDER BY graph", [])?;
        Ok(graphs.into_iter().map(NamedNode::new_unchecked).collect())
    }
}

impl Library {
    /// Adds the triples of `sources` to a graph, or puts them in place of its own. Gives whether the graph is new.
    pub fn write_graph(&mut self, graph: &NamedNode, sources: &[(RdfFormat, Vec<u8>)], replaces: bool) -> Result<bool> {
        self.write(|batch| {
            let is_new = !batch.view.has_user_graph(graph)?;
            if replaces {
                batch.empty_graph(graph)?;
            }
            for (format, bytes) in sources {
                // Each source has an identity of its own, and so its own blank nodes.
                let sql = "SELECT count(*) FROM user_graphs WHERE graph = ? AND file GLOB 'graph/*'";
                let earlier = batch.view.value::<u32>(sql, [graph.as_str()])?;
                let identity = Key::new(format!("graph/{}/{}", graph.as_str(), earlier.unwrap_or(0)));
                let file = RdfFile::of_triples(identity, bytes, *format, graph)
                    .map_err(|error| StoreError::Request(error.to_string()))?;
                batch.insert_rdf(&file)?;
            }
            Ok(is_new)
        })
    }

    /// Gives whether there was such a graph.
    pub fn delete_graph(&mut self, graph: &NamedNode) -> Result<bool> {
        self.write(|batch| batch.empty_graph(graph))
    }
}

impl Batch<'_> {
    fn empty_graph(&self, graph: &NamedNode) -> Result<bool> {
        let files =
            self.view.column::<String>("DELETE FROM user_graphs WHERE graph = ? RETURNING file", [graph.as_str()])?;
        for file in &files {
            // A file that fed this graph is no longer held whole, so the next ingest must read it again.
            self.execute("UPDATE rdf_files SET fingerprint = x'' WHERE identity = ?", [file])?;
            self.execute("DELETE FROM rdf_files WHERE identity = ? AND identity GLOB 'graph/*'", [file])?;
            self.log(graph)?;
            self.schedule_purge()?;
        }
        Ok(!files.is_empty())
    }
}
