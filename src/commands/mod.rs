pub mod backup;
pub mod bills;
pub mod check;
pub mod completions;
pub mod correct;
pub mod demo;
pub mod eval;
pub mod export;
pub mod extract;
pub mod frames;
pub mod harvest;
pub mod ingest;
mod labels;
pub mod link;
pub mod manual;
pub mod parse;
pub mod query;
pub mod rebuild;
pub mod remove;
mod roles;
pub mod sample;
pub mod serve;
pub mod status;
pub mod tag;
pub mod topics;
pub mod train;
pub mod treaties;

use std::process::ExitCode;

fn exit_status(failed: usize) -> ExitCode {
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
