//! The query operation of the SPARQL 1.1 Protocol.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use jurigraph_graph::sparql::{Answer, QueryError, Request, SpooledData};
use tokio_util::io::ReaderStream;

use crate::app::App;
use crate::negotiate::{GRAPH_TYPES, SOLUTION_TYPES, negotiate};

pub async fn query(
    State(app): State<Arc<App>>,
    method: Method,
    RawQuery(parameters): RawQuery,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    let Ok(body) = body else { return refusal(QueryError::Length) };
    let mut fields: Vec<(String, String)> =
        form_urlencoded::parse(parameters.unwrap_or_default().as_bytes()).into_owned().collect();
    if method == Method::POST {
        let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
        match (
            content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase().as_str(),
            str::from_utf8(&body),
        ) {
            ("application/x-www-form-urlencoded", _) => fields.extend(form_urlencoded::parse(&body).into_owned()),
            ("application/sparql-query", Ok(query)) => fields.push(("query".into(), query.into())),
            ("application/sparql-query", Err(_)) => {
                return refusal(QueryError::Invalid("the query is not UTF-8".into()));
            }
            ("application/sparql-update", _) => return refusal(QueryError::Update),
            _ => {
                let message = "post a query as application/sparql-query or application/x-www-form-urlencoded\n";
                return (StatusCode::UNSUPPORTED_MEDIA_TYPE, message).into_response();
            }
        }
    }
    let result = match request(&fields, &headers) {
        Ok(request) => app.workers.query(request).await,
        Err(error) => Err(error),
    };
    result.map_or_else(refusal, success)
}

fn request(fields: &[(String, String)], headers: &HeaderMap) -> Result<Request, QueryError> {
    let values = |wanted: &str| {
        fields.iter().filter(|(name, _)| name == wanted).map(|(_, value)| value.clone()).collect::<Vec<_>>()
    };
    if !values("update").is_empty() {
        return Err(QueryError::Update);
    }
    let [query] = values("query")
        .try_into()
        .map_err(|_| QueryError::Invalid("give exactly one query, as in /sparql?query=ASK%7B%7D".into()))?;
    // Forms send the fields that were left empty too.
    let graphs = |name| values(name).into_iter().filter(|iri| !iri.is_empty()).collect();
    Ok(Request {
        query,
        default_graphs: graphs("default-graph-uri"),
        named_graphs: graphs("named-graph-uri"),
        solutions_type: negotiate(headers, SOLUTION_TYPES).map(String::from),
        graph_type: negotiate(headers, GRAPH_TYPES).map(String::from),
    })
}

fn success(Answer { media_type, length, body }: Answer) -> Response {
    let body = match body {
        SpooledData::InMemory(bytes) => Body::from(bytes.into_inner()),
        SpooledData::OnDisk(file) => {
            Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 1 << 18))
        }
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

fn refusal(error: QueryError) -> Response {
    let status = match error {
        QueryError::Invalid(_) | QueryError::Update | QueryError::Nesting => StatusCode::BAD_REQUEST,
        QueryError::Format(_) => StatusCode::NOT_ACCEPTABLE,
        QueryError::Length => StatusCode::PAYLOAD_TOO_LARGE,
        QueryError::Busy(_) => {
            return (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "5")], format!("{error}\n"))
                .into_response();
        }
        QueryError::Time(_) | QueryError::Memory(_) | QueryError::Size(_) => StatusCode::SERVICE_UNAVAILABLE,
        QueryError::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, format!("{error}\n")).into_response()
}
