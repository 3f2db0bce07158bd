//! Jurigraph over HTTP: the SPARQL endpoint, linked data and the portal.

mod app;
mod follow;
mod guard;
mod linked_data;
mod negotiate;
mod portal;
mod sparql;
mod suggestions;

use std::num::NonZero;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, Method, header};
use axum::routing::get;
use axum::{Router, middleware};
use jurigraph_graph::sparql::{Limits, MOST_QUERY_BYTES, Workers};
use jurigraph_graph::{Progress, Store, StoreError};
use tokio::net::TcpListener;
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::app::App;

pub struct Settings {
    pub limits: Limits,
    pub threads: NonZero<usize>,
    /// Host names to answer to, besides localhost, IP addresses and the base IRI's host.
    pub hosts: Vec<String>,
    /// The origins whose pages may read answers; `*` is any.
    pub cors_origins: Vec<String>,
}

/// A server that is ready to answer, and keeps its graph up with the library.
pub struct Server {
    router: Router,
}

impl Server {
    /// Waits until the graph has caught up. It must be called inside a Tokio runtime.
    pub fn new(store: Store, settings: Settings, progress: Progress<'_>) -> Result<Self, StoreError> {
        let mut graph = store.graph(settings.threads)?;
        let workers = Workers::new(graph.catch_up(progress)?, settings.limits)?;
        let app = Arc::new(App::new(store, workers, settings.hosts));
        follow::start(graph, Arc::downgrade(&app));

        let mut router = Router::new()
            .route("/", get(portal::list))
            .route("/doc/{*name}", get(portal::document))
            .route("/style.css", get(portal::style))
            .route("/id/{*name}", get(linked_data::identifier))
            .route("/data/{*name}", get(linked_data::data))
            .route("/ontology", get(linked_data::ontology))
            .route("/sparql", get(sparql::query).post(sparql::query))
            .route("/api/predict", axum::routing::post(suggestions::predict))
            .route("/health", get("ok\n"))
            .fallback(portal::not_found)
            // A form spells a byte in up to three.
            .layer(DefaultBodyLimit::max(3 * MOST_QUERY_BYTES + 4096));
        if !settings.cors_origins.is_empty() {
            router = router.layer(cors(settings.cors_origins));
        }
        Ok(Self {
            router: router.layer(middleware::from_fn_with_state(Arc::clone(&app), guard::guard)).with_state(app),
        })
    }

    pub async fn run(self, listener: TcpListener) -> std::io::Result<()> {
        use axum::serve::ListenerExt;
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), self.router).await
    }
}

fn cors(origins: Vec<String>) -> CorsLayer {
    let is_allowed = move |origin: &HeaderValue, _: &_| {
        origins.iter().any(|allowed| allowed == "*" || origin == allowed.trim_end_matches('/'))
    };
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::ACCEPT, header::CONTENT_TYPE])
}
