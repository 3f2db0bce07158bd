//! Reads legal documents from bytes. It does no I/O, and never follows a reference out of the bytes it is given.

mod builder;
mod caption;
mod decode;
mod draft;
mod formats;
mod markup;
mod outline;

use jurigraph_document::{DateError, Document, Kind};

pub use crate::formats::Format;

/// Raise it when the same bytes give another document, so that an ingest reads them again.
pub const VERSION: u32 = 1;

/// What the user says about documents that don't say it themselves.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub kind: Option<Kind>,
    pub jurisdiction: Option<String>,
}

/// Why some bytes give no document. Each message reads well after the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("it holds no text")]
    NoText,
    #[error("it is binary data, not a document in a known format")]
    Binary,
    #[error("it is truncated: {0}")]
    Truncated(String),
    #[error("it is not valid {format}: {cause}")]
    Malformed { format: &'static str, cause: String },
    #[error("{0}")]
    Unsupported(String),
    #[error("it is past the limit of {0}")]
    Limit(String),
    #[error("field `{field}`: {cause}")]
    Field { field: &'static str, cause: String },
    #[error(transparent)]
    Date(#[from] DateError),
}

/// The documents in one file, or in one record of a file.
pub fn read(bytes: &[u8], format: Format, defaults: &Defaults) -> Result<Vec<Document>, ReadError> {
    formats::read(bytes, format)?.into_iter().map(|draft| draft.finish(defaults)).collect()
}

/// A jurisdiction's code as keys have it: `US` gives `us`, and `GB` gives `uk`.
pub fn jurisdiction_code(written: &str) -> Result<String, String> {
    let code = written.trim().to_lowercase().replace('_', "-");
    let code = match code.as_str() {
        "gb" | "gbr" | "united kingdom" => "uk",
        "usa" | "u.s." | "united states" => "us",
        other => other,
    };
    let is_code = |part: &str| (2..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let known = code.split('-').all(is_code).then(|| code.to_owned());
    known.ok_or_else(|| format!("{written:?} is no jurisdiction code; write one such as us, nl or us-wa"))
}
