//! Making the projections again from nothing, which is also the only way to get removed words out of their files.
//!
//! The new ones are built to one side, so the old ones go on being served and kept up meanwhile.

use std::fs::File;
use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use jurigraph_ontology::BaseIri;
use oxigraph::store::Store as Oxigraph;

use super::Progress;
use super::checksums::Checksums;
use super::writer::{self, Writer};
use crate::error::{Result, StoreError};
use crate::library::{Library, PATIENCE};
use crate::search;
use crate::store::Store;

/// Whoever holds the rebuild's lock may keep files in this folder under `graph/`.
pub(crate) const ASIDE: &str = "aside";
const REBUILD_LOCK: &str = "rebuild.lock";

impl Store {
    /// Makes the projections again, under `base` if one is given, and purges what awaits that.
    pub fn rebuild(&self, base: Option<&BaseIri>, threads: NonZero<usize>, progress: Progress<'_>) -> Result<()> {
        let _lock = self.lock_rebuilding()?;
        self.rebuild_and_purge(base, threads, progress)
    }

    /// When this returns, no file of the store has a text that was removed or replaced before it was called.
    pub fn purge(&self, threads: NonZero<usize>, progress: Progress<'_>) -> Result<()> {
        let _lock = self.lock_rebuilding()?;
        let is_wanted = self.library()?.snapshot()?.awaited_purge()?.is_some();
        if is_wanted { self.rebuild_and_purge(None, threads, progress) } else { Ok(()) }
    }

    /// Purges if the time has come and no other process is at it.
    pub fn purge_if_due(&self, threads: NonZero<usize>, progress: Progress<'_>) -> Result<()> {
        let lock = self.try_lock_rebuilding()?;
        let is_wanted = lock.is_some() && self.library()?.snapshot()?.is_purge_due()?;
        if is_wanted { self.rebuild_and_purge(None, threads, progress) } else { Ok(()) }
    }

    pub(super) fn try_lock_rebuilding(&self) -> Result<Option<File>> {
        Ok(Some(self.lock_file(REBUILD_LOCK)?).filter(|lock| lock.try_lock().is_ok()))
    }

    pub(crate) fn lock_rebuilding(&self) -> Result<File> {
        let lock = self.lock_file(REBUILD_LOCK)?;
        lock.lock()?;
        Ok(lock)
    }

    fn rebuild_and_purge(&self, base: Option<&BaseIri>, threads: NonZero<usize>, progress: Progress<'_>) -> Result<()> {
        let (mut library, checkpoints) = (self.library()?, self.checkpoints());
        checkpoints.scratch(ASIDE)?;
        let purge = library.snapshot()?.awaited_purge()?;
        library.settle()?;
        if purge.is_some() {
            library.vacuum()?;
            wait_until("an export or a backup is still reading the library", || library.empty_log())?;
        }
        let built = self.build_aside(&mut library, base, threads, progress);
        checkpoints.scratch(ASIDE)?;
        let (switched_at, kept_from_sweeps) = built?;

        let mut graph = self.graph(threads)?;
        graph.catch_up(progress)?;
        drop(kept_from_sweeps);
        graph.sweep_checkpoints()?;
        let Some(purge) = purge else { return Ok(()) };
        wait_until("a query is still reading the old graph", || {
            graph.sweep_checkpoints()?;
            Ok(!checkpoints.has_any_before(&library.snapshot()?, switched_at)?)
        })?;
        // Taking the writer's place for a moment clears what a killed one left.
        drop((graph, Writer::try_lock(self, &checkpoints)?));
        library.write(|batch| batch.finish_purge(purge))
    }

    /// Gives the number of the change with which the new projections take over, and the lock on its checkpoint.
    fn build_aside(
        &self,
        library: &mut Library,
        base: Option<&BaseIri>,
        threads: NonZero<usize>,
        progress: Progress<'_>,
    ) -> Result<(i64, Option<File>)> {
        let aside = self.checkpoints().scratch(ASIDE)?;
        std::fs::create_dir(&aside)?;
        let (graph_folder, snapshot) = (aside.join("graph"), library.snapshot()?);
        let (built_at, base) = (snapshot.latest_mark()?, base.cloned().map_or_else(|| snapshot.base_iri(), Ok)?);
        let graph = Oxigraph::open(&graph_folder)?;
        let (applied, index) = super::with_indexing(
            threads,
            progress,
            |progress| writer::apply(&graph, &graph_folder, &snapshot, &base, &snapshot.owners()?, threads, progress),
            || search::upkeep::Draft::build(self, &aside, threads),
        );
        let index = applied.and(index)?;
        drop(snapshot);

        let indexing = self.lock_file(search::LOCK)?;
        indexing.lock()?;
        // Nothing changes during this batch, so pages and queries get the new base IRI together.
        library.write(|batch| {
            batch.move_to_base_iri(&base)?;
            let changed_since = |mark| writer::few_changes_since(&batch.view, mark);
            let changed = changed_since(built_at)?.zip(changed_since(index.mark())?);
            batch.log_everything()?;
            let mark = batch.view.latest_mark()?;
            // If too much has changed meanwhile, the projections start afresh in their own places instead.
            let Some((for_graph, for_index)) = changed else { return Ok((mark.number, None)) };
            writer::apply(&graph, &graph_folder, &batch.view, &base, &for_graph, threads, &|_, _| {})?;
            let in_use = self.checkpoints().publish(&graph, &aside.join("draft"), mark, &Checksums::default())?;
            index.take_over(self, &batch.view, for_index)?;
            Ok((mark.number, Some(in_use)))
        })
    }
}

fn wait_until(obstacle: &'static str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !is_done()? {
        if start.elapsed() > PATIENCE {
            return Err(StoreError::PurgeBlocked(obstacle));
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}
