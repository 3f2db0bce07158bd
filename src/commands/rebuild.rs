use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use jurigraph_graph::{ChangedLink, Renewal, Store};
use jurigraph_ontology::BaseIri;

use crate::options::{Common, Report};
use crate::progress::{self, printable};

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
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let store = Store::open(&common.store_folder())?;
    let renewal =
        common.in_pool(|| store.library()?.renew_findings(arguments.dry_run, &progress::counting("Extracting")))??;
    let Renewal { stale, links_gained, links_lost, failures } = &renewal;
    for (identity, cause) in failures {
        progress::diagnose(&ProgressBar::hidden(), "failed", identity.as_str(), cause);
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
    arguments.format.print(&renewal, &words)?;
    Ok(super::exit_status(failures.len()))
}
