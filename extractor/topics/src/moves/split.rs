//! Proposes to split a topic, by fitting two topics to its tokens while all others stay fixed.

use fastrand::Rng;

use super::footprint::{Footprint, Prior, Score};
use crate::bags::{Entry, length};
use crate::special::exp_digamma;

/// The first steps weigh words by their mean, which finds the two halves sooner. The others are mean-field steps.
const STEPS: (usize, usize) = (10, 4);

/// Two topics in the place of one. The shares are those of the second, which is new.
pub struct Split {
    pub scores: [Score; 2],
    pub share: f32,
    pub word_shares: Vec<f32>,
}

type Pair = [f32; 2];

fn second_share([first, second]: Pair) -> f32 {
    second / (first + second)
}

/// The share of an entry that falls to the second half, in a document that has `share` of its tokens there.
fn entry_share(entry: &Entry, share: f32, weights: &[Pair]) -> f32 {
    let [first, second] = weights[entry.id as usize];
    second_share([first * (1.0 - share), second * share])
}

/// The first half keeps the topic's `prior`, and the words of the second have the prior `fresh`.
pub fn propose(footprint: &Footprint, prior: Prior<'_>, fresh: &[f32], rng: &mut Rng) -> Split {
    let mut shares: Vec<f32> = footprint.bags.iter().map(|_| 0.3 + 0.4 * rng.f32()).collect();
    let (mut weights, mut counts) = (vec![[1.0; 2]; fresh.len()], vec![[0.0; 2]; fresh.len()]);
    for step in 0..STEPS.0 + STEPS.1 {
        counts.fill([0.0; 2]);
        for (bag, share) in footprint.bags.iter().zip(&mut shares) {
            let second: f32 = bag.iter().map(|entry| entry.count * entry_share(entry, *share, &weights)).sum();
            let new = ((second + prior.alpha / 2.0) / (length(bag) + prior.alpha)).clamp(1e-4, 1.0 - 1e-4);
            // Until the end, a document's odds take their step twice over.
            let eager = second_share([(1.0 - new).powi(2) / (1.0 - *share), new.powi(2) / *share]);
            *share = if step + 2 < STEPS.0 + STEPS.1 { eager.clamp(1e-4, 1.0 - 1e-4) } else { new };
            for entry in bag {
                let (share, counts) = (entry_share(entry, *share, &weights), &mut counts[entry.id as usize]);
                *counts = [counts[0] + entry.count * (1.0 - share), counts[1] + entry.count * share];
            }
        }
        weigh_words(&counts, [prior.words, fresh], step >= STEPS.0, &mut weights);
    }

    let halves = [false, true].map(|is_second| {
        let (mut half, mut part) = (Footprint::default(), Vec::new());
        for ((document, bag), &share) in footprint.iter().zip(&shares) {
            part.clear();
            part.extend(bag.iter().map(|entry| {
                let share = entry_share(entry, share, &weights);
                Entry { count: entry.count * if is_second { share } else { 1.0 - share }, ..*entry }
            }));
            half.push(document, &part);
        }
        half
    });
    let share = second_share(halves.each_ref().map(|half| length(half.bags.entries()) + 1e-6)).clamp(0.01, 0.99);
    let first = halves[0].score(Prior { alpha: prior.alpha * (1.0 - share), ..prior });
    let second = halves[1].score(Prior { alpha: prior.alpha * share, words: fresh });
    let smoothed = |&[first, second]: &Pair| (second + 0.1 * share) / (first + second + 0.1);
    Split { scores: [first, second], share, word_shares: counts.iter().map(smoothed).collect() }
}

fn weigh_words(counts: &[Pair], priors: [&[f32]; 2], is_mean_field: bool, weights: &mut [Pair]) {
    let mut sizes = [0.0; 2];
    for (word, (weights, counts)) in weights.iter_mut().zip(counts).enumerate() {
        *weights = [counts[0] + priors[0][word], counts[1] + priors[1][word]];
        sizes = [sizes[0] + weights[0], sizes[1] + weights[1]];
    }
    if is_mean_field {
        weights.as_flattened_mut().iter_mut().for_each(|weight| *weight = exp_digamma(*weight));
    }
    weights.iter_mut().for_each(|weights| *weights = [weights[0] / sizes[0], weights[1] / sizes[1]]);
}
