use std::io::Write;

use jurigraph_ontology::terms::PREFIXES;
use oxigraph::io::RdfFormat;
use oxigraph::model::NamedNode;
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsSerializer};
use oxigraph::sparql::{QueryEvaluationError, QueryResults};
use oxigraph::store::Store as Oxigraph;
use spargebra::{Query, SparqlParser};

use super::{QueryError, Request, rewrite};
use crate::rdf;

/// Writes the query's result, and gives its media type.
pub fn evaluate(
    graph: &Oxigraph,
    base_iri: &str,
    request: &Request,
    mut output: impl Write,
) -> Result<String, QueryError> {
    let mut query = parse(&request.query, base_iri)?;
    let mut prepared = rewrite::evaluator_for(&mut query).for_query(query);
    if !request.default_graphs.is_empty() || !request.named_graphs.is_empty() {
        prepared.dataset_mut().set_default_graph(graph_names(&request.default_graphs)?);
        prepared.dataset_mut().set_available_named_graphs(graph_names(&request.named_graphs)?);
    }

    let solutions_format = || {
        let format = request.solutions_type.as_deref().and_then(QueryResultsFormat::from_media_type);
        format.ok_or_else(|| QueryError::Format("the result of SELECT or ASK comes as JSON, XML, CSV or TSV".into()))
    };
    let media_type = match prepared.on_store(graph).execute()? {
        QueryResults::Boolean(answer) => {
            QueryResultsSerializer::from_format(solutions_format()?)
                .serialize_boolean_to_writer(&mut output, answer)?;
            solutions_format()?.media_type()
        }
        QueryResults::Solutions(solutions) => {
            let serializer = QueryResultsSerializer::from_format(solutions_format()?);
            let mut writer = serializer.serialize_solutions_to_writer(&mut output, solutions.variables().to_vec())?;
            for solution in solutions {
                writer.serialize(&solution?)?;
            }
            writer.finish()?;
            solutions_format()?.media_type()
        }
        QueryResults::Graph(triples) => {
            let format = request.graph_type.as_deref().and_then(RdfFormat::from_media_type).ok_or_else(|| {
                QueryError::Format(
                    "the result of CONSTRUCT or DESCRIBE comes as Turtle, N-Triples, JSON-LD or RDF/XML".into(),
                )
            })?;
            let mut writer = rdf::serializer(format).for_writer(&mut output);
            for triple in triples {
                writer.serialize_triple(&triple?)?;
            }
            writer.finish()?;
            format.media_type()
        }
    };
    output.flush()?;
    Ok(media_type.into())
}

fn parse(text: &str, base_iri: &str) -> Result<Query, QueryError> {
    let parser = SparqlParser::new().with_base_iri(base_iri);
    let parser = parser
        .and_then(|parser| PREFIXES.iter().try_fold(parser, |parser, &(prefix, iri)| parser.with_prefix(prefix, iri)));
    let parser = parser.map_err(|error| QueryError::Failed(error.to_string()))?;
    parser.clone().parse_query(text).map_err(|error| match parser.parse_update(text) {
        Ok(update) if !update.operations.is_empty() => QueryError::Update,
        _ => QueryError::Invalid(format!("the query is not valid SPARQL: {error}")),
    })
}

fn graph_names<T: From<NamedNode>>(iris: &[String]) -> Result<Vec<T>, QueryError> {
    let name = |iri: &String| {
        NamedNode::new(iri)
            .map(T::from)
            .map_err(|error| QueryError::Invalid(format!("the graph {iri:?} is no IRI: {error}")))
    };
    iris.iter().map(name).collect()
}

impl From<QueryEvaluationError> for QueryError {
    fn from(error: QueryEvaluationError) -> Self {
        match error {
            QueryEvaluationError::UnsupportedService(_) | QueryEvaluationError::UnboundService => {
                Self::Invalid("SERVICE is not allowed: this endpoint makes no outbound requests".into())
            }
            QueryEvaluationError::Dataset(_) | QueryEvaluationError::Unexpected(_) => Self::Failed(error.to_string()),
            _ => Self::Invalid(error.to_string()),
        }
    }
}
