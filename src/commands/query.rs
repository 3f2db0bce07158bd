use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use comfy_table::{Table, presets};
use include_dir::{Dir, include_dir};
use jurigraph_graph::Store;
use jurigraph_graph::sparql::{Limits, QueryError, Request, SpooledData, Workers};
use oxigraph::model::Term;
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsParser, ReaderQueryResultsParserOutput};

use crate::options::{Common, WrongCall, seconds};
use crate::progress;

static QUERIES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/queries");

/// Runs one SPARQL query
///
/// The prefixes jg, cito, dcterms, eli, flint, owl, prov, rdf, rdfs, skos, src and xsd are declared already.
#[derive(Args)]
#[command(after_help = named_queries())]
pub struct Arguments {
    /// The query, a file with it, the name of a built-in one, or - for standard input
    #[arg(value_name = "TEXT|FILE|NAME")]
    query: String,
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
    Table,
    Csv,
    Tsv,
    Json,
    Turtle,
}

/// Each built-in query's name, with the comment on its first line.
fn named_queries() -> String {
    let entry = |file: &include_dir::File<'_>| {
        let summary = file.contents_utf8()?.lines().next()?.trim_start_matches("# ");
        Some(format!("\n  {:24}{summary}", file.path().file_stem()?.to_str()?))
    };
    format!("Built-in queries:{}", QUERIES.files().filter_map(entry).collect::<String>())
}

fn query_text(given: &str) -> Result<String> {
    let text = if given == "-" {
        io::read_to_string(io::stdin())?
    } else if Path::new(given).is_file() {
        std::fs::read_to_string(given).map_err(|error| anyhow!("{given}: {error}"))?
    } else if let Some(text) = QUERIES.get_file(format!("{given}.rq")).and_then(|file| file.contents_utf8()) {
        text.into()
    } else if given.contains([' ', '{', '<']) {
        given.into()
    } else {
        return Err(anyhow!(WrongCall(format!("{given} is no query, file or built-in name\n\n{}", named_queries()))));
    };
    Ok(text.trim_start_matches('\u{FEFF}').into())
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let (solutions_type, graph_type) = match arguments.format {
        Format::Table => (Some("text/tab-separated-values"), Some("text/turtle")),
        Format::Csv => (Some("text/csv"), None),
        Format::Tsv => (Some("text/tab-separated-values"), None),
        Format::Json => (Some("application/sparql-results+json"), Some("application/ld+json")),
        Format::Turtle => (None, Some("text/turtle")),
    };
    let query = query_text(&arguments.query)?;
    let request = Request {
        query,
        solutions_type: solutions_type.map(String::from),
        graph_type: graph_type.map(String::from),
        ..Request::default()
    };
    let time = arguments.query_timeout.unwrap_or(Duration::from_secs(u32::MAX.into()));
    let limits = Limits { time, memory_megabytes: arguments.query_memory, result_megabytes: u64::MAX, workers: 1 };

    let checkpoint = progress::caught_up(&Store::open(&common.store_folder())?, common)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let answer = runtime.block_on(async { Workers::new(checkpoint, limits)?.query(request).await }).map_err(
        |error| match error {
            QueryError::Format(_) => anyhow!(WrongCall(format!("{error}; choose another --format"))),
            other => other.into(),
        },
    )?;
    let mut body: Box<dyn Read> = match answer.body {
        SpooledData::InMemory(bytes) => Box::new(bytes),
        SpooledData::OnDisk(file) => Box::new(file),
    };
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
        Some(Term::Literal(literal)) => progress::printable(literal.value()),
        Some(Term::NamedNode(node)) => node.as_str().into(),
        other => other.as_ref().map(Term::to_string).unwrap_or_default(),
    };
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(solutions.variables().iter().map(|variable| variable.as_str()));
    for solution in solutions {
        table.add_row(solution?.values().iter().map(cell));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    Ok(table.trim_fmt())
}
