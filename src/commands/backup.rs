use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use jurigraph_graph::Store;

use crate::options::Common;
use crate::progress;

/// Copies the library as it is at one moment, also beside `serve` or an ingest
#[derive(Args)]
pub struct Arguments {
    /// A folder that has no backup yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// Makes a store from a backup
#[derive(Args)]
pub struct RestoreArguments {
    /// The folder that `backup` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Gives up what the store holds now. What was removed from it stays removed
    #[arg(long)]
    replace: bool,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let documents = common.open_store()?.back_up(&arguments.folder)?;
    writeln!(io::stdout(), "Backed up {documents} documents to {}", arguments.folder.display())?;
    Ok(ExitCode::SUCCESS)
}

pub fn restore(RestoreArguments { folder, replace }: &RestoreArguments, common: &Common) -> Result<ExitCode> {
    ensure!(Store::library_in(folder).is_file(), "there is no backup in {}", folder.display());
    let store = Store::open_or_create(&common.store_folder())?;
    let left_out = store.restore(folder, *replace)?;
    store.rebuild(None, common.threads(), &progress::indexing())?;
    let documents = store.library()?.snapshot()?.status()?.documents;
    let without =
        if left_out > 0 { format!(", without {left_out} works removed since the backup") } else { String::new() };
    writeln!(io::stdout(), "Restored {documents} documents to {}{without}", store.folder().display())?;
    Ok(ExitCode::SUCCESS)
}
