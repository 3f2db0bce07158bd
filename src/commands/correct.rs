use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgGroup, Args};
use jurigraph_graph::{Change, Occurrence};

use crate::options::Common;

/// Adds, retargets or suppresses a link. The correction outlasts later ingests and releases
#[derive(Args)]
#[command(group(ArgGroup::new("change").required(true)))]
pub struct Arguments {
    /// The citing document: any of its keys, a citation of it, or an expression such as KEY/nl@2020-04-15
    document: String,
    /// The words of the citation
    #[arg(long, value_name = "WORDS")]
    text: String,
    /// Which one, counted from 1, if the words stand there more than once
    #[arg(long, value_name = "N")]
    occurrence: Option<std::num::NonZero<usize>>,
    /// What they cite: a key with an optional #path, or a citation
    #[arg(long, group = "change", value_name = "TARGET")]
    to: Option<String>,
    /// They cite nothing
    #[arg(long, group = "change")]
    suppress: bool,
    /// Takes back the correction of these words
    #[arg(long, group = "change")]
    undo: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let change = arguments.to.map_or(if arguments.undo { Change::Undo } else { Change::Suppress }, Change::Link);
    let store = common.open_store()?;
    let outcome = store.library()?.correct(
        &arguments.document,
        &arguments.text,
        arguments.occurrence.map(Occurrence::Number),
        &change,
    )?;
    common.catch_up(&store)?;
    tracing::info!("{outcome}");
    Ok(ExitCode::SUCCESS)
}
