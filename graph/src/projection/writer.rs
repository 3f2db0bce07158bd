//! Applies the library's changes to a working copy of the graph.

use std::fs::{self, File, TryLockError};
use std::io;
use std::num::NonZero;
use std::path::Path;

use jurigraph_ontology::{BaseIri, Name};
use oxigraph::model::{GraphNameRef, NamedNode, NamedOrBlankNode, Quad};
use oxigraph::store::Store as Oxigraph;
use rustc_hash::FxHashSet;

use super::Progress;
use super::checkpoints::Checkpoints;
use super::checksums::{Checksums, tables};
use crate::error::Result;
use crate::library::{Mark, Owner, Snapshot};
use crate::rdf;
use crate::store::Store;

/// Each loading thread holds this many triples, at about 900 bytes each.
const TRIPLES_PER_BATCH: usize = 100_000;
/// RocksDB gets this many batches together. One by one, it would merge the same triples many times; and it opens all the
/// files of a merge at once.
const BATCHES_PER_LOAD: usize = 100;
const MOST_THREADS: usize = 6;

/// Every load leaves four small files that look-ups must search, and RocksDB only merges them while it stays open.
/// Merging rewrites the whole graph, so after a small change more of them are put up with.
const MOST_SMALL_FILES: usize = 96;
const MOST_SMALL_FILES_AFTER_LARGE_CHANGE: usize = 12;
/// A change is large if it adds more than this part to the graph. Four unmerged loads make look-ups three times as slow.
const LARGE_CHANGE_ONE_IN: u64 = 100;
const SMALL_FILE_BYTES: u64 = 16 << 20;

const WORKING: &str = "working";
const DRAFT: &str = "draft";

pub struct Writer {
    working_copy: Option<(Oxigraph, Mark)>,
    checkpoints: Checkpoints,
    _lock: File,
}

impl Drop for Writer {
    fn drop(&mut self) {
        // If this fails, the next writer clears it.
        let _ = self.clear();
    }
}

