//! Mentions in the W3C's Web Annotation Data Model.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use jurigraph_document::{CodePoints, Mention};
use jurigraph_graph::{Held, Link};
use jurigraph_ontology::Name;
use serde::Serialize;
use utoipa::ToSchema;

use super::Id;
use super::paging::Paging;
use crate::address::{Address, query_string};
use crate::app::Shared;
use crate::problem::Result;
use crate::reader::{Reader, mentions_in};

const CONTEXT: &str = "http://www.w3.org/ns/anno.jsonld";
const QUOTED_CHARACTERS: usize = 32;

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub struct AnnotationPage {
    #[serde(rename = "@context")]
    context: &'static str,
    id: String,
    part_of: AnnotationCollection,
    /// The URL of the next page; absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    items: Vec<Annotation>,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type")]
struct AnnotationCollection {
    id: String,
    total: usize,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type")]
struct Annotation {
    /// The mention's IRI.
    id: String,
    /// linking if it leads to something held, and else identifying.
    motivation: &'static str,
    /// Its origin: the publisher, an editor or an extractor.
    creator: String,
    body: Vec<Body>,
    target: Target,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type")]
enum Body {
    /// What it leads to.
    SpecificResource { purpose: &'static str, source: String },
    /// With the purpose identifying, the cited key; classifying, the mention's kind; tagging, whether it is linked,
    /// ambiguous or unresolved.
    TextualBody { purpose: &'static str, value: String },
}

#[derive(Serialize, ToSchema)]
struct Target {
    /// The expression.
    source: String,
    selector: Vec<Selector>,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type")]
enum Selector {
    TextPositionSelector { start: usize, end: usize },
    TextQuoteSelector { exact: String, prefix: String, suffix: String },
}

fn annotation(
    reader: &Reader<'_>,
    held: &Held,
    offsets: &CodePoints<'_>,
    mention: &Mention,
    link: &Link,
) -> Annotation {
    let (span, text, key) = (offsets.of(mention.span), &held.text, mention.targets.first().map(|target| &target.key));
    let court = key.filter(|key| key.is_court()).map(|key| Name::work(key.clone()));
    let linked: Vec<_> =
        link.names().into_iter().filter(|_| matches!(link, Link::Linked { .. })).chain(court).collect();
    let words = [
        ("identifying", key.map(ToString::to_string)),
        ("classifying", Some(mention.kind.to_string())),
        ("tagging", mention.kind.is_reference().then(|| link.status().into())),
    ];
    let body = linked.iter().map(|name| Body::SpecificResource { purpose: "linking", source: reader.iri(name) });
    let before =
        text[..mention.span.start].char_indices().nth_back(QUOTED_CHARACTERS - 1).map_or(0, |(start, _)| start);
    let quote = Selector::TextQuoteSelector {
        exact: text[mention.span].into(),
        prefix: text[before..mention.span.start].into(),
        suffix: text[mention.span.end..].chars().take(QUOTED_CHARACTERS).collect(),
    };
    Annotation {
        id: reader.iri(&held.name.at(&Mention::fragment(&span))),
        motivation: if linked.is_empty() { "identifying" } else { "linking" },
        creator: jurigraph_graph::rdf::origin_iri(&mention.origin).into_string(),
        body: body
            .chain(words.into_iter().filter_map(|(purpose, value)| Some(Body::TextualBody { purpose, value: value? })))
            .collect(),
        target: Target {
            source: reader.iri(&held.name),
            selector: vec![Selector::TextPositionSelector { start: span.start, end: span.end }, quote],
        },
    }
}

/// The mentions in a document or a provision, as Web Annotations
#[utoipa::path(get, path = "/api/mentions/{*id}", params(Id, Paging), responses((status = 200, body = AnnotationPage, content_type = "application/ld+json")))]
pub async fn mentions(State(app): Shared, address: Address, Query(paging): Query<Paging>) -> Result<impl IntoResponse> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let (held, span) = reader.open(&located)?;
        let offsets = CodePoints::new(&held.text);
        let page = paging.of(mentions_in(&held, span), |&index, mention| {
            Ok(annotation(reader, &held, &offsets, mention, &held.links[index]))
        })?;
        let (all, limit) = (format!("{}api/mentions/{}", reader.base, located.name), paging.limit()?.to_string());
        let url = |cursor: &str| format!("{all}{}", query_string([("limit", limit.as_str()), ("cursor", cursor)]));
        let page = AnnotationPage {
            context: CONTEXT,
            id: url(paging.cursor.as_deref().unwrap_or_default()),
            next: page.next.as_deref().map(url),
            part_of: AnnotationCollection { id: all.clone(), total: page.total },
            items: page.items,
        };
        Ok(([(header::CONTENT_TYPE, format!("application/ld+json; profile=\"{CONTEXT}\""))], Json(page)))
    })
    .await
}
