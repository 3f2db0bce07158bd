//! Keeps a model with its terms, its topics and their labels.

use std::io;

use jurigraph_ontology::{Key, Name};
use jurigraph_topics::Model;
use jurigraph_topics::text::summarise;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{Topic, TopicWord, model_key, parse_key, rounded, topic_key};
use crate::error::{Result, StoreError};
use crate::library::contents::{pack_json, unpack_json};
use crate::library::{Batch, Library, Snapshot};

const MOST_LABEL_CHARACTERS: usize = 200;
/// After a new fit, an editor's label goes to the topic that has at least this much of its old topic's words.
const SAME_TOPIC: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct Lexicon {
    /// By their ids. A term that was struck out is empty.
    pub terms: Vec<String>,
    /// How many weighed documents have each.
    pub holders: Vec<u32>,
}

impl Lexicon {
    /// Strikes out the terms that no document has any longer, so that the model keeps no word of a removed text.
    /// No weight changes by that. Gives whether there were any.
    pub fn strike_unheld(&mut self) -> bool {
        let unheld =
            self.terms.iter_mut().zip(&self.holders).filter(|(term, holders)| **holders == 0 && !term.is_empty());
        unheld.map(|(term, _)| term.clear()).count() > 0
    }
}

impl Snapshot<'_> {
    pub(super) fn topic_languages(&self) -> Result<Vec<String>> {
        self.column("SELECT language FROM topic_models ORDER BY language", [])
    }

    /// The keys of a language's model and topics.
    pub(super) fn topic_resources(&self, language: &str) -> Result<Vec<Key>> {
        let numbers = self.column("SELECT number FROM topics WHERE language = ? ORDER BY number", [language])?;
        Ok([model_key(language)]
            .into_iter()
            .chain(numbers.into_iter().map(|number| topic_key(language, number)))
            .collect())
    }

    pub(super) fn stored_topic_model(&self, language: &str) -> Result<(Model, Lexicon)> {
        let bytes = |sql| Ok::<Vec<u8>, StoreError>(self.value(sql, [language])?.unwrap_or_default());
        let model = Model::from_bytes(&bytes("SELECT model FROM topic_models WHERE language = ?")?)
            .map_err(io::Error::other)?;
        Ok((model, unpack_json(&bytes("SELECT lexicon FROM topic_lexicons WHERE language = ?")?)?))
    }
}

impl Batch<'_> {
    pub(super) fn keep_lexicon(&self, language: &str, lexicon: &Lexicon) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO topic_lexicons VALUES (?, ?)", params![language, pack_json(lexicon)?])
            .map(drop)
    }

    fn log_topics(&self, language: &str) -> Result<()> {
        self.view.topic_resources(language)?.into_iter().try_for_each(|key| self.log(&Name::work(key)))
    }

    /// Gives the topics that it had.
    pub(super) fn delete_topic_model(&self, language: &str) -> Result<Vec<Topic>> {
        let topics = self.view.topics(Some(language))?;
        self.log_topics(language)?;
        for table in ["topic_models", "topic_lexicons", "topics"] {
            self.execute(&format!("DELETE FROM {table} WHERE language = ?"), [language])?;
        }
        Ok(topics)
    }

    /// Writes each topic's words and label. An editor's label stays with its number.
    pub(super) fn keep_topics(&self, language: &str, model: &Model, lexicon: &Lexicon) -> Result<()> {
        for (summary, number) in summarise(model, &lexicon.terms).into_iter().zip(1..) {
            let word =
                |(word, probability): (String, f32)| TopicWord { word, probability: rounded::<6>(probability.into()) };
            let words = serde_json::to_string(&summary.words.into_iter().map(word).collect::<Vec<_>>())?;
            let sql = "INSERT INTO topics VALUES (?1, ?2, ?3, NULL, ?4, ?5)
                       ON CONFLICT DO UPDATE SET label = ?3, share = ?4, words = ?5";
            self.execute(sql, params![language, number, summary.label, rounded::<4>(summary.share), words])?;
        }
        self.log_topics(language)
    }

    /// Gives editors' labels of an earlier model to the topics that took their place, and gives back the others.
    pub(super) fn carry_labels(&self, language: &str, earlier: &[Topic]) -> Result<Vec<String>> {
        let topics = self.view.topics(Some(language))?;
        let mut edited: Vec<_> = earlier.iter().filter(|topic| topic.is_edited).collect();
        let mut pairs: Vec<_> =
            edited.iter().flat_map(|&old| topics.iter().map(move |new| (overlap(old, new), old, new))).collect();
        pairs.retain(|&(overlap, ..)| overlap >= SAME_TOPIC);
        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        let sql = "UPDATE topics SET editor_label = ? WHERE language = ? AND number = ? AND editor_label IS NULL";
        for (_, old, new) in pairs {
            if let Some(place) = edited.iter().position(|topic| topic.key == old.key)
                && self.execute(sql, params![old.label, language, new.number])? > 0
            {
                edited.remove(place);
            }
        }
        Ok(edited.into_iter().map(|topic| topic.label.clone()).collect())
    }
}

/// The share of one topic's top words, by weight, that are among the other's.
fn overlap(one: &Topic, other: &Topic) -> f64 {
    let is_shared = |word: &&TopicWord| other.words.iter().any(|other| other.word == word.word);
    let shared: f64 = one.words.iter().filter(is_shared).map(|word| word.probability).sum();
    shared / one.words.iter().map(|word| word.probability).sum::<f64>()
}

impl Library {
    /// Gives a topic an editor's label, or with `None` its own again.
    pub fn label_topic(&mut self, key: &Key, label: Option<&str>) -> Result<()> {
        let label = label.map(|label| label.split_whitespace().collect::<Vec<_>>().join(" "));
        if label.as_ref().is_some_and(|label| {
            !(1..=MOST_LABEL_CHARACTERS).contains(&label.chars().count()) || label.contains(char::is_control)
        }) {
            return Err(StoreError::Request(format!("a label has 1 to {MOST_LABEL_CHARACTERS} printable characters")));
        }
        let (language, number) = parse_key(key).unwrap_or_default();
        self.write(|batch| {
            let sql = "UPDATE topics SET editor_label = ? WHERE language = ? AND number = ?";
            if batch.execute(sql, params![label, language, number])? == 0 {
                return Err(StoreError::Request(format!(
                    "the store has no topic {key}; `jurigraph topics list` shows them"
                )));
            }
            batch.log(&Name::work(key.clone()))
        })
    }
}
