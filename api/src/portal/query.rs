//! The SPARQL page. It is a plain form, which the editor takes over if that was built in.

use std::io;

use askama::Template;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use jurigraph_graph::sparql::{Answer, NamedQueries, NamedQuery, Parameter, Request};
use jurigraph_ontology::BaseIri;
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::Term;
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsParser, ReaderQueryResultsParserOutput};

use super::resource::Cell;
use super::{EDITOR, counted, render};
use crate::app::{Address, Shared, query_string};
use crate::json::queries::answer;
use crate::problem::{Problem, Result};
use crate::sparql;

const MOST_ROWS: usize = 500;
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

struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
    has_more: bool,
    /// Each download's extension and name.
    formats: &'static [(&'static str, &'static str)],
}

fn table(answer: Answer, base: &BaseIri, root: &str) -> io::Result<Table> {
    type Rows = Box<dyn Iterator<Item = io::Result<Vec<Option<Term>>>>>;
    let solution_formats = &[("csv", "CSV"), ("tsv", "TSV"), ("srj", "JSON"), ("srx", "XML")];
    let (columns, rows, formats): (Vec<String>, Rows, _) = if answer.media_type == RdfFormat::NTriples.media_type() {
        let triples = RdfParser::from_format(RdfFormat::NTriples).lenient().for_reader(answer.body.into_reader());
        let rows = triples.map(|triple| {
            Ok(triple
                .map(|triple| vec![Some(triple.subject.into()), Some(triple.predicate.into()), Some(triple.object)])?)
        });
        (
            ["subject", "predicate", "object"].map(String::from).into(),
            Box::new(rows),
            &[("ttl", "Turtle"), ("nt", "N-Triples"), ("jsonld", "JSON-LD"), ("rdf", "RDF/XML")],
        )
    } else {
        match QueryResultsParser::from_format(QueryResultsFormat::Tsv).for_reader(answer.body.into_reader())? {
            ReaderQueryResultsParserOutput::Boolean(answer) => (
                vec!["answer".into()],
                Box::new(std::iter::once(Ok(vec![Some(oxigraph::model::Literal::from(answer).into())]))),
                solution_formats,
            ),
            ReaderQueryResultsParserOutput::Solutions(solutions) => {
                let columns = solutions.variables().iter().map(|variable| variable.as_str().into()).collect();
                (columns, Box::new(solutions.map(|solution| Ok(solution?.values().to_vec()))), solution_formats)
            }
        }
    };
    let cells = |terms: Vec<Option<Term>>| {
        terms.iter().map(|term| term.as_ref().map(|term| Cell::new(term, base, root)).unwrap_or_default()).collect()
    };
    let mut rows: Vec<_> = rows.take(MOST_ROWS + 1).map(|row| row.map(cells)).collect::<io::Result<_>>()?;
    Ok(Table { columns, has_more: rows.drain(MOST_ROWS.min(rows.len())..).count() > 0, rows, formats })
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
            Some(answer.and_then(|answer| Ok(table(answer, &app.workers.checkpoint().base, root)?)))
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
