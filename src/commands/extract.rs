use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use jurigraph_graph::rdf;
use jurigraph_intake::{Cause, Drafting, Input, Outcome, Unit};
use jurigraph_ontology::BaseIri;
use oxigraph::io::RdfFormat;

use crate::options::{Common, Reading};
use crate::progress;

/// Prints each document with its parts, citations and frames, in input order. It needs no store
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
    /// What to extract; the text and its parts always come [default: everything]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "LIST")]
    only: Vec<Extractor>,
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    /// The address to mint IRIs under, for nquads
    #[arg(long, value_name = "IRI", default_value_t)]
    base_iri: BaseIri,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Extractor {
    Text,
    Citations,
    /// Named here, they are drafted for any kind of document, and not only for statutes
    Frames,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Jsonl,
    Nquads,
}

struct Printed {
    bytes: Vec<u8>,
    mentions: usize,
    warnings: Vec<String>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let finds_citations = arguments.only.is_empty() || arguments.only.contains(&Extractor::Citations);
    let drafts_frames = match &arguments.only[..] {
        [] => Drafting::Statutes,
        only if only.contains(&Extractor::Frames) => Drafting::All,
        _ => Drafting::None,
    };
    let input = Input { finds_citations, drafts_frames, ..arguments.reading.into_input(common)? };
    let print = |unit: Unit| -> Result<Vec<Printed>, Cause> {
        let printed = unit.extract(&input)?.into_iter().map(|extraction| {
            let (mentions, warnings) = (
                extraction.mentions.iter().filter(|mention| mention.kind.is_reference()).count(),
                extraction.document.warnings.clone(),
            );
            let bytes = match arguments.format {
                Format::Jsonl => extraction.to_json_line(),
                Format::Nquads => rdf::write(&rdf::of_extraction(&arguments.base_iri, extraction), RdfFormat::NQuads)?,
            };
            Ok(Printed { bytes, mentions, warnings })
        });
        printed.collect()
    };

    let mut output = io::stdout().lock();
    let bar = if output.is_terminal() { ProgressBar::hidden() } else { progress::reading(&input) };
    let (mut documents, mut failed, mut mentions) = (0, 0, 0);
    jurigraph_intake::run(&input, print, |Outcome { label, progress, result }| {
        bar.inc(progress);
        let printed = result.unwrap_or_else(|cause| {
            failed += usize::from(!cause.is_skip());
            progress::diagnose(&bar, if cause.is_skip() { "skipped" } else { "failed" }, &label, &cause.to_string());
            Vec::new()
        });
        printed.iter().try_for_each(|printed| {
            printed.warnings.iter().for_each(|message| progress::diagnose(&bar, "warning", &label, message));
            (documents, mentions) = (documents + 1, mentions + printed.mentions);
            output.write_all(&printed.bytes)
        })
    })?;
    drop(bar);
    progress::warn_of_unused_rows(&input);
    eprintln!("{documents} read, {failed} failed, {mentions} mentions");
    Ok(super::exit_status(failed))
}
