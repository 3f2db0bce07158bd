//! What all handlers share.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use jurigraph_graph::sparql::Workers;
use jurigraph_graph::{Library, Snapshot, Store, StoreError};
use jurigraph_ontology::Name;
use tokio::sync::Semaphore;

/// Further requests wait for one of these connections.
const MOST_READERS: usize = 16;

pub struct App {
    store: Store,
    idle_readers: Mutex<Vec<Library>>,
    reader_permits: Semaphore,
    pub workers: Workers,
    pub hosts: Vec<String>,
}

/// A fault on our side. The operator gets the cause, which may name files, and the client doesn't.
pub struct Fault(String);

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        eprintln!("error: {}", self.0);
        (StatusCode::INTERNAL_SERVER_ERROR, "The server could not read its store.\n").into_response()
    }
}

impl App {
    pub fn new(store: Store, workers: Workers, hosts: Vec<String>) -> Self {
        Self { store, idle_readers: Mutex::default(), reader_permits: Semaphore::new(MOST_READERS), workers, hosts }
    }

    /// Runs `answer` on one snapshot of the library, off the threads that serve sockets.
    pub async fn read(
        self: Arc<Self>,
        answer: impl FnOnce(&Snapshot<'_>) -> Result<Response, Fault> + Send + 'static,
    ) -> Result<Response, Fault> {
        let _permit = self.reader_permits.acquire().await?;
        let app = Arc::clone(&self);
        let task = tokio::task::spawn_blocking(move || {
            let idle = || app.idle_readers.lock().unwrap_or_else(PoisonError::into_inner);
            let reused = idle().pop();
            let mut library = reused.map_or_else(|| app.store.library(), Ok::<_, StoreError>)?;
            let response = answer(&library.snapshot()?);
            idle().push(library);
            response
        });
        task.await?
    }
}

/// The address that was asked for.
pub struct Address {
    /// The relative URL of the site's root, so that links work at any address and under any prefix.
    pub root: String,
    /// What follows the first segment, as in `/id/<name>`.
    pub name: Option<Name>,
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Self::Rejection> {
        let path = request.uri.path().trim_start_matches('/');
        let root = match path.matches('/').count() {
            0 => "./".into(),
            depth => "../".repeat(depth),
        };
        Ok(Self { root, name: path.split_once('/').and_then(|(_, name)| Name::parse(name)) })
    }
}
