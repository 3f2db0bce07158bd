//! Named queries as routes, and the terms that a query can use.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use jurigraph_graph::sparql::{Answer, NamedQueries, NamedQuery, ParameterKind, Request};
use jurigraph_ontology::terms::PREFIXES;
use oxigraph::model::TermRef;
use oxigraph::sparql::results::QueryResultsFormat;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::path::{OperationBuilder, ParameterBuilder, ParameterIn};
use utoipa::openapi::{Content, HttpMethod, ObjectBuilder, Paths, Required, ResponseBuilder, Type};

use crate::app::{App, Shared};
use crate::linked_data::{ONTOLOGY_TRIPLES, SHAPE_TRIPLES};
use crate::negotiate::SOLUTION_TYPES;
use crate::problem::{Problem, Result};
use crate::sparql;

/// The graph has these too, but neither the ontology nor a shape names them.
const UNSHAPED_TERMS: &str = "eli:LegalExpression flint:SimpleFact flint:hasPostconditionFrame \
    flint:hasPostconditionValue rdf:first rdf:rest skos:notation skos:topConceptOf";

#[derive(Serialize, ToSchema)]
pub struct QuerySummary {
    name: String,
    question: String,
    parameters: Vec<String>,
    sparql: String,
}

/// The named queries. Each is a route under this one
#[utoipa::path(get, path = "/api/queries", operation_id = "queries", responses((status = 200, body = Vec<QuerySummary>)))]
pub async fn list(State(app): Shared) -> Json<Vec<QuerySummary>> {
    let summary = |(name, query): (&String, &NamedQuery)| QuerySummary {
        name: name.clone(),
        question: query.question.clone(),
        parameters: query.parameters.iter().map(|parameter| parameter.name.clone()).collect(),
        sparql: query.text.clone(),
    };
    Json(app.settings.queries.iter().map(summary).collect())
}

pub async fn answer(
    app: &Arc<App>,
    query: NamedQuery,
    given: Vec<(String, String)>,
    request: Request,
) -> Result<Answer> {
    let bindings = if query.parameters.is_empty() && given.is_empty() {
        Vec::new()
    } else {
        app.read(move |reader| Ok(query.bindings(&given, reader.library)?)).await?
    };
    Ok(app.workers.query(Request { bindings, ..request }).await?)
}

pub async fn run(
    State(app): Shared,
    Path(name): Path<String>,
    Query(mut given): Query<Vec<(String, String)>>,
    headers: HeaderMap,
) -> Result<Response> {
    let unknown = || Problem::new(StatusCode::NOT_FOUND, "There is no query of that name; /api/queries lists them.");
    let query = app.settings.queries.get(&name).ok_or_else(unknown)?.clone();
    let is_format =
        |(name, _): &mut (String, String)| name == "format" && query.parameters.iter().all(|own| own.name != "format");
    let format = given.extract_if(.., is_format).last().map(|(_, extension)| extension);
    let request = sparql::request(query.text.clone(), &headers, format.as_deref());
    Ok(sparql::respond(answer(&app, query, given, request).await?))
}

pub fn describe(queries: &NamedQueries, paths: &mut Paths) {
    for (name, query) in queries {
        let parameters = query.parameters.iter().map(|parameter| {
            let kind = match parameter.kind {
                ParameterKind::Integer => Type::Integer,
                ParameterKind::Decimal => Type::Number,
                ParameterKind::Iri | ParameterKind::String | ParameterKind::Date => Type::String,
            };
            let default =
                parameter.default.as_ref().map(|default| format!("; by default {default}")).unwrap_or_default();
            ParameterBuilder::new()
                .name(&parameter.name)
                .parameter_in(ParameterIn::Query)
                .required(if parameter.default.is_some() { Required::False } else { Required::True })
                .description(Some(format!("{} ({}{default})", parameter.meaning, parameter.kind)))
                .schema(Some(ObjectBuilder::new().schema_type(kind)))
        });
        let result =
            ResponseBuilder::new().description("The result, in the W3C's format that Accept or ?format= asks for");
        let result = SOLUTION_TYPES[..4]
            .iter()
            .fold(result, |result, media_type| result.content(*media_type, Content::default()));
        let operation = OperationBuilder::new()
            .operation_id(Some(format!("query_{}", name.replace('-', "_"))))
            .summary(Some(&query.question));
        paths.add_path_operation(
            format!("/api/queries/{name}"),
            vec![HttpMethod::Get],
            operation.parameters(Some(parameters)).response("200", result),
        );
    }
}

/// The terms of the ontology and its shapes, and those of your own graphs, as a query would write them
#[utoipa::path(get, path = "/api/terms", responses((status = 200, body = Vec<String>)))]
pub async fn terms(State(app): Shared) -> Result<Json<BTreeSet<String>>> {
    // Unless it is given each graph's name, Oxigraph reads the whole default graph too.
    let query = "SELECT DISTINCT ?term { SELECT ?term {
                   GRAPH ?g {} LATERAL { GRAPH ?g { { ?s a ?term } UNION { ?s ?term ?o } } }
                 } LIMIT 100000 }";
    let solutions_type = Some(QueryResultsFormat::Tsv.media_type().into());
    let answer = app.workers.query(Request { query: query.into(), solutions_type, ..Request::default() }).await?;
    let rows = std::io::read_to_string(answer.body.into_reader())?;
    let iris = rows.lines().filter_map(|row| row.strip_prefix('<')?.strip_suffix('>'));
    Ok(Json(iris.map(|iri| prefixed(iri).unwrap_or_else(|| format!("<{iri}>"))).chain(our_terms()).collect()))
}

/// Asking the graph which of these it has would take time that grows with the store.
fn our_terms() -> impl Iterator<Item = String> {
    let triples = ONTOLOGY_TRIPLES.iter().chain(&*SHAPE_TRIPLES);
    let named = triples.flat_map(|triple| [triple.subject.as_ref().into(), triple.object.as_ref()]).filter_map(
        |term| match term {
            TermRef::NamedNode(node) => prefixed(node.as_str()),
            _ => None,
        },
    );
    named.chain(UNSHAPED_TERMS.split(' ').map(String::from))
}

/// The IRI with one of the prefixes that every query may use.
pub fn prefixed(iri: &str) -> Option<String> {
    PREFIXES.iter().find_map(|(prefix, namespace)| Some(format!("{prefix}:{}", iri.strip_prefix(namespace)?)))
}
