//! Experts' frames, which are kept as the user's own named graphs.

use std::path::Path;

use jurigraph_document::Frame;
use jurigraph_ontology::{Key, Name};
use oxigraph::io::RdfFormat;
use oxigraph::model::NamedNode;

use super::{Library, RdfFile};
use crate::error::{Result, StoreError};
use crate::rdf::{self, flint};

impl Library {
    /// Stores the frames that were read from `file`, in place of those that it gave before. Gives their graph.
    pub fn import_frames(&mut self, file: &Path, frames: &[Frame], statute: Option<&str>) -> Result<NamedNode> {
        self.write(|batch| {
            let base = batch.view.base_iri()?;
            let work = statute
                .map(|statute| batch.view.document_named(statute))
                .transpose()?
                .map(|(work, _)| base.mint(&Name::work(work.identity)));
            let identity = Key::local("interpretations", &file.file_name().unwrap_or_default().to_string_lossy());
            let (graph, mut quads) = (RdfFile::own_graph(&identity, &base), Vec::new());
            let mut mapping = flint::Frames::new(&mut quads, &graph, work.as_ref(), "");
            frames.iter().enumerate().for_each(|(index, frame)| mapping.frame(frame, index, None));
            quads.iter_mut().for_each(|quad| quad.graph_name = graph.clone().into());
            let stored = RdfFile::of_graph(identity, file, &graph, &rdf::write(&quads, RdfFormat::NQuads)?)?;
            let taken = |place: Option<String>| {
                StoreError::Request(format!(
                    "{graph} came from {}; give this file another name",
                    place.unwrap_or_default()
                ))
            };
            batch.store_rdf(&stored)?.map_err(taken)?;
            Ok(graph.clone())
        })
    }
}
