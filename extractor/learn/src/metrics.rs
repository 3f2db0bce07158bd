//! Scores of classifiers, and their intervals.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 1000;

/// A score with the ends of its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The mean precision, recall and F1 of the classes that are true or predicted in some pair, the truth first.
pub fn macro_scores(pairs: impl Iterator<Item = (usize, usize)>, classes: usize) -> [f64; 3] {
    let mut counts = vec![[0.0_f64; 3]; classes];
    for (truth, predicted) in pairs {
        counts[truth][0] += f64::from(truth == predicted);
        counts[predicted][1] += 1.0;
        counts[truth][2] += 1.0;
    }
    counts.retain(|[_, predicted, truths]| predicted + truths > 0.0);
    let of_class = |&[right, predicted, truths]: &[f64; 3]| {
        [right / predicted.max(1.0), right / truths.max(1.0), 2.0 * right / (predicted + truths)]
    };
    std::array::from_fn(|score| counts.iter().map(|class| of_class(class)[score]).sum::<f64>() / counts.len() as f64)
}

/// The chance that a positive case has a higher score than a negative one. It is a half if either kind is lacking.
pub fn auc(mut cases: Vec<(f32, bool)>) -> f64 {
    cases.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut wins, mut negatives) = (0.0, 0.0);
    for tied in cases.chunk_by(|one, other| one.0 == other.0) {
        let positives = tied.iter().filter(|(_, is_positive)| *is_positive).count() as f64;
        wins += positives * (negatives + (tied.len() as f64 - positives) / 2.0);
        negatives += tied.len() as f64 - positives;
    }
    let pairs = negatives * (cases.len() as f64 - negatives);
    if pairs == 0.0 { 0.5 } else { wins / pairs }
}

/// Measures all cases, and again cases drawn with replacement. `measure` gets their indexes in rising order.
pub fn bootstrap<const N: usize>(
    cases: usize,
    seed: u64,
    measure: impl Fn(&[usize]) -> [f64; N] + Sync,
) -> [Estimate; N] {
    let draw = |number: usize| {
        let (mut random, mut times) = (fastrand::Rng::with_seed(crate::join(seed, number as u64)), vec![0; cases]);
        (0..cases).for_each(|_| times[random.usize(..cases)] += 1);
        measure(&Vec::from_iter((0..cases).flat_map(|case| std::iter::repeat_n(case, times[case]))))
    };
    let draws: Vec<_> = (0..RESAMPLES).into_par_iter().map(draw).collect();
    let values = measure(&Vec::from_iter(0..cases));
    std::array::from_fn(|score| {
        let mut drawn: Vec<_> = draws.iter().map(|draw| draw[score]).collect();
        drawn.sort_by(f64::total_cmp);
        Estimate { value: values[score], low: drawn[RESAMPLES / 40], high: drawn[RESAMPLES - 1 - RESAMPLES / 40] }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_match_their_definitions() {
        assert_eq!(auc(vec![(0.1, false), (0.4, false), (0.4, true), (0.8, true)]), 0.875);
        let [precision, recall, f1] = macro_scores([(0, 0), (0, 0), (0, 2), (2, 2)].into_iter(), 3);
        assert_eq!((precision, recall, f1), (0.75, (2.0 / 3.0 + 1.0) / 2.0, (0.8 + 2.0 / 3.0) / 2.0));
    }
}
