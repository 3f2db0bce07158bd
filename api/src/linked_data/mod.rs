//! Dereferencing: `/id/…` names a thing, and leads to its page at `/doc/…` or to its data at `/data/…`.

mod dataset;
mod description;
mod syntaxes;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use jurigraph_graph::Work;
use jurigraph_ontology::Name;
use oxigraph::io::RdfFormat;
use serde::Deserialize;

pub use self::dataset::{ONTOLOGY_TRIPLES, SHAPE_TRIPLES, service_description};
pub use self::description::{Description, Descriptions, describe};
pub use self::syntaxes::{rdf_format, rdf_response};
use crate::address::Address;
use crate::app::{App, Shared};
use crate::negotiate::{GRAPH_TYPES, negotiate};
use crate::portal;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

const TEXT: &str = "text/plain";
const PAGE: &str = "text/html";

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/id/{*name}", get(identifier))
        .route("/data/{*name}", get(data))
        .route("/.well-known/void", get(dataset::void))
        .route("/ontology", get(dataset::ontology))
        .route("/shapes", get(dataset::shapes))
}

fn media_type_of(extension: &str) -> Option<&'static str> {
    match extension {
        "txt" => Some(TEXT),
        "html" => Some(PAGE),
        _ => RdfFormat::from_extension(extension).map(RdfFormat::media_type),
    }
}

enum Meaning {
    /// Under the work's identity and a held version.
    One(Name),
    Several(Vec<Work>),
}

/// Some clients, such as rdflib, escape the `@` of an expression.
fn meaning(reader: &Reader<'_>, written: &str) -> Result<Meaning> {
    match (exact_meaning(reader, written), written.rsplit_once("%40")) {
        (Err(problem), Some((language, version))) if problem.status == 404 => {
            exact_meaning(reader, &format!("{language}@{version}"))
        }
        (exact, _) => exact,
    }
}

fn exact_meaning(reader: &Reader<'_>, written: &str) -> Result<Meaning> {
    let name = Name::parse(written).ok_or_else(Problem::not_found)?;
    let name = match <[Work; 1]>::try_from(reader.library.works_known_as(&name.work)?) {
        Ok([work]) => {
            let name = reader.locate_in(work.clone(), name)?.name;
            let is_provision =
                |path| name.expression.is_none() && reader.library.has_provision(work.id, path).unwrap_or(false);
            if name.fragment.as_deref().is_none_or(is_provision) {
                return Ok(Meaning::One(name));
            }
            name
        }
        Err(works) if works.is_empty() => name,
        Err(works) => return Ok(Meaning::Several(works)),
    };
    if description::own_triples(reader, &name)?.is_empty() {
        Err(reader.absence(&name.work))
    } else {
        Ok(Meaning::One(name))
    }
}

/// A name may itself end as a file's does, so only an ending that leads nowhere is taken for a format's.
fn meaning_and_suffix<'a>(reader: &Reader<'_>, written: &'a str) -> Result<(Meaning, Option<&'a str>)> {
    let suffixed = written.rsplit_once('.').filter(|(_, extension)| media_type_of(extension).is_some());
    match (meaning(reader, written), suffixed) {
        (Err(problem), Some((name, extension))) if problem.status == 404 => {
            Ok((meaning(reader, name)?, Some(extension)))
        }
        (whole, _) => Ok((whole?, None)),
    }
}

async fn identifier(State(app): Shared, address: Address, headers: HeaderMap) -> Result<Response> {
    let wanted = negotiate(&headers, &[&[PAGE], GRAPH_TYPES, &[TEXT]].concat()).unwrap_or(PAGE);
    app.read(move |reader| {
        let target = match meaning_and_suffix(reader, &address.rest)? {
            (Meaning::Several(works), _) => return portal::choices(reader, &address, &works),
            (Meaning::One(name), suffix) if suffix.and_then(media_type_of).unwrap_or(wanted) == PAGE => {
                portal::address_of(reader, name)?
            }
            (Meaning::One(name), Some(extension)) => format!("data/{name}?format={extension}"),
            (Meaning::One(name), None) => format!("data/{name}"),
        };
        Ok(([(header::VARY, "accept")], Redirect::to(&format!("{}{target}", address.root))).into_response())
    })
    .await
}

#[derive(Deserialize)]
struct Choice {
    /// A file extension.
    format: Option<String>,
    /// Of the inbound links.
    page: Option<std::num::NonZero<u32>>,
}

async fn data(
    State(app): Shared,
    address: Address,
    Query(choice): Query<Choice>,
    headers: HeaderMap,
) -> Result<Response> {
    let written = address.rest.clone();
    let resolve = move |reader: &Reader<'_>| {
        meaning_and_suffix(reader, &written).map(|(meaning, suffix)| (meaning, suffix.map(String::from)))
    };
    let (name, extension) = match app.read(resolve).await? {
        (Meaning::One(name), suffix) => (name, choice.format.or(suffix)),
        (Meaning::Several(works), _) => return app.read(move |reader| portal::choices(reader, &address, &works)).await,
    };
    let media_type =
        extension.as_deref().map_or_else(|| negotiate(&headers, &[GRAPH_TYPES, &[TEXT, PAGE]].concat()), media_type_of);
    let format = match media_type {
        Some(PAGE) => {
            return Ok(
                ([(header::VARY, "accept")], Redirect::to(&format!("{}id/{name}.html", address.root))).into_response()
            );
        }
        Some(TEXT) => return app.read(move |reader| words(reader, &name)).await,
        other => other.and_then(RdfFormat::from_media_type).ok_or_else(|| {
            Problem::new(StatusCode::NOT_ACCEPTABLE, "data comes as Turtle, N-Triples, JSON-LD, RDF/XML or plain text")
        })?,
    };

    let page = choice.page.map_or(1, u32::from);
    let Description { mut own, inbound, has_more } = describe(&app, &name, page).await?;
    own.extend(inbound);
    let format_field = extension.map(|extension| format!("&format={extension}")).unwrap_or_default();
    let next = has_more.then(|| format!("?page={}{format_field}", page.saturating_add(1)));
    if let Some(next) = &next {
        let base = &app.workers.checkpoint().base;
        let this = base.join(format_args!(
            "data/{name}{}",
            if page > 1 { format!("?page={page}{format_field}") } else { String::new() }
        ));
        own.push(description::link_to_next(this, base.join(format_args!("data/{name}{next}"))));
    }
    let link = next.map(|next| [(header::LINK, format!("<{}data/{name}{next}>; rel=\"next\"", address.root))]);
    Ok((link, tokio::task::spawn_blocking(move || rdf_response(&own, format)).await??).into_response())
}

fn words(reader: &Reader<'_>, name: &Name) -> Result<Response> {
    let (held, span) = reader.open(&reader.locate(&name.to_string())?)?;
    Ok(([(header::VARY, "accept")], held.text[span].to_owned()).into_response())
}
