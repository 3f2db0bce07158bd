//! The pages. They are rendered here, need no script, and load nothing from another host.

mod body;
mod document;
mod list;

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use jurigraph_graph::Work;
use jurigraph_ontology::Name;

pub use self::document::document;
pub use self::list::list;
use crate::app::{Address, Fault};

const PAGE_SIZE: u32 = 50;

/// A work as lists show it.
struct Entry {
    /// Relative to the root.
    href: String,
    title: String,
    details: String,
    cited_by: u32,
}

fn title_of(work: &Work) -> &str {
    work.title.as_deref().unwrap_or(work.identity.as_str())
}

impl From<&Work> for Entry {
    fn from(work: &Work) -> Self {
        Self {
            href: format!("id/{}", Name::work(work.identity.clone())),
            title: title_of(work).into(),
            details: work.date.map_or(work.kind.to_string(), |date| format!("{}, {date}", work.kind)),
            cited_by: work.cited_by,
        }
    }
}

/// One page of a list, counted from 1.
struct Paging {
    page: u32,
    total: i64,
}

impl Paging {
    fn new(page: Option<u32>, total: i64) -> Self {
        Self { page: page.unwrap_or(1).clamp(1, (total as u32).div_ceil(PAGE_SIZE).max(1)), total }
    }

    fn range(&self) -> std::ops::Range<u32> {
        (self.page - 1) * PAGE_SIZE..(self.page * PAGE_SIZE).min(self.total as u32)
    }

    fn has_next(&self) -> bool {
        i64::from(self.range().end) < self.total
    }
}

fn page(status: StatusCode, template: &impl Template) -> Result<Response, Fault> {
    Ok((status, Html(template.render()?)).into_response())
}

#[derive(Template)]
#[template(path = "notice.html")]
struct Notice<'a> {
    root: &'a str,
    title: &'a str,
    message: String,
    entries: Vec<Entry>,
}

pub fn missing(address: &Address) -> Result<Response, Fault> {
    let message = "This store holds nothing under that address.".into();
    page(StatusCode::NOT_FOUND, &Notice { root: &address.root, title: "Not found", message, entries: Vec::new() })
}

pub async fn not_found(address: Address) -> Result<Response, Fault> {
    missing(&address)
}

pub fn choices(address: &Address, name: &Name, works: &[Work]) -> Result<Response, Fault> {
    let message = format!("{} works share the key {}.", works.len(), name.work);
    let entries = works.iter().map(Entry::from).collect();
    page(StatusCode::MULTIPLE_CHOICES, &Notice { root: &address.root, title: "Which one?", message, entries })
}

pub async fn style() -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "text/css; charset=utf-8"), (header::CACHE_CONTROL, "max-age=3600")],
        include_str!("../../assets/style.css"),
    )
}
