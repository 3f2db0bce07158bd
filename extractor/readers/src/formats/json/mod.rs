//! The JSON formats, told apart by their fields.

mod bill_record;
mod caselaw_access;
mod courtlistener;
mod object;
mod open_states;
mod record;

use std::collections::BTreeMap;

use jurigraph_document::Kind;
use serde_json::value::RawValue;

use self::object::Object;
pub use self::record::is_text_field;
use crate::ReadError;
use crate::draft::Draft;

/// The fields under which APIs and dumps list their records.
const LISTS: [&str; 4] = ["results", "decisions", "bills", "page"];

/// `expected` is the kind of a record that doesn't show its own.
pub fn read(source: &str, expected: Option<Kind>) -> Result<Draft, ReadError> {
    let object = Object::parse(source)?;
    if object.has("casebody") {
        caselaw_access::read(&object)
    } else if courtlistener::is_opinion(&object) {
        courtlistener::read(&object)
    } else if object.has("identifier") && object.has("actions") {
        open_states::read(&object)
    } else if let Some(fields) = object.object("fields").filter(|_| object.has("model")) {
        record::read_open_legal_data(&fields)
    } else {
        record::read(&object, expected)
    }
}

/// What a record says apart from its text, as a table of metadata has it.
pub fn record_fields(source: &str) -> Result<Draft, ReadError> {
    record::fields(&Object::parse(source)?, None)
}

/// The entries of an array, or of an object that only wraps one.
pub fn list(bytes: &[u8]) -> Option<Vec<&RawValue>> {
    if bytes.trim_ascii_start().starts_with(b"[") {
        return serde_json::from_slice(bytes).ok();
    }
    // Looking at the start alone spares most files a second parse.
    let start = &bytes[..bytes.len().min(2000)];
    let name = LISTS.iter().find(|name| memchr::memmem::find(start, format!("\"{name}\"").as_bytes()).is_some())?;
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(bytes).ok()?;
    let inner = fields
        .get(*name)
        .or_else(|| fields.get("page"))
        .filter(|_| !fields.keys().any(|field| is_text_field(field)))?;
    list(inner.get().as_bytes())
}
