//! The pages. They are rendered here from the API's shapes, read well without a script, and load nothing from
//! another host.

mod bills;
mod body;
mod charts;
mod cited_by;
mod courts;
mod document;
mod draft;
mod home;
mod link;
mod query;
mod reference;
mod resource;
mod results;
mod terms;
mod topics;
mod treaties;
mod versions;

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use jurigraph_graph::Work;

pub use self::reference::{api, ontology};
pub use self::resource::address_of;
use crate::address::Address;
use crate::app::App;
use crate::json::MOST_POSTED_BYTES;
use crate::json::documents::WorkSummary;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

type Page = Result<Html<String>>;

/// Empty if the build had no npm.
const EDITOR: &str = include_str!(concat!(env!("OUT_DIR"), "/bundle.js"));

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(home::home))
        .route("/search", get(results::search))
        .route("/doc/{*name}", get(resource::page))
        .route("/cited-by/{*name}", get(cited_by::page))
        .route("/versions/{*name}", get(versions::page))
        .route("/topics", get(topics::all))
        .route("/bills", get(bills::all))
        .route("/treaties", get(treaties::all))
        .route("/compare", get(treaties::comparison))
        .route("/lineage/{*name}", get(treaties::lineage))
        .route("/countries", get(treaties::countries))
        .route("/draft", get(draft::page))
        .route("/courts", get(courts::all))
        .route("/missing", get(home::missing))
        .route("/link", get(link::page).post(link::page).layer(DefaultBodyLimit::max(MOST_POSTED_BYTES)))
        .route("/query", get(query::page))
        .route("/assets/{file}", get(asset))
}

fn render(template: &impl Template) -> Page {
    Ok(Html(template.render()?))
}

async fn asset(Path(file): Path<String>) -> Result<impl IntoResponse> {
    let (media_type, content) = match file.as_str() {
        "style.css" => (
            "text/css",
            concat!(
                include_str!("../../assets/site.css"),
                include_str!("../../assets/document.css"),
                include_str!("../../assets/analyses.css")
            ),
        ),
        "portal.js" => ("text/javascript", include_str!("../../assets/portal.js")),
        "editor.js" if !EDITOR.is_empty() => ("text/javascript", EDITOR),
        _ => return Err(Problem::not_found()),
    };
    Ok(([(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8"))], content))
}

#[derive(Template)]
#[template(path = "notice.html")]
struct Notice<'a> {
    root: &'a str,
    title: &'a str,
    message: &'a str,
    works: Vec<WorkSummary>,
}

pub fn notice(address: &Address, problem: &Problem) -> Page {
    render(&Notice { root: &address.root, title: problem.title, message: &problem.detail, works: Vec::new() })
}

pub fn choices(reader: &Reader<'_>, address: &Address, works: &[Work]) -> Result<Response> {
    let (message, works) =
        (format!("{} works share this key.", works.len()), works.iter().map(|work| reader.summary(work)).collect());
    Ok((
        StatusCode::MULTIPLE_CHOICES,
        render(&Notice { root: &address.root, title: "Which one?", message: &message, works })?,
    )
        .into_response())
}

/// `12,345`.
fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// `1 work`, `12,345 works`.
fn counted(number: impl ToString, noun: &str) -> String {
    match (grouped(number), noun.strip_suffix('y')) {
        (one, _) if one == "1" => format!("1 {noun}"),
        (many, Some(stem)) => format!("{many} {stem}ies"),
        (many, None) => format!("{many} {noun}s"),
    }
}

fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

/// Rounding must not make a probability look certain.
fn chance(probability: impl Into<f64>) -> String {
    match probability.into() {
        ..0.005 => "<1%".into(),
        0.995.. => ">99%".into(),
        other => percent(other),
    }
}
