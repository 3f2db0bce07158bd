//! Reads legal documents from bytes. It does no I/O, and never follows a reference out of the bytes it is given.

mod act_names;
mod addresses;
mod builder;
mod caption;
mod catalogue;
mod decode;
mod draft;
mod formats;
mod guess;
mod hyperlinks;
mod markup;
mod outline;
mod paths;
pub mod table;

use jurigraph_document::{DateError, Document, Kind, Metadata};
use jurigraph_ontology::Key;

pub use crate::act_names::read_act_names;
pub use crate::catalogue::Catalogue;
pub use crate::decode::{encoding_of, text as decode};
pub use crate::formats::{Format, Ocr, OcrError, is_text_field, json_list};
pub use crate::hyperlinks::Markup;

/// The most that one document may take, also when unpacked.
pub const MOST_MEGABYTES: usize = 256;

/// Raise it when the same bytes give another document, so that an ingest reads them again.
pub const VERSION: u32 = 3;

/// What the user says about documents that don't say it themselves.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub kind: Option<Kind>,
    pub jurisdiction: Option<String>,
}

/// What a reader is given besides the bytes.
pub struct Context<'a> {
    pub defaults: &'a Defaults,
    pub catalogue: &'a Catalogue,
    pub ocr: &'a dyn Ocr,
    /// The path of the file that the bytes are, or are a record of.
    pub file_name: Option<&'a str>,
}

impl Context<'_> {
    /// Publishers name their files after an ECLI, a CELEX number or a BWB number.
    pub fn key_in_file_name(&self) -> Option<Key> {
        let name = self.file_name?.rsplit('/').next()?;
        if name.starts_with("ECLI") {
            let pieces: Vec<_> = name.split('.').collect();
            let extensions = pieces
                .iter()
                .rev()
                .take_while(|piece| piece.starts_with(char::is_lowercase) || **piece == "PDF")
                .count();
            return jurigraph_citations::keys_of(
                &pieces[..pieces.len() - extensions].join(".").replace('_', ":"),
                None,
            )
            .pop();
        }
        let stem = name.split('.').next()?;
        let celex = stem.strip_prefix("CELEX").map_or(Some(stem), |rest| rest.split(['_', ':', '-']).nth(1))?;
        jurigraph_citations::keys_of(celex, None).pop().filter(Key::is_official_number)
    }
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
    #[error("row {0}: {1}")]
    Row(u64, Box<ReadError>),
    #[error(transparent)]
    Ocr(#[from] OcrError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is sound, and belongs among documents without being one.
    #[error("{0}")]
    NoDocument(&'static str),
}

/// The documents in one file, or in one record of a file.
pub fn read(bytes: &[u8], format: Format, context: &Context<'_>) -> Result<Vec<Document>, ReadError> {
    formats::read(bytes, format, context)?.into_iter().map(|draft| draft.finish(context)).collect()
}

/// The same as bills, several times as fast, for those who need no parts, language or links.
pub fn read_bills(bytes: &[u8], format: Format, context: &Context<'_>) -> Result<Vec<Document>, ReadError> {
    formats::read(bytes, format, context)?.into_iter().map(|draft| draft.into_bill(context)).collect()
}

/// A document with exactly this text, even if that is empty.
pub fn of_text(text: &str, metadata: Option<Metadata>, context: &Context<'_>) -> Result<Document, ReadError> {
    let kind = metadata.as_ref().map(|metadata| metadata.kind);
    draft::Draft {
        metadata: metadata.unwrap_or_default(),
        kind,
        text: text.into(),
        may_lack_text: true,
        ..Default::default()
    }
    .finish(context)
}

/// A jurisdiction's code as keys have it: `US` gives `us`, and `GB` gives `uk`.
pub fn jurisdiction_code(written: &str) -> Result<String, String> {
    let code = written.trim().to_lowercase().replace('_', "-");
    let code = match code.as_str() {
        "gb" | "gbr" | "united kingdom" => "uk",
        "usa" | "u.s." | "united states" => "us",
        "cze" | "czechia" | "czech republic" => "cz",
        "deu" | "germany" => "de",
        "nld" | "netherlands" => "nl",
        "can" | "canada" => "ca",
        "ind" | "india" => "in",
        "ita" => "it",
        "lux" => "lu",
        "fra" => "fr",
        other => other,
    };
    let is_code = |part: &str| (2..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let known = code.split('-').all(is_code).then(|| code.to_owned());
    known.ok_or_else(|| format!("{written:?} is no jurisdiction code; write one such as us, nl or us-wa"))
}
