//! A record: one document with its metadata, as a line of JSON Lines or a row of a table.
//!
//! Besides our own field names it takes those of the Czech courts' scrapers, Open Legal Data and DeepParliament.

use jurigraph_document::{Date, Kind, Metadata};
use jurigraph_ontology::Key;

use super::bill_record;
use super::object::Object;
use crate::builder::one_line;
use crate::draft::Draft;
use crate::formats::{html, markdown};
use crate::table::plain_name;
use crate::{ReadError, jurisdiction_code};

const TEXT: &[&str] = &["text", "full_text", "bill_content", "content", "body"];

pub fn is_text_field(name: &str) -> bool {
    TEXT.iter().any(|known| plain_name(known) == plain_name(name))
}

pub fn read(record: &Object<'_>, expected: Option<Kind>) -> Result<Draft, ReadError> {
    let draft = fields(record, expected)?;
    let field = record.first_of(TEXT);
    if !record.has(field) && draft.kind != Some(Kind::Bill) {
        return Err(ReadError::Field { field, cause: "it is missing".into() });
    }
    Ok(Draft { text: record.get(field)?.unwrap_or_default(), ..draft })
}

/// Its text is HTML or Markdown.
pub fn read_open_legal_data(record: &Object<'_>) -> Result<Draft, ReadError> {
    let content = record.string("content")?.unwrap_or_default();
    let body = if content.starts_with('<') { html::read_fragment(&content)? } else { markdown::read_body(&content) };
    let mut draft = Draft { text: body.text, parts: body.parts, headings: body.headings, ..fields(record, None)? }
        .of(Kind::Decision, "de");
    draft.metadata.court = record.string("source_name")?;
    record
        .string("slug")?
        .into_iter()
        .for_each(|slug| draft.metadata.set_publisher_id(Key::new(format!("openlegaldata/{slug}"))));
    Ok(draft)
}

pub fn fields(record: &Object<'_>, expected: Option<Kind>) -> Result<Draft, ReadError> {
    let one_of = |names: &[&'static str]| record.first_of(names);
    let is_deep_parliament = record.has("bill_content");
    let kind = record.checked("kind", |kind| {
        kind.trim_end_matches('s').parse().map_err(|_| format!("{kind:?} is not decision, statute, bill or treaty"))
    })?;
    let is_bill = is_deep_parliament || record.has("introduced") || record.has("outcome") && record.has("session");
    let is_decision = ["ecli", "decision_date"].iter().any(|field| record.has(field));
    let kind = kind.or(is_bill.then_some(Kind::Bill)).or(is_decision.then_some(Kind::Decision));
    let kind = kind.or(expected.filter(|&kind| kind == Kind::Bill));

    let whole_day = |written: &str| match written.parse::<Date>() {
        Ok(date) if !date.is_day() => Err(format!("{written:?} is not a whole date")),
        other => other.map_err(|error| error.to_string()),
    };
    let web_address = |url: &str| {
        let is_web = ["http://", "https://"].iter().any(|scheme| url.to_lowercase().starts_with(scheme));
        is_web.then(|| url.replace(' ', "%20")).ok_or_else(|| format!("{url:?} is no http or https address"))
    };
    let mut metadata = Metadata {
        record_id: record.string(if is_deep_parliament { "key" } else { one_of(&["id", "doc_id"]) })?,
        jurisdiction: record.checked(one_of(&["jurisdiction", "legislature", "country"]), jurisdiction_code)?,
        language: record.parsed("language")?.unwrap_or_default(),
        title: record.string(one_of(&["title", "popular_name", "bill_title"]))?.map(|title| one_line(&title)),
        date: record.parsed(one_of(&["date", "introduced", "decision_date", "bill_year"]))?,
        version: record.checked("version", whole_day)?,
        court: record.string("court").unwrap_or_default(),
        docket: record
            .string(one_of(&["docket", "case_number", "case_reference", "file_number"]))?
            .map(|docket| one_line(&docket)),
        parties: record.strings("parties")?,
        outcome: record.string(if is_deep_parliament { "status" } else { "outcome" })?,
        url: record.checked("url", web_address)?,
        ..Metadata::default()
    };
    if is_deep_parliament {
        metadata.jurisdiction.get_or_insert_with(|| "in".into());
    }
    if kind == Some(Kind::Bill) {
        bill_record::add_fields(record, &mut metadata)?;
    }
    let citations =
        [record.strings(one_of(&["citations", "citation"]))?, Vec::from_iter(record.string("ecli")?)].concat();
    let fallback_title = metadata.docket.as_deref().and_then(|docket| docket.split(" #").next()).map(String::from);
    Ok(Draft {
        metadata,
        kind,
        citations,
        aliases: record.strings(one_of(&["aliases", "alias"]))?,
        fallback_title,
        ..Draft::default()
    })
}
