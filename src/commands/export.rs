use std::io::{self, BufWriter};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use jurigraph_graph::{Store, rdf};
use oxigraph::io::{JsonLdProfile, RdfFormat};

use crate::options::Common;

/// Prints the whole graph
#[derive(Args)]
pub struct Arguments {
    #[arg(long, value_enum, default_value = "nquads")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Nquads,
    Trig,
    Jsonld,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let format = match arguments.format {
        Format::Nquads => RdfFormat::NQuads,
        Format::Trig => RdfFormat::TriG,
        Format::Jsonld => RdfFormat::JsonLd { profile: JsonLdProfile::Streaming.into() },
    };
    let mut library = Store::open(&common.store_folder())?.library()?;
    library.settle()?;
    rdf::dump(&library.snapshot()?, format, BufWriter::with_capacity(1 << 18, io::stdout().lock()))?;
    Ok(ExitCode::SUCCESS)
}
