//! One module a format, and the choice among them.

mod conllu;
mod html;
mod json;
mod markdown;
mod office;
mod pdf;
mod text;
mod xml;

use encoding_rs::UTF_8;
use jurigraph_document::Rendition;

pub use self::json::{is_text_field, list as json_list, record_fields};
pub use self::office::check_unpacked_size;
pub use self::pdf::{Ocr, OcrError};
pub use self::xml::juriconnect;
use crate::draft::Draft;
use crate::{Context, ReadError, decode};

/// How bytes are to be parsed. Which publisher's XML or JSON they are is told from their content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    Html,
    Xml,
    /// One JSON object.
    Json,
    Pdf,
    Docx,
    Rtf,
    /// Sentences that another program has parsed.
    Conllu,
    /// CSV or TSV, which [`crate::table`] cuts into records.
    Csv,
    Xlsx,
    /// The user's own RDF, with the extension that says which syntax. It is no document.
    Rdf(&'static str),
}

const RDF_EXTENSIONS: [&str; 7] = ["ttl", "nt", "nq", "trig", "rdf", "owl", "jsonld"];

impl Format {
    /// Goes by the first bytes where they are telling, since downloads are often misnamed, and else by the extension.
    pub fn detect(extension: &str, start: &[u8]) -> Self {
        let raw = &start[..start.len().min(2048)];
        // This follows a byte order mark to UTF-16.
        let lower = UTF_8.decode(raw).0.to_lowercase();
        let start = lower.trim_start_matches(['\u{FEFF}', 'ï', '»', '¿']).trim_start();
        let is_array = start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
        let mut tags = start.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
        let root = tags.next().and_then(|tag| tag.split([' ', '>', '/', '\n', '\r', '\t']).next()).unwrap_or_default();
        let is_html = start.contains("<!doctype html")
            || matches!(root, "html" | "head" | "body" | "p" | "div" | "meta" | "h1" | "section");
        let extension = extension.to_lowercase();
        match extension.as_str() {
            _ if start.starts_with("%pdf-") || extension == "pdf" && start.contains("%pdf-") => Self::Pdf,
            _ if start.starts_with("{\\rtf") => Self::Rtf,
            _ if let Some(syntax) = RDF_EXTENSIONS.iter().find(|known| **known == extension) => Self::Rdf(syntax),
            "xlsx" | "xlsm" => Self::Xlsx,
            "docx" => Self::Docx,
            _ if raw.starts_with(b"PK\x03\x04") => Self::Docx,
            "conllu" => Self::Conllu,
            "" if start
                .lines()
                .find(|line| !line.starts_with('#'))
                .is_some_and(|line| line.starts_with("1") && line.split('\t').count() == 10) =>
            {
                Self::Conllu
            }
            "txt" | "text" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "csv" | "tsv" | "tab" => Self::Csv,
            "html" | "htm" | "xhtml" => Self::Html,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "pdf" => Self::Pdf,
            _ if start.starts_with('<') && root == "rdf:rdf" => Self::Rdf("rdf"),
            _ if start.starts_with('<') && is_html => Self::Html,
            _ if start.starts_with('<') || extension == "xml" => Self::Xml,
            _ if start.starts_with('{') || is_array => Self::Json,
            _ => Self::Text,
        }
    }
}

pub fn read(bytes: &[u8], format: Format, context: &Context<'_>) -> Result<Vec<Draft>, ReadError> {
    let source = || decode::text(bytes);
    let (rendition, mut drafts) = match format {
        Format::Text => (Rendition::Text, vec![text::read(&source()?)]),
        Format::Markdown => (Rendition::Text, markdown::read(&source()?)),
        Format::Conllu => (Rendition::Text, vec![conllu::read(&source()?)?]),
        Format::Html => (Rendition::Html, vec![html::read(&source()?)?]),
        Format::Xml => (Rendition::Xml, xml::read(&source()?)?),
        Format::Json => (Rendition::Record, vec![json::read(&source()?, context.defaults.kind)?]),
        Format::Pdf => (Rendition::Pdf, vec![pdf::read(bytes, context.ocr)?]),
        Format::Docx => (Rendition::Docx, vec![office::read_docx(bytes)?]),
        Format::Rtf => (Rendition::Rtf, vec![office::read_rtf(bytes)?]),
        Format::Csv | Format::Xlsx => return Err(ReadError::NoDocument("a table is read row by row")),
        Format::Rdf(_) => return Err(ReadError::NoDocument("it is RDF, which only `ingest` takes")),
    };
    drafts.iter_mut().for_each(|draft| draft.metadata.rendition = rendition);
    Ok(drafts)
}
