use std::cell::OnceCell;
use std::io::{self, Write};
use std::path::PathBuf;

use jurigraph_ontology::terms::PREFIXES;
use oxigraph::io::RdfFormat;
use oxigraph::model::{NamedNode, Variable};
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsSerializer};
use oxigraph::sparql::{QueryEvaluationError, QueryResults, SparqlEvaluator};
use oxigraph::store::Store as Oxigraph;
use spargebra::algebra::{Expression, Function, GraphPattern};
use spargebra::{Query, SparqlParser};

use super::protocol::{Job, Written};
use super::service::Endpoint;
use super::walk::{Node, walk};
use super::{QueryError, matches, named, rewrite};
use crate::search::Search;
use crate::{Snapshot, Store, rdf};

/// What a worker has open.
pub struct Dataset {
    pub checkpoint: PathBuf,
    graph: Oxigraph,
    store: PathBuf,
    search: OnceCell<Search>,
}

impl Dataset {
    pub fn open(job: &Job) -> io::Result<Self> {
        let graph = Oxigraph::open_read_only(&job.checkpoint)?;
        Ok(Self { checkpoint: job.checkpoint.clone(), graph, store: job.store.clone(), search: OnceCell::new() })
    }

    pub fn store(&self) -> Result<Store, QueryError> {
        Ok(Store::open(&self.store)?)
    }

    pub fn search(&self, library: &Snapshot<'_>) -> Result<&Search, QueryError> {
        match self.search.get() {
            Some(search) => Ok(search),
            None => Ok(Search::open(&self.store()?, library).map(|search| self.search.get_or_init(|| search))?),
        }
    }
}

/// Writes the query's result.
pub fn evaluate(dataset: &Dataset, job: &Job, mut output: impl Write) -> Result<Written, QueryError> {
    let (request, graph) = (&job.request, &dataset.graph);
    let mut query = parse(&request.query, &job.base_iri)?;
    let is_repeatable = complete(&mut query, &request.bindings, dataset)?;
    let list = |evaluator: SparqlEvaluator, url: &String| {
        evaluator.with_service_handler(NamedNode::new_unchecked(url), Endpoint(url.clone()))
    };
    let mut prepared = job.services.iter().fold(rewrite::evaluator_for(&mut query), list).for_query(query);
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
    Ok(Written { media_type: media_type.into(), is_repeatable })
}

/// Puts in the parameters and the results of searches. Gives whether the query is repeatable.
fn complete(query: &mut Query, bindings: &[(String, String)], dataset: &Dataset) -> Result<bool, QueryError> {
    for (name, term) in bindings {
        let (variable, value) = (Variable::new_unchecked(name), term.parse().map_err(io::Error::other)?);
        if let Query::Construct { template, .. } = query {
            named::bind_triples(template, &variable, &value);
        }
        walk(Node::Pattern(rewrite::pattern_of(query)), &mut |node| {
            named::bind(node, &variable, &value);
            Ok::<_, QueryError>(())
        })?;
    }
    let mut is_repeatable = true;
    walk(Node::Pattern(rewrite::pattern_of(query)), &mut |node| {
        use Function::{Now, Rand, StrUuid, Uuid};
        match node {
            Node::Pattern(GraphPattern::Service { .. })
            | Node::Expression(Expression::FunctionCall(Now | Rand | Uuid | StrUuid, _)) => is_repeatable = false,
            Node::Pattern(pattern) => matches::answer_searches(pattern, dataset)?,
            Node::Expression(_) => {}
        }
        Ok::<_, QueryError>(())
    })?;
    Ok(is_repeatable)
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
            QueryEvaluationError::UnsupportedService(_) | QueryEvaluationError::UnboundService => Self::Invalid(
                "SERVICE is not allowed, except to the endpoints that the operator lists with --service".into(),
            ),
            QueryEvaluationError::Service(_) => Self::Service(error.to_string()),
            QueryEvaluationError::Dataset(_) | QueryEvaluationError::Unexpected(_) => Self::Failed(error.to_string()),
            _ => Self::Invalid(error.to_string()),
        }
    }
}
