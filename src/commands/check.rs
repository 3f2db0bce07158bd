use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::Checked;

use crate::options::Common;
use crate::output::{Reporting, printable};
use crate::progress;

const MOST_SHOWN: usize = 50;

/// Verifies the library, and compares the graph and the search index with it
///
/// It reads everything, and can run beside `serve`. The exit status is 1 if it finds a fault.
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = common.open_store()?;
    let checked = store.check(common.threads(), &progress::counting("Checking"))?;
    let Checked { documents, triples, changes_behind, library_faults, projection_faults } = &checked;
    let faults = [&library_faults[..], projection_faults].concat();
    let mut lines: Vec<_> = faults.iter().take(MOST_SHOWN).map(|fault| printable(fault)).collect();
    if *changes_behind > 0 {
        lines.insert(0, format!("The graph was {changes_behind} changes behind the library."));
    }
    lines.push(match faults.len() {
        0 => format!("The store is sound: {documents} documents, {triples} triples."),
        count if library_faults.is_empty() => {
            format!("Faults: {count}. The library is sound, so `jurigraph rebuild` mends them.")
        }
        count => {
            format!("Faults: {count}. The library is damaged; put a backup in a new folder with `jurigraph restore`.")
        }
    });
    arguments.reporting.print(&checked, &lines.join("\n"))?;
    Ok(super::exit_status(faults.len()))
}
