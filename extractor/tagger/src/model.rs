//! A linear chain: weights of features for labels, weights of label pairs, and the best path through them.

use std::ops::Range;

use jurigraph_document::MentionKind;
use jurigraph_learn::{Feature, model_file};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::corpus::{Entity, Sentence};
use crate::features;

const MAGIC: &[u8] = b"jurigraph tagger 1\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Method {
    #[default]
    Crf,
    Paum,
    Hmm,
}

#[derive(Debug, thiserror::Error)]
#[error("it is no tagger model of this release, or it is damaged; make one with `jurigraph train tagger`")]
pub struct ModelError;

/// Label 0 is outside; class `c` begins with label `2c + 1` and goes on with `2c + 2`.
pub type Label = u16;

#[derive(Serialize, Deserialize)]
pub struct Model {
    pub(crate) method: Method,
    /// Each with the kind of mention that it gives, if any.
    pub(crate) classes: Vec<(String, Option<MentionKind>)>,
    /// The jurisdiction whose citation grammar is among the features.
    pub(crate) grammar: Option<String>,
    /// Where each feature's weights are.
    pub(crate) rows: FxHashMap<Feature, Range<u32>>,
    pub(crate) weights: Vec<(Label, f32)>,
    /// A row for each label that comes first.
    pub(crate) transitions: Vec<f32>,
}

pub fn may_follow(previous: usize, label: usize) -> bool {
    label == 0 || label % 2 == 1 || previous == label || previous + 1 == label
}

impl Method {
    pub(crate) fn features(self, sentence: &Sentence, grammar: Option<&str>) -> Vec<Vec<Feature>> {
        if self == Self::Hmm { features::observations(sentence) } else { features::in_context(sentence, grammar) }
    }
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        model_file::write(MAGIC, self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        model_file::read(MAGIC, bytes, Self::is_sound).ok_or(ModelError)
    }

    fn is_sound(&self) -> bool {
        let labels = self.label_count();
        self.transitions.len() == labels * labels
            && self.rows.values().all(|row| row.start <= row.end && row.end as usize <= self.weights.len())
            && self.weights.iter().all(|&(label, _)| usize::from(label) < labels)
    }

    /// Each class with the kind of mention that it gives at ingest.
    pub fn classes(&self) -> &[(String, Option<MentionKind>)] {
        &self.classes
    }

    pub(crate) fn label_count(&self) -> usize {
        2 * self.classes.len() + 1
    }

    pub(crate) fn add_scores(&self, row: &Range<u32>, scores: &mut [f32]) {
        self.weights[row.start as usize..row.end as usize]
            .iter()
            .for_each(|&(label, weight)| scores[usize::from(label)] += weight);
    }

    /// The entities in a sentence; those that it has are not looked at.
    pub fn tag(&self, sentence: &Sentence) -> Vec<Entity> {
        self.tag_eagerly(sentence, 0.0)
    }

    /// The same, with this much taken off the score of each word that is left outside.
    pub fn tag_eagerly(&self, sentence: &Sentence, eagerness: f32) -> Vec<Entity> {
        let count = self.label_count();
        let mut best: Vec<f32> = (0..count).map(|label| if label == 0 { 0.0 } else { f32::NEG_INFINITY }).collect();
        let mut back: Vec<Label> = Vec::with_capacity(sentence.words.len() * count);
        for features in self.method.features(sentence, self.grammar.as_deref()) {
            let mut scores = vec![0.0; count];
            scores[0] = -eagerness;
            let known = features.iter().filter_map(|feature| self.rows.get(feature));
            known
                .take(if self.method == Method::Hmm { 1 } else { usize::MAX })
                .for_each(|row| self.add_scores(row, &mut scores));
            for (label, score) in scores.iter_mut().enumerate() {
                let sources = if may_follow(0, label) { 0..count } else { label - 1..label + 1 };
                let ways =
                    sources.map(|previous| (best[previous] + self.transitions[previous * count + label], previous));
                let (way, previous) =
                    ways.fold((f32::NEG_INFINITY, 0), |best, way| if way.0 > best.0 { way } else { best });
                *score += way;
                back.push(previous as Label);
            }
            best = scores;
        }
        let mut label = (0..count).max_by(|&one, &other| best[one].total_cmp(&best[other])).unwrap_or_default();
        let (mut entities, mut end) = (Vec::new(), None);
        for (word, previous) in back.chunks(count).enumerate().rev() {
            end = end.or((label > 0).then_some(word + 1));
            if label % 2 == 1 {
                entities.extend(
                    end.take().map(|end| Entity { class: self.classes[label / 2].0.clone(), words: word..end }),
                );
            }
            label = previous[label].into();
        }
        entities.reverse();
        entities
    }
}
