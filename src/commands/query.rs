use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use jurigraph_graph::sparql::{Limits, NamedQueries, NamedQuery, QueryError, Request, Workers};
use oxigraph::model::Term;
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsParser, ReaderQueryResultsParserOutput};

use crate::files::{in_file, read_bytes};
use crate::options::{Common, seconds, wrong_call};
use crate::output;
use crate::queries::{self, Querying};

/// Runs one SPARQL query
///
/// The prefixes jg, cito, dcterms, eli, flint, owl, prov, rdf, rdfs, skos, src and xsd are declared already.
#[derive(Args)]
#[command(after_help = listed(&queries::built_in()))]
pub struct Arguments {
    /// The query, a file with it, the name of a named one, or - for standard input
    #[arg(value_name = "TEXT|FILE|NAME")]
    query: String,
    /// A value for one of the query's parameters; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    param: Vec<(String, String)>,
    #[command(flatten)]
    querying: Querying,
    /// csv, tsv and json are the W3C's result formats. A graph comes as Turtle, or with json as JSON-LD
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// How long the query may take [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    query_timeout: Option<Duration>,
    /// How much memory the query may use
    #[arg(long, value_name = "MB", default_value_t = 4096, value_parser = clap::value_parser!(u64).range(64..))]
    query_memory: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Csv,
    Tsv,
    Json,
    Turtle,
}

fn parameter(written: &str) -> Result<(String, String), &'static str> {
    written.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("write it as NAME=VALUE")
}

/// Each query's name, with its question and its parameters.
fn listed(queries: &NamedQueries) -> String {
    let entry = |(name, query): (&String, &NamedQuery)| {
        let parameters: String = query.parameters.iter().map(|parameter| format!(" [{}]", parameter.name)).collect();
        format!("\n  {name:28}{}{parameters}", query.question)
    };
    format!("Named queries, with their [parameters]:{}", queries.iter().map(entry).collect::<String>())
}

fn chosen(given: &str, mut named: NamedQueries) -> Result<NamedQuery> {
    let path = Path::new(given);
    if given == "-" || path.is_file() {
        queries::parse(&read_bytes(path)?).map_err(in_file(path))
    } else if given.contains(['{', '<']) || given.contains(' ') && !given.ends_with(".rq") {
        Ok(NamedQuery::parse(given)?)
    } else {
        named
            .remove(given)
            .ok_or_else(|| wrong_call(format!("{given} is no query, file or name\n\n{}", listed(&named))))
    }
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let (solutions_type, graph_type) = match arguments.format {
        Format::Table => (Some("text/tab-separated-values"), Some("text/turtle")),
        Format::Csv => (Some("text/csv"), None),
        Format::Tsv => (Some("text/tab-separated-values"), None),
        Format::Json => (Some("application/sparql-results+json"), Some("application/ld+json")),
        Format::Turtle => (None, Some("text/turtle")),
    };
    let query = chosen(&arguments.query, arguments.querying.named()?)?;
    let store = common.open_store()?;
    let checkpoint = common.catch_up(&store)?;
    let request = Request {
        bindings: query.bindings(&arguments.param, &store.library()?.snapshot()?)?,
        query: query.text,
        solutions_type: solutions_type.map(String::from),
        graph_type: graph_type.map(String::from),
        ..Request::default()
    };
    let limits = Limits {
        time: arguments.query_timeout.unwrap_or(Duration::from_secs(u32::MAX.into())),
        memory_megabytes: arguments.query_memory,
        result_megabytes: u64::MAX,
        workers: 1,
        services: arguments.querying.service,
        ..Limits::default()
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let answer = runtime.block_on(async { Workers::new(&store, checkpoint, limits)?.query(request).await }).map_err(
        |error| match error {
            QueryError::Format(_) => wrong_call(format!("{error}; choose another --format")),
            other => other.into(),
        },
    )?;
    let mut body = answer.body.into_reader();
    let mut output = io::stdout().lock();
    if arguments.format == Format::Table && answer.media_type.starts_with("text/tab") {
        writeln!(output, "{}", table(body)?)?;
    } else {
        io::copy(&mut body, &mut output)?;
        if arguments.format == Format::Json {
            writeln!(output)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn table(tsv: impl Read) -> Result<String> {
    let solutions = match QueryResultsParser::from_format(QueryResultsFormat::Tsv).for_reader(tsv)? {
        ReaderQueryResultsParserOutput::Boolean(answer) => return Ok(answer.to_string()),
        ReaderQueryResultsParserOutput::Solutions(solutions) => solutions,
    };
    let cell = |term: &Option<Term>| match term {
        Some(Term::Literal(literal)) => literal.value().into(),
        Some(Term::NamedNode(node)) => node.as_str().into(),
        other => other.as_ref().map(Term::to_string).unwrap_or_default(),
    };
    let mut rows = vec![Vec::from_iter(solutions.variables().iter().map(|variable| variable.as_str().to_owned()))];
    for solution in solutions {
        rows.push(solution?.values().iter().map(cell).collect());
    }
    Ok(output::table(rows))
}
