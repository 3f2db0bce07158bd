//! Finds the topics of documents while the topics stay fixed.

use rayon::prelude::*;

use crate::bags::{Bags, Entry, length};
use crate::kernels::{assign, mean_field_weights};
use crate::special::digamma;
use crate::table::{Table, combine, padded, sum};

/// How a Dirichlet's parameters become weights.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// By its mean, as in collapsed inference.
    Mean,
    /// By the exponent of its expected log.
    MeanField,
}

impl Rule {
    /// Not normalised.
    pub fn weigh(self, counts: &[f32], prior: &[f32], weights: &mut [f32]) {
        match self {
            Self::Mean => {
                weights.copy_from_slice(counts);
                combine(weights, prior, |count, prior| count + prior);
            }
            Self::MeanField => mean_field_weights(counts, prior, weights),
        }
    }

    fn weigh_total(self, total: f64) -> f64 {
        if self == Self::Mean { total } else { digamma(total).exp() }
    }
}

/// When the search for a document's topics ends.
#[derive(Clone, Copy)]
pub struct Effort {
    pub steps: usize,
    /// It ends early when less than this share of the tokens changes topic.
    pub tolerance: f32,
}

/// Topics, ready to explain documents.
pub struct Topics {
    /// Each word's weight in each topic.
    pub words: Table,
    /// The documents' prior, padded.
    pub alpha: Vec<f32>,
    rule: Rule,
}

/// Each document's tokens by topic, and the weights that follow from those.
pub struct Mixtures {
    pub counts: Table,
    pub weights: Table,
}

impl Mixtures {
    pub fn even(documents: usize, topics: usize) -> Self {
        Self { counts: Table::zeros(documents, topics), weights: Table::from_fn(documents, topics, |_, _| 1.0) }
    }
}

impl Topics {
    pub fn new(counts: &Table, eta: f32, alpha: &[f32], rule: Rule) -> Self {
        let words = Table::zeros(counts.rows(), counts.topics());
        let mut topics = Self { words, alpha: padded(alpha.iter().copied()), rule };
        topics.renew(counts, eta, |_| true);
        topics
    }

    /// Works out the weights of the words that are needed from new counts.
    pub fn renew(&mut self, counts: &Table, eta: f32, is_needed: impl Fn(usize) -> bool + Sync) {
        let (rule, prior) = (self.rule, padded(vec![eta; counts.topics()]));
        let all_eta = f64::from(eta) * counts.rows() as f64;
        let scale = |total: f64| rule.weigh_total(total + all_eta).recip().min(1e12) as f32;
        let scale = padded(counts.column_sums().into_iter().map(scale));
        self.words.par_rows_mut().enumerate().filter(|&(word, _)| is_needed(word)).for_each(|(word, weights)| {
            rule.weigh(counts.row(word), &prior, weights);
            combine(weights, &scale, |weight, scale| weight * scale);
        });
    }

    pub fn infer(&self, bags: &Bags, effort: Effort) -> Mixtures {
        let mut mixtures = Mixtures::even(bags.len(), self.words.topics());
        self.refine(bags, &mut mixtures, effort);
        mixtures
    }

    /// Coordinate ascent from where the mixtures are.
    pub fn refine(&self, bags: &Bags, mixtures: &mut Mixtures, effort: Effort) {
        let rows = mixtures.counts.par_rows_mut().zip(mixtures.weights.par_rows_mut());
        rows.enumerate().for_each(|(index, (counts, weights))| self.ascend(bags.row(index), counts, weights, effort));
    }

    fn ascend(&self, bag: &[Entry], counts: &mut [f32], weights: &mut [f32], effort: Effort) {
        let (mut before, enough) = (counts.to_vec(), 2.0 * effort.tolerance * length(bag));
        for _ in 0..effort.steps {
            before.copy_from_slice(counts);
            assign(weights, &self.words, bag, counts);
            self.rule.weigh(counts, &self.alpha, weights);
            combine(&mut before, counts, |before, now| (before - now).abs());
            if sum(&before) <= enough {
                break;
            }
        }
    }

    /// Lets `take` change each word's row of `counts`, given that word's tokens by topic in `by_word`.
    pub fn tally(
        &self,
        by_word: &Bags,
        mixtures: &Mixtures,
        counts: &mut Table,
        take: impl Fn(usize, &mut [f32], &[f32]) + Sync,
    ) {
        let width = counts.width();
        counts.par_rows_mut().enumerate().for_each_init(
            || vec![0.0; width],
            |found, (word, row)| {
                assign(self.words.row(word), &mixtures.weights, by_word.row(word), found);
                take(word, row, found);
            },
        );
    }
}
