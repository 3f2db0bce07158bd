//! Scores of classifiers, and their intervals.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub const RESAMPLES: usize = 1000;

/// A score with the ends of its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// With the interval that holds 95% of the scores of resampled cases.
    pub fn of_draws(value: f64, mut draws: Vec<f64>) -> Self {
        draws.sort_by(f64::total_cmp);
        let tail = draws.len() / 40;
        Self { value, low: draws[tail], high: draws[draws.len() - 1 - tail] }
    }

    /// A share, with Wilson's interval.
    pub fn of_share(hits: usize, cases: usize) -> Self {
        let (value, spread) = (hits as f64 / cases as f64, 1.96_f64.powi(2) / cases as f64);
        let (middle, reach) = (value + spread / 2.0, (spread * (value * (1.0 - value) + spread / 4.0)).sqrt());
        let [low, high] = [middle - reach, middle + reach].map(|end| (end / (1.0 + spread)).clamp(0.0, 1.0));
        Self { value, low, high }
    }
}

/// Precision, recall and F1, from how many cases were rightly predicted, predicted and true.
pub fn class_scores(counts: [usize; 3]) -> [f64; 3] {
    let [right, predicted, truths] = counts.map(|count| count as f64);
    [right / predicted.max(1.0), right / truths.max(1.0), 2.0 * right / (predicted + truths).max(1.0)]
}

/// The mean precision, recall and F1 of the classes that are true or predicted in some pair, the truth first.
pub fn macro_scores(pairs: impl Iterator<Item = (usize, usize)>, classes: usize) -> [f64; 3] {
    let mut counts = vec![[0; 3]; classes];
    for (truth, predicted) in pairs {
        counts[truth][0] += usize::from(truth == predicted);
        counts[predicted][1] += 1;
        counts[truth][2] += 1;
    }
    counts.retain(|[_, predicted, truths]| predicted + truths > 0);
    std::array::from_fn(|score| {
        counts.iter().map(|&class| class_scores(class)[score]).sum::<f64>() / counts.len() as f64
    })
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
    std::array::from_fn(|score| Estimate::of_draws(values[score], draws.iter().map(|draw| draw[score]).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_match_their_definitions() {
        assert_eq!(auc(vec![(0.1, false), (0.4, false), (0.4, true), (0.8, true)]), 0.875);
        let Estimate { low, high, .. } = Estimate::of_share(8, 10);
        assert_eq!(format!("{low:.3} {high:.3}"), "0.490 0.943");
        let [precision, recall, f1] = macro_scores([(0, 0), (0, 0), (0, 2), (2, 2)].into_iter(), 3);
        assert_eq!((precision, recall, f1), (0.75, (2.0 / 3.0 + 1.0) / 2.0, (0.8 + 2.0 / 3.0) / 2.0));
    }
}
