//! Topics, and the works that have them.

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_graph::Work;
use jurigraph_graph::analyses::topics::{self, Grouping, ScoredWork};
use jurigraph_ontology::{Key, Name};
use serde::Serialize;
use utoipa::ToSchema;

use super::Id;
use super::documents::{Similar, WorkSummary, court};
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

#[derive(Serialize, ToSchema)]
pub struct Topic {
    pub id: String,
    pub language: String,
    /// An editor's, or else made of its words.
    pub label: String,
    /// Its share of the words that the model learned from.
    pub share: f64,
    /// How many works have it as a main topic.
    pub works: u32,
    /// The likeliest first.
    pub words: Vec<Word>,
}

#[derive(Serialize, ToSchema)]
pub struct Word {
    pub word: String,
    pub probability: f64,
}

#[derive(Serialize, ToSchema)]
pub struct TopicDetail {
    #[serde(flatten)]
    pub topic: Topic,
    pub by_year: Vec<Share>,
    pub by_court: Vec<Share>,
}

#[derive(Serialize, ToSchema)]
pub struct Share {
    /// A year, or a court's id.
    pub group: String,
    pub label: String,
    /// The topic's mean weight in the group's works.
    pub share: f64,
}

#[derive(Serialize, ToSchema)]
pub struct Weight {
    /// The topic's id.
    pub topic: String,
    pub label: String,
    pub weight: f64,
    /// It is the work's strongest topic, or has a tenth of its weight.
    pub is_main: bool,
    /// The passage that has most of the topic.
    pub start: u32,
    pub end: u32,
}

#[derive(Serialize, ToSchema)]
pub struct Weighed {
    #[serde(flatten)]
    pub work: WorkSummary,
    pub weight: f64,
}

impl From<topics::Topic> for Topic {
    fn from(topics::Topic { key, language, label, share, works, words, .. }: topics::Topic) -> Self {
        let words = words.into_iter().map(|word| Word { word: word.word, probability: word.probability }).collect();
        Self { id: key.to_string(), language, label, share, works, words }
    }
}

fn key_in(address: &Address) -> Result<Key> {
    Ok(Name::parse(&address.rest).ok_or_else(Problem::not_found)?.work)
}

impl Reader<'_> {
    pub fn topic(&self, key: &Key) -> Result<Option<TopicDetail>> {
        let Some(topic) = self.library.topic(key)? else { return Ok(None) };
        let shares = |by| -> Result<Vec<_>> {
            let label = |group: &str| if by == Grouping::Court { court(&Key::new(group)).label } else { group.into() };
            let rows = self.library.topic_shares(Some(key), by)?.into_iter();
            Ok(rows.map(|row| Share { label: label(&row.group), group: row.group, share: row.share }).collect())
        };
        Ok(Some(TopicDetail {
            topic: topic.into(),
            by_year: shares(Grouping::Year)?,
            by_court: shares(Grouping::Court)?,
        }))
    }

    pub fn topic_works(&self, key: &Key, paging: &Paging) -> Result<Page<Weighed>> {
        let (total, start) =
            (self.library.topic(key)?.ok_or_else(Problem::not_found)?.works, paging.cursor::<u32>()?.unwrap_or(0));
        let end = start.saturating_add(paging.limit()? as u32);
        let view = |ScoredWork { work, score, .. }| Ok(Weighed { work: self.summary_of(&work)?, weight: score });
        let items = self.library.topic_works(key, start..end)?.into_iter().map(view).collect::<Result<_>>()?;
        Ok(Page { total: total as usize, items, next: (end < total).then(|| end.to_string()) })
    }

    /// Strongest first.
    pub fn weights(&self, work: &Work) -> Result<Vec<Weight>> {
        let rows = self.library.topic_weights(work)?.into_iter();
        Ok(rows
            .map(|row| Weight {
                topic: row.topic.to_string(),
                label: row.label,
                weight: row.weight,
                is_main: row.is_main,
                start: row.start,
                end: row.end,
            })
            .collect())
    }

    pub fn similar(&self, work: &Work, most: u32) -> Result<Vec<Similar>> {
        let view = |ScoredWork { work, score, .. }| Ok(Similar { work: self.summary_of(&work)?, similarity: score });
        self.app.indexes().likeness.similar_works(self.library, work, most)?.into_iter().map(view).collect()
    }
}

/// The topics of every language
#[utoipa::path(get, path = "/api/topics", params(Paging), responses((status = 200, body = Page<Topic>)))]
pub async fn topics(State(app): Shared, Query(paging): Query<Paging>) -> Result<Json<Page<Topic>>> {
    app.read(move |reader| {
        paging.of(reader.library.topics(None)?.into_iter().enumerate(), |_, topic| Ok(topic.into())).map(Json)
    })
    .await
}

/// One topic, with its share by year and by court
#[utoipa::path(get, path = "/api/topics/{*id}", params(Id), responses((status = 200, body = TopicDetail)))]
pub async fn topic(State(app): Shared, address: Address) -> Result<Json<TopicDetail>> {
    app.read(move |reader| reader.topic(&key_in(&address)?)?.map(Json).ok_or_else(Problem::not_found)).await
}

/// The works that have a topic as a main one, strongest first
#[utoipa::path(get, path = "/api/topic-works/{*id}", params(Id, Paging), responses((status = 200, body = Page<Weighed>)))]
pub async fn topic_works(
    State(app): Shared,
    address: Address,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Weighed>>> {
    app.read(move |reader| reader.topic_works(&key_in(&address)?, &paging).map(Json)).await
}

/// A work's topics, strongest first
#[utoipa::path(get, path = "/api/topic-weights/{*id}", params(Id), responses((status = 200, body = Vec<Weight>)))]
pub async fn topic_weights(State(app): Shared, address: Address) -> Result<Json<Vec<Weight>>> {
    app.read(move |reader| reader.weights(&reader.locate(&address.rest)?.work).map(Json)).await
}

/// The 20 works whose topics are most like those of a work
#[utoipa::path(get, path = "/api/similar/{*id}", params(Id), responses((status = 200, body = Vec<Similar>)))]
pub async fn similar(State(app): Shared, address: Address) -> Result<Json<Vec<Similar>>> {
    app.read(move |reader| reader.similar(&reader.locate(&address.rest)?.work, 20).map(Json)).await
}
