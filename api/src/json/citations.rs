//! What a work cites, and who cites it.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_document::Span;
use jurigraph_graph::{Citer, Held, Link, Work};
use jurigraph_ontology::Key;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Id;
use super::documents::WorkSummary;
use super::excerpt::{Piece, excerpt};
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::{Reader, mentions_in};

#[derive(Serialize, ToSchema)]
pub struct Authority {
    #[serde(flatten)]
    pub work: WorkSummary,
    /// How often it is cited here.
    pub mentions: usize,
    /// The paths of the provisions that are cited.
    pub provisions: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Citing {
    #[serde(flatten)]
    pub work: WorkSummary,
    /// Around its first such citation, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub passage: Vec<Piece>,
}

#[derive(Serialize, ToSchema)]
pub struct MissingWork {
    pub key: String,
    /// As one of the citing documents writes it.
    pub citation: Option<String>,
    pub cited_by: u32,
    pub official_source: Option<String>,
}

impl Reader<'_> {
    /// Of the other works that a stretch of a document cites, by their ids.
    pub fn authorities(&self, held: &Held, span: Span) -> BTreeMap<String, Authority> {
        let mut found = BTreeMap::new();
        for (index, _) in mentions_in(held, span) {
            let Link::Linked { work, paths, .. } = &held.links[index] else { continue };
            if work.identity != held.name.work {
                let new = || Authority { work: self.summary(work), mentions: 0, provisions: Vec::new() };
                let authority = found.entry(work.identity.to_string()).or_insert_with(new);
                authority.mentions += 1;
                for path in paths.iter().filter(|path| !path.is_empty()) {
                    if !authority.provisions.contains(path) {
                        authority.provisions.push(path.clone());
                    }
                }
            }
        }
        found
    }

    /// With an empty path, of the whole work.
    pub fn cited_by(&self, work: &Work, path: &str, paging: &Paging, with_passages: bool) -> Result<Page<Citing>> {
        if !path.is_empty() && !self.library.has_provision(work.id, path)? {
            return Err(Problem::not_found());
        }
        let after = paging.cursor_as(|cursor| {
            cursor.split_once('_').and_then(|(date, work)| Some((date.into(), work.parse().ok()?)))
        })?;
        let limit = paging.limit()?;
        let citers = self.library.citers(work.id, path, after, limit as u32 + 1)?;
        let next = citers.get(limit).map(|_| citers[limit - 1].place()).map(|(date, work)| format!("{date}_{work}"));
        let view = |Citer { work, document, span }: &Citer| {
            let text = with_passages.then(|| self.library.text(*document)).transpose()?;
            Ok(Citing {
                work: self.summary(work),
                passage: text.map(|text| excerpt(&text, &[*span], (110, 70))).unwrap_or_default(),
            })
        };
        let total =
            if path.is_empty() { work.cited_by } else { self.library.citers_by_year(work.id, path)?.values().sum() };
        Ok(Page { total: total as usize, items: citers.iter().take(limit).map(view).collect::<Result<_>>()?, next })
    }

    pub fn missing(&self, paging: &Paging) -> Result<Page<MissingWork>> {
        paging.of(self.library.most_missed()?.into_iter().enumerate(), |_, (key, cited_by)| {
            let (citation, official_source) = (self.library.spelling_of(&key)?, Key::new(&key).official_iri(""));
            Ok(MissingWork { key, citation, cited_by, official_source })
        })
    }
}

/// The held works that a document or a provision cites
#[utoipa::path(get, path = "/api/authorities/{*id}", params(Id, Paging), responses((status = 200, body = Page<Authority>)))]
pub async fn authorities(
    State(app): Shared,
    address: Address,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Authority>>> {
    app.read(move |reader| {
        let (held, span) = reader.open(&reader.locate(&address.rest)?)?;
        paging.of(reader.authorities(&held, span), |_, authority| Ok(authority)).map(Json)
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Detail {
    /// Whether to give each citing passage.
    #[serde(default)]
    passages: bool,
}

/// The works that cite a work, or a provision or anything inside it, newest first
#[utoipa::path(get, path = "/api/cited-by/{*id}", params(Id, Paging, Detail), responses((status = 200, body = Page<Citing>)))]
pub async fn cited_by(
    State(app): Shared,
    address: Address,
    Query(paging): Query<Paging>,
    Query(detail): Query<Detail>,
) -> Result<Json<Page<Citing>>> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        reader
            .cited_by(&located.work, located.name.fragment.as_deref().unwrap_or_default(), &paging, detail.passages)
            .map(Json)
    })
    .await
}

/// The 100 keys that the most works cite and no held work has
#[utoipa::path(get, path = "/api/missing", params(Paging), responses((status = 200, body = Page<MissingWork>)))]
pub async fn missing(State(app): Shared, Query(paging): Query<Paging>) -> Result<Json<Page<MissingWork>>> {
    app.read(move |reader| reader.missing(&paging).map(Json)).await
}
