use std::io::{self, BufWriter, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jurigraph_graph::rdf;
use jurigraph_graph::tables::{Table, TableFormat};
use oxigraph::io::{JsonLdProfile, RdfFormat};

use crate::options::{Common, wrong_call};

/// Prints the whole graph, or one tidy table
#[derive(Args)]
pub struct Arguments {
    /// Without it, the graph
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Table::NAMES).try_map(|name| name.parse::<Table>()))]
    table: Option<Table>,
    /// How to print it [default: nquads for the graph, csv for a table]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Nquads,
    Trig,
    Jsonld,
    Csv,
    Parquet,
}

enum Wanted {
    Graph(RdfFormat),
    Table(Table, TableFormat),
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let wanted = match (arguments.table, arguments.format) {
        (None, None | Some(Format::Nquads)) => Wanted::Graph(RdfFormat::NQuads),
        (None, Some(Format::Trig)) => Wanted::Graph(RdfFormat::TriG),
        (None, Some(Format::Jsonld)) => Wanted::Graph(RdfFormat::JsonLd { profile: JsonLdProfile::Streaming.into() }),
        (Some(table), None | Some(Format::Csv)) => Wanted::Table(table, TableFormat::Csv),
        (Some(table), Some(Format::Parquet)) if io::stdout().is_terminal() => {
            return Err(wrong_call(format!("Parquet is not text; send it to a file, as with > {table}.parquet")));
        }
        (Some(table), Some(Format::Parquet)) => Wanted::Table(table, TableFormat::Parquet),
        (None, _) => {
            return Err(wrong_call(format!("that format is for a table; name one of {}", Table::NAMES.join(", "))));
        }
        (Some(_), _) => return Err(wrong_call("a table comes as csv or parquet")),
    };
    let mut library = common.open_store()?.library()?;
    library.settle()?;
    let (library, output) = (library.snapshot()?, BufWriter::with_capacity(1 << 18, io::stdout()));
    match wanted {
        Wanted::Graph(format) => rdf::dump(&library, format, output)?,
        Wanted::Table(table, format) => table.write(&library, format, output)?,
    }
    Ok(ExitCode::SUCCESS)
}
