use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::options::Common;

/// Issue areas, clause lineage and drafting for treaties
#[derive(Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> Result<ExitCode> {
    anyhow::bail!("not built yet")
}
