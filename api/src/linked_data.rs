//! Dereferencing: `/id/…` names a thing, and leads to its page or to its data at `/data/…`.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use jurigraph_graph::{Held, Snapshot, Work, rdf};
use jurigraph_ontology::{Name, ONTOLOGY};
use oxigraph::io::RdfFormat;
use serde::Deserialize;

use crate::app::{Address, App, Fault};
use crate::negotiate::{GRAPH_TYPES, negotiate};
use crate::portal;

const TEXT: &str = "text/plain";

pub async fn identifier(State(app): State<Arc<App>>, address: Address, headers: HeaderMap) -> Result<Response, Fault> {
    let wants_page = negotiate(&headers, &[&["text/html"], GRAPH_TYPES, &[TEXT]].concat())
        .is_none_or(|chosen| chosen == "text/html");
    app.read(move |library| {
        let Some(mut name) = address.name.clone() else { return portal::missing(&address) };
        let works =
            library.work(&name.work)?.map_or_else(|| library.works_with_key(&name.work), |work| Ok(vec![work]))?;
        match &works[..] {
            // A court has data, but no page.
            [] if library.has_court(&name.work)? => {
                return Ok(Redirect::to(&format!("{}data/{name}", address.root)).into_response());
            }
            [] => return portal::missing(&address),
            [work] => name.work = work.identity.clone(),
            _ => return portal::choices(&address, &name, &works),
        }
        // A frame and its nodes have data, but no place on the page.
        let is_on_page = name.expression.is_none() && name.fragment.is_none() || find(library, &name)?.is_some();
        if !is_on_page && triples_of(library, &name)?.is_empty() {
            return portal::missing(&address);
        }
        let target = if wants_page && is_on_page { page_of(library, &works[0], name)? } else { format!("data/{name}") };
        Ok(([(header::VARY, "accept")], Redirect::to(&format!("{}{target}", address.root))).into_response())
    })
    .await
}

/// A work's page shows its latest version, so a provision that is gone from that leads to an earlier one.
fn page_of(library: &Snapshot<'_>, work: &Work, name: Name) -> Result<String, Fault> {
    let (anchor, document) = (name.anchor(), library.document_for(work.id, &name)?);
    let earlier = library.expressions(work.id)?.into_iter().skip(1).find(|(id, _)| Some(*id) == document);
    let expression = name.expression.or(earlier.map(|(_, expression)| expression));
    Ok(format!("doc/{}{anchor}", Name { work: name.work, expression, fragment: None }))
}

/// The work and document that a name leads to, if that has the name's fragment.
pub fn find(library: &Snapshot<'_>, name: &Name) -> Result<Option<(Work, Held)>, Fault> {
    let Some(work) = library.work(&name.work)? else { return Ok(None) };
    let held = library.document_for(work.id, name)?.map(|document| library.held(&work, document)).transpose()?;
    Ok(held.filter(|held| held.words_of(name.fragment.as_deref()).is_some()).map(|held| (work, held)))
}

#[derive(Deserialize)]
pub struct Choice {
    /// A file extension, for links in pages.
    format: Option<String>,
}

pub async fn data(
    State(app): State<Arc<App>>,
    address: Address,
    Query(choice): Query<Choice>,
    headers: HeaderMap,
) -> Result<Response, Fault> {
    let media_type = match choice.format.as_deref() {
        Some("txt") => Some(TEXT),
        Some(extension) => RdfFormat::from_extension(extension).map(RdfFormat::media_type),
        None => negotiate(&headers, &[GRAPH_TYPES, &[TEXT]].concat()),
    };
    let Some(media_type) = media_type else {
        return Ok((StatusCode::NOT_ACCEPTABLE, "data comes as Turtle, N-Triples, JSON-LD, RDF/XML or plain text\n")
            .into_response());
    };
    app.read(move |library| {
        let Some(name) = &address.name else { return portal::missing(&address) };
        let body = match RdfFormat::from_media_type(media_type).filter(|_| media_type != TEXT) {
            Some(format) => {
                let triples = triples_of(library, name)?;
                (!triples.is_empty()).then(|| rdf::write(&triples, format)).transpose()?
            }
            None => {
                find(library, name)?.map(|(_, held)| held.words_of(name.fragment.as_deref()).unwrap_or_default().into())
            }
        };
        let headers = [(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")), (header::VARY, "accept".into())];
        body.map_or_else(|| portal::missing(&address), |body: Vec<u8>| Ok((headers, body).into_response()))
    })
    .await
}

pub async fn ontology() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/turtle; charset=utf-8")], ONTOLOGY)
}

fn triples_of(library: &Snapshot<'_>, name: &Name) -> Result<Vec<oxigraph::model::Quad>, Fault> {
    let base = library.base_iri()?;
    let (mut triples, subject) =
        (rdf::owned_by(library, &base, &name.clone().with_fragment(None))?, base.mint(name).into());
    triples.retain(|triple| name.fragment.is_none() || triple.subject == subject);
    Ok(triples)
}
