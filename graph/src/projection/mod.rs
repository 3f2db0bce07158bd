//! The graph: an Oxigraph database that follows the library.
//!
//! One process at a time holds the writer's lock. It starts from the last checkpoint, applies the library's changes
//! and publishes a new checkpoint. Only checkpoints are ever read or trusted, so a crash costs nothing but time.

mod checkpoints;
mod writer;

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use self::checkpoints::Checkpoint;
use self::checkpoints::Checkpoints;
use self::writer::Writer;
use crate::error::Result;
use crate::ingest::INGEST_LOCK;
use crate::library::Library;
use crate::store::Store;

/// Told how many works and expressions are done, and how many there are.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// A store's graph. Once it has had to write, it stays the writer until it is dropped.
pub struct Graph {
    store: Store,
    library: Library,
    checkpoints: Checkpoints,
    writer: Option<Writer>,
    threads: NonZero<usize>,
}

impl Store {
    pub fn graph(&self, threads: NonZero<usize>) -> Result<Graph> {
        let checkpoints = Checkpoints::new(self.folder().join("graph"));
        Ok(Graph { store: self.clone(), library: self.library()?, checkpoints, writer: None, threads })
    }
}

impl Graph {
    /// A checkpoint with every change that the library has now. It waits if another process is making it.
    pub fn catch_up(&mut self, progress: Progress<'_>) -> Result<Arc<Checkpoint>> {
        self.library.purge_if_due()?;
        self.library.settle()?;
        let wanted = self.library.snapshot()?.latest_mark()?.number;
        loop {
            let library = self.library.snapshot()?;
            if let Some(latest) = self.checkpoints.latest(&library)?.filter(|latest| latest.mark.number >= wanted) {
                return Ok(latest.into());
            }
            // A writer that fails is dropped with its lock, so that nobody waits for it in vain.
            match self.writer.take() {
                Some(writer) => self.writer = Some(writer.advance(&library, self.threads, progress)?),
                None => self.writer = Writer::try_lock(&self.store, &self.checkpoints)?,
            }
            drop(library);
            if self.writer.is_none() {
                thread::sleep(Duration::from_millis(10));
            }
        }
    }

    /// Deletes the checkpoints that nobody needs any more.
    pub fn sweep(&mut self) -> Result<()> {
        self.checkpoints.sweep(&self.library.snapshot()?)
    }

    /// Whether `checkpoint` has every change, and no work is waiting that would make more.
    pub fn is_current(&mut self, checkpoint: &Checkpoint) -> Result<bool> {
        let library = self.library.snapshot()?;
        let is_waiting = library.awaits_relinking()? || library.awaits_analysis()? || library.is_purge_due()?;
        Ok(library.latest_mark()? == checkpoint.mark && checkpoint.folder.exists() && !is_waiting)
    }

    /// How many of the library's changes the latest checkpoint lacks.
    pub fn changes_behind(&mut self) -> Result<i64> {
        let library = self.library.snapshot()?;
        Ok(library.latest_mark()?.number - self.checkpoints.latest(&library)?.map_or(0, |latest| latest.mark.number))
    }

    pub fn is_ingest_running(&self) -> Result<bool> {
        Ok(self.store.lock_file(INGEST_LOCK)?.try_lock().is_err())
    }
}
