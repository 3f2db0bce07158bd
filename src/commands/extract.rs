use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use jurigraph_graph::rdf;
use jurigraph_intake::{Cause, Drafting, Extracted, Extraction, Input, Partition, Unit};
use jurigraph_ontology::BaseIri;
use oxigraph::io::RdfFormat;

use crate::diagnostics::{Diagnostics, warn_of_unused_rows};
use crate::options::{Common, wrong_call};
use crate::progress;
use crate::reading::Reading;

/// Prints each document with its parts, citations and frames, in input order. It needs no store
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
    /// What to extract; the text and its parts always come [default: everything]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "LIST")]
    only: Vec<Extractor>,
    /// How to print the documents
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    /// The address to mint IRIs under, for nquads
    #[arg(long, value_name = "IRI", default_value_t)]
    base_iri: BaseIri,
    /// Reads only the Kth of N shares of the input, so that N processes can divide it
    #[arg(long, value_name = "K/N")]
    partition: Option<Partition>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Extractor {
    Text,
    Citations,
    /// Named here, they are drafted for any kind of document, and not only for statutes
    Frames,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Jsonl,
    Nquads,
    /// For `ingest` to store without extracting again
    Ingest,
}

/// What one unit gives.
struct Printed {
    bytes: Vec<u8>,
    documents: usize,
    mentions: usize,
    warnings: Vec<String>,
}

impl Printed {
    /// Without the bytes.
    fn about(extractions: &[Extraction]) -> Self {
        let mentions = extractions.iter().flat_map(|extraction| &extraction.mentions);
        Self {
            bytes: Vec::new(),
            documents: extractions.len(),
            mentions: mentions.filter(|mention| mention.kind.is_reference()).count(),
            warnings: extractions.iter().flat_map(|extraction| extraction.document.warnings.clone()).collect(),
        }
    }
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    if arguments.format == Format::Ingest && !arguments.only.is_empty() {
        return Err(wrong_call("--format ingest has all that an ingest stores; leave out --only"));
    }
    let finds_citations = arguments.only.is_empty() || arguments.only.contains(&Extractor::Citations);
    let drafts_frames = match &arguments.only[..] {
        [] => Drafting::Statutes,
        only if only.contains(&Extractor::Frames) => Drafting::All,
        _ => Drafting::None,
    };
    let input = Input {
        finds_citations,
        drafts_frames,
        partition: arguments.partition,
        ..arguments.reading.into_input(common)?
    };
    let print = |unit: Unit| -> Result<Printed, Cause> {
        if arguments.format == Format::Ingest {
            let extracted = Extracted::new(unit, &input)?;
            let about = Printed::about(&extracted.extractions);
            return Ok(Printed { bytes: extracted.into_json_line(), ..about });
        }
        let extractions = unit.extract(&input)?;
        let mut printed = Printed::about(&extractions);
        for extraction in extractions {
            let bytes = match arguments.format {
                Format::Nquads => rdf::write(&rdf::of_extraction(&arguments.base_iri, extraction), RdfFormat::NQuads)?,
                _ => extraction.to_json_line(),
            };
            printed.bytes = if printed.bytes.is_empty() { bytes } else { [printed.bytes, bytes].concat() };
        }
        Ok(printed)
    };

    let mut output = io::stdout().lock();
    let bar = if output.is_terminal() { ProgressBar::hidden() } else { progress::reading(&input) };
    let (mut diagnostics, mut documents, mut mentions) = (Diagnostics::above(bar), 0, 0);
    jurigraph_intake::run(&input, print, |outcome| {
        let Some((label, printed)) = diagnostics.accept(outcome) else { return Ok(()) };
        printed.warnings.iter().for_each(|message| diagnostics.tell("warning", &label, message));
        (documents, mentions) = (documents + printed.documents, mentions + printed.mentions);
        output.write_all(&printed.bytes)
    })?;
    let failed = diagnostics.finish();
    if input.partition.is_none() {
        warn_of_unused_rows(&input);
    }
    tracing::info!("{documents} read, {failed} failed, {mentions} mentions");
    Ok(super::exit_status(failed))
}