impl Writer {
    pub fn try_lock(store: &Store, checkpoints: &Checkpoints) -> Result<Option<Self>> {
        let lock = store.lock_file("graph.lock")?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { working_copy: None, checkpoints: checkpoints.clone(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn clear(&mut self) -> io::Result<()> {
        self.working_copy = None;
        self.checkpoints.scratch(DRAFT)?;
        self.checkpoints.scratch(WORKING).map(drop)
    }

    /// A rebuild publishes checkpoints too, and the working copy may then hold what is to be purged.
    pub fn clear_unless_at(&mut self, mark: Mark) -> io::Result<()> {
        if self.working_copy.as_ref().is_some_and(|(_, own)| *own == mark) { Ok(()) } else { self.clear() }
    }

    /// Publishes a checkpoint of the library as `library` shows it.
    pub fn advance(mut self, library: &Snapshot<'_>, threads: NonZero<usize>, progress: Progress<'_>) -> Result<Self> {
        // It stays in use to the end, so that a purge waits for what is made from it.
        let previous = self.checkpoints.latest(library)?;
        let changed =
            previous.as_ref().map(|previous| few_changes_since(library, previous.mark)).transpose()?.flatten();
        let folder = self.checkpoints.path(WORKING);
        let (owners, checksums) = match previous.as_ref().zip(changed) {
            Some((previous, changed)) => {
                self.clear_unless_at(previous.mark)?;
                if self.working_copy.is_none() {
                    Oxigraph::open_read_only(&previous.folder)?.backup(&folder)?;
                }
                (changed, Checksums::read(&previous.folder).unwrap_or_default())
            }
            None => {
                self.clear()?;
                (library.owners()?, Checksums::default())
            }
        };
        let graph = self.working_copy.take().map_or_else(|| Oxigraph::open(&folder), |(graph, _)| Ok(graph))?;
        apply(&graph, &folder, library, &library.base_iri()?, &owners, threads, progress)?;
        let mark = library.latest_mark()?;
        self.checkpoints.publish(&graph, &self.checkpoints.scratch(DRAFT)?, mark, &checksums)?;
        self.working_copy = Some((graph, mark));
        Ok(self)
    }
}

/// The owners that changed after `mark`; `None` if a fresh start is called for, or would be quicker.
pub fn few_changes_since(library: &Snapshot<'_>, mark: Mark) -> Result<Option<Vec<Owner>>> {
    // Comparing an expression with the graph costs more than twice as much as loading it.
    let most = library.document_count()? / 3 + 20;
    let is_expression = |owner: &&Owner| matches!(owner, Owner::Ours(Name { expression: Some(_), .. }));
    Ok(library.changed_since(mark)?.filter(|owners| owners.iter().filter(is_expression).count() <= most))
}

/// Makes the triples of `owners` what the library says they are, in the graph that is open in `folder`.
pub fn apply(
    graph: &Oxigraph,
    folder: &Path,
    library: &Snapshot<'_>,
    base: &BaseIri,
    owners: &[Owner],
    threads: NonZero<usize>,
    progress: Progress<'_>,
) -> Result<()> {
    let before: u64 = table_sizes(folder)?.iter().sum();
    replace(graph, library, base, owners, threads, progress)?;
    let sizes = table_sizes(folder)?;
    let is_large = sizes.iter().sum::<u64>() > before + before / LARGE_CHANGE_ONE_IN;
    let most_small_files = if is_large { MOST_SMALL_FILES_AFTER_LARGE_CHANGE } else { MOST_SMALL_FILES };
    if sizes.iter().filter(|&&size| size < SMALL_FILE_BYTES).count() > most_small_files {
        graph.optimize()?;
    }
    Ok(())
}

fn table_sizes(database: &Path) -> io::Result<Vec<u64>> {
    // RocksDB may delete one meanwhile.
    Ok(tables(database)?.iter().flat_map(|name| fs::metadata(database.join(name))).map(|file| file.len()).collect())
}

fn replace(
    graph: &Oxigraph,
    library: &Snapshot<'_>,
    base: &BaseIri,
    owners: &[Owner],
    threads: NonZero<usize>,
    progress: Progress<'_>,
) -> Result<()> {
    let (is_fresh, threads) = (graph.is_empty()?, threads.get().min(MOST_THREADS));

    let remove_stale = |library: &Snapshot<'_>, owner| {
        let mut wanted = rdf::quads_of(library, base, owner)?;
        match owner {
            Owner::Graph(name) => graph.remove_named_graph(name)?,
            Owner::Ours(_) if is_fresh => {}
            Owner::Ours(name) => {
                let mut stale = held_triples(graph, base.mint(name))?;
                wanted.retain(|quad| !stale.remove(quad));
                if !stale.is_empty() {
                    let mut transaction = graph.start_transaction()?;
                    stale.iter().for_each(|quad| transaction.remove(quad));
                    transaction.commit()?;
                }
            }
        }
        Ok(wanted)
    };
    library.in_parallel(owners, remove_stale, |additions| {
        let quads = additions.enumerate().flat_map(|(done, owned)| {
            progress(done, owners.len());
            let (quads, error) = owned.map_or_else(|error| (Vec::new(), Some(error)), |quads| (quads, None));
            quads.into_iter().map(Ok).chain(error.map(Err))
        });
        let mut quads = quads.peekable();
        while quads.peek().is_some() {
            let loader = graph.bulk_loader().with_num_threads(threads);
            let mut loader = loader.with_max_memory_size_in_megabytes(threads * TRIPLES_PER_BATCH / 1000);
            loader.load_ok_quads::<_, crate::StoreError>(quads.by_ref().take(BATCHES_PER_LOAD * TRIPLES_PER_BATCH))?;
            loader.commit()?;
        }
        Ok(())
    })
}

/// What the graph says about an owner and all its subjects.
fn held_triples(graph: &Oxigraph, owner: NamedNode) -> Result<FxHashSet<Quad>> {
    let mut triples = FxHashSet::default();
    let mut subjects = vec![(NamedOrBlankNode::from(owner), true)];
    while let Some((subject, may_own)) = subjects.pop() {
        for quad in graph.quads_for_pattern(Some(subject.as_ref()), None, None, Some(GraphNameRef::DefaultGraph)) {
            triples.insert(quad?);
        }
        for property in rdf::OWNERSHIP.into_iter().filter(|_| may_own) {
            for quad in graph.quads_for_pattern(
                None,
                Some(property),
                Some(subject.as_ref().into()),
                Some(GraphNameRef::DefaultGraph),
            ) {
                subjects.push((quad?.subject, property != jurigraph_ontology::terms::jg::FOUND_IN));
            }
        }
    }
    Ok(triples)
}
