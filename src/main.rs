//! The `jurigraph` command. It parses arguments and prints; the crates beside it do the work.

mod commands;
mod config;
mod files;
mod logs;
mod options;
mod output;
mod progress;
mod queries;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use jurigraph_graph::StoreError;
use jurigraph_graph::sparql::{WORKER_COMMAND, serve_queries};

use crate::commands::{
    backup, bills, check, completions, correct, demo, eval, export, extract, frames, harvest, ingest, link, manual,
    parse, query, rebuild, remove, serve, status, tag, topics, train, treaties,
};
use crate::options::{Common, WrongCall};

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Turns bills, statutes, court decisions and treaties into a linked graph, and serves it.
///
/// Results go to standard output, progress and diagnostics to standard error. The exit status is 0 when all was
/// done, 1 when something failed and the rest was done, and 2 for a wrong call.
#[derive(Parser)]
#[command(version, after_help = "To look around first, run: jurigraph demo")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Arguments),
    Ingest(ingest::Arguments),
    Harvest(harvest::Arguments),
    Serve(serve::Arguments),
    Query(query::Arguments),
    Extract(extract::Arguments),
    Link(link::Arguments),
    Correct(correct::Arguments),
    Frames(frames::Arguments),
    Topics(topics::Arguments),
    Bills(bills::Arguments),
    Treaties(treaties::Arguments),
    Export(export::Arguments),
    Status(status::Arguments),
    Remove(remove::Arguments),
    Check(check::Arguments),
    Rebuild(rebuild::Arguments),
    Backup(backup::Arguments),
    Restore(backup::RestoreArguments),
    Train(train::Arguments),
    Tag(tag::Arguments),
    Parse(parse::Arguments),
    Eval(eval::Arguments),
    Completions(completions::Arguments),
    Manual(manual::Arguments),
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let (Cli { command, mut common }, configured_store) = config::parse();
    common.configured_store = configured_store;
    logs::start(common.log_format, common.log_level);
    // For the analyses that follow an ingest. It fails only if there is a pool already.
    if let Some(threads) = common.threads {
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let result = match command {
        Command::Demo(arguments) => demo::run(arguments, &common),
        Command::Ingest(arguments) => ingest::run(arguments, &common),
        Command::Harvest(arguments) => harvest::run(arguments, &common),
        Command::Serve(arguments) => serve::run(arguments, &common),
        Command::Query(arguments) => query::run(arguments, &common),
        Command::Extract(arguments) => extract::run(arguments, &common),
        Command::Export(arguments) => export::run(&arguments, &common),
        Command::Status(arguments) => status::run(&arguments, &common),
        Command::Remove(arguments) => remove::run(&arguments, &common),
        Command::Check(arguments) => check::run(&arguments, &common),
        Command::Rebuild(arguments) => rebuild::run(&arguments, &common),
        Command::Backup(arguments) => backup::run(&arguments, &common),
        Command::Restore(arguments) => backup::restore(&arguments, &common),
        Command::Link(arguments) => link::run(arguments, &common),
        Command::Correct(arguments) => correct::run(arguments, &common),
        Command::Train(arguments) => train::run(arguments, &common),
        Command::Tag(arguments) => tag::run(&arguments, &common),
        Command::Eval(arguments) => eval::run(arguments, &common),
        Command::Parse(arguments) => parse::run(&arguments, &common),
        Command::Frames(arguments) => frames::run(arguments, &common),
        Command::Topics(arguments) => topics::run(arguments, &common),
        Command::Bills(arguments) => bills::run(arguments, &common),
        Command::Treaties(arguments) => treaties::run(arguments, &common),
        Command::Completions(arguments) => completions::run(&arguments, Cli::command()),
        Command::Manual(arguments) => manual::run(&arguments, Cli::command()),
        Command::Worker => serve_queries().map(|()| ExitCode::SUCCESS).map_err(Into::into),
    };
    result.unwrap_or_else(|error| {
        let refused = match error.downcast_ref() {
            Some(error @ (StoreError::Request(_) | StoreError::OtherBaseIri(_))) => Some(error.to_string()),
            _ => None,
        };
        if let Some(message) = error.downcast_ref().map(WrongCall::to_string).or(refused) {
            Cli::command().error(clap::error::ErrorKind::InvalidValue, message).exit();
        }
        // A reader such as `head` has had enough.
        let cause = match error.downcast_ref() {
            Some(StoreError::Io(cause)) => Some(cause),
            _ => error.downcast_ref::<io::Error>(),
        };
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        logs::fatal(common.log_format, &error);
        ExitCode::FAILURE
    })
}
