//! What all handlers share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jurigraph_graph::analyses::topics::Likeness;
use jurigraph_graph::search::Search;
use jurigraph_graph::sparql::Workers;
use jurigraph_graph::{Checkpoint, Library, Store, StoreError};
use tokio::sync::{Semaphore, watch};

use crate::Settings;
use crate::linked_data::Descriptions;
use crate::observe::Metrics;
use crate::problem::Result;
use crate::reader::Reader;

/// Further requests wait for one of these connections.
const MOST_READERS: usize = 16;
/// A write is safe in the library before this wait for the graph starts.
const MOST_WAIT_FOR_GRAPH: Duration = Duration::from_secs(30);

pub type Shared = axum::extract::State<Arc<App>>;

pub struct App {
    pub store: Store,
    pub settings: Settings,
    pub workers: Workers,
    pub metrics: Metrics,
    pub descriptions: Descriptions,
    indexes: watch::Sender<Arc<Indexes>>,
    idle_readers: Mutex<Vec<Library>>,
    reader_permits: Semaphore,
}

/// What is kept in memory of one state of the store.
pub struct Indexes {
    /// The last change that both they and the workers have.
    change: i64,
    pub search: Search,
    pub likeness: Likeness,
}

impl Indexes {
    fn read(store: &Store, change: i64) -> Result<Arc<Self>, StoreError> {
        let mut library = store.library()?;
        let library = library.snapshot()?;
        Ok(Self { change, search: Search::open(store, &library)?, likeness: Likeness::read(&library)? }.into())
    }
}

impl App {
    pub fn new(store: Store, checkpoint: Arc<Checkpoint>, settings: Settings) -> Result<Self, StoreError> {
        Ok(Self {
            indexes: watch::Sender::new(Indexes::read(&store, checkpoint.change())?),
            workers: Workers::new(&store, checkpoint, settings.limits.clone())?,
            metrics: Metrics::new(),
            descriptions: Descriptions::new(),
            idle_readers: Mutex::default(),
            reader_permits: Semaphore::new(MOST_READERS),
            store,
            settings,
        })
    }

    pub fn switch_to(&self, checkpoint: Arc<Checkpoint>) -> Result<(), StoreError> {
        let change = checkpoint.change();
        self.workers.switch_to(checkpoint);
        self.descriptions.clear();
        self.indexes.send_replace(Indexes::read(&self.store, change)?);
        Ok(())
    }

    pub fn indexes(&self) -> Arc<Indexes> {
        Arc::clone(&self.indexes.borrow())
    }

    fn idle_readers(&self) -> MutexGuard<'_, Vec<Library>> {
        self.idle_readers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `answer` on one snapshot of the library, off the threads that serve sockets.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        answer: impl FnOnce(&Reader<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (_permit, app) = (self.reader_permits.acquire().await?, Arc::clone(self));
        let task = tokio::task::spawn_blocking(move || {
            let reused = app.idle_readers().pop();
            let mut connection = reused.map_or_else(|| app.store.library(), Ok)?;
            let library = connection.snapshot()?;
            let result = answer(&Reader { base: library.base_iri()?, library: &library, app: &app });
            drop(library);
            app.idle_readers().push(connection);
            result
        });
        task.await?
    }

    /// Runs `change`, and then waits until queries and searches see it.
    pub async fn write<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.store.clone();
        let result = tokio::task::spawn_blocking(move || change(&store)).await??;
        let (latest, mut switches) =
            (self.read(|reader| Ok(reader.library.latest_change()?)).await?, self.indexes.subscribe());
        let caught_up = switches.wait_for(|indexes| indexes.change >= latest);
        let _ = tokio::time::timeout(MOST_WAIT_FOR_GRAPH, caught_up).await;
        Ok(result)
    }
}
