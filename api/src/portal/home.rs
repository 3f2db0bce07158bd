//! The home page, and the lists that it leads to.

use askama::Template;
use axum::extract::State;
use jurigraph_graph::search::Order;

use super::{Page, counted, grouped, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::citations::MissingWork;
use crate::json::documents::WorkSummary;
use crate::json::paging::Paging;
use crate::json::search::{FacetValue, Filters, Results};

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    root: &'a str,
    /// The most cited works, and the facets of all.
    all: Results,
    newest: Vec<WorkSummary>,
}

pub async fn home(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| {
        let (paging, by_date) = (Paging::first(10), Filters { order: Some(Order::Newest), ..Filters::default() });
        render(&Home {
            root: &address.root,
            all: reader.search("", &Filters::default(), &paging)?,
            newest: reader.works(&by_date, &paging)?.items,
        })
    })
    .await
}

#[derive(Template)]
#[template(path = "missing.html")]
struct Missing<'a> {
    root: &'a str,
    works: Vec<MissingWork>,
}

pub async fn missing(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| render(&Missing { root: &address.root, works: reader.missing(&Paging::first(100))?.items }))
        .await
}

impl Results {
    pub fn facet(&self, name: &str) -> Vec<&FacetValue> {
        self.facets.iter().filter(|value| value.facet == name).collect()
    }
}
