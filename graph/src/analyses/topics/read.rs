//! Topics, weights and what follows from them, for pages and tables.

use std::ops::Range;

use jurigraph_ontology::Key;
use jurigraph_topics::{EXTRACTOR, Report};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::{model_key, parse_key, rounded, topic_key};
use crate::error::Result;
use crate::library::{Snapshot, Work};

#[derive(Debug, Serialize)]
pub struct TopicModel {
    /// As `topic/en`.
    pub key: Key,
    pub language: String,
    #[serde(flatten)]
    pub report: Report,
}

#[derive(Debug, Serialize)]
pub struct Topic {
    /// As `topic/en/12`.
    pub key: Key,
    pub language: String,
    pub number: u32,
    /// An editor's label if `is_edited`, and otherwise `model_label`.
    pub label: String,
    pub is_edited: bool,
    pub model_label: String,
    /// Its share of the terms that the model learned from.
    pub share: f64,
    /// How many works have it as a main topic.
    pub works: u32,
    pub words: Vec<TopicWord>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TopicWord {
    pub word: String,
    pub probability: f64,
}

/// A row of the table of weights.
#[derive(Debug, Serialize)]
pub struct TopicWeight {
    pub work: Key,
    /// With `version`, it names the expression that was weighed.
    pub language: String,
    pub version: String,
    pub topic: Key,
    pub label: String,
    pub weight: f64,
    /// It is the work's strongest topic, or has a tenth of its weight.
    pub is_main: bool,
    /// The code points of the passage that has most of the topic.
    pub start: u32,
    pub end: u32,
    pub origin: &'static str,
}

#[derive(Debug, Serialize)]
pub struct ScoredWork {
    pub work: Key,
    pub kind: String,
    pub title: Option<String>,
    pub date: Option<String>,
    /// A topic's weight, or a similarity; from 0 to 1.
    pub score: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    Year,
    Court,
}

/// A row of the table of shares.
#[derive(Debug, Serialize)]
pub struct TopicShare {
    pub topic: Key,
    pub label: String,
    /// A year, or a court's key.
    pub group: String,
    /// How many works of the group have weights in the topic's language.
    pub works: u32,
    /// The topic's mean weight in those.
    pub share: f64,
}

const TOPICS: &str = "SELECT language, number, label, editor_label, share, words,
                      (SELECT count(*) FROM topic_weights WHERE (language, topic, is_main) = (topics.language, number, 1))
                      FROM topics";

fn topic(row: &Row<'_>) -> Result<Topic> {
    let (language, number, model_label, edited, share, words, works): (String, _, String, Option<_>, _, String, _) =
        row.try_into()?;
    Ok(Topic {
        key: topic_key(&language, number),
        is_edited: edited.is_some(),
        label: edited.unwrap_or_else(|| model_label.clone()),
        words: serde_json::from_str(&words)?,
        language,
        number,
        model_label,
        share,
        works,
    })
}

pub(super) fn scored_work(row: &Row<'_>) -> Result<ScoredWork> {
    let (work, kind, title, date, score): (String, _, _, _, _) = row.try_into()?;
    Ok(ScoredWork { work: Key::new(work), kind, title, date, score })
}

impl Snapshot<'_> {
    pub fn topic_models(&self) -> Result<Vec<TopicModel>> {
        self.rows("SELECT language, report FROM topic_models ORDER BY language", [], |row| {
            let (language, report): (String, String) = row.try_into()?;
            Ok(TopicModel { key: model_key(&language), language, report: serde_json::from_str(&report)? })
        })
    }

    /// By language and number.
    pub fn topics(&self, language: Option<&str>) -> Result<Vec<Topic>> {
        self.rows(&format!("{TOPICS} WHERE ?1 IS NULL OR language = ?1 ORDER BY language, number"), [language], topic)
    }

    pub fn topic(&self, key: &Key) -> Result<Option<Topic>> {
        let Some(values) = parse_key(key) else { return Ok(None) };
        Ok(self.rows(&format!("{TOPICS} WHERE language = ? AND number = ?"), values, topic)?.pop())
    }

    /// By language, strongest first.
    pub fn topic_weights(&self, work: &Work) -> Result<Vec<TopicWeight>> {
        let sql = "SELECT weights.language, version, topic, coalesce(editor_label, label), weight, is_main, start, end
                   FROM topic_weights AS weights JOIN topic_documents USING (work, language)
                   JOIN documents ON documents.id = document
                   JOIN topics ON (topics.language, number) = (weights.language, topic)
                   WHERE weights.work = ? ORDER BY weights.language, weight DESC, topic";
        self.rows(sql, [work.id], |row| {
            let (language, version, number, label, weight, is_main, start, end): (String, _, _, _, _, _, _, _) =
                row.try_into()?;
            let (work, topic) = (work.identity.clone(), topic_key(&language, number));
            Ok(TopicWeight { work, language, version, topic, label, weight, is_main, start, end, origin: EXTRACTOR })
        })
    }

    /// The works that have a weight in it, strongest first.
    pub fn topic_works(&self, topic: &Key, range: Range<u32>) -> Result<Vec<ScoredWork>> {
        let (language, number) = parse_key(topic).unwrap_or_default();
        let sql = "SELECT identity, kind, title, date, weight FROM topic_weights JOIN works ON id = work
                   WHERE language = ? AND topic = ? ORDER BY weight DESC, identity LIMIT ? OFFSET ?";
        self.rows(sql, params![language, number, range.end - range.start, range.start], scored_work)
    }

    /// The shares of one topic, or of all, in each year or court. A group that doesn't use the topic has the share 0.
    pub fn topic_shares(&self, topic: Option<&Key>, by: Grouping) -> Result<Vec<TopicShare>> {
        let group = if by == Grouping::Year { "substr(date, 1, 4)" } else { "court" };
        let sizes_sql = format!(
            "SELECT {group}, count(*) FROM topic_documents JOIN works ON id = work
             WHERE language = ? AND length(terms) > 0 AND {group} NOT NULL GROUP BY 1 ORDER BY 1"
        );
        let sums_sql = format!(
            "SELECT {group}, sum(weight) FROM topic_weights JOIN works ON id = work
             WHERE language = ? AND topic = ? AND {group} NOT NULL GROUP BY 1 ORDER BY 1"
        );
        let topics = match topic {
            Some(key) => Vec::from_iter(self.topic(key)?),
            None => self.topics(None)?,
        };
        let mut shares = Vec::new();
        for topics in topics.chunk_by(|one, other| one.language == other.language) {
            let sizes: Vec<(String, u32)> = self.rows(&sizes_sql, [&topics[0].language], |row| Ok(row.try_into()?))?;
            for topic in topics {
                let sums: Vec<(String, f64)> =
                    self.rows(&sums_sql, params![topic.language, topic.number], |row| Ok(row.try_into()?))?;
                shares.extend(sizes.iter().map(|(group, works)| {
                    let sum = sums.binary_search_by_key(&group, |(group, _)| group).map_or(0.0, |index| sums[index].1);
                    let (group, share) = (group.clone(), rounded::<4>(sum / f64::from(*works)));
                    TopicShare { topic: topic.key.clone(), label: topic.label.clone(), group, works: *works, share }
                }));
            }
        }
        Ok(shares)
    }
}
