use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

/// Prints a shell's script for completing commands and options
#[derive(Args)]
pub struct Arguments {
    /// The shell that is to load it
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut program: Command) -> Result<ExitCode> {
    // The generator panics if it can't write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, env!("CARGO_BIN_NAME"), &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
