//! Cross-fitted ridge regression: each row is scored by a model that never saw it, so that the scores can train
//! another model. All folds are fitted in one pass over the data, by dual coordinate descent.

use crate::Sparse;
use crate::sparse::{add, add_row, dot};

pub const FOLDS: usize = 4;
const TARGETS_AT_ONCE: usize = 4;
const EPOCHS: usize = 5;

type Lanes = [f32; FOLDS * TARGETS_AT_ONCE];

/// Some columns of the rows. Its score is centred on the rows that have any, so an empty row tells nothing.
pub struct Part<'a> {
    pub rows: &'a Sparse,
    pub columns: usize,
    pub emphasis: f32,
}

pub struct Fit {
    /// For each row, its score for each target.
    pub scores: Vec<f32>,
    /// For each part and column, the folds' mean weight for each target.
    pub weights: Vec<Vec<f32>>,
}

/// `targets` has the same number of centred values for each row, and `folds` a number below [`FOLDS`].
pub fn cross_fit(parts: &[Part<'_>], targets: &[f32], folds: &[usize], penalty: f32, seed: u64) -> Fit {
    let width = targets.len() / folds.len();
    let weights = parts.iter().map(|part| vec![0.0; part.columns * width]).collect();
    let mut fit = Fit { scores: vec![0.0; targets.len()], weights };
    for first in (0..width).step_by(TARGETS_AT_ONCE) {
        let count = TARGETS_AT_ONCE.min(width - first);
        let wanted = |row: usize| -> Lanes {
            std::array::from_fn(|lane| targets[row * width + first + (lane % TARGETS_AT_ONCE).min(count - 1)])
        };
        let solved = pulp::Arch::new().dispatch(
            #[inline(always)]
            || solve(parts, wanted, folds, penalty, seed),
        );
        for ((part, solved), weights) in parts.iter().zip(&solved).zip(&mut fit.weights) {
            let filled = (0..folds.len()).filter(|&row| !part.rows.row(row).is_empty());
            let scores: Vec<_> = filled.map(|row| (row, dot(part.rows.row(row), solved))).collect();
            let mut mean = Lanes::default();
            scores.iter().for_each(|(_, score)| add(&mut mean, score, 1.0 / scores.len() as f32));
            for target in 0..count {
                let lane = |fold: usize| fold * TARGETS_AT_ONCE + target;
                for &(row, score) in &scores {
                    fit.scores[row * width + first + target] += score[lane(folds[row])] - mean[lane(folds[row])];
                }
                for (column, lanes) in solved.iter().enumerate() {
                    weights[column * width + first + target] =
                        (0..FOLDS).map(|fold| lanes[lane(fold)]).sum::<f32>() / FOLDS as f32;
                }
            }
        }
    }
    fit
}

#[inline(always)]
fn solve(
    parts: &[Part<'_>],
    wanted: impl Fn(usize) -> Lanes,
    folds: &[usize],
    penalty: f32,
    seed: u64,
) -> Vec<Vec<Lanes>> {
    let mut weights: Vec<_> = parts.iter().map(|part| vec![Lanes::default(); part.columns]).collect();
    let squares = |part: &Part<'_>, row| part.rows.row(row).iter().map(|(_, value)| value * value).sum::<f32>();
    let curvature = |row| penalty + parts.iter().map(|part| part.emphasis.powi(2) * squares(part, row)).sum::<f32>();
    let curvatures: Vec<_> = (0..folds.len()).map(curvature).collect();
    let (mut duals, mut order) = (vec![Lanes::default(); folds.len()], Vec::from_iter(0..folds.len()));
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        for &row in &order {
            let mut steps = wanted(row);
            add(&mut steps, &duals[row], -penalty);
            for (part, weights) in parts.iter().zip(&weights) {
                add(&mut steps, &dot(part.rows.row(row), weights), -1.0);
            }
            steps[folds[row] * TARGETS_AT_ONCE..][..TARGETS_AT_ONCE].fill(0.0);
            add(&mut duals[row], &steps, 1.0 / curvatures[row]);
            for (part, weights) in parts.iter().zip(&mut weights) {
                let mut scaled = Lanes::default();
                add(&mut scaled, &steps, part.emphasis.powi(2) / curvatures[row]);
                add_row(weights, part.rows.row(row), scaled);
            }
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_scored_by_others_alone() {
        // Column 0 or 1 tells the first target. The second shows only in a column that no other row has.
        let (mut rows, mut targets) = (Sparse::default(), Vec::new());
        for row in 0..80 {
            rows.push([(row % 2, 1.0)]);
            targets.extend([(row % 2) as f32 - 0.5, (row / 2 % 2) as f32 - 0.5]);
        }
        let mut own = Sparse::default();
        (0..80).for_each(|row| own.push([(row, 1.0)]));
        let parts = [Part { rows: &rows, columns: 2, emphasis: 1.0 }, Part { rows: &own, columns: 80, emphasis: 1.0 }];
        let fit = cross_fit(&parts, &targets, &Vec::from_iter((0..80).map(|row| row / 20)), 1.0, 0);
        for (scores, targets) in fit.scores.chunks(2).zip(targets.chunks(2)) {
            assert!((scores[0] - targets[0]).abs() < 0.1 && scores[1].abs() < 0.1, "{scores:?}");
        }
    }
}
