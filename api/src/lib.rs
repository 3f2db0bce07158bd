//! Jurigraph over HTTP: the SPARQL endpoint, linked data, the JSON API and the portal.

mod address;
mod app;
mod downloads;
mod etags;
mod follow;
mod graph_store;
mod guard;
mod json;
mod linked_data;
mod negotiate;
mod observe;
mod portal;
mod problem;
mod reader;
mod sparql;

use std::num::NonZero;
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, Method, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use axum::serve::ListenerExt;
use jurigraph_graph::sparql::{Limits, MOST_QUERY_BYTES, NamedQueries};
use jurigraph_graph::{Progress, Store, StoreError};
use tokio::net::TcpListener;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::app::App;
use crate::problem::Problem;

pub struct Settings {
    pub limits: Limits,
    pub threads: NonZero<usize>,
    /// Host names to answer to, besides localhost, IP addresses and the base IRI's host.
    pub hosts: Vec<String>,
    /// The origins whose pages may read answers; `*` is any.
    pub cors_origins: Vec<String>,
    pub queries: NamedQueries,
    /// Without one, nothing can be written.
    pub write_token: Option<String>,
}

/// A server that is ready to answer, and keeps its graph up with the library.
pub struct Server {
    router: Router,
}

impl Server {
    /// Waits until the graph has caught up. It must be called inside a Tokio runtime.
    pub fn new(store: Store, settings: Settings, progress: Progress<'_>) -> Result<Self, StoreError> {
        let mut graph = store.graph(settings.threads)?;
        let app = Arc::new(App::new(store, graph.catch_up(progress)?, settings)?);
        follow::start(graph, Arc::downgrade(&app));

        // A form spells a byte in up to three.
        let sparql = get(sparql::query).post(sparql::query).layer(DefaultBodyLimit::max(3 * MOST_QUERY_BYTES + 4096));
        let mut router = Router::new()
            .route("/sparql", sparql)
            .route("/health", get(observe::health))
            .route("/metrics", get(observe::metrics))
            .merge(linked_data::routes())
            .merge(graph_store::routes())
            .merge(downloads::routes())
            .merge(json::routes(&app.settings.queries, &app.workers.checkpoint().base))
            .merge(portal::routes())
            .fallback(async || Problem::not_found())
            .layer(CatchPanicLayer::new())
            .layer(from_fn(problem::dress))
            .layer(from_fn(etags::tag))
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(SizeAbove::new(1024)));
        if !app.settings.cors_origins.is_empty() {
            router = router.layer(cors(app.settings.cors_origins.clone()));
        }
        let router = router
            .layer(from_fn_with_state(Arc::clone(&app), guard::guard))
            .layer(from_fn_with_state(Arc::clone(&app), observe::record));
        Ok(Self { router: router.with_state(app) })
    }

    /// Once `stop` is ready it takes no new connections, and ends when the running requests are answered.
    pub async fn run(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> std::io::Result<()> {
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), self.router)
            .with_graceful_shutdown(stop)
            .await
    }
}

fn cors(origins: Vec<String>) -> CorsLayer {
    let is_allowed = move |origin: &HeaderValue, _: &_| {
        origins.iter().any(|allowed| allowed == "*" || origin == allowed.trim_end_matches('/'))
    };
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([header::ACCEPT, header::AUTHORIZATION, header::CONTENT_TYPE, header::IF_NONE_MATCH])
        .expose_headers([header::ETAG, header::LINK, header::LOCATION, header::RETRY_AFTER])
}
