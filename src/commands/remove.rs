use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::{Remover, StoreError};
use serde_json::json;

use crate::options::Common;
use crate::output::{Reporting, printable};
use crate::progress;

/// Takes documents down, and purges their text from every file of the store
///
/// A work stops being served at once, in all its versions, and no later ingest or harvest brings it back. The purge
/// makes the graph again, so name all works in one call. It can run beside `serve`. Backups keep what they have.
#[derive(Args)]
pub struct Arguments {
    /// A work's identity, another of its keys, its IRI or its citation
    #[arg(value_name = "KEY", required_unless_present = "list")]
    keys: Vec<String>,
    /// Leaves the purge to the server or a later command, in 12 hours
    #[arg(long)]
    purge_later: bool,
    /// Lets removed works be ingested or harvested again
    #[arg(long)]
    undo: bool,
    /// Lists what has been removed
    #[arg(long, conflicts_with_all = ["keys", "undo"])]
    list: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = common.open_store()?;
    let mut library = store.library()?;
    if arguments.list {
        for removal in library.snapshot()?.removals()? {
            let line = format!("{}  {:9}  {}", removal.removed_at, <&str>::from(removal.remover), removal.identity);
            arguments.reporting.print(&removal, &printable(&line))?;
        }
        return Ok(ExitCode::SUCCESS);
    }

    let (mut identities, mut failed) = (Vec::new(), 0);
    for key in &arguments.keys {
        match library.snapshot()?.identity_named(key) {
            Err(error @ StoreError::NotHeld(_)) => {
                tracing::error!("{error}");
                failed += 1;
            }
            found => identities.push(found?),
        }
    }
    let mut outcomes = Vec::new();
    for identity in identities {
        let outcome = match arguments.undo {
            true if library.readmit(&identity, Remover::Operator)? => "may be stored again",
            true => "was not removed",
            false if library.remove(&identity, Remover::Operator)? => "removed",
            false => "already removed",
        };
        outcomes.push((identity, outcome));
    }
    if !arguments.undo && !outcomes.is_empty() {
        common.catch_up(&store)?;
        if !arguments.purge_later {
            tracing::info!("No longer served; purging the store's files");
            store.purge(common.threads(), &progress::counting("Purging"))?;
        }
    }
    for (identity, outcome) in outcomes {
        arguments
            .reporting
            .print(&json!({"identity": identity, "outcome": outcome}), &printable(&format!("{identity}: {outcome}")))?;
    }
    Ok(super::exit_status(failed))
}
