//! The options that several commands share.

use std::fmt;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jurigraph_document::Kind;
use jurigraph_intake::{Defaults, Input, jurisdiction_code};

/// An error that the arguments alone didn't show, but that another call would avoid. It exits with status 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl fmt::Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The store's folder [default: $JURIGRAPH_STORE, or jurigraph-store]
    #[arg(long, global = true, value_name = "DIR")]
    pub store: Option<PathBuf>,
    /// How many threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Seeds the analyses that draw random numbers. Reading and linking draw none
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

impl Common {
    pub fn store_folder(&self) -> PathBuf {
        let from_environment =
            || std::env::var_os("JURIGRAPH_STORE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        self.store.clone().or_else(from_environment).unwrap_or_else(|| "jurigraph-store".into())
    }

    pub fn threads(&self) -> NonZero<usize> {
        let chosen = self.threads.and_then(|threads| NonZero::new(threads.into()));
        chosen.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN)
    }
}

#[derive(Args)]
pub struct Reading {
    /// Files and folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The kind of the documents that don't state their own
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Option<Kind>,
    /// The jurisdiction of the documents that don't state their own, such as us or nl
    #[arg(long, value_name = "CODE", value_parser = jurisdiction_code)]
    jurisdiction: Option<String>,
    /// Names the documents without a public identity: local/NAME/… [default: the name of the folder or file]
    #[arg(long, value_name = "NAME", value_parser = collection_name)]
    collection: Option<String>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(<&str>::from)).try_map(|kind| kind.parse::<Kind>())
}

fn collection_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name.contains('/') {
        Err("a collection's name is not empty and has no /")
    } else {
        Ok(name.into())
    }
}

impl Reading {
    pub fn into_input(self, common: &Common, finds_citations: bool) -> Input {
        let defaults = Defaults { kind: self.kind, jurisdiction: self.jurisdiction };
        Input { paths: self.paths, collection: self.collection, defaults, finds_citations, threads: common.threads() }
    }
}

/// How a summary is printed.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Report {
    #[default]
    Text,
    Json,
}

pub fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse::<f64>().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e8);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0")
}
