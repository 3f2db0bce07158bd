//! Works, their documents and their provisions.

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_document::{CodePoints, Metadata, Part, PartKind, Span};
use jurigraph_graph::Work;
use jurigraph_ontology::{Key, Name};
use serde::Serialize;
use utoipa::ToSchema;

use super::Id;
use super::excerpt::opening;
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::{Located, Reader};

/// Something with an IRI, such as a court or a topic.
#[derive(Clone, Serialize, ToSchema)]
pub struct Labelled {
    pub id: String,
    pub label: String,
}

#[derive(Clone, Serialize, ToSchema)]
pub struct WorkSummary {
    /// What follows `/id/` in the IRI.
    pub id: String,
    pub iri: String,
    /// decision, statute, bill or treaty.
    pub kind: &'static str,
    pub title: Option<String>,
    /// An ISO day, month or year.
    pub date: Option<String>,
    pub court: Option<Labelled>,
    /// How many other works cite it.
    pub cited_by: u32,
}

impl WorkSummary {
    pub fn label(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }
}

#[derive(Serialize, ToSchema)]
pub struct Similar {
    #[serde(flatten)]
    pub work: WorkSummary,
    /// From 0 to 1.
    pub similarity: f64,
}

pub fn court(key: &Key) -> Labelled {
    let label = jurigraph_citations::court_name(key).unwrap_or_else(|| key.to_string());
    Labelled { id: Name::work(key.clone()).to_string(), label }
}

#[derive(Serialize, ToSchema)]
pub struct Version {
    pub id: String,
    pub language: String,
    /// From when this wording applies.
    pub date: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Document {
    #[serde(flatten)]
    pub work: WorkSummary,
    /// The id of the version that this is.
    pub expression: String,
    pub language: &'static str,
    pub jurisdiction: Option<String>,
    /// Every key under which others cite it.
    pub keys: Vec<String>,
    /// Latest first.
    pub versions: Vec<Version>,
    /// Where its publisher or its official source has it.
    pub source: Option<String>,
    /// The IRI of the licence under which it was harvested.
    pub licence: Option<String>,
    pub text: String,
}

impl Document {
    /// Whether an earlier version in the same language is held.
    pub fn is_amended(&self, version: &Version) -> bool {
        self.versions.iter().any(|other| other.language == version.language && other.date < version.date)
    }
}

#[derive(Serialize, ToSchema)]
pub struct Provision {
    pub id: String,
    pub path: String,
    /// The path of the provision that it is in.
    pub parent: Option<String>,
    pub kind: &'static str,
    pub number: Option<String>,
    pub heading: Option<String>,
    pub start: usize,
    pub end: usize,
    /// Up to its first child.
    pub text: String,
    /// How many other works cite it or something in it.
    pub cited_by: u32,
}

#[derive(Serialize, ToSchema)]
pub struct Passage {
    pub work: WorkSummary,
    /// Such as "article 2, paragraph 1"; null for a whole work.
    pub provision: Option<String>,
    /// The first few hundred characters.
    pub text: String,
}

/// A provision's label with those above it, from its article or section down.
pub fn full_label(parts: &[Part], part: &Part) -> String {
    let outwards = std::iter::successors(Some(part), |inner| {
        Some(&parts[inner.parent?]).filter(|outer| !outer.kind.is_grouping())
    });
    outwards.map(Part::label).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join(", ")
}

impl Reader<'_> {
    pub fn summary(&self, work: &Work) -> WorkSummary {
        WorkSummary {
            id: work.name().to_string(),
            iri: self.iri(&work.name()),
            kind: work.kind.into(),
            title: work.title.clone(),
            date: work.date.map(String::from),
            court: work.court.as_ref().map(court),
            cited_by: work.cited_by,
        }
    }

    pub fn summary_of(&self, identity: &Key) -> Result<WorkSummary> {
        Ok(self.summary(&self.library.work(identity)?.ok_or_else(Problem::not_found)?))
    }

