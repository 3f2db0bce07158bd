//! Topics in the library: a model for each language, and each work's weights under it.

mod fitting;
mod likeness;
mod models;
mod read;
mod texts;
mod triples;
mod weighing;

use jurigraph_ontology::Key;

pub use self::fitting::{Fitted, Outcome, Stage};
pub use self::likeness::Likeness;
pub use self::read::{Grouping, ScoredWork, Topic, TopicModel, TopicShare, TopicWeight, TopicWord};
use super::{Analysis, rounded};
use crate::error::Result;
use crate::library::{Batch, DocumentId, Snapshot, Work, WorkId};
use crate::rdf::Mapping;

pub(super) struct Topics;

fn model_key(language: &str) -> Key {
    Key::new(format!("topic/{language}"))
}

fn topic_key(language: &str, number: u32) -> Key {
    Key::new(format!("topic/{language}/{number}"))
}

/// The language and number in a topic's key.
fn parse_key(key: &Key) -> Option<(&str, u32)> {
    let (language, number) = key.as_str().strip_prefix("topic/")?.split_once('/')?;
    Some((language, number.parse().ok()?)).filter(|&(language, number)| topic_key(language, number) == *key)
}

impl Analysis for Topics {
    fn refresh(&self, batch: &Batch<'_>, changed: &[WorkId]) -> Result<()> {
        batch.view.topic_languages()?.iter().try_for_each(|language| weighing::refresh(batch, language, changed))
    }

    /// Its terms are struck from the model at the next refresh, when it is known whether a new text has them too.
    fn forget(&self, batch: &Batch<'_>, work: WorkId, document: DocumentId) -> Result<()> {
        let sql = "DELETE FROM topic_weights WHERE work = ?1
                   AND language IN (SELECT language FROM topic_documents WHERE work = ?1 AND document = ?2)";
        batch.execute(sql, [work, document])?;
        batch.queue_for_analysis(work)
    }

    fn describe_work(&self, library: &Snapshot<'_>, work: &Work, mapping: &mut Mapping<'_>) -> Result<()> {
        library.topic_weights(work)?.iter().for_each(|weight| triples::weight(mapping, weight));
        Ok(())
    }

    fn resources(&self, library: &Snapshot<'_>) -> Result<Vec<Key>> {
        let mut keys = Vec::new();
        for language in library.topic_languages()? {
            keys.extend(library.topic_resources(&language)?);
        }
        Ok(keys)
    }

    fn describe_resource(&self, library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()> {
        if let Some(topic) = library.topic(key)? {
            triples::topic(mapping, &topic);
        } else if key.as_str().starts_with("topic/") {
            library
                .topic_models()?
                .iter()
                .filter(|model| model.key == *key)
                .for_each(|model| triples::model(mapping, model));
        }
        Ok(())
    }
}
