//! All that cite a work or a provision.

use askama::Template;
use axum::extract::{Query, State};

use super::charts::Years;
use super::{Page, counted, render};
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::json::citations::Citing;
use crate::json::documents::{WorkSummary, full_label};
use crate::json::excerpt::opening;
use crate::json::paging::{self, Paging};

#[derive(Template)]
#[template(path = "cited_by.html")]
struct CitedBy<'a> {
    root: &'a str,
    id: String,
    work: WorkSummary,
    /// Its label and its first words.
    provision: Option<(String, String)>,
    citing: paging::Page<Citing>,
    by_year: Option<Years>,
    next: Option<String>,
}

pub async fn page(State(app): Shared, address: Address, Query(paging): Query<Paging>) -> Page {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let path = located.name.fragment.as_deref().unwrap_or_default();
        let outline = (!path.is_empty()).then(|| reader.outline(&located)).transpose()?;
        let citing = reader.cited_by(&located.work, path, &paging, true)?;
        render(&CitedBy {
            root: &address.root,
            id: located.name.to_string(),
            work: reader.summary(&located.work),
            provision: outline.and_then(|(parts, text, part)| {
                part.map(|part| (full_label(&parts, &part), opening(&text[part.span], 400)))
            }),
            by_year: Years::of_works("Citing works by year", reader.library.citers_by_year(located.work.id, path)?),
            next: citing.next.as_deref().map(|cursor| query_string([("cursor", cursor)])),
            citing,
        })
    })
    .await
}
