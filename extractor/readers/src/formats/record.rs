//! Jurigraph's own record: one document with its metadata, as a line of JSON Lines.

use jurigraph_document::{Date, Kind, Metadata};

use super::json::Object;
use crate::builder::one_line;
use crate::draft::Draft;
use crate::{ReadError, jurisdiction_code};

pub fn read(record: &Object<'_>) -> Result<Draft, ReadError> {
    let kind = record.checked("kind", |kind| {
        kind.parse().map_err(|_| format!("{kind:?} is not decision, statute, bill or treaty"))
    })?;
    let kind = kind.or((record.has("introduced") || record.has("outcome")).then_some(Kind::Bill));
    if !record.has("text") && kind != Some(Kind::Bill) {
        return Err(ReadError::Field { field: "text", cause: "it is missing".into() });
    }
    let whole_day = |written: &str| match written.parse::<Date>() {
        Ok(date) if !date.is_day() => Err(format!("{written:?} is not a whole date")),
        other => other.map_err(|error| error.to_string()),
    };
    let metadata = Metadata {
        record_id: record.string("id")?,
        jurisdiction: record
            .checked("jurisdiction", jurisdiction_code)?
            .or(record.checked("legislature", jurisdiction_code)?),
        language: record.parsed("language")?.unwrap_or_default(),
        title: record.string("title")?.map(|title| one_line(&title)),
        date: record.parsed("date")?.or(record.parsed("introduced")?),
        version: record.checked("version", whole_day)?,
        court: record.string("court")?,
        docket: record.string("docket")?,
        ..Metadata::default()
    };
    let text = record.get("text")?.unwrap_or_default();
    Ok(Draft { metadata, kind, citations: record.strings("citations")?, text, ..Draft::default() })
}
