use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::{Event, Store, Summary};
use jurigraph_intake::Input;
use jurigraph_ontology::BaseIri;

use crate::options::{Common, Reading, Report};
use crate::progress;

/// Stores documents, finds their citations and links them
///
/// What is unchanged is skipped, and a changed document is replaced whole. It can run beside `serve`.
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
    /// The address to mint IRIs under; the first ingest sets it [default: http://localhost:7878/]
    #[arg(long, value_name = "IRI")]
    base_iri: Option<BaseIri>,
    /// How to print the summary
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let input = arguments.reading.into_input(common)?;
    let store = Store::open_or_create(&common.store_folder())?;
    let summary = ingest(&store, &input, arguments.base_iri.as_ref())?;
    // What was skipped as unchanged was not matched against the table again.
    if summary.unchanged == 0 {
        progress::warn_of_unused_rows(&input);
    }
    progress::caught_up(&store, common)?;
    arguments.format.print(&summary, &describe(&summary))?;
    Ok(super::exit_status(summary.failed))
}

pub fn ingest(store: &Store, input: &Input, base: Option<&BaseIri>) -> Result<Summary> {
    let bar = progress::reading(input);
    let report = |event: Event<'_>| match event {
        Event::Read { bytes } => bar.inc(bytes),
        Event::Diagnostic { level, label, message } => progress::diagnose(&bar, level, label, message),
        Event::Linking => bar.set_message("Linking"),
    };
    Ok(store.ingest(input, base, &report)?)
}

pub fn describe(Summary { stored, replaced, unchanged, failed, skipped, links, .. }: &Summary) -> String {
    let skipping = if *skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    let replacing = if *replaced > 0 { format!(" ({replaced} replaced)") } else { String::new() };
    format!(
        "{stored} stored{replacing}, {unchanged} unchanged, {failed} failed{skipping}\n{} mentions: {} linked, {} ambiguous, {} unresolved",
        links.mentions, links.linked, links.ambiguous, links.unresolved
    )
}
