//! What changed between two versions of a work, provision by provision.

use std::collections::HashMap;

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_document::{Part, Span, own_span};
use jurigraph_treaties::difference::difference;
use serde::Deserialize;

use super::{Page, counted, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::documents::Document;
use crate::json::excerpt::{Wording, wordings};
use crate::problem::Problem;
use crate::reader::Located;

#[derive(Deserialize)]
pub struct Choice {
    /// The id of the earlier version. The address names the later one.
    from: Option<String>,
    /// Replaces that of the address, for the form.
    to: Option<String>,
}

#[derive(Template)]
#[template(path = "versions.html")]
struct Versions<'a> {
    root: &'a str,
    document: Document,
    from: String,
    changes: Vec<Changed>,
}

struct Changed {
    /// In the version that has it.
    id: String,
    label: String,
    /// added, amended or dropped.
    how: &'static str,
    words: Vec<Wording>,
}

/// The articles and sections with their words, and the words of what groups them. Without parts it is the whole text.
fn units<'a>(parts: &'a [Part], text: &'a str) -> Vec<(&'a str, String, &'a str)> {
    let is_outermost = |part: &Part| part.parent.is_none_or(|parent| parts[parent].kind.is_grouping());
    let unit = |(index, part): (usize, &'a Part)| {
        let span: Span = if part.kind.is_grouping() { own_span(parts, index) } else { part.span };
        (part.id.as_str(), part.label(), &text[span])
    };
    let units: Vec<_> = parts.iter().enumerate().filter(|(_, part)| is_outermost(part)).map(unit).collect();
    if units.is_empty() { vec![("", "the text".into(), text)] } else { units }
}

pub async fn page(State(app): Shared, address: Address, Query(choice): Query<Choice>) -> Page {
    app.read(move |reader| {
        let later = reader.locate(choice.to.as_deref().unwrap_or(&address.rest))?;
        let document = reader.document(&later.work, &reader.library.metadata(later.document)?)?;
        let mut older = document.versions.iter().skip_while(|version| version.id != document.expression).skip(1);
        let previous = older.find(|version| version.language == document.language).map(|version| version.id.clone());
        let earlier = reader.locate(&choice.from.or(previous).unwrap_or_else(|| document.expression.clone()))?;
        if earlier.work != later.work {
            return Err(Problem::invalid("These are versions of two different works."));
        }
        let open = |Located { work, document, .. }: &Located| reader.library.held(work, *document);
        let (old, new) = (open(&earlier)?, open(&later)?);
        let old_units = units(&old.parts, &old.text);
        let mut unmatched: HashMap<_, _> = old_units.iter().map(|(path, _, words)| (*path, *words)).collect();
        let mut changes = Vec::new();
        for (path, label, words) in units(&new.parts, &new.text) {
            let before = unmatched.remove(path);
            if before.is_none_or(|before| !before.split_whitespace().eq(words.split_whitespace())) {
                let (id, how) = (new.name.at(path).to_string(), if before.is_some() { "amended" } else { "added" });
                changes.push(Changed {
                    id,
                    label,
                    how,
                    words: wordings(difference(before.unwrap_or_default(), words)),
                });
            }
        }
        for (path, label, words) in old_units.into_iter().filter(|(path, ..)| unmatched.contains_key(path)) {
            changes.push(Changed {
                id: old.name.at(path).to_string(),
                label,
                how: "dropped",
                words: wordings(difference(words, "")),
            });
        }
        render(&Versions { root: &address.root, document, from: old.name.to_string(), changes })
    })
    .await
}
