//! The options that several commands share.

use std::fmt;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jurigraph_document::Kind;
use jurigraph_intake::{Aid, Catalogue, Defaults, Input, jurisdiction_code};

use crate::files::{in_file, read_bytes};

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
    pub threads: Option<u16>,
    /// Seeds training and confidence intervals. Reading and linking draw no random numbers
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A TOML file with values for any command's options [default: $JURIGRAPH_CONFIG, or jurigraph.toml]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// How to write diagnostics and logs; json gives an object a line
    #[arg(long, global = true, value_enum, value_name = "FORMAT", default_value_t)]
    pub log_format: Report,
    /// The least that is worth logging: error, warn, info or debug
    #[arg(long, global = true, value_name = "LEVEL", default_value = "info")]
    pub log_level: tracing::Level,
    /// The configuration file's store. Unlike --store, it comes after $JURIGRAPH_STORE and `demo` leaves it alone.
    #[arg(skip)]
    pub configured_store: Option<PathBuf>,
}

pub fn path_in_environment(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

impl Common {
    pub fn store_folder(&self) -> PathBuf {
        let named = self.store.clone().or_else(|| path_in_environment("JURIGRAPH_STORE"));
        named.or_else(|| self.configured_store.clone()).unwrap_or_else(|| "jurigraph-store".into())
    }

    /// Runs parallel work on as many threads as the user allows.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads().get()).build()?.install(work))
    }

    pub fn threads(&self) -> NonZero<usize> {
        let chosen = self.threads.and_then(|threads| NonZero::new(threads.into()));
        chosen.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN)
    }
}

#[derive(Args)]
pub struct Reading {
    /// Files, folders and archives; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Names the documents without a public identity: local/NAME/… [default: the name of the folder or file]
    #[arg(long, value_name = "NAME", value_parser = collection_name)]
    collection: Option<String>,
    #[command(flatten)]
    knowledge: Knowledge,
    /// How frames are drafted: rules, or the published baseline
    #[arg(long, default_value_t, value_name = "METHOD")]
    method: jurigraph_frames::Method,
    /// Labels the roles of frames with a model from `train roles`
    #[arg(long, value_name = "MODEL")]
    roles: Option<PathBuf>,
}

// What the user knows that the files don't say.
#[derive(Args)]
pub struct Knowledge {
    /// The kind of the documents that don't state their own
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Option<Kind>,
    /// The jurisdiction of the documents that don't state their own, such as us or nl
    #[arg(long, value_name = "CODE", value_parser = jurisdiction_code)]
    jurisdiction: Option<String>,
    /// A CSV, TSV or xlsx table with titles, dates, citations, aliases or URLs, by a column `file` or `key`
    #[arg(long, value_name = "TABLE")]
    metadata: Option<PathBuf>,
    /// A table of further acts to know by name, with the columns `key` and `name`
    #[arg(long, value_name = "TABLE")]
    acts: Option<PathBuf>,
    /// Adds the mentions of a model from `train tagger`
    #[arg(long, value_name = "MODEL")]
    tagger: Option<PathBuf>,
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
    pub fn into_input(self, common: &Common) -> anyhow::Result<Input> {
        let mut input = self.knowledge.into_input(self.paths, common)?;
        read_option(self.roles, |model, extension| input.add_aid(Aid::Roles, model, extension))?;
        Ok(Input { collection: self.collection, frame_method: self.method, ..input })
    }
}

impl Knowledge {
    pub fn into_input(self, paths: Vec<PathBuf>, common: &Common) -> anyhow::Result<Input> {
        let mut input = Input {
            defaults: Defaults { kind: self.kind, jurisdiction: self.jurisdiction },
            catalogue: read_option(self.metadata, Catalogue::read)?,
            ..Input::new(paths, common.threads())
        };
        for (aid, path) in [(Aid::Tagger, self.tagger), (Aid::Acts, self.acts)] {
            read_option(path, |bytes, extension| input.add_aid(aid, bytes, extension))?;
        }
        Ok(input)
    }
}

/// Parses the file that an option names, from its bytes and extension.
fn read_option<T: Default, E: fmt::Display>(
    path: Option<PathBuf>,
    parse: impl FnOnce(&[u8], &str) -> Result<T, E>,
) -> anyhow::Result<T> {
    let Some(path) = path else { return Ok(T::default()) };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let parsed = read_bytes(&path).and_then(|bytes| parse(&bytes, &extension).map_err(in_file(&path)));
    parsed.map_err(|error| anyhow::anyhow!(WrongCall(error.to_string())))
}

/// How a summary is printed.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Report {
    #[default]
    Text,
    Json,
}

pub fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse::<f64>().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e8);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0")
}

impl Report {
    /// Prints the words, or the value as JSON.
    pub fn print(self, value: &impl serde::Serialize, words: &str) -> anyhow::Result<()> {
        let line = if self == Self::Json { &serde_json::to_string(value)? } else { words };
        Ok(writeln!(std::io::stdout(), "{line}")?)
    }
}
