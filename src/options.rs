//! The options that every command has, and the store that they name.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use jurigraph_graph::{Checkpoint, Store, StoreError};

use crate::output::Report;
use crate::progress;

/// An error that the arguments alone didn't show, but that another call would avoid. It exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(String);

pub fn wrong_call(message: impl ToString) -> anyhow::Error {
    WrongCall(message.to_string()).into()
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

    pub fn open_store(&self) -> Result<Store, StoreError> {
        Store::open(&self.store_folder())
    }

    /// Brings the graph up to the library's latest change, and gives that state of it.
    pub fn catch_up(&self, store: &Store) -> Result<Arc<Checkpoint>, StoreError> {
        store.purge_if_due(self.threads(), &progress::indexing())?;
        let mut graph = store.graph(self.threads())?;
        let checkpoint = graph.catch_up(&progress::indexing())?;
        graph.sweep()?;
        Ok(checkpoint)
    }

    pub fn threads(&self) -> NonZero<usize> {
        let chosen = self.threads.and_then(|threads| NonZero::new(threads.into()));
        chosen.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN)
    }
}

pub fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse::<f64>().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e8);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0")
}
