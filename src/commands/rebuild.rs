use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_graph::{ChangedLink, Renewal};
use jurigraph_ontology::BaseIri;

use crate::diagnostics::diagnose;
use crate::options::Common;
use crate::output::{Reporting, printable};
use crate::progress;

/// Makes stale findings, the graph and the search index again from the library, and purges replaced text
///
/// Findings are stale if another release's reader or extractor made them. A server goes on serving the old graph
/// until the new one is whole.
#[derive(Args)]
pub struct Arguments {
    /// Mints all IRIs under this address from now on
    #[arg(long, value_name = "IRI")]
    base_iri: Option<BaseIri>,
    /// Changes nothing, and lists the links that would be gained and lost
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = common.open_store()?;
    let renewal = store.library()?.renew_findings(arguments.dry_run, &progress::counting("Extracting"))?;
    let Renewal { stale, links_gained, links_lost, failures } = &renewal;
    for (identity, cause) in failures {
        diagnose("failed", identity.as_str(), cause);
    }
    let words = if arguments.dry_run {
        let line = |sign, ChangedLink { document, words, target }: &ChangedLink| {
            format!("{sign}\t{}\t{}\t{}\n", printable(document.as_str()), printable(words), printable(target))
        };
        let lines =
            links_gained.iter().map(|link| line('+', link)).chain(links_lost.iter().map(|link| line('-', link)));
        let (gained, lost) = (links_gained.len(), links_lost.len());
        format!(
            "{}{stale} documents have stale findings: {gained} links gained, {lost} lost",
            lines.collect::<String>()
        )
    } else {
        store.rebuild(arguments.base_iri.as_ref(), common.threads(), &progress::indexing())?;
        let base = store.library()?.snapshot()?.base_iri()?;
        format!("Rebuilt under {base}, with new findings for {} documents", stale - failures.len())
    };
    arguments.reporting.print(&renewal, &words)?;
    Ok(super::exit_status(failures.len()))
}
