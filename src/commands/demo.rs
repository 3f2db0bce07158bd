use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use jurigraph_graph::Store;
use jurigraph_intake::Input;

use super::{ingest, sample, serve};
use crate::options::Common;

/// Loads a small invented corpus, runs every analysis on it, and serves it
///
/// It uses a temporary store unless --store names one, so that invented law never gets among your own.
#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    serving: serve::Arguments,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let scratch = tempfile::Builder::new().prefix("jurigraph-demo-").tempdir()?;
    let store = Store::open_or_create(&common.store.clone().unwrap_or_else(|| scratch.path().join("store")))?;
    let input = Input::new(sample::write(scratch.path())?, common.threads());
    let summary = ingest::ingest(&store, &input, None)?;
    ingest::describe(&summary).lines().for_each(|line| tracing::info!("{line}"));
    tracing::info!("Every document, party and citation in this sample is invented.");
    ensure!(summary.failed == 0, "the store holds other documents under the sample's names; give --store a new folder");
    if store.library()?.snapshot()?.topic_models()?.is_empty() {
        store.fit_topics(&jurigraph_topics::Settings::default(), None, &|_, _| {})?;
    }
    tracing::info!("Try: jurigraph query most-cited --store {}", store.folder().display());
    serve::serve(store, arguments.serving, common)
}
