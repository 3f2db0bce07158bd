//! Findings that depend on the whole corpus: topics, forecasts and lineage.

pub mod bills;
mod rankings;
pub mod topics;
pub mod treaties;

use jurigraph_ontology::Key;

use crate::error::Result;
use crate::library::{Batch, DocumentId, Library, Snapshot, Work, WorkId};
use crate::rdf::Mapping;

pub(crate) const ANALYSES: [&dyn Analysis; 4] =
    [&rankings::Rankings, &topics::Topics, &bills::Bills, &treaties::Treaties];

pub(crate) const SCHEMA: &[&str] = &[
    include_str!("schema.sql"),
    include_str!("topics/schema.sql"),
    include_str!("bills/schema.sql"),
    include_str!("treaties/schema.sql"),
];

/// Further digits would be noise. Adding zero turns a negative zero into zero.
fn rounded<const DECIMALS: i32>(value: f64) -> f64 {
    let scale = 10_f64.powi(DECIMALS);
    (value * scale).round() / scale + 0.0
}

/// What the library asks of an analysis. Its findings depend only on the documents held and on its models.
pub(crate) trait Analysis: Sync {
    /// Renews findings after these works arrived, changed or left, and logs each owner whose triples change.
    fn refresh(&self, batch: &Batch<'_>, changed: &[WorkId]) -> Result<()>;

    /// Deletes what it holds of a document that is about to go, quotes in other works' findings included.
    fn forget(&self, _batch: &Batch<'_>, _work: WorkId, _document: DocumentId) -> Result<()> {
        Ok(())
    }

    /// Adds a work's findings. Each is a subject under the work's IRI that is `jg:foundIn` it or its provision.
    fn describe_work(&self, _library: &Snapshot<'_>, _work: &Work, _mapping: &mut Mapping<'_>) -> Result<()> {
        Ok(())
    }

    /// Its owners that are not works, such as topics and models, in a fixed order.
    fn resources(&self, library: &Snapshot<'_>) -> Result<Vec<Key>>;

    /// Adds the triples of `key`, if that is one of its resources.
    fn describe_resource(&self, library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()>;
}

impl Snapshot<'_> {
    pub(crate) fn awaits_analysis(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM analysis_queue", [])?.is_some())
    }
}

impl Batch<'_> {
    pub(crate) fn queue_for_analysis(&self, work: WorkId) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO analysis_queue VALUES (?)", [work]).map(drop)
    }
}

impl Library {
    /// Does the work that changes have left waiting: first the links, then the analyses.
    pub fn settle(&mut self) -> Result<()> {
        self.relink()?;
        if self.snapshot()?.awaits_analysis()? {
            self.write(|batch| {
                let changed = batch.view.column("SELECT work FROM analysis_queue", [])?;
                batch.execute("DELETE FROM analysis_queue", [])?;
                ANALYSES.iter().try_for_each(|analysis| analysis.refresh(batch, &changed))
            })?;
        }
        Ok(())
    }
}
