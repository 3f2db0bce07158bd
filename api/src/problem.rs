//! Errors. A handler gives a status and a sentence; [`dress`] then puts that in the form that its client reads.

use axum::Json;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use jurigraph_graph::StoreError;
use jurigraph_graph::sparql::QueryError;
use serde::Serialize;
use utoipa::ToSchema;

use crate::address::Address;
use crate::negotiate::prefers_page;
use crate::portal;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Problem details, as RFC 9457 has them.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    pub status: u16,
    pub title: &'static str,
    pub detail: String,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl ToString) -> Self {
        Self {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default(),
            detail: detail.to_string(),
        }
    }

    pub fn invalid(detail: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "This store holds nothing under that address.")
    }

    /// A fault on our side. The operator gets the cause, which may name files, and the client doesn't.
    fn fault(cause: &dyn std::error::Error) -> Self {
        tracing::error!("{cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "The server could not use its store; its log has the cause.")
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Request(detail) => Self::invalid(detail),
            StoreError::NotHeld(_) => Self::new(StatusCode::NOT_FOUND, error),
            other => Self::fault(&other),
        }
    }
}

impl From<QueryError> for Problem {
    fn from(error: QueryError) -> Self {
        let status = match error {
            QueryError::Invalid(_) | QueryError::Update | QueryError::Nesting => StatusCode::BAD_REQUEST,
            QueryError::Format(_) => StatusCode::NOT_ACCEPTABLE,
            QueryError::Length => StatusCode::PAYLOAD_TOO_LARGE,
            QueryError::Busy(_) => StatusCode::TOO_MANY_REQUESTS,
            QueryError::Time(_) | QueryError::Memory(_) | QueryError::Size(_) => StatusCode::SERVICE_UNAVAILABLE,
            QueryError::Service(_) => StatusCode::BAD_GATEWAY,
            QueryError::Failed(_) => return Self::fault(&error),
        };
        Self::new(status, error)
    }
}

macro_rules! faults {
    ($($error:ty),*) => {
        $(impl From<$error> for Problem {
            fn from(error: $error) -> Self {
                Self::fault(&error)
            }
        })*
    };
}

faults!(std::io::Error, std::fmt::Error, askama::Error, tokio::task::JoinError, tokio::sync::AcquireError);

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, format!("{}\n", self.detail)).into_response();
        let (name, value) = match status {
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "5"),
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}

/// Makes a plain error, ours or the framework's, problem details in the API and a page for a browser.
pub async fn dress(request: Request, next: Next) -> Response {
    let uri = request.uri().clone();
    let is_api = uri.path().starts_with("/api/");
    let wants_page = !is_api && uri.path() != "/sparql" && prefers_page(request.headers(), &["text/plain"]);
    let response = next.run(request).await;
    let is_plain =
        response.headers().get(header::CONTENT_TYPE).is_none_or(|given| given.as_bytes().starts_with(b"text/plain"));
    if response.status().as_u16() < 400 || !is_plain || !is_api && !wants_page {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let detail = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let problem = Problem::new(head.status, String::from_utf8_lossy(&detail).trim());
    let (media_type, dressed) = if is_api {
        ("application/problem+json", Json(problem).into_response())
    } else {
        ("text/html; charset=utf-8", portal::notice(&Address::of(uri.path()), &problem).into_response())
    };
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    Response::from_parts(head, dressed.into_body())
}
