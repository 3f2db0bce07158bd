use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::options::Common;
use crate::output::Reporting;

/// Tells what the store holds
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = common.open_store()?;
    let mut library = store.library()?;
    let library = library.snapshot()?;
    let (status, harvests) = (library.status()?, library.harvests()?);
    let (removed, stale) = (library.removals()?.len(), library.stale_documents()?.len());
    let changes_behind = store.graph(common.threads())?.changes_behind()?;
    let mut json = serde_json::to_value(&status)?;
    json["graph_changes_behind"] = changes_behind.into();
    (json["removed"], json["stale_documents"]) = (removed.into(), stale.into());
    json["harvests"] = serde_json::to_value(&harvests)?;

    let kinds: String = status.works_by_kind.iter().map(|(kind, count)| format!(", {kind}: {count}")).collect();
    let mut lines = vec![
        format!("Store      {} (format {})", store.folder().display(), status.format),
        format!("Base IRI   {}", status.base_iri),
        format!("Works      {}{kinds}", status.works),
        format!("Documents  {}, one for each language and version", status.documents),
        format!(
            "Mentions   {}: {} linked, {} ambiguous, {} unresolved",
            status.links.mentions, status.links.linked, status.links.ambiguous, status.links.unresolved
        ),
        format!("Citations  {} between works", status.citations),
        match changes_behind {
            0 => "Graph      up to date".into(),
            behind => format!("Graph      {behind} changes behind; the next ingest, query or serve catches up"),
        },
    ];
    if removed > 0 {
        lines.push(format!("Removed    {removed}; `jurigraph remove --list` names them"));
    }
    if stale > 0 {
        lines.push(format!("Stale      {stale} documents have another release's findings; run `jurigraph rebuild`"));
    }
    for harvest in harvests {
        let state = harvest.completed_at.map_or("not yet complete".into(), |time| format!("last completed {time} UTC"));
        lines.push(format!("Harvest    {}: {state}", harvest.name));
    }
    if let Some(due) = status.purge_due {
        lines.push(format!("Purge      of removed or replaced text is due at {due} UTC"));
    }
    arguments.reporting.print(&json, &lines.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}
