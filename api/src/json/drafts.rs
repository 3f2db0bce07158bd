//! Treaty drafts. Nothing of them is stored.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use jurigraph_graph::analyses::treaties::DraftRequest;
use jurigraph_ontology::Name;
use serde::Serialize;
use utoipa::ToSchema;

use super::documents::Labelled;
use super::treaties::{Scope, issue_label};
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

const MOST_PARTIES: usize = 250;

#[derive(Serialize, ToSchema)]
pub struct Draft {
    pub title: String,
    pub language: String,
    pub parties: Vec<Negotiator>,
    pub articles: Vec<Article>,
    /// What a lawyer must still see to: gaps, dangling references and undefined terms.
    pub notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Negotiator {
    pub code: String,
    pub name: String,
    /// Its share of the weights.
    pub weight: f64,
    /// The mean similarity of the chosen clauses to its earlier practice.
    pub closeness: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub struct Article {
    pub caption: String,
    pub issue: Option<Labelled>,
    pub text: String,
    /// The clause that it was taken from, with a sentence that says so.
    pub source: Option<Labelled>,
}

impl From<jurigraph_treaties::draft::Draft> for Draft {
    fn from(draft: jurigraph_treaties::draft::Draft) -> Self {
        let parties = draft.parties.into_iter().map(|one| Negotiator {
            code: one.party.code,
            name: one.party.name,
            weight: one.weight,
            closeness: one.closeness,
        });
        let articles = draft.articles.into_iter().map(|article| Article {
            caption: article.caption(),
            issue: issue_label(article.issue.id),
            source: article.source.as_ref().map(|source| Labelled {
                id: Name::work(source.treaty.clone()).at(&source.path).to_string(),
                label: article.provenance(),
            }),
            text: article.text,
        });
        let notes = draft.notes.iter().map(ToString::to_string).collect();
        Self {
            title: draft.title,
            language: draft.language,
            parties: parties.collect(),
            articles: articles.collect(),
            notes,
        }
    }
}

/// A query string's fields, in which a name may be repeated.
pub struct Brief(pub Vec<(String, String)>);

impl Brief {
    pub fn all(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }

    fn one(&self, wanted: &str) -> Option<String> {
        self.all(wanted).find(|value| !value.is_empty()).map(String::from)
    }

    /// Each with its weight as written. A form also sends the row that was left empty.
    pub fn parties(&self) -> Vec<(&str, Option<&str>)> {
        let weights = self.all("weight").map(Some).chain(std::iter::repeat(None));
        self.all("party").zip(weights).filter(|(party, _)| !party.is_empty()).collect()
    }

    pub fn draft(&self, reader: &Reader<'_>) -> Result<jurigraph_treaties::draft::Draft> {
        let party = |(party, weight): (&str, Option<&str>)| {
            let weight =
                weight.map(str::parse).transpose().map_err(|_| Problem::invalid("a weight is a number from 0 up"))?;
            Ok((party.into(), weight))
        };
        if self.parties().len() > MOST_PARTIES {
            return Err(Problem::invalid(format!("the limit is {MOST_PARTIES} parties")));
        }
        let request = DraftRequest {
            parties: self.parties().into_iter().map(party).collect::<Result<_>>()?,
            issues: self.all("issue").filter(|issue| !issue.is_empty()).map(String::from).collect(),
            like: self.one("like"),
            before: self.one("before").map(|date| date.parse()).transpose().map_err(Problem::invalid)?,
            selection: Scope { language: self.one("language"), chapter: self.one("chapter") }.selection()?,
            ..DraftRequest::default()
        };
        Ok(reader.library.draft_treaty(&request, None)?)
    }
}

/// Assembles a treaty from the clauses closest to the parties' earlier practice
#[utoipa::path(get, path = "/api/draft", params(
    ("party" = Vec<String>, Query, description = "Two or more, by name or ISO code"),
    ("weight" = Option<Vec<f64>>, Query, description = "The bargaining weight of each party, in the same order"),
    ("issue" = Option<Vec<String>>, Query, description = "Issues or issue areas. Without any, those that the parties mostly include"),
    ("like" = Option<String>, Query, description = "A treaty whose issues the draft takes"),
    ("before" = Option<String>, Query, description = "Only treaties before this date count"),
    ("format" = Option<String>, Query, description = "json, markdown, html or akn (Akoma Ntoso)"),
    Scope,
), responses((status = 200, content((Draft = "application/json"), (String = "text/markdown"), (String = "text/html"), (String = "application/akn+xml")))))]
pub async fn draft(State(app): Shared, Query(fields): Query<Vec<(String, String)>>) -> Result<Response> {
    app.read(move |reader| {
        let brief = Brief(fields);
        let draft = brief.draft(reader)?;
        let (media_type, extension, text) = match brief.one("format").as_deref() {
            None | Some("json") => return Ok(Json(Draft::from(draft)).into_response()),
            Some("markdown") => ("text/markdown", "md", draft.markdown()),
            Some("html") => ("text/html", "html", draft.html()),
            Some("akn") => ("application/akn+xml", "xml", draft.akoma_ntoso()),
            Some(_) => return Err(Problem::invalid("the format is json, markdown, html or akn")),
        };
        let headers = [
            (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=draft.{extension}")),
        ];
        Ok((headers, text).into_response())
    })
    .await
}
