use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use jurigraph_document::Kind;
use jurigraph_graph::Order;
use serde::Deserialize;

use super::{Entry, Paging, page};
use crate::app::{Address, App, Fault};

#[derive(Deserialize)]
pub struct Choice {
    kind: Option<Kind>,
    #[serde(default)]
    order: Order,
    page: Option<u32>,
}

#[derive(Template)]
#[template(path = "list.html")]
struct ListPage<'a> {
    root: &'a str,
    /// Each kind that is held, with its count.
    kinds: Vec<(Kind, i64)>,
    kind: Option<Kind>,
    is_by_date: bool,
    entries: Vec<Entry>,
    paging: Paging,
}

impl ListPage<'_> {
    fn href(&self, kind: Option<Kind>, is_by_date: bool) -> String {
        let kind = kind.map(|kind| format!("&kind={kind}")).unwrap_or_default();
        format!("?order={}{kind}", if is_by_date { "newest" } else { "cited" })
    }

    /// Lacks only the number of the page.
    fn page_href(&self) -> String {
        format!("{}&page=", self.href(self.kind, self.is_by_date))
    }

    fn plural(kind: Kind) -> &'static str {
        match kind {
            Kind::Decision => "Decisions",
            Kind::Statute => "Statutes",
            Kind::Bill => "Bills",
            Kind::Treaty => "Treaties",
        }
    }
}

pub async fn list(
    State(app): State<Arc<App>>,
    address: Address,
    Query(choice): Query<Choice>,
) -> Result<Response, Fault> {
    app.read(move |library| {
        let counts = library.works_by_kind()?;
        let kinds: Vec<_> =
            Kind::ALL.iter().filter_map(|&kind| Some((kind, *counts.get(<&str>::from(kind))?))).collect();
        let total = kinds
            .iter()
            .filter(|(kind, _)| choice.kind.is_none_or(|chosen| chosen == *kind))
            .map(|(_, count)| count)
            .sum();
        let paging = Paging::new(choice.page, total);
        let entries = library.works(choice.kind, choice.order, paging.range())?.iter().map(Entry::from).collect();
        let is_by_date = choice.order == Order::Newest;
        page(StatusCode::OK, &ListPage { root: &address.root, kinds, kind: choice.kind, is_by_date, entries, paging })
    })
    .await
}
