use std::io::{self, BufWriter, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jurigraph_graph::tables::{Table, TableFormat};
use jurigraph_graph::{Store, rdf};
use oxigraph::io::{JsonLdProfile, RdfFormat};

use crate::options::{Common, WrongCall};

/// Prints the whole graph, or one tidy table
#[derive(Args)]
pub struct Arguments {
    /// Without it, the graph
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Table::NAMES).try_map(|name| name.parse::<Table>()))]
    table: Option<Table>,
    /// [default: nquads for the graph, csv for a table]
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
            bail!(WrongCall(format!("Parquet is not text; send it to a file, as with > {table}.parquet")))
        }
        (Some(table), Some(Format::Parquet)) => Wanted::Table(table, TableFormat::Parquet),
        (None, _) => bail!(WrongCall(format!("that format is for a table; name one of {}", Table::NAMES.join(", ")))),
        (Some(_), _) => bail!(WrongCall("a table comes as csv or parquet".into())),
    };
    let mut library = Store::open(&common.store_folder())?.library()?;
    library.settle()?;
    let (library, output) = (library.snapshot()?, BufWriter::with_capacity(1 << 18, io::stdout()));
    match wanted {
        Wanted::Graph(format) => rdf::dump(&library, format, output)?,
        Wanted::Table(table, format) => table.write(&library, format, output)?,
    }
    Ok(ExitCode::SUCCESS)
}
