//! Applies the library's changes to a working copy of the graph.

use std::fs::{File, TryLockError};
use std::num::NonZero;

use jurigraph_ontology::Name;
use oxigraph::model::{GraphNameRef, NamedNode, NamedOrBlankNode, Quad};
use oxigraph::store::Store as Oxigraph;
use rustc_hash::FxHashSet;

use super::Progress;
use super::checkpoints::Checkpoints;
use crate::error::Result;
use crate::library::{Mark, Snapshot};
use crate::rdf;
use crate::store::Store;

/// Each loading thread holds this many triples, at about 900 bytes each.
const TRIPLES_PER_BATCH: usize = 100_000;
const MOST_THREADS: usize = 6;

/// Every batch leaves a file in each index that look-ups must search, so a long load ends by merging them.
const MOST_UNMERGED_BATCHES: usize = 24;

pub struct Writer {
    working_copy: Option<(Oxigraph, Mark)>,
    checkpoints: Checkpoints,
    _lock: File,
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.working_copy = None;
        // If this fails, the next writer clears it.
        let _ = self.checkpoints.scratch("working");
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

    /// Publishes a checkpoint of the library as `library` shows it.
    pub fn advance(mut self, library: &Snapshot<'_>, threads: NonZero<usize>, progress: Progress<'_>) -> Result<Self> {
        let checkpoints = &self.checkpoints;
        let previous = checkpoints.latest(library)?;
        let changed = previous.as_ref().map(|previous| library.changed_since(previous.mark)).transpose()?.flatten();
        // Comparing an expression with the graph costs more than twice as much as loading it.
        let most_changed = library.document_count()? / 3 + 20;
        let changed =
            changed.filter(|owners| owners.iter().filter(|owner| owner.expression.is_some()).count() <= most_changed);

        let working_copy = self.working_copy.take();
        let (graph, owners) = match (previous, changed) {
            (Some(previous), Some(changed)) => match working_copy.filter(|(_, mark)| *mark == previous.mark) {
                Some((graph, _)) => (graph, changed),
                None => {
                    let folder = checkpoints.scratch("working")?;
                    Oxigraph::open_read_only(&previous.folder)?.backup(&folder)?;
                    (Oxigraph::open(folder)?, changed)
                }
            },
            _ => {
                drop(working_copy);
                (Oxigraph::open(checkpoints.scratch("working")?)?, library.owners()?)
            }
        };
        replace(&graph, library, &owners, threads, progress)?;
        let mark = library.latest_mark()?;
        checkpoints.publish(&graph, mark)?;
        self.working_copy = Some((graph, mark));
        Ok(self)
    }
}

/// Makes the triples of `owners` what the library says they are.
fn replace(
    graph: &Oxigraph,
    library: &Snapshot<'_>,
    owners: &[Name],
    threads: NonZero<usize>,
    progress: Progress<'_>,
) -> Result<()> {
    let (base, is_fresh) = (library.base_iri()?, graph.is_empty()?);
    let mut loader = graph.bulk_loader().with_num_threads(threads.get().min(MOST_THREADS));
    loader = loader
        .with_max_memory_size_in_megabytes(threads.get().min(MOST_THREADS) * TRIPLES_PER_BATCH / 1000)
        .without_atomicity();
    let mut count = 0;
    let additions = owners.iter().enumerate().map(|(done, owner)| {
        progress(done, owners.len());
        let mut wanted = rdf::owned_by(library, &base, owner)?;
        if !is_fresh {
            let mut stale = held_triples(graph, base.mint(owner))?;
            wanted.retain(|quad| !stale.remove(quad));
            let mut transaction = graph.start_transaction()?;
            stale.iter().for_each(|quad| transaction.remove(quad));
            transaction.commit()?;
        }
        count += wanted.len();
        Ok(wanted)
    });
    let quads = additions.flat_map(|owned: Result<Vec<Quad>>| {
        let (quads, error) = owned.map_or_else(|error| (Vec::new(), Some(error)), |quads| (quads, None));
        quads.into_iter().map(Ok).chain(error.map(Err))
    });
    loader.load_ok_quads::<_, crate::StoreError>(quads)?;
    loader.commit()?;
    if count > MOST_UNMERGED_BATCHES * TRIPLES_PER_BATCH {
        graph.optimize()?;
    }
    Ok(())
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
