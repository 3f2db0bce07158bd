//! All courts, and one.

use askama::Template;
use axum::extract::State;
use jurigraph_ontology::Key;

use super::charts::Years;
use super::{Page, counted, render};
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::json::documents::{Labelled, court};
use crate::json::paging::Paging;
use crate::json::search::{Filters, Results};
use crate::reader::Reader;

#[derive(Template)]
#[template(path = "courts.html")]
struct Courts<'a> {
    root: &'a str,
    all: Results,
}

pub async fn all(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| {
        render(&Courts { root: &address.root, all: reader.search("", &Filters::default(), &Paging::first(1))? })
    })
    .await
}

#[derive(Template)]
#[template(path = "court.html")]
struct Court<'a> {
    root: &'a str,
    court: Labelled,
    decisions: Results,
    by_year: Option<Years>,
    search: String,
}

pub fn one(reader: &Reader<'_>, root: &str, key: &Key) -> Page {
    let decisions =
        reader.search("", &Filters { court: Some(key.to_string()), ..Filters::default() }, &Paging::first(20))?;
    let by_year = Years::of_works(
        "Decisions by year",
        decisions.facet("year").iter().map(|year| (year.value.parse().ok(), year.works as u32)),
    );
    render(&Court { root, court: court(key), decisions, by_year, search: query_string([("court", key.as_str())]) })
}
