//! Search results with their facets. Without words they are the list of all documents.

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_graph::search::{Facet, Order};

use super::{Page, counted, grouped, render};
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::json::paging::Paging;
use crate::json::search::{Filters, Results, Words};

#[derive(Template)]
#[template(path = "results.html")]
struct ResultsPage<'a> {
    root: &'a str,
    words: String,
    chosen: Vec<(&'static str, String)>,
    order: &'static str,
    is_first_page: bool,
    results: Results,
}

impl ResultsPage<'_> {
    const FACETS: [(&'static str, &'static str); 5] =
        [("kind", "Kind"), ("jurisdiction", "Jurisdiction"), ("court", "Court"), ("topic", "Topic"), ("year", "Year")];

    /// This page with one field changed; an empty value clears it.
    fn with(&self, name: &str, value: &str) -> String {
        let fields = self
            .chosen
            .iter()
            .map(|(facet, value)| (*facet, value.as_str()))
            .chain([("q", self.words.as_str()), ("order", self.order)]);
        query_string(fields.filter(|(field, _)| *field != name).chain([(name, value)]))
    }

    fn is_chosen(&self, facet: &str) -> bool {
        self.chosen.iter().any(|(chosen, _)| *chosen == facet)
    }
}

pub async fn search(
    State(app): Shared,
    address: Address,
    Query(Words { q }): Query<Words>,
    Query(filters): Query<Filters>,
    Query(paging): Query<Paging>,
) -> Page {
    app.read(move |reader| {
        let order = match filters.order.unwrap_or_default() {
            Order::Relevance => "",
            Order::Cited => "cited",
            Order::Newest => "newest",
        };
        let chosen = filters.chosen().into_iter().map(|(facet, value): (Facet, _)| (facet.into(), value)).collect();
        let mut results = reader.search(&q, &filters, &paging)?;
        let years = results.facets.iter().position(|value| value.facet == "year").unwrap_or_default();
        let year_count = results.facet("year").len();
        results.facets[years..years + year_count].sort_by(|one, other| other.value.cmp(&one.value));
        render(&ResultsPage {
            root: &address.root,
            words: q,
            chosen,
            order,
            is_first_page: paging.cursor.is_none(),
            results,
        })
    })
    .await
}
