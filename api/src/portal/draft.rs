//! The drafting tool.

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_treaties::issues::{self, Field, Issue};

use super::treaties::by_name;
use super::{Page, percent, render};
use crate::app::{Address, Shared, query_string};
use crate::json::drafts::{Brief, Draft};
use crate::json::treaties::Party;
use crate::problem::Result;

#[derive(Template)]
#[template(path = "treaties/draft.html")]
struct DraftPage<'a> {
    root: &'a str,
    parties: Vec<Party>,
    /// Each chosen party's code and weight, and an empty row for one more.
    rows: Vec<(&'a str, &'a str)>,
    /// Each with whether it is chosen.
    areas: Vec<(&'static Issue, bool)>,
    draft: Result<Draft>,
    /// The query string for the API.
    download: String,
}

pub async fn page(State(app): Shared, address: Address, Query(fields): Query<Vec<(String, String)>>) -> Page {
    app.read(move |reader| {
        let (parties, mut brief) = (reader.parties()?, Brief(fields));
        let mut busiest = parties.iter().filter(|party| party.language == parties[0].language).map(|party| &party.code);
        while brief.parties().len() < 2
            && brief.all("weight").next().is_none()
            && let Some(code) = busiest.find(|&code| brief.all("party").all(|chosen| chosen != code))
        {
            brief.0.push(("party".into(), code.clone()));
        }
        let mut areas: Vec<_> = issues::scheme()
            .iter()
            .filter(|issue| issue.area.is_none())
            .map(|area| (area, brief.all("issue").any(|id| id == area.id)))
            .collect();
        areas.sort_by_key(|(area, _)| area.field == Field::Trade);
        let chosen = brief
            .parties()
            .into_iter()
            .flat_map(|(code, weight)| [("party", code), ("weight", weight.unwrap_or_default())]);
        let others = brief
            .0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .filter(|(name, _)| !matches!(*name, "party" | "weight" | "format"));
        render(&DraftPage {
            root: &address.root,
            rows: brief
                .parties()
                .into_iter()
                .chain([("", None)])
                .map(|(code, weight)| (code, weight.unwrap_or("50")))
                .collect(),
            areas,
            draft: brief.draft(reader).map(Draft::from),
            download: query_string(chosen.chain(others)),
            parties: by_name(parties),
        })
    })
    .await
}
