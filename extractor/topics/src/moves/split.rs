//! Proposes to split a topic, by fitting two topics to its tokens while all others stay fixed.

use fastrand::Rng;

use super::footprint::{Footprint, Prior, Score};
use crate::bags::{Entry, length};
use crate::inference::Rule;
use crate::table::padded;

/// The first steps weigh words by their mean, which finds the two halves sooner. The others are mean-field steps.
const STEPS: (usize, usize) = (10, 4);

/// Two topics in the place of one. The shares are those of the second, which is new.
pub struct Split {
    pub scores: [Score; 2],
    pub share: f32,
    pub word_shares: Vec<f32>,
}

type Pair = [f32; 2];

#[inline]
fn second_share([first, second]: Pair) -> f32 {
    second / (first + second)
}

/// The share of an entry that falls to the second half, in a document that has `share` of its tokens there.
#[inline]
fn entry_share(entry: &Entry, share: f32, weights: &[Pair]) -> f32 {
    let [first, second] = weights[entry.id as usize];
    second_share([first * (1.0 - share), second * share])
}

/// The first half keeps the topic's `prior`, and the words of the second have the prior `fresh`.
pub fn propose(footprint: &Footprint, prior: Prior<'_>, fresh: &[f32], rng: &mut Rng) -> Split {
    let mut shares: Vec<f32> = footprint.bags.iter().map(|_| 0.3 + 0.4 * rng.f32()).collect();
    let lengths: Vec<f32> = footprint.bags.iter().map(length).collect();
    let priors = padded(prior.words.iter().zip(fresh).flat_map(|(&first, &second)| [first, second]));
    let (mut weights, mut counts) = (vec![[1.0; 2]; priors.len() / 2], vec![[0.0; 2]; priors.len() / 2]);
    for step in 0..STEPS.0 + STEPS.1 {
        counts.fill([0.0; 2]);
        for ((bag, share), length) in footprint.bags.iter().zip(&mut shares).zip(&lengths) {
            let mut second = 0.0;
            for entry in bag {
                second += entry.count * entry_share(entry, *share, &weights);
            }
            let new = ((second + prior.alpha / 2.0) / (length + prior.alpha)).clamp(1e-4, 1.0 - 1e-4);
            // Until the end, a document's odds take their step twice over.
            let eager = second_share([(1.0 - new).powi(2) / (1.0 - *share), new.powi(2) / *share]);
            let new = if step + 2 < STEPS.0 + STEPS.1 { eager.clamp(1e-4, 1.0 - 1e-4) } else { new };
            for entry in bag {
                let (share, counts) = (entry_share(entry, new, &weights), &mut counts[entry.id as usize]);
                *counts = [counts[0] + entry.count * (1.0 - share), counts[1] + entry.count * share];
            }
            *share = new;
        }
        let rule = if step < STEPS.0 { Rule::Mean } else { Rule::MeanField };
        rule.weigh(counts.as_flattened(), &priors, weights.as_flattened_mut());
        let add = |sums: Pair, (counts, priors): (&Pair, &Pair)| {
            [sums[0] + counts[0] + priors[0], sums[1] + counts[1] + priors[1]]
        };
        let scale = counts.iter().zip(priors.as_chunks().0).fold([0.0; 2], add).map(f32::recip);
        weights.iter_mut().for_each(|weights| *weights = [weights[0] * scale[0], weights[1] * scale[1]]);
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
