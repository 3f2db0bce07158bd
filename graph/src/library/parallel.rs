//! Reads one state of the library on several threads.

use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use super::{Library, Snapshot};
use crate::error::Result;

/// Few, since one statute can give 100,000 triples.
const CHUNK: usize = 4;
const CHUNKS_AHEAD: usize = 2;
/// More would only wait for the one that takes the results.
const MOST_THREADS: usize = 6;

impl Snapshot<'_> {
    /// Applies `work` to each item, and hands `take` the results in their order.
    ///
    /// Each thread has a connection of its own. If that shows another state than this one, because someone has
    /// written meanwhile, its share is done here.
    pub(crate) fn in_parallel<'i, I: Sync, T: Send, R>(
        &self,
        items: &'i [I],
        work: impl Fn(&Snapshot<'_>, &'i I) -> Result<T> + Sync,
        take: impl FnOnce(&mut dyn Iterator<Item = Result<T>>) -> Result<R>,
    ) -> Result<R> {
        let threads = rayon::current_num_threads().min(MOST_THREADS).min(items.len() / CHUNK);
        let Some(path) = self.transaction.path().filter(|_| threads > 1) else {
            return take(&mut items.iter().map(|item| work(self, item)));
        };
        let mark = self.latest_mark()?;
        let work =
            &|library: &Snapshot<'_>, chunk: &'i [I]| Vec::from_iter(chunk.iter().map(|item| work(library, item)));
        thread::scope(|scope| {
            let start = |first| {
                let (sender, results) = sync_channel(CHUNKS_AHEAD);
                scope.spawn(move || {
                    let mut library = Library::open(Path::new(path)).ok()?;
                    library.set_cache_megabytes(4).ok()?;
                    let own = library.snapshot().ok().filter(|own| own.latest_mark().is_ok_and(|own| own == mark))?;
                    let mut share = items.chunks(CHUNK).skip(first).step_by(threads);
                    share.try_for_each(|chunk| sender.send(work(&own, chunk)).ok())
                });
                results
            };
            let results: Vec<_> = (0..threads).map(start).collect();
            let next = |(chunk, results): (_, &Receiver<_>)| results.recv().unwrap_or_else(|_| work(self, chunk));
            take(&mut items.chunks(CHUNK).zip(results.iter().cycle()).flat_map(next))
        })
    }

    /// The same, one result at a time, up to the first error.
    pub(crate) fn each_in_parallel<'i, I: Sync, T: Send>(
        &self,
        items: &'i [I],
        work: impl Fn(&Snapshot<'_>, &'i I) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.in_parallel(items, work, |mut results| (&mut results).try_for_each(|result| take(result?)))
    }
}

#[cfg(test)]
mod tests {
    use crate::Store;

    #[test]
    fn a_write_after_the_snapshot_reaches_no_thread() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_or_create(folder.path()).unwrap();
        let (mut reader, items) = (store.library().unwrap(), Vec::from_iter(0..100));
        let check = |reader: &super::Snapshot<'_>| {
            let with_change = |library: &super::Snapshot<'_>, item| Ok(item + library.latest_mark()?.number);
            let read: Vec<i64> = reader.in_parallel(&items, with_change, |results| results.collect()).unwrap();
            assert_eq!(read, items);
        };
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
            let before = reader.snapshot().unwrap();
            check(&before);
            store.library().unwrap().write(|batch| batch.log_everything()).unwrap();
            check(&before);
        });
    }
}
