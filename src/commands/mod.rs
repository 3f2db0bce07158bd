pub mod demo;
pub mod export;
pub mod extract;
pub mod ingest;
pub mod query;
pub mod serve;
pub mod status;

use std::process::ExitCode;

fn exit_status(failed: usize) -> ExitCode {
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
