//! The address that a request asks for, and the query strings of our links.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

#[derive(Clone)]
pub struct Address {
    /// The relative URL of the site's root, so that links work at any address and under any prefix.
    pub root: String,
    /// What follows the route's own segments, as in `/id/<rest>`, still escaped.
    pub rest: String,
}

impl Address {
    pub fn of(path: &str) -> Self {
        let path = path.strip_prefix('/').unwrap_or(path);
        let root = match path.matches('/').count() {
            0 => "./".into(),
            depth => "../".repeat(depth),
        };
        let route = path.strip_prefix("api/").unwrap_or(path);
        Self { root, rest: route.split_once('/').map_or("", |(_, rest)| rest).into() }
    }
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(request.uri.path()))
    }
}

/// A query string with its `?`, without the empty values.
pub fn query_string<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let fields = fields.into_iter().filter(|(_, value)| !value.is_empty());
    format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
}
