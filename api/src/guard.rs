//! Keeps other sites' pages from reading this server or running code in its pages, and anyone without the token
//! from writing.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::problem::Problem;

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).map(|host| host.to_str().unwrap_or_default());
    let mut response = if host.is_none_or(|host| is_known(&app, host)) {
        next.run(request).await
    } else {
        (
            StatusCode::FORBIDDEN,
            "This server does not answer to that host name; its operator can add it with --allow-host.\n",
        )
            .into_response()
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Another site can point a name of its own at this machine, but not an address.
fn is_known(app: &App, host: &str) -> bool {
    let name = |authority: &str| Some(authority.parse::<Authority>().ok()?.host().to_ascii_lowercase());
    let Some(asked) = name(host) else { return false };
    let is_asked = |authority: &str| name(authority).is_some_and(|known| known == asked);
    asked == "localhost"
        || asked.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || app.settings.hosts.iter().any(|host| is_asked(host))
        || is_asked(app.workers.checkpoint().base.authority())
}

/// A request with the write token.
pub struct Editor;

impl FromRequestParts<Arc<App>> for Editor {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let closed = || {
            Problem::new(
                StatusCode::FORBIDDEN,
                "This server takes no writes; its operator can set a token with --write-token.",
            )
        };
        let token = app.settings.write_token.as_ref().ok_or_else(closed)?;
        let given = request.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        // These hashes compare in constant time.
        let is_right = |(scheme, given): (&str, &str)| {
            scheme.eq_ignore_ascii_case("bearer")
                && blake3::hash(given.trim().as_bytes()) == blake3::hash(token.as_bytes())
        };
        given.is_some_and(is_right).then_some(Self).ok_or_else(|| {
            Problem::new(StatusCode::UNAUTHORIZED, "Send the write token, as Authorization: Bearer TOKEN.")
        })
    }
}
