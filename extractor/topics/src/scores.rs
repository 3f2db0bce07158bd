//! How good a model is.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::bags::{Bags, Entry, length};
use crate::kernels::log_likelihood;
use crate::model::Model;
use crate::table::sum;

/// Coherence and diversity look at this many words of each topic.
pub const TOP: usize = 10;

/// Perplexity by document completion: a random half of each document's tokens predicts the other half.
pub fn perplexity(model: &Model, bags: &Bags, rng: &mut Rng) -> Option<f64> {
    let mut halves = <[Bags; 2]>::default();
    for bag in bags.iter() {
        let draw = |entry: &Entry| {
            let tokens = entry.count.ceil().min(64.0);
            entry.count * (rng.u64(..) >> (64 - tokens as u32)).count_ones() as f32 / tokens
        };
        let seen: Vec<f32> = bag.iter().map(draw).collect();
        for (half, is_seen) in halves.iter_mut().zip([true, false]) {
            let part = |(entry, &seen): (&Entry, &f32)| Entry {
                count: if is_seen { seen } else { entry.count - seen },
                ..*entry
            };
            half.push(bag.iter().zip(&seen).map(part).filter(|entry| entry.count > 0.0));
        }
    }
    let ([seen, unseen], weigher) = (&halves, model.weigher());
    let likelihood = weigher.infer(seen).weights.total(|index, weights| {
        let bag = unseen.row(index);
        log_likelihood(weights, &weigher.0.words, bag) - f64::from(length(bag) * sum(weights).ln())
    });
    let tokens: f64 = unseen.iter().map(|bag| f64::from(length(bag))).sum();
    (tokens > 0.0).then(|| (-likelihood / tokens).exp())
}

/// The mean normalised pointwise mutual information of each two top words, by the documents that have both.
pub fn coherence(top_words: &[Vec<(usize, f32)>], bags: &Bags, words: usize) -> f64 {
    // For each top word, a bit for each document.
    let mut holders = vec![Vec::<u64>::new(); words];
    top_words.iter().flatten().for_each(|&(word, _)| holders[word].resize(bags.len().div_ceil(64), 0));
    for (index, bag) in bags.iter().enumerate() {
        for entry in bag {
            if let Some(bits) = holders[entry.id as usize].get_mut(index / 64) {
                *bits |= 1 << (index % 64);
            }
        }
    }
    let share = |one: usize, other: usize| {
        let both: u32 = holders[one].iter().zip(&holders[other]).map(|(one, other)| (one & other).count_ones()).sum();
        f64::from(both) / bags.len() as f64
    };
    let npmi = |one, other| match share(one, other) {
        0.0 => -1.0,
        1.0 => 1.0,
        both => (both / share(one, one) / share(other, other)).ln() / -both.ln(),
    };
    let mut values = Vec::new();
    for top in top_words {
        for (rank, &(word, _)) in top.iter().enumerate() {
            values.extend(top[..rank].iter().map(|&(other, _)| npmi(word, other)));
        }
    }
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The share of the top words that are distinct.
pub fn diversity(top_words: &[Vec<(usize, f32)>]) -> f64 {
    let words = || top_words.iter().flatten().map(|&(word, _)| word);
    words().collect::<FxHashSet<_>>().len() as f64 / words().count() as f64
}
