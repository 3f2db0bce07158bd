//! An opinion object of CourtListener's REST API or bulk data.
//!
//! `opinions_cited` and the links in `html_with_citations` are left alone: a program made them, not the court,
//! and they join unrelated orders that share a reporter page.

use jurigraph_document::text::capitalized;
use jurigraph_document::{Kind, Language};
use jurigraph_ontology::Key;

use super::object::Object;
use crate::draft::Draft;
use crate::formats::{html, text};
use crate::{ReadError, caption};

/// The fields that can hold the text, best first. `html` has parallel citations and numbered paragraphs.
const TEXT_FIELDS: &[&str] =
    &["html", "html_columbia", "html_lawbox", "xml_harvard", "html_anon_2020", "plain_text", "html_with_citations"];

pub fn is_opinion(object: &Object<'_>) -> bool {
    !object.has("text") && TEXT_FIELDS.iter().filter(|field| object.has(field)).count() >= 2
}

pub fn read(opinion: &Object<'_>) -> Result<Draft, ReadError> {
    let mut sources = TEXT_FIELDS.iter().filter_map(|&field| match opinion.get::<String>(field) {
        Ok(Some(source)) if source.trim_start().is_empty() => None,
        Ok(Some(source)) if field == "plain_text" => Some(Ok(text::read(&source))),
        Ok(source) => Some(html::read_fragment(&source?)),
        Err(error) => Some(Err(error)),
    });
    let mut draft = sources.next().ok_or(ReadError::NoText)??.of(Kind::Decision, "us");
    draft.metadata.language = Language::ENGLISH;

    let from_uri =
        opinion.string("resource_uri")?.and_then(|uri| Some(uri.trim_end_matches('/').rsplit('/').next()?.to_owned()));
    let id = opinion.string("id")?.or(from_uri).filter(|id| id.bytes().all(|byte| byte.is_ascii_digit()));
    let id = id.ok_or(ReadError::Field { field: "id", cause: "an opinion needs its number".into() })?;
    draft.metadata.set_publisher_id(Key::new(format!("courtlistener/{id}")));

    // Another rendering's caption may give what this one's lacks.
    caption::read(&mut draft);
    if draft.metadata.keys.len() == 1 || draft.metadata.date.is_none_or(|date| !date.is_day()) {
        let weak_date = draft.metadata.date.take_if(|date| !date.is_day());
        if let Some(other) = sources.next().transpose()? {
            let mut other = Draft { metadata: draft.metadata, ..other };
            caption::read(&mut other);
            draft.metadata = other.metadata;
        }
        draft.metadata.date = draft.metadata.date.or(weak_date);
    }
    draft.fallback_title = opinion.string("absolute_url")?.and_then(|url| title_from_url(&url));
    Ok(draft)
}

/// `/opinion/1/orr-v-pike/` gives `Orr v. Pike`.
fn title_from_url(url: &str) -> Option<String> {
    let words = url.split('/').nth(3).filter(|slug| !slug.is_empty())?.split('-').map(|word| match word {
        "v" => "v.".into(),
        "of" | "and" | "the" | "re" | "ex" | "rel" => word.into(),
        _ => capitalized(word),
    });
    Some(words.collect::<Vec<String>>().join(" "))
}
