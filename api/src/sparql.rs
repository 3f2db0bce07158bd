//! The query operation of the SPARQL 1.1 Protocol.

use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use jurigraph_graph::sparql::{Answer, QueryError, Request, Spool};
use oxigraph::io::RdfFormat;
use oxigraph::sparql::results::QueryResultsFormat;
use tokio_util::io::ReaderStream;

use crate::app::Shared;
use crate::linked_data;
use crate::negotiate::{GRAPH_TYPES, SOLUTION_TYPES, content_type, negotiate, prefers_page};
use crate::problem::{Problem, Result};

pub async fn query(
    State(app): Shared,
    method: Method,
    RawQuery(parameters): RawQuery,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<Response> {
    let body = body.map_err(|_| QueryError::Length)?;
    let mut fields: Vec<(String, String)> =
        form_urlencoded::parse(parameters.unwrap_or_default().as_bytes()).into_owned().collect();
    if method == Method::POST {
        match (content_type(&headers).as_str(), str::from_utf8(&body)) {
            ("application/x-www-form-urlencoded", _) => fields.extend(form_urlencoded::parse(&body).into_owned()),
            ("application/sparql-query", Ok(query)) => fields.push(("query".into(), query.into())),
            ("application/sparql-query", Err(_)) => return Err(Problem::invalid("the query is not UTF-8")),
            ("application/sparql-update", _) => return Err(QueryError::Update.into()),
            _ => {
                let message = "post a query as application/sparql-query or application/x-www-form-urlencoded";
                return Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
            }
        }
    } else if fields.is_empty() && prefers_page(&headers, GRAPH_TYPES) {
        return Ok(([(header::VARY, "accept")], Redirect::to("query")).into_response());
    } else if fields.is_empty() {
        return linked_data::service_description(&app, &headers).await;
    }

    let values = |wanted: &str| {
        fields.iter().filter(|(name, _)| name == wanted).map(|(_, value)| value.clone()).collect::<Vec<_>>()
    };
    if !values("update").is_empty() {
        return Err(QueryError::Update.into());
    }
    let [query] = values("query")
        .try_into()
        .map_err(|_| Problem::invalid("give exactly one query, as in /sparql?query=ASK%7B%7D"))?;
    // Forms send the fields that were left empty too.
    let graphs = |name| values(name).into_iter().filter(|iri| !iri.is_empty()).collect();
    let request = Request {
        default_graphs: graphs("default-graph-uri"),
        named_graphs: graphs("named-graph-uri"),
        ..request(query, &headers, values("format").first().map(String::as_str))
    };
    Ok(respond(app.workers.query(request).await?))
}

/// A query whose result comes in the format with this file extension if there is one, and else as the client asks.
pub fn request(query: String, headers: &HeaderMap, extension: Option<&str>) -> Request {
    let solutions_type = extension.and_then(QueryResultsFormat::from_extension).map(QueryResultsFormat::media_type);
    let graph_type = extension.and_then(RdfFormat::from_extension).map(RdfFormat::media_type);
    Request {
        query,
        solutions_type: solutions_type.or_else(|| negotiate(headers, SOLUTION_TYPES)).map(String::from),
        graph_type: graph_type.or_else(|| negotiate(headers, GRAPH_TYPES)).map(String::from),
        ..Request::default()
    }
}

pub fn respond(Answer { media_type, length, body }: Answer) -> Response {
    let body = match body {
        Spool::Memory(bytes) => Body::from(Bytes::from_owner(bytes)),
        Spool::File(file) => Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 1 << 18)),
    };
    (
        [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_LENGTH, length.to_string()),
            (header::VARY, "accept".into()),
        ],
        body,
    )
        .into_response()
}
