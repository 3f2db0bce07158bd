use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::Store;

use crate::options::{Common, Report};

/// Tells what the store holds
#[derive(Args)]
pub struct Arguments {
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = Store::open(&common.store_folder())?;
    let mut library = store.library()?;
    let library = library.snapshot()?;
    let (status, harvests) = (library.status()?, library.harvests()?);
    let (removed, stale) = (library.removals()?.len(), library.stale_documents()?.len());
    let changes_behind = store.graph(common.threads())?.changes_behind()?;
    let mut output = io::stdout().lock();
    if let Report::Json = arguments.format {
        let mut json = serde_json::to_value(&status)?;
        json["graph_changes_behind"] = changes_behind.into();
        (json["removed"], json["stale_documents"]) = (removed.into(), stale.into());
        json["harvests"] = serde_json::to_value(harvests)?;
        writeln!(output, "{json}")?;
        return Ok(ExitCode::SUCCESS);
    }

    let kinds: String = status.works_by_kind.iter().map(|(kind, count)| format!(", {kind}: {count}")).collect();
    let links = status.links;
    writeln!(output, "Store      {} (format {})", store.folder().display(), status.format)?;
    writeln!(output, "Base IRI   {}", status.base_iri)?;
    writeln!(output, "Works      {}{kinds}", status.works)?;
    writeln!(output, "Documents  {}, one for each language and version", status.documents)?;
    writeln!(
        output,
        "Mentions   {}: {} linked, {} ambiguous, {} unresolved",
        links.mentions, links.linked, links.ambiguous, links.unresolved
    )?;
    writeln!(output, "Citations  {} between works", status.citations)?;
    match changes_behind {
        0 => writeln!(output, "Graph      up to date")?,
        behind => writeln!(output, "Graph      {behind} changes behind; the next ingest, query or serve catches up")?,
    }
    if removed > 0 {
        writeln!(output, "Removed    {removed}; `jurigraph remove --list` names them")?;
    }
    if stale > 0 {
        writeln!(output, "Stale      {stale} documents have another release's findings; run `jurigraph rebuild`")?;
    }
    for harvest in harvests {
        let state = harvest.completed_at.map_or("not yet complete".into(), |time| format!("last completed {time} UTC"));
        writeln!(output, "Harvest    {}: {state}", harvest.name)?;
    }
    if let Some(due) = status.purge_due {
        writeln!(output, "Purge      of removed or replaced text is due at {due} UTC")?;
    }
    Ok(ExitCode::SUCCESS)
}
