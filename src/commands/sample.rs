use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use include_dir::{Dir, include_dir};

use crate::files::in_file;
use crate::options::wrong_call;

/// Each folder in it is a collection.
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Writes the files of the invented corpus that `demo` loads, to try the other commands on
#[derive(Args)]
pub struct Arguments {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<ExitCode> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(wrong_call(format!("{} holds files already; name a new or empty folder", folder.display())));
    }
    write(folder)?;
    tracing::info!("Everything in this sample is invented. Try: jurigraph ingest {}", folder.join("*/").display());
    Ok(ExitCode::SUCCESS)
}

/// Gives the folders of the collections.
pub fn write(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).and_then(|()| SAMPLE.extract(folder)).map_err(in_file(folder))?;
    Ok(SAMPLE.dirs().map(|collection| folder.join(collection.path())).collect())
}
