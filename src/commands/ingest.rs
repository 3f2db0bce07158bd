use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::{Event, Store, Summary};
use jurigraph_intake::Input;
use jurigraph_ontology::BaseIri;

use crate::diagnostics::{Diagnostics, warn_of_unused_rows};
use crate::options::Common;
use crate::output::Reporting;
use crate::progress;
use crate::reading::Reading;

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
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let input = arguments.reading.into_input(common)?;
    let store = Store::open_or_create(&common.store_folder())?;
    let summary = ingest(&store, &input, arguments.base_iri.as_ref())?;
    // What was skipped as unchanged was not matched against the table again.
    if summary.unchanged == 0 {
        warn_of_unused_rows(&input);
    }
    common.catch_up(&store)?;
    arguments.reporting.print(&summary, &describe(&summary))?;
    Ok(super::exit_status(summary.failed))
}

pub fn ingest(store: &Store, input: &Input, base: Option<&BaseIri>) -> Result<Summary> {
    let diagnostics = Diagnostics::above(progress::reading(input));
    let report = |event: Event<'_>| match event {
        Event::Read { bytes } => diagnostics.bar.inc(bytes),
        Event::Diagnostic { level, label, message } => diagnostics.tell(level, label, message),
        Event::Linking => diagnostics.bar.set_message("Linking"),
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
