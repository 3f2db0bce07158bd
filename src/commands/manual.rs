use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Command};

use crate::files::in_file;

/// Writes a manual page for each command
#[derive(Args)]
pub struct Arguments {
    /// Where to write them, such as /usr/local/share/man/man1
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, program: Command) -> Result<ExitCode> {
    fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(program, folder)).map_err(in_file(folder))?;
    Ok(ExitCode::SUCCESS)
}
