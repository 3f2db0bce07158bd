//! The `jurigraph` command. It parses arguments and prints; the crates beside it do the work.

mod commands;
mod config;
mod diagnostics;
mod files;
mod logs;
mod options;
mod output;
mod progress;
mod queries;
mod reading;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use jurigraph_graph::StoreError;
use jurigraph_graph::sparql::{WORKER_COMMAND, serve_queries};

use crate::commands::{
    backup, bills, check, completions, correct, demo, eval, export, extract, frames, harvest, ingest, link, manual,
    parse, query, rebuild, remove, sample, serve, status, tag, topics, train, treaties,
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
    Sample(sample::Arguments),
    Ingest(ingest::Arguments),
    Harvest(harvest::Arguments),
    Serve(serve::Arguments),
    Query(query::Arguments),
    Extract(extract::Arguments),
    Link(link::Arguments),
    Correct(correct::Arguments),
    #[command(subcommand)]
    Frames(frames::Task),
    #[command(subcommand)]
    Topics(topics::Task),
    #[command(subcommand)]
    Bills(bills::Task),
    #[command(subcommand)]
    Treaties(treaties::Task),
    Export(export::Arguments),
    Status(status::Arguments),
    Remove(remove::Arguments),
    Check(check::Arguments),
    Rebuild(rebuild::Arguments),
    Backup(backup::Arguments),
    Restore(backup::RestoreArguments),
    #[command(subcommand)]
    Train(train::Task),
    Tag(tag::Arguments),
    Parse(parse::Arguments),
    #[command(subcommand)]
    Eval(eval::Task),
    Completions(completions::Arguments),
    Manual(manual::Arguments),
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let (Cli { command, mut common }, configured_store) = config::parse();
    common.configured_store = configured_store;
    logs::start(common.log_format, common.log_level);
    // Without --threads the pool starts at its first use. This fails only if there is one already.
    if let Some(threads) = common.threads {
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let result = match command {
        Command::Demo(arguments) => demo::run(arguments, &common),
        Command::Sample(arguments) => sample::run(&arguments),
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
        Command::Train(task) => in_pool(|| train::run(task, &common)),
        Command::Tag(arguments) => tag::run(&arguments),
        Command::Eval(task) => in_pool(|| eval::run(task, &common)),
        Command::Parse(arguments) => parse::run(&arguments, &common),
        Command::Frames(task) => frames::run(task, &common),
        Command::Topics(task) => in_pool(|| topics::run(task, &common)),
        Command::Bills(task) => in_pool(|| bills::run(task, &common)),
        Command::Treaties(task) => in_pool(|| treaties::run(task, &common)),
        Command::Completions(arguments) => completions::run(&arguments, Cli::command()),
        Command::Manual(arguments) => manual::run(&arguments, Cli::command()),
        Command::Worker => serve_queries().map(|()| ExitCode::SUCCESS).map_err(Into::into),
    };
    result.unwrap_or_else(|error| end_with(&error, &common))
}

/// For work of many short parallel steps, which cost less when one of the pool's own threads starts them.
fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}

fn end_with(error: &anyhow::Error, common: &Common) -> ExitCode {
    let cause = match error.downcast_ref() {
        Some(StoreError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // A reader such as `head` has had enough.
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    logs::fatal(common.log_format, error);
    let is_refused = matches!(
        error.downcast_ref(),
        Some(StoreError::Request(_) | StoreError::NotHeld(_) | StoreError::OtherBaseIri(_))
    );
    if is_refused || error.is::<WrongCall>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    fn check(command: &clap::Command) {
        assert!(command.get_about().is_some(), "{command} has no help");
        for argument in command.get_arguments() {
            let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
            assert!(!help.is_empty() && !help.starts_with('['), "{command} {} has no help", argument.get_id());
        }
        command.get_subcommands().filter(|inner| !inner.is_hide_set()).for_each(check);
    }

    #[test]
    fn every_command_and_option_has_help() {
        super::Cli::command().debug_assert();
        check(&super::Cli::command());
    }
}