    /// Without its text.
    pub fn document(&self, work: &Work, metadata: &Metadata) -> Result<Document> {
        let (keys, id) =
            (self.library.keys(work.id)?, |expression| Name::expression(work.identity.clone(), expression).to_string());
        let versions = self.library.expressions(work.id)?.into_iter().map(|(_, expression)| Version {
            language: expression.language.clone(),
            date: Some(expression.version.clone()).filter(|date| !date.is_empty()),
            id: id(expression),
        });
        let (is_web, harvest) =
            (|url: &String| url.starts_with("https://") || url.starts_with("http://"), metadata.provenance.as_ref());
        let official = || keys.iter().find_map(|key| key.official_iri(""));
        Ok(Document {
            work: self.summary(work),
            expression: id(metadata.expression()),
            language: metadata.language.code(),
            jurisdiction: metadata.jurisdiction.clone(),
            versions: versions.collect(),
            source: metadata
                .url
                .clone()
                .or_else(official)
                .or(harvest.map(|harvest| harvest.address.clone()))
                .filter(is_web),
            licence: harvest.and_then(|harvest| harvest.licence.clone()).filter(is_web),
            keys: keys.iter().map(Key::to_string).collect(),
            text: String::new(),
        })
    }

    /// The parts, the text, and the part that the name stands for.
    pub fn outline(&self, Located { document, name, .. }: &Located) -> Result<(Vec<Part>, String, Option<Part>)> {
        let parts = self.library.parts(*document)?;
        let find = |path: &String| parts.iter().find(|part| part.id == *path).cloned().ok_or_else(Problem::not_found);
        let named = name.fragment.as_ref().map(find).transpose()?;
        Ok((parts, self.library.text(*document)?, named))
    }
}

/// One document with its text: the latest version, unless the id names another
#[utoipa::path(get, path = "/api/documents/{*id}", params(Id), responses((status = 200, body = Document)))]
pub async fn document(State(app): Shared, address: Address) -> Result<Json<Document>> {
    app.read(move |reader| {
        let Located { work, document, name } = reader.locate(&address.rest)?;
        if name.fragment.is_some() {
            return Err(Problem::invalid(
                "that id is of a part of a document; ask /api/provisions or /api/passages for it",
            ));
        }
        let without_text = reader.document(&work, &reader.library.metadata(document)?)?;
        Ok(Json(Document { text: reader.library.text(document)?, ..without_text }))
    })
    .await
}

/// The parts of a document, or a provision with those inside it, in text order
#[utoipa::path(get, path = "/api/provisions/{*id}", params(Id, Paging), responses((status = 200, body = Page<Provision>)))]
pub async fn provisions(
    State(app): Shared,
    address: Address,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Provision>>> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let (parts, text, named) = reader.outline(&located)?;
        let (offsets, citers) = (CodePoints::new(&text), reader.library.citers_by_provision(located.work.id)?);
        let is_inside = |&(_, part): &(usize, &Part)| {
            let mut outwards = std::iter::successors(Some(part), |inner| Some(&parts[inner.parent?]));
            named.as_ref().is_none_or(|named| outwards.any(|outer| outer.id == named.id))
        };
        let view = |&index: &usize, part: &Part| {
            let span = offsets.of(part.span);
            Ok(Provision {
                id: located.name.at(&part.id).to_string(),
                path: part.id.clone(),
                parent: part.parent.map(|parent| parts[parent].id.clone()),
                kind: part.kind.into(),
                number: part.number.clone(),
                heading: part.heading.clone(),
                start: span.start,
                end: span.end,
                text: text[jurigraph_document::own_span(&parts, index)].trim().into(),
                cited_by: citers.get(&part.id).copied().unwrap_or(0),
            })
        };
        paging.of(parts.iter().enumerate().filter(is_inside), view).map(Json)
    })
    .await
}

/// The start of a work or a provision, for the preview of a citation
#[utoipa::path(get, path = "/api/passages/{*id}", params(Id), responses((status = 200, body = Passage)))]
pub async fn passage(State(app): Shared, address: Address) -> Result<Json<Passage>> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let (parts, text, named) = reader.outline(&located)?;
        let past_caption = parts.first().filter(|first| first.kind == PartKind::Header && first.span.end < text.len());
        let span = named
            .as_ref()
            .map_or(Span::new(past_caption.map_or(0, |caption| caption.span.end), text.len()), |part| part.span);
        let provision = named.map(|part| full_label(&parts, &part));
        Ok(Json(Passage { work: reader.summary(&located.work), provision, text: opening(&text[span], 500) }))
    })
    .await
}
