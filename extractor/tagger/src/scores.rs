//! Strict, lenient and token F1 for each class, with bootstrap intervals.

use std::collections::BTreeSet;

use jurigraph_learn::metrics::{Estimate, RESAMPLES};

use serde::Serialize;

use crate::corpus::{Entity, Sentence};

/// Neighbouring sentences tend to share a document and its errors, so they are drawn together.
const MOST_BLOCKS: usize = 200;

/// In percent, with the ends of its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Interval {
    pub f1: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Serialize)]
pub struct Scores {
    /// `all` for the micro-average.
    pub class: String,
    /// How many entities are labelled.
    pub support: usize,
    pub strict: Interval,
    pub lenient: Interval,
    pub token: Interval,
}

/// Right predictions, predictions, found truths and truths.
type Counts = [usize; 4];

fn f1([right, predicted, found, truths]: Counts) -> f64 {
    let (precision, recall) = (right as f64 / predicted.max(1) as f64, found as f64 / truths.max(1) as f64);
    if right == 0 { 0.0 } else { 200.0 * precision * recall / (precision + recall) }
}

fn sum(counts: impl Iterator<Item = Counts>) -> Counts {
    counts.fold([0; 4], |total, counts| std::array::from_fn(|index| total[index] + counts[index]))
}

fn shared_words(one: &Entity, other: &Entity) -> usize {
    let shared = one.words.end.min(other.words.end).saturating_sub(one.words.start.max(other.words.start));
    if one.class == other.class { shared } else { 0 }
}

/// Compares each sentence's own entities with the predicted ones.
pub fn score(sentences: &[Sentence], predictions: &[Vec<Entity>], seed: u64) -> Vec<Scores> {
    let entities = sentences.iter().flat_map(|sentence| &sentence.entities).chain(predictions.iter().flatten());
    let classes: BTreeSet<_> = entities.map(|entity| Some(&*entity.class)).collect();
    let pairs: Vec<_> = sentences.iter().map(|sentence| &sentence.entities).zip(predictions).collect();
    let scores_of = |class: Option<&str>| {
        // `credit` says how much of an entity the others match, and out of how much.
        let measure = |credit: fn(&Entity, &[Entity]) -> (usize, usize)| {
            let side = |own: &[Entity], others: &[Entity]| {
                let credits = own
                    .iter()
                    .filter(|entity| class.is_none_or(|class| class == entity.class))
                    .map(|entity| credit(entity, others));
                credits.fold((0, 0), |total, credit| (total.0 + credit.0, total.1 + credit.1))
            };
            let counts = |&(truth, predicted): &(&Vec<Entity>, &Vec<Entity>)| {
                let (precision, recall) = (side(predicted, truth), side(truth, predicted));
                [precision.0, precision.1, recall.0, recall.1]
            };
            let blocks: Vec<_> = pairs
                .chunks(pairs.len().div_ceil(MOST_BLOCKS).max(1))
                .map(|block| sum(block.iter().map(counts)))
                .collect();
            let mut random = fastrand::Rng::with_seed(seed);
            let draws = (0..RESAMPLES).map(|_| f1(sum(blocks.iter().map(|_| blocks[random.usize(..blocks.len())]))));
            let total = sum(blocks.iter().copied());
            let Estimate { value, low, high } = Estimate::of_draws(f1(total), draws.collect());
            (Interval { f1: value, low, high }, total[3])
        };
        let (strict, support) = measure(|entity, others| (others.contains(entity).into(), 1));
        let (lenient, _) =
            measure(|entity, others| (others.iter().any(|other| shared_words(entity, other) > 0).into(), 1));
        let (token, _) = measure(|entity, others| {
            (others.iter().map(|other| shared_words(entity, other)).sum(), entity.words.len())
        });
        Scores { class: class.unwrap_or("all").into(), support, strict, lenient, token }
    };
    classes.into_iter().chain([None]).map(scores_of).collect()
}
