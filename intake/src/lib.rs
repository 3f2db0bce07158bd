//! Takes files through the readers and extractors: streamed, on all cores, with results in input order.
//!
//! `extract` prints those results and `ingest` stores them. This crate knows no store.

mod files;
mod parallel;
mod record;
mod split;
mod unit;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;

pub use jurigraph_readers::{Defaults, ReadError, jurisdiction_code};

pub use crate::parallel::{Outcome, run};
pub use crate::unit::{Extraction, Fingerprint, Source, Unit};

/// What to read, and how.
pub struct Input {
    /// Files and folders; `-` is standard input.
    pub paths: Vec<PathBuf>,
    pub collection: Option<String>,
    pub defaults: Defaults,
    pub finds_citations: bool,
    pub threads: NonZero<usize>,
}

/// Why one file or record gave no document.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("a fault in Jurigraph stopped it from being read: {0}")]
    Panic(String),
}
