//! Takes files through the readers and extractors: streamed, on all cores, with results in input order.
//!
//! `extract` prints those results and `ingest` stores them. This crate knows no store.

mod archives;
mod extraction;
mod files;
mod ingest_line;
mod linkable;
mod output_record;
mod parallel;
mod partition;
mod recipe;
mod remake;
mod split;
mod tesseract;
mod unit;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use jurigraph_citations::Names;
use jurigraph_document::Document;
use jurigraph_frames::Method;
use jurigraph_readers::Context;
pub use jurigraph_readers::table::read_rows;
pub use jurigraph_readers::{Catalogue, Defaults, Format, MOST_MEGABYTES, ReadError, decode, jurisdiction_code};
use jurigraph_tagger::Model;

pub use crate::extraction::Extraction;
pub use crate::ingest_line::Extracted;
pub use crate::linkable::Linkable;
pub use crate::parallel::{Outcome, run};
pub use crate::partition::Partition;
pub use crate::recipe::{Aid, AidFile, Recipe, Versions};
use crate::tesseract::Tesseract;
pub use crate::unit::{Fingerprint, Listing, Source, Unit};

/// What to read, and how.
pub struct Input {
    /// Files and folders; `-` is standard input.
    pub paths: Vec<PathBuf>,
    /// Read after the paths.
    pub fetched: Vec<Fetched>,
    /// Only this share of the paths is read.
    pub partition: Option<Partition>,
    pub collection: Option<String>,
    pub defaults: Defaults,
    pub catalogue: Catalogue,
    pub act_names: Names,
    /// With the hash of its file.
    pub tagger: Option<(Model, blake3::Hash)>,
    pub finds_citations: bool,
    pub drafts_frames: Drafting,
    pub frame_method: Method,
    /// From `train roles`, with the hash of its file.
    pub roles: Option<(Model, blake3::Hash)>,
    /// The files that the names and the two models came from.
    pub aids: BTreeMap<Aid, AidFile>,
    pub threads: NonZero<usize>,
}

/// A file that came over the network, and is on no disk.
pub struct Fetched {
    /// Its address. It names the file in messages, and a local document is replaced only from the same one.
    pub place: String,
    pub name: String,
    pub bytes: Vec<u8>,
    pub listing: Option<Listing>,
}

/// Which documents get frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Drafting {
    None,
    Statutes,
    All,
}

/// Why one file or record gave no document.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("a fault in Jurigraph stopped it from being read: {0}")]
    Panic(String),
}

impl Cause {
    /// Whether the file is only not a document, which is no failure.
    pub fn is_skip(&self) -> bool {
        matches!(self, Self::Read(ReadError::NoDocument(_)))
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Self {
        Self::Read(error.into())
    }
}

impl Input {
    /// Reads these paths with no options.
    pub fn new(paths: Vec<PathBuf>, threads: NonZero<usize>) -> Self {
        Self {
            paths,
            fetched: Vec::new(),
            partition: None,
            collection: None,
            defaults: Defaults::default(),
            catalogue: Catalogue::default(),
            act_names: Names::default(),
            tagger: None,
            finds_citations: true,
            drafts_frames: Drafting::Statutes,
            frame_method: Method::default(),
            roles: None,
            aids: BTreeMap::new(),
            threads,
        }
    }

    /// The documents in one file, without their findings.
    pub fn documents(&self, bytes: &[u8], file_name: &str) -> Result<Vec<Document>, ReadError> {
        jurigraph_readers::read(bytes, format_of(bytes, file_name), &self.context(Some(file_name)))
    }

    fn context<'a>(&'a self, file_name: Option<&'a str>) -> Context<'a> {
        Context { defaults: &self.defaults, catalogue: &self.catalogue, ocr: &Tesseract, file_name }
    }
}

fn format_of(bytes: &[u8], file_name: &str) -> Format {
    Format::detect(&extension_of(file_name), bytes)
}

/// In lower case.
fn extension_of(file_name: &str) -> String {
    Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
