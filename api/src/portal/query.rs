//! The SPARQL page. It is a plain form, which the editor takes over if that was built in.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use jurigraph_graph::sparql::{NamedQueries, NamedQuery, Parameter, Request};
use oxigraph::io::RdfFormat;
use oxigraph::sparql::results::QueryResultsFormat;

use super::terms::Table;
use super::{EDITOR, counted, render};
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::json::queries::answer;
use crate::problem::{Problem, Result};
use crate::sparql;

/// Keeps a parameter's field apart from the form's own.
const PARAMETER: char = '$';

#[derive(Template)]
#[template(path = "query.html")]
struct QueryPage<'a> {
    root: &'a str,
    text: &'a str,
    /// Each with its value.
    parameters: Vec<(Parameter, String)>,
    examples: &'a NamedQueries,
    outcome: Option<Result<Table>>,
    /// Lacks only the extension.
    download: String,
    has_editor: bool,
}

pub async fn page(
    State(app): Shared,
    address: Address,
    Query(fields): Query<Vec<(String, String)>>,
) -> Result<Response> {
    let (root, examples) = (&address.root, &app.settings.queries);
    let field = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
    let example = examples.get(field("example").unwrap_or("most-cited")).map(|example| example.text.as_str());
    let text = field("query").or(example).ok_or_else(Problem::not_found)?;
    let query = NamedQuery::parse(text);
    let with_value = |parameter: &Parameter| {
        let value = field(&format!("{PARAMETER}{}", parameter.name)).or(parameter.default.as_deref());
        (parameter.clone(), String::from(value.unwrap_or_default()))
    };
    let parameters: Vec<_> = query.iter().flat_map(|query| &query.parameters).map(with_value).collect();
    let given = parameters.iter().map(|(parameter, value)| (parameter.name.clone(), value.clone())).collect();

    let outcome = match (query, field("download")) {
        (query, Some(extension)) => {
            let answer =
                answer(&app, query?, given, sparql::request(text.into(), &HeaderMap::new(), Some(extension))).await?;
            let extension: String = extension.chars().filter(char::is_ascii_alphanumeric).collect();
            return Ok((
                [(header::CONTENT_DISPOSITION, format!("attachment; filename=result.{extension}"))],
                sparql::respond(answer),
            )
                .into_response());
        }
        (Err(error), _) => Some(Err(error.into())),
        // An example waits for the values that it needs.
        _ if text.trim().is_empty()
            || field("query").is_none() && parameters.iter().any(|(_, value)| value.is_empty()) =>
        {
            None
        }
        (Ok(query), _) => {
            let (solutions_type, graph_type) =
                (Some(QueryResultsFormat::Tsv.media_type().into()), Some(RdfFormat::NTriples.media_type().into()));
            let answer = answer(
                &app,
                query,
                given,
                Request { query: text.into(), solutions_type, graph_type, ..Request::default() },
            )
            .await;
            Some(answer.and_then(|answer| Ok(Table::read(answer, &app.workers.checkpoint().base, root)?)))
        }
    };
    let status = outcome
        .iter()
        .find_map(|outcome| StatusCode::from_u16(outcome.as_ref().err()?.status).ok())
        .unwrap_or_default();
    let download = query_string(fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))) + "&download=";
    Ok((
        status,
        render(&QueryPage { root, text, parameters, examples, outcome, download, has_editor: !EDITOR.is_empty() })?,
    )
        .into_response())
}
