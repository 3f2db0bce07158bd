use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::options::Common;

/// Forecasts of what becomes of bills
#[derive(Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> Result<ExitCode> {
    anyhow::bail!("not built yet")
}
