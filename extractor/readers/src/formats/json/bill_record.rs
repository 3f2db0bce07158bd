//! The fields that only a bill's record has.

use jurigraph_document::{BillDetails, Date, Metadata};
use jurigraph_ontology::{Key, slug};
use serde_json::Value;

use super::object::{Object, entries};
use super::record::is_text_field;
use crate::{ReadError, jurisdiction_code};

/// The plain names of fields that are no facts of their own: we read them otherwise, they describe the record, or
/// they tell what came later.
const NO_FACTS: &[&str] = &[
    "",
    "alias",
    "aliases",
    "billtitle",
    "billyear",
    "citation",
    "citations",
    "country",
    "date",
    "docid",
    "events",
    "id",
    "introduced",
    "jurisdiction",
    "key",
    "kind",
    "label",
    "language",
    "legislature",
    "outcome",
    "split",
    "status",
    "textsource",
    "title",
    "unnamed0",
    "url",
    "version",
];

pub fn add_fields(record: &Object<'_>, metadata: &mut Metadata) -> Result<(), ReadError> {
    for (plain, written) in record.names() {
        if !NO_FACTS.contains(&plain) && !plain.starts_with("after") && !is_text_field(plain) {
            metadata.bill.add_fact(&snake_case(written), values(&value_of(record, plain)));
        }
    }
    // A table has `after` as JSON in one cell, or a column for each of its fields.
    let whole = value_of(record, "after");
    let later = |name: &str| whole.get(name).cloned().unwrap_or_else(|| value_of(record, &format!("after{name}")));
    metadata.events = events(later("events"))?;
    let first = |name| values(&later(name)).into_iter().next();
    metadata.bill.became = first("public_law")
        .and_then(|number| BillDetails::public_law(&number))
        .or_else(|| BillDetails::statute_of_canada(&first("statute_year")?, &first("statute_chapter")?));

    let stated = record.checked("legislature", jurisdiction_code)?.or(metadata.jurisdiction.clone());
    metadata.bill.legislature.clone_from(&stated);
    let (Some(session), Some(number)) = (record.string("session")?, record.string("number")?) else { return Ok(()) };
    let before = |part: &str| legislature_in(metadata.record_id.as_deref()?.split_once(&format!("-{part}-"))?.0);
    let legislature = stated.or_else(|| before(&session));
    // An id may give only the first year of a session such as 2025-2026.
    metadata.bill.legislature = legislature.clone().or_else(|| before(session.split('-').next()?));
    if let Some(key) = legislature.as_deref().and_then(|legislature| Key::bill(legislature, &session, &number)) {
        metadata.add_key(key);
    }
    metadata.jurisdiction = metadata.jurisdiction.take().or(legislature);
    Ok(())
}

/// From the start of an id such as us-119-HR100 or wa-2025-HB1000.
fn legislature_in(prefix: &str) -> Option<String> {
    let code = jurisdiction_code(prefix).ok()?;
    Some(if matches!(&*code, "us" | "ca" | "uk" | "in") || code.contains('-') { code } else { format!("us-{code}") })
}

/// A cell that holds a JSON list or object gives that.
fn value_of(record: &Object<'_>, field: &str) -> Value {
    let value: Value = record.raw(field).and_then(|raw| serde_json::from_str(raw).ok()).unwrap_or_default();
    let cell = value.as_str().filter(|cell| cell.starts_with(['[', '{']));
    cell.and_then(|cell| serde_json::from_str(cell).ok()).unwrap_or(value)
}

fn values(value: &Value) -> Vec<String> {
    // pandas writes a column of whole numbers as 5.0 if it has a gap.
    let whole =
        |entry: &str| entry.strip_suffix(".0").filter(|rest| rest.parse::<i64>().is_ok()).unwrap_or(entry).into();
    match value {
        Value::Null | Value::Object(_) => Vec::new(),
        Value::Array(list) => list.iter().flat_map(values).collect(),
        Value::String(cell) => entries(cell).iter().map(|entry| whole(entry)).collect(),
        other => vec![whole(&other.to_string())],
    }
}

fn events(list: Value) -> Result<Vec<(Date, String)>, ReadError> {
    let wrong = |cause: String| ReadError::Field { field: "after.events", cause };
    let pairs: Vec<(Option<String>, String)> = match list {
        Value::Null => Vec::new(),
        Value::String(cell) if cell.trim().is_empty() => Vec::new(),
        Value::String(cell) if cell.starts_with("[['") && !cell.contains("[None") => {
            entries(&cell).as_chunks().0.iter().map(|[date, action]| (Some(date.clone()), action.clone())).collect()
        }
        list => serde_json::from_value(list).map_err(|_| wrong("it must be a list of [date, action] pairs".into()))?,
    };
    let dated = pairs.into_iter().filter_map(|(date, action)| Some(date?.parse().map(|date| (date, action))));
    dated.collect::<Result<_, jurigraph_document::DateError>>().map_err(|error| wrong(error.to_string()))
}

/// `Sponsor Party` and `sponsorParty` are `sponsor_party`.
fn snake_case(name: &str) -> String {
    let (mut spaced, mut follows_lower) = (String::new(), false);
    for character in name.chars() {
        spaced.extend((follows_lower && character.is_uppercase()).then_some(' '));
        spaced.push(character);
        follows_lower = character.is_lowercase();
    }
    slug(&spaced).replace('-', "_")
}
