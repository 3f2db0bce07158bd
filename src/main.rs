//! The `jurigraph` command. It parses arguments and prints; the crates beside it do the work.

mod commands;
mod files;
mod options;
mod progress;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use jurigraph_graph::sparql::{WORKER_COMMAND, serve_queries};

use crate::commands::{
    bills, correct, demo, eval, export, extract, frames, ingest, link, parse, query, serve, status, tag, topics, train,
    treaties,
};
use crate::options::{Common, WrongCall};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Turns court decisions and statutes into a linked graph, and serves it.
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
    Train(train::Arguments),
    Tag(tag::Arguments),
    Parse(parse::Arguments),
    Eval(eval::Arguments),
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let result = match command {
        Command::Demo(arguments) => demo::run(arguments, &common),
        Command::Ingest(arguments) => ingest::run(arguments, &common),
        Command::Serve(arguments) => serve::run(arguments, &common),
        Command::Query(arguments) => query::run(arguments, &common),
        Command::Extract(arguments) => extract::run(arguments, &common),
        Command::Export(arguments) => export::run(&arguments, &common),
        Command::Status(arguments) => status::run(&arguments, &common),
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
        Command::Worker => serve_queries().map(|()| ExitCode::SUCCESS).map_err(Into::into),
    };
    result.unwrap_or_else(|error| {
        let refused = if let Some(jurigraph_graph::StoreError::Request(message)) = error.downcast_ref() {
            Some(message)
        } else {
            None
        };
        if let Some(message) = error.downcast_ref().map(|WrongCall(message)| message).or(refused) {
            Cli::command().error(clap::error::ErrorKind::InvalidValue, message).exit();
        }
        // A reader such as `head` has had enough.
        let cause = match error.downcast_ref() {
            Some(jurigraph_graph::StoreError::Io(cause)) => Some(cause),
            _ => error.downcast_ref::<io::Error>(),
        };
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
