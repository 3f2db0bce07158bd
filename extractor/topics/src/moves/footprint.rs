//! The tokens that fall to one topic, and what they add to the bound.

use rayon::prelude::*;

use crate::bags::{Bags, Entry, length, tidy};
use crate::inference::{Mixtures, Topics};
use crate::kernels::token_weights;
use crate::special::ln_rising;

/// A token's smaller shares are left out, which makes footprints sparse.
const LEAST_SHARE: f32 = 0.03;

#[derive(Default)]
pub struct Footprint {
    /// The documents that have a bag here, in their order.
    documents: Vec<u32>,
    pub bags: Bags,
}

/// A topic's priors.
#[derive(Clone, Copy)]
pub struct Prior<'a> {
    pub alpha: f32,
    /// One for each word.
    pub words: &'a [f32],
}

impl Footprint {
    /// One for each topic.
    pub fn all(bags: &Bags, topics: &Topics, mixtures: &Mixtures) -> Vec<Self> {
        let totals: Vec<Vec<f32>> = (0..bags.len())
            .into_par_iter()
            .map(|index| token_weights(mixtures.weights.row(index), &topics.words, bags.row(index)))
            .collect();
        let of_topic = |topic: usize| {
            let (column, mut footprint, mut bag) =
                (topics.words.column(topic).collect::<Vec<_>>(), Self::default(), Vec::new());
            for (index, count) in mixtures.counts.column(topic).enumerate() {
                let entries = bags.row(index);
                if count > LEAST_SHARE.max(length(entries).min(1000.0) / 1000.0) {
                    let weight = mixtures.weights.row(index)[topic];
                    bag.resize(entries.len(), Entry::default());
                    let mut kept = 0;
                    for (entry, total) in entries.iter().zip(&totals[index]) {
                        let share = weight * column[entry.id as usize] / total;
                        bag[kept] = Entry { id: entry.id, count: entry.count * share };
                        kept += usize::from(share > LEAST_SHARE);
                    }
                    footprint.push(index as u32, &bag[..kept]);
                }
            }
            footprint
        };
        (0..topics.words.topics()).into_par_iter().map(of_topic).collect()
    }

    pub fn push(&mut self, document: u32, bag: &[Entry]) {
        if !bag.is_empty() {
            self.documents.push(document);
            self.bags.push(bag);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[Entry])> {
        self.documents.iter().copied().zip(self.bags.iter())
    }

    pub fn merged(&self, other: &Self) -> Self {
        let mut bags: Vec<_> = self.iter().chain(other.iter()).collect();
        bags.sort_by_key(|&(document, _)| document);
        let (mut merged, mut bag) = (Self::default(), Vec::new());
        for same in bags.chunk_by(|one, other| one.0 == other.0) {
            bag.clear();
            same.iter().for_each(|(_, entries)| bag.extend_from_slice(entries));
            tidy(&mut bag);
            merged.push(same[0].0, &bag);
        }
        merged
    }

    /// The terms of the bound that depend on this topic: the evidence of its words and of its use by documents, and
    /// the entropy of its tokens. However a set of tokens is shared among topics, the other terms stay the same.
    pub fn score(&self, prior: Prior<'_>) -> Score {
        let self_log = |count: f64| count * count.max(f64::MIN_POSITIVE).ln();
        let (mut by_word, mut entropy, mut bound, mut fit) = (vec![0.0; prior.words.len()], 0.0, 0.0, 0.0);
        for bag in self.bags.iter() {
            for entry in bag {
                by_word[entry.id as usize] += f64::from(entry.count);
                entropy -= f64::from(entry.count * entry.count.max(f32::MIN_POSITIVE).ln());
            }
            let tokens = length(bag).into();
            bound += ln_rising(prior.alpha.into(), tokens);
            fit += self_log(tokens);
        }
        for (&prior, &count) in prior.words.iter().zip(&by_word) {
            bound += ln_rising(prior.into(), count);
            fit += self_log(count);
        }
        let size = by_word.iter().sum();
        bound -= ln_rising(prior.words.iter().copied().map(f64::from).sum(), size);
        Score { bound: bound + entropy, fit: fit + entropy - self_log(size) }
    }
}

#[derive(Clone, Copy)]
pub struct Score {
    bound: f64,
    /// The log likelihood at its maximum, which pays nothing for the topic's parameters.
    fit: f64,
}

impl Score {
    /// What the bound gains if two topics take this one's place, with `leniency` of the parameters' cost forgiven.
    pub fn gain_from(self, halves: [Self; 2], leniency: f64) -> f64 {
        let value = |score: Self| score.bound + leniency * (score.fit - score.bound);
        value(halves[0]) + value(halves[1]) - value(self)
    }
}
