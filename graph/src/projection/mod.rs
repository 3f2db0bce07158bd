//! The graph: an Oxigraph database that follows the library.
//!
//! One process at a time holds the writer's lock. It starts from the last checkpoint, applies the library's changes
//! and publishes a new checkpoint. Only checkpoints are ever read or trusted, so a crash costs nothing but time.

mod check;
mod checkpoints;
mod checksums;
mod rebuild;
mod writer;

use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use self::check::Checked;
pub use self::checkpoints::Checkpoint;
use self::checkpoints::Checkpoints;
pub(crate) use self::rebuild::ASIDE;
use self::writer::Writer;
use crate::error::Result;
use crate::ingest::INGEST_LOCK;
use crate::library::Library;
use crate::search;
use crate::store::Store;

const PURGE_RETRY: Duration = Duration::from_secs(600);

/// Told how many works and expressions are done, and how many there are.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// A store's graph. Once it has had to write, it stays the writer until it is dropped.
pub struct Graph {
    store: Store,
    library: Library,
    checkpoints: Checkpoints,
    writer: Option<Writer>,
    threads: NonZero<usize>,
    purging: Option<JoinHandle<()>>,
}

impl Store {
    pub fn graph(&self, threads: NonZero<usize>) -> Result<Graph> {
        let (store, checkpoints) = (self.clone(), self.checkpoints());
        Ok(Graph { store, library: self.library()?, checkpoints, writer: None, threads, purging: None })
    }

    pub(crate) fn checkpoints(&self) -> Checkpoints {
        Checkpoints::new(self.folder().join("graph"))
    }
}

/// Makes the graph and the search index. The index starts when the last triples are loaded, because RocksDB then
/// merges its files on one thread.
fn with_indexing<G, I: Send>(
    threads: NonZero<usize>,
    progress: Progress<'_>,
    graph: impl FnOnce(Progress<'_>) -> G,
    index: impl FnOnce() -> I + Send,
) -> (G, I) {
    thread::scope(|scope| {
        let (start, started) = mpsc::channel();
        let index = scope.spawn(move || {
            let _ = started.recv();
            index()
        });
        let graph = graph(&move |done, total| {
            if done + 1 == total && threads.get() > 1 {
                let _ = start.send(());
            }
            progress(done, total);
        });
        (graph, index.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Graph {
    /// A checkpoint with every change that the library has now, which the search index then has too. It waits if another
    /// process is making them.
    pub fn catch_up(&mut self, progress: Progress<'_>) -> Result<Arc<Checkpoint>> {
        self.library.settle()?;
        let (store, threads) = (self.store.clone(), self.threads);
        let (checkpoint, indexed) = with_indexing(
            threads,
            progress,
            |progress| self.latest_checkpoint(progress),
            || search::catch_up(&store, threads),
        );
        let checkpoint = checkpoint?;
        // The graph may have taken changes that came after the index was done.
        indexed.and_then(|()| search::catch_up(&store, threads))?;
        Ok(checkpoint)
    }

    fn latest_checkpoint(&mut self, progress: Progress<'_>) -> Result<Arc<Checkpoint>> {
        let wanted = self.library.snapshot()?.latest_mark()?.number;
        loop {
            let library = self.library.snapshot()?;
            if let Some(latest) = self.checkpoints.latest(&library)?.filter(|latest| latest.mark.number >= wanted) {
                self.writer.as_mut().map(|writer| writer.clear_unless_at(latest.mark)).transpose()?;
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

    /// Deletes the files that nobody needs any more. A purge that is due starts on a thread of its own.
    pub fn sweep(&mut self) -> Result<()> {
        if self.checkpoints.path(ASIDE).exists()
            && let Some(_lock) = self.store.try_lock_rebuilding()?
        {
            self.checkpoints.scratch(ASIDE)?;
        }
        if self.purging.as_ref().is_none_or(JoinHandle::is_finished) && self.library.snapshot()?.is_purge_due()? {
            let (store, threads) = (self.store.clone(), self.threads);
            self.purging = Some(thread::spawn(move || {
                if let Err(error) = store.purge_if_due(threads, &|_, _| {}) {
                    tracing::error!("the purge failed, and will be tried again: {error}");
                    thread::sleep(PURGE_RETRY);
                }
            }));
        }
        self.sweep_checkpoints()
    }

    fn sweep_checkpoints(&mut self) -> Result<()> {
        self.checkpoints.sweep(&self.library.snapshot()?)
    }

    /// Whether `checkpoint` has every change, and no work is waiting that would make more.
    pub fn is_current(&mut self, checkpoint: &Checkpoint) -> Result<bool> {
        let library = self.library.snapshot()?;
        let is_waiting = library.awaits_relinking()? || library.awaits_analysis()?;
        let is_present = checkpoint.folder.exists() && search::is_present(&self.store);
        Ok(library.latest_mark()? == checkpoint.mark && is_present && !is_waiting)
    }

    /// How many of the library's changes the latest checkpoint lacks.
    pub fn changes_behind(&mut self) -> Result<i64> {
        let library = self.library.snapshot()?;
        Ok(library.latest_mark()?.number - self.checkpoints.latest(&library)?.map_or(0, |latest| latest.mark.number))
    }

    /// Whether a running ingest is reason to stay at `checkpoint` for a while. It is none after a removal.
    pub fn may_lag(&mut self, checkpoint: &Checkpoint) -> Result<bool> {
        let is_ingest_running = self.store.lock_file(INGEST_LOCK)?.try_lock().is_err();
        Ok(is_ingest_running && self.library.snapshot()?.latest_removal()? <= checkpoint.mark.number)
    }
}
