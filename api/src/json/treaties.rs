//! Treaties: their parties, and the lineage of their clauses.

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_graph::analyses::treaties::{ClauseRow, Neighbour, Selection, party_key};
use jurigraph_ontology::{Key, Name};
use jurigraph_treaties::issues;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Id;
use super::documents::{Labelled, Similar, WorkSummary};
use super::excerpt::{Wording, wordings};
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::{Located, Reader};

#[derive(Serialize, ToSchema)]
pub struct Treaty {
    pub parties: Vec<Labelled>,
    pub closest_earlier: Option<Similar>,
    /// Of any date, the closest first.
    pub nearest: Vec<Similar>,
    /// The party whose earlier practice it is closest to.
    pub closer_to: Option<Labelled>,
    /// The share of its text that is in new clauses.
    pub novelty: Option<f64>,
}

/// A clause in another treaty.
#[derive(Serialize, ToSchema)]
pub struct Relative {
    pub id: String,
    pub treaty: WorkSummary,
}

#[derive(Serialize, ToSchema)]
pub struct Clause {
    pub id: String,
    pub path: String,
    pub number: Option<String>,
    pub heading: Option<String>,
    pub issue: Option<Labelled>,
    /// The closest text in an earlier treaty. That is no proof of copying.
    pub closest_earlier: Option<Relative>,
    /// To that text: the Jaccard similarity of their character 5-grams.
    pub similarity: Option<f64>,
    /// No earlier text is close. Null if the treaty is undated.
    pub is_new: Option<bool>,
    /// The first of its family.
    pub earliest: Option<Relative>,
}

#[derive(Serialize, ToSchema)]
pub struct Member {
    #[serde(flatten)]
    pub clause: Relative,
    /// The id of its own closest earlier text, unless it is the first.
    pub earlier: Option<String>,
    pub similarity: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub struct Lineage {
    #[serde(flatten)]
    pub clause: Clause,
    pub text: String,
    /// From the closest earlier text to this one.
    pub difference: Vec<Wording>,
    /// In date order, with the clause itself.
    pub family: Vec<Member>,
}

#[derive(Serialize, ToSchema)]
pub struct Party {
    pub id: String,
    pub code: String,
    pub name: String,
    pub language: String,
    /// In that language.
    pub treaties: u32,
    /// The mean similarity of its treaties to each other.
    pub consistency: Option<f64>,
}

pub fn caption(number: Option<&str>, heading: Option<&str>) -> String {
    match (number, heading) {
        (Some(number), Some(heading)) => format!("Article {number}: {heading}"),
        (Some(number), None) => format!("Article {number}"),
        (None, heading) => heading.unwrap_or("Unnumbered text").into(),
    }
}

pub fn issue_label(id: &str) -> Option<Labelled> {
    let key = jurigraph_graph::analyses::treaties::issue_key(id);
    Some(Labelled { id: key.to_string(), label: issues::by_id(id)?.label.into() })
}

fn party_label(code: &str, name: &str) -> Labelled {
    Labelled { id: Name::work(party_key(code)).to_string(), label: name.into() }
}

impl Reader<'_> {
    fn relative(&self, treaty: &str, path: &str) -> Result<Relative> {
        let treaty = Key::new(treaty);
        Ok(Relative { treaty: self.summary_of(&treaty)?, id: Name::work(treaty).at(path).to_string() })
    }

    fn clause(&self, row: &ClauseRow) -> Result<Clause> {
        let relative = |treaty: &Option<String>, path: &Option<String>| {
            treaty.as_ref().zip(path.as_ref()).map(|(treaty, path)| self.relative(treaty, path)).transpose()
        };
        Ok(Clause {
            id: Name::work(Key::new(&row.treaty)).at(&row.clause).to_string(),
            path: row.clause.clone(),
            number: row.number.clone(),
            heading: row.heading.clone(),
            issue: row.issue.as_deref().and_then(issue_label),
            closest_earlier: relative(&row.earlier_treaty, &row.earlier_clause)?,
            similarity: row.similarity,
            is_new: row.is_new,
            earliest: relative(&row.earliest_treaty, &row.earliest_clause)?,
        })
    }

    fn in_language_of(&self, located: &Located) -> Result<Selection> {
        Ok(Selection { language: Some(self.library.metadata(located.document)?.language), chapter: None })
    }

