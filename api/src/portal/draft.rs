//! The drafting tool.

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_treaties::issues::{self, Field, Issue};

use super::treaties::by_name;
use super::{Page, percent, render};
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::json::drafts::{Brief, Draft};
use crate::json::treaties::Party;
use crate::problem::Result;
use crate::reader::Reader;

/// The middle of a slider.
const EVEN: &str = "50";

#[derive(Template)]
#[template(path = "treaties/draft.html")]
struct DraftPage<'a> {
    root: &'a str,
    parties: Vec<Party>,
    /// Each chosen party's code and weight, and an empty row for one more.
    rows: Vec<(String, &'a str)>,
    /// Each with whether it is chosen.
    areas: Vec<(&'static Issue, bool)>,
    draft: Result<Draft>,
    /// The query string for the API.
    download: String,
}

/// Fills the brief up to two with those that have the most treaties. Members of one bloc have the same practice, which
/// would leave nothing to bargain over.
fn suggest_parties(reader: &Reader<'_>, parties: &[Party], brief: &mut Brief) -> Result<()> {
    if let ([], Some(first)) = (&brief.parties()[..], parties.first()) {
        brief.0.push(("party".into(), first.code.clone()));
    }
    let [(first, _)] = brief.parties()[..] else { return Ok(()) };
    let own = reader.library.treaties(Some(first))?;
    let shared =
        |party: &Party| own.iter().filter(|treaty| treaty.parties.split(' ').any(|code| code == party.code)).count();
    let others = parties
        .iter()
        .filter(|party| party.code != first && own.iter().any(|treaty| treaty.language == party.language));
    let second = others.min_by_key(|party| 2 * shared(party) > party.treaties as usize);
    brief.0.extend(second.map(|party| ("party".into(), party.code.clone())));
    Ok(())
}

pub async fn page(State(app): Shared, address: Address, Query(fields): Query<Vec<(String, String)>>) -> Page {
    app.read(move |reader| {
        let (parties, mut brief) = (reader.parties()?, Brief(fields));
        if brief.all("weight").next().is_none() {
            suggest_parties(reader, &parties, &mut brief)?;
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
                .map(|(written, weight)| (jurigraph_treaties::Party::named(written).code, weight.unwrap_or(EVEN)))
                .chain([(String::new(), EVEN)])
                .collect(),
            areas,
            draft: brief.draft(reader).map(Draft::from),
            download: query_string(chosen.chain(others)),
            parties: by_name(parties),
        })
    })
    .await
}
