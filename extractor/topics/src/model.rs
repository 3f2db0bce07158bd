//! A fitted model, whichever method made it.

use jurigraph_learn::model_file;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::bags::Bags;
use crate::error::{Result, TopicError};
use crate::inference::{Effort, Mixtures, Rule, Topics};
use crate::table::{Table, sum};

const MAGIC: &[u8] = b"jurigraph topics 1\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Method {
    /// LDA by collapsed variational inference.
    #[strum(to_string = "collapsed", serialize = "lda", serialize = "cvb0")]
    Collapsed,
    /// LDA by batch mean-field inference (Blei, Ng and Jordan 2003).
    Batch,
    /// LDA by online variational inference (Hoffman, Blei and Bach 2010).
    Online,
    /// The online hierarchical Dirichlet process (Bryant and Sudderth 2012).
    Hdp,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    pub method: Method,
    /// How many documents it has learned from.
    pub documents: usize,
    /// Each word's tokens by topic.
    pub(crate) counts: Table,
    /// The prior of a document's topics.
    pub(crate) alpha: Vec<f32>,
    /// The prior of a topic's words.
    pub(crate) eta: f32,
}

/// Weighs documents by a model.
pub struct Weigher(pub(crate) Topics);

impl Model {
    pub fn topics(&self) -> usize {
        self.counts.topics()
    }

    pub fn words(&self) -> usize {
        self.counts.rows()
    }

    /// The probability of each word in a topic.
    pub fn distribution(&self, topic: usize) -> Vec<f32> {
        let mut weights: Vec<f32> = self.counts.column(topic).map(|count| count + self.eta).collect();
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        weights.iter_mut().for_each(|weight| *weight /= total as f32);
        weights
    }

    /// Each topic's share of the tokens.
    pub fn shares(&self) -> Vec<f64> {
        let sizes = self.counts.column_sums();
        let total: f64 = sizes.iter().sum();
        sizes.iter().map(|size| size / total).collect()
    }

    /// The probability of each word in the corpus.
    pub fn background(&self) -> Vec<f32> {
        let total = self.counts.column_sums().iter().sum::<f64>() as f32;
        (0..self.words()).map(|word| (sum(self.counts.row(word)) + self.eta) / total).collect()
    }

    /// For each topic, its likeliest words among those that `is_wanted`, with their probabilities.
    pub fn top_words(&self, most: usize, is_wanted: impl Fn(usize) -> bool + Sync) -> Vec<Vec<(usize, f32)>> {
        let top = |topic| {
            let order = |one: &(usize, f32), other: &(usize, f32)| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0));
            let mut words: Vec<_> = self.distribution(topic).into_iter().enumerate().collect();
            words.retain(|&(word, _)| is_wanted(word));
            if words.len() > most {
                words.select_nth_unstable_by(most, order);
            }
            words.truncate(most);
            words.sort_by(order);
            words.shrink_to_fit();
            words
        };
        (0..self.topics()).into_par_iter().map(top).collect()
    }

    pub fn weigher(&self) -> Weigher {
        Weigher(Topics::new(&self.counts, self.eta, &self.alpha, Rule::Mean))
    }

    fn rule(&self) -> Rule {
        if self.method == Method::Collapsed { Rule::Mean } else { Rule::MeanField }
    }

    pub(crate) fn ready_topics(&self) -> Topics {
        Topics::new(&self.counts, self.eta, &self.alpha, self.rule())
    }

    /// Keeps these topics, in this order.
    pub(crate) fn select(&mut self, topics: &[usize]) {
        self.counts = self.counts.select(topics);
        self.alpha = topics.iter().map(|&topic| self.alpha[topic]).collect();
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        model_file::write(MAGIC, self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        model_file::read(MAGIC, bytes, Self::is_sound).ok_or(TopicError::NoModel)
    }

    fn is_sound(&self) -> bool {
        let is_prior = |prior: &f32| (1e-9..1e9).contains(prior);
        self.topics() == self.alpha.len()
            && self.topics() > 0
            && self.words() > 0
            && self.alpha.iter().chain([&self.eta]).all(is_prior)
            && self.counts.values().iter().all(|count| (0.0..1e20).contains(count))
    }
}

impl Weigher {
    /// A bag's result doesn't depend on the others.
    pub(crate) fn infer(&self, bags: &Bags) -> Mixtures {
        self.0.infer(bags, Effort { steps: 50, tolerance: 1e-3 })
    }

    /// For each bag, its expected share in each topic.
    pub fn mixtures(&self, bags: &Bags) -> Vec<Vec<f32>> {
        let weights = self.infer(bags).weights;
        let shares = |row: &[f32]| {
            let total = sum(row);
            row[..weights.topics()].iter().map(|weight| weight / total).collect()
        };
        (0..bags.len()).map(|index| shares(weights.row(index))).collect()
    }
}
