//! One module a format, and the choice among them.

mod bwb;
mod courtlistener;
mod html;
mod json;
mod record;
mod text;

use crate::draft::Draft;
use crate::{ReadError, decode, markup};

/// How bytes are to be parsed. Which publisher's XML or JSON they are is told from their content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Html,
    Xml,
    /// One JSON object.
    Json,
}

impl Format {
    /// Goes by the extension where that is telling, and else by the first characters.
    pub fn detect(extension: &str, start: &[u8]) -> Result<Self, ReadError> {
        let start = String::from_utf8_lossy(&start[..start.len().min(1024)]).to_lowercase();
        let start = start.trim_start_matches('\u{FEFF}').trim_start();
        let is_array = start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
        let is_html = ["<!doctype html", "<html", "<body", "<p>", "<p ", "<div"].iter().any(|tag| start.contains(tag));
        Ok(match extension.to_lowercase().as_str() {
            "txt" | "text" => Self::Text,
            "html" | "htm" | "xhtml" => Self::Html,
            "xml" => Self::Xml,
            "json" | "jsonl" | "ndjson" => Self::Json,
            other @ ("csv" | "tsv" | "rtf" | "pdf" | "docx" | "xlsx" | "zip" | "gz" | "xz" | "ttl" | "nt" | "nq") => {
                return Err(ReadError::Unsupported(format!(
                    ".{other} files are not read; give text, HTML, JSON or BWB XML"
                )));
            }
            _ if start.starts_with('{') || is_array => Self::Json,
            _ if start.starts_with('<') && is_html => Self::Html,
            _ if start.starts_with('<') => Self::Xml,
            _ => Self::Text,
        })
    }
}

pub fn read(bytes: &[u8], format: Format) -> Result<Vec<Draft>, ReadError> {
    let source = decode::text(bytes)?;
    Ok(vec![match format {
        Format::Text => text::read(&source),
        Format::Html => html::read(&source)?,
        Format::Xml => read_xml(&source)?,
        Format::Json => read_json(&source)?,
    }])
}

fn read_xml(source: &str) -> Result<Draft, ReadError> {
    let tree = markup::parse_xml(source)?;
    let root = tree.top().children().next().ok_or(ReadError::NoText)?;
    match root.name() {
        "toestand" => bwb::read(root),
        "html" => html::read(source),
        other => Err(ReadError::Unsupported(format!("XML with the root <{other}> is in no known format"))),
    }
}

fn read_json(source: &str) -> Result<Draft, ReadError> {
    let object = json::Object::parse(source)?;
    if courtlistener::is_opinion(&object) { courtlistener::read(&object) } else { record::read(&object) }
}
