//! Conditional requests. A client may keep an answer, but asks each time, so that a takedown reaches it.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

pub async fn tag(request: Request, next: Next) -> Response {
    let (is_get, known) = (request.method() == Method::GET, request.headers().get(header::IF_NONE_MATCH).cloned());
    let response = next.run(request).await;
    // What is streamed has no exact size.
    if !is_get || response.status() != StatusCode::OK || response.body().size_hint().exact().is_none() {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let hash = &blake3::hash(&bytes).to_hex()[..24];
    // It is weak because compression leaves it as it is.
    head.headers.extend(HeaderValue::try_from(format!("W/\"{hash}\"")).map(|tag| (header::ETAG, tag)));
    head.headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    if known.is_some_and(|known| known.to_str().is_ok_and(|tags| tags == "*" || tags.contains(hash))) {
        head.status = StatusCode::NOT_MODIFIED;
        head.headers.remove(header::CONTENT_LENGTH);
        return Response::from_parts(head, Body::empty());
    }
    Response::from_parts(head, bytes.into())
}