    pub fn treaty(&self, located: &Located) -> Result<(Treaty, Vec<Clause>)> {
        let view = self.library.treaty(located.work.identity.as_str(), &self.in_language_of(located)?)?;
        let similar =
            |near: &Neighbour| Ok(Similar { work: self.summary_of(&near.treaty)?, similarity: near.similarity });
        let closer_to = view.parties.iter().find(|party| Some(&party.code) == view.profile.closer_to.as_ref());
        let treaty = Treaty {
            parties: view.parties.iter().map(|party| party_label(&party.code, &party.name)).collect(),
            closest_earlier: view.profile.closest_earlier.as_ref().map(similar).transpose()?,
            nearest: view.profile.nearest.iter().map(similar).collect::<Result<_>>()?,
            closer_to: closer_to.map(|party| party_label(&party.code, &party.name)),
            novelty: view.profile.novelty,
        };
        Ok((treaty, view.clauses.iter().map(|row| self.clause(row)).collect::<Result<_>>()?))
    }

    pub fn lineage(&self, located: &Located) -> Result<Lineage> {
        let path = located.name.fragment.as_deref().unwrap_or_default();
        let lineage =
            self.library.clause_lineage(located.work.identity.as_str(), path, &self.in_language_of(located)?)?;
        let family = lineage.family.into_iter().map(|member| {
            let earlier = member.earlier.map(|(treaty, path)| Name::work(treaty).at(&path).to_string());
            Ok(Member {
                clause: self.relative(member.name.treaty.as_str(), &member.clause)?,
                earlier,
                similarity: member.similarity,
            })
        });
        Ok(Lineage {
            clause: self.clause(&lineage.row)?,
            text: lineage.row.text,
            difference: wordings(lineage.difference),
            family: family.collect::<Result<_>>()?,
        })
    }

    /// Those with the most treaties first.
    pub fn parties(&self) -> Result<Vec<Party>> {
        let parties = self.library.parties()?.into_iter().map(|row| Party {
            id: party_label(&row.code, &row.name).id,
            code: row.code,
            name: row.name,
            language: row.language,
            treaties: row.treaties,
            consistency: row.consistency,
        });
        Ok(parties.collect())
    }
}

/// Which text of the treaties counts.
#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    /// Without one, the language that the treaties share.
    pub language: Option<String>,
    /// Words of a chapter's heading, such as investment.
    pub chapter: Option<String>,
}

impl Scope {
    pub fn selection(&self) -> Result<Selection> {
        let language = self
            .language
            .as_deref()
            .filter(|code| !code.is_empty())
            .map(str::parse)
            .transpose()
            .map_err(Problem::invalid)?;
        Ok(Selection { language, chapter: self.chapter.clone().filter(|words| !words.trim().is_empty()) })
    }
}

/// A treaty's parties, the treaties closest to it, and how much of it is new
#[utoipa::path(get, path = "/api/treaties/{*id}", params(Id), responses((status = 200, body = Treaty)))]
pub async fn treaty(State(app): Shared, address: Address) -> Result<Json<Treaty>> {
    app.read(move |reader| Ok(Json(reader.treaty(&reader.locate(&address.rest)?)?.0))).await
}

/// A treaty's clauses, each with its issue and its closest earlier text
#[utoipa::path(get, path = "/api/lineage/{*id}", params(Id, Paging), responses((status = 200, body = Page<Clause>)))]
pub async fn lineage(State(app): Shared, address: Address, Query(paging): Query<Paging>) -> Result<Json<Page<Clause>>> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let mut clauses = reader.treaty(&located)?.1;
        clauses.retain(|clause| located.name.fragment.as_ref().is_none_or(|path| clause.path == *path));
        paging.of(clauses.into_iter().enumerate(), |_, clause| Ok(clause)).map(Json)
    })
    .await
}

/// One clause with its family, and its difference from the closest earlier text
#[utoipa::path(get, path = "/api/clauses/{*id}", params(Id), responses((status = 200, body = Lineage)))]
pub async fn clause(State(app): Shared, address: Address) -> Result<Json<Lineage>> {
    app.read(move |reader| reader.lineage(&reader.locate(&address.rest)?).map(Json)).await
}

/// The parties to treaties, once for each language
#[utoipa::path(get, path = "/api/parties", responses((status = 200, body = Vec<Party>)))]
pub async fn parties(State(app): Shared) -> Result<Json<Vec<Party>>> {
    app.read(|reader| reader.parties().map(Json)).await
}
