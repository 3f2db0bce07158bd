//! Treaties: the heat map, two side by side, a clause's lineage, and the parties.

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_graph::analyses::treaties::TreatyRow;
use jurigraph_ontology::{Key, Name};
use serde::Deserialize;

use super::charts::{HeatMap, Timeline, Years};
use super::{Html, Page, counted, percent, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::comparisons::{Compared, Comparison, Pair};
use crate::json::documents::{Labelled, WorkSummary};
use crate::json::excerpt::opening;
use crate::json::treaties::{Lineage, Party, Scope, caption};
use crate::problem::{Problem, Result};
use crate::reader::Reader;

const MOST_ON_MAP: usize = 40;

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    party: String,
}

#[derive(Template)]
#[template(path = "treaties/all.html")]
struct Treaties<'a> {
    root: &'a str,
    treaties: Vec<TreatyRow>,
    parties: Vec<Party>,
    party: String,
    chapter: String,
    map: Result<HeatMap<'a>>,
}

fn id(key: &str) -> Name {
    Name::work(Key::new(key))
}

/// Each party once, by name.
pub fn by_name(mut parties: Vec<Party>) -> Vec<Party> {
    parties.sort_by(|one, other| one.name.cmp(&other.name));
    parties.dedup_by(|one, other| one.code == other.code);
    parties
}

pub async fn all(
    State(app): Shared,
    address: Address,
    Query(Choice { party }): Query<Choice>,
    Query(scope): Query<Scope>,
) -> Page {
    app.read(move |reader| {
        let (only, mut selection) = (Some(party.as_str()).filter(|party| !party.is_empty()), scope.selection()?);
        let mut treaties = reader.library.treaties(only)?;
        let languages = treaties.iter().map(|treaty| &treaty.language);
        let commonest =
            languages.clone().max_by_key(|&language| languages.clone().filter(|&other| other == language).count());
        selection.language = selection.language.or(commonest.and_then(|code| code.parse().ok()));
        treaties.dedup_by(|one, other| one.treaty == other.treaty);
        let map = reader.library.similarity_matrix(only, &selection, MOST_ON_MAP).map_err(Problem::from);
        let map = map.map(|matrix| HeatMap::new(&address.root, &matrix, &treaties, selection.chapter.as_deref()));
        render(&Treaties {
            root: &address.root,
            treaties,
            parties: by_name(reader.parties()?),
            party,
            chapter: scope.chapter.unwrap_or_default(),
            map,
        })
    })
    .await
}

#[derive(Template)]
#[template(path = "treaties/comparison.html")]
struct ComparisonPage<'a> {
    root: &'a str,
    comparison: Comparison,
}

impl Pair {
    /// Each with the change that it lacks.
    fn sides(&self) -> [(Option<&Labelled>, &'static str); 2] {
        [(self.left.as_ref(), "added"), (self.right.as_ref(), "removed")]
    }
}

pub async fn comparison(
    State(app): Shared,
    address: Address,
    Query(compared): Query<Compared>,
    Query(scope): Query<Scope>,
) -> Page {
    app.read(move |reader| {
        render(&ComparisonPage { root: &address.root, comparison: reader.comparison(&compared, &scope)? })
    })
    .await
}

#[derive(Template)]
#[template(path = "treaties/lineage.html")]
struct LineagePage<'a> {
    root: &'a str,
    treaty: WorkSummary,
    caption: String,
    lineage: &'a Lineage,
    timeline: Option<Timeline<'a>>,
}

pub async fn lineage(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let (lineage, root) = (&reader.lineage(&located)?, &address.root);
        let caption = caption(lineage.clause.number.as_deref(), lineage.clause.heading.as_deref());
        render(&LineagePage {
            root,
            treaty: reader.summary(&located.work),
            caption,
            lineage,
            timeline: Timeline::new(lineage),
        })
    })
    .await
}

#[derive(Template)]
#[template(path = "treaties/countries.html")]
struct Countries<'a> {
    root: &'a str,
    parties: Vec<Party>,
}

pub async fn countries(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| render(&Countries { root: &address.root, parties: reader.parties()? })).await
}

#[derive(Template)]
#[template(path = "treaties/country.html")]
struct Country<'a> {
    root: &'a str,
    party: Party,
    treaties: Vec<TreatyRow>,
    by_year: Option<Years>,
}

/// `None` if the name is no party's.
pub fn country(reader: &Reader<'_>, root: &str, name: &Name) -> Result<Option<Html<String>>> {
    let Some(party) = reader.parties()?.into_iter().find(|party| party.id == name.to_string()) else { return Ok(None) };
    let mut treaties = reader.library.treaties(Some(&party.code))?;
    treaties.dedup_by(|one, other| one.treaty == other.treaty);
    let years = treaties.iter().map(|treaty| (treaty.date.as_ref().and_then(|date| date.get(..4)?.parse().ok()), 1));
    render(&Country { root, by_year: Years::of_works("Treaties by year", years), party, treaties }).map(Some)
}
