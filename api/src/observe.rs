//! What an operator watches: the request log, `/health` and `/metrics`.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::app::Shared;
use crate::problem::Result;

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    seconds: Family<[(&'static str, String); 1], Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let seconds =
            Family::new_with_constructor((|| Histogram::new(exponential_buckets(0.001, 4.0, 9))) as fn() -> _);
        Self { requests: Family::default(), seconds }
    }
}

/// The query string is left out of the log: what someone searches a legal archive for is private.
pub async fn record(State(app): Shared, route: Option<MatchedPath>, request: Request, next: Next) -> Response {
    let (start, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let response = next.run(request).await;
    let (seconds, status) = (start.elapsed().as_secs_f64(), response.status().as_u16());
    let route = || ("route", route.as_ref().map_or("other", MatchedPath::as_str).to_owned());
    app.metrics.requests.get_or_create(&[route(), ("status", status.to_string())]).inc();
    app.metrics.seconds.get_or_create(&[route()]).observe(seconds);
    tracing::debug!(%method, path = uri.path(), status, seconds, "request");
    response
}

pub async fn health(State(app): Shared) -> Result<&'static str> {
    app.read(|reader| Ok(reader.library.latest_change().map(|_| "ok\n")?)).await
}

pub async fn metrics(State(app): Shared) -> Result<impl IntoResponse> {
    let (status, latest) = app.read(|reader| Ok((reader.library.status()?, reader.library.latest_change()?))).await?;
    let mut registry = Registry::with_prefix("jurigraph");
    registry.register("http_requests", "Answered requests", app.metrics.requests.clone());
    registry.register("http_request_seconds", "The time until an answer starts", app.metrics.seconds.clone());
    registry.register(
        "query_cache_hits",
        "Queries answered from the cache",
        ConstCounter::new(app.workers.cache_hits()),
    );
    for (name, help, value) in [
        ("works", "Works held", status.works),
        ("documents", "Documents held", status.documents as i64),
        ("mentions", "References found", status.links.mentions),
        ("linked_mentions", "References that lead to a held work", status.links.linked),
        ("queries", "Queries that run or wait", app.workers.load() as i64),
        (
            "changes_behind",
            "The library's changes that queries don't see yet",
            latest - app.workers.checkpoint().change(),
        ),
        ("purge_pending", "1 while removed or replaced text may still be in a file", status.purge_due.is_some().into()),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let mut text = String::new();
    encode(&mut text, &registry)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}
