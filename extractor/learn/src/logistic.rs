//! Multinomial logistic regression with a ridge penalty, fitted by L-BFGS.

use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Sparse;
use crate::dense::{add_scaled, softmax};
use crate::sparse::{add, add_row, dot};

const LANES: usize = 4;
const MOST_STEPS: usize = 100;
const REMEMBERED_STEPS: usize = 8;
/// It stops when a step gains less than this share of the loss.
const TOLERANCE: f64 = 1e-4;
/// Rows are summed in this many runs whatever the number of threads, so that the result is always the same.
const RUNS: usize = 8;
/// Only keeps the bias of a class that has no examples finite.
const BIAS_PENALTY: f32 = 0.05;

#[derive(Clone, Serialize, Deserialize)]
pub struct Logistic {
    classes: usize,
    columns: usize,
    /// For each [`LANES`] classes, their weights for each column and then their biases.
    weights: Vec<f32>,
}

fn inner(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (one, other) in one.as_chunks::<LANES>().0.iter().zip(other.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum()
}

impl Logistic {
    pub fn new(classes: usize, columns: usize) -> Self {
        Self { classes, columns, weights: vec![0.0; classes.next_multiple_of(LANES) * (columns + 1)] }
    }

    /// Whether a stored model has this shape.
    pub fn fits(&self, classes: usize, columns: usize) -> bool {
        (self.classes, self.columns, self.weights.len())
            == (classes, columns, Self::new(classes, columns).weights.len())
    }

    fn index(&self, column: usize, class: usize) -> usize {
        (class / LANES * (self.columns + 1) + column) * LANES + class % LANES
    }

    pub fn weight(&self, column: usize, class: usize) -> f32 {
        self.weights[self.index(column, class)]
    }

    pub fn add_to_bias(&mut self, class: usize, change: f32) {
        let index = self.index(self.columns, class);
        self.weights[index] += change;
    }

    pub fn logits(&self, row: &[(u32, f32)]) -> Vec<f32> {
        let mut logits = vec![0.0; self.classes.next_multiple_of(LANES)];
        self.write_logits(row, &mut logits);
        logits.truncate(self.classes);
        logits
    }

    #[inline]
    fn write_logits(&self, row: &[(u32, f32)], logits: &mut [f32]) {
        let groups = self.weights.as_chunks::<LANES>().0.chunks(self.columns + 1);
        for (weights, logits) in groups.zip(logits.as_chunks_mut::<LANES>().0) {
            *logits = dot(row, weights);
            add(logits, &weights[self.columns], 1.0);
        }
    }

    /// The log loss of these rows, and its gradient.
    pub fn loss(&self, rows: &Sparse, labels: &[usize], range: Range<usize>) -> (f64, Vec<f32>) {
        let of_run = |run: usize| {
            let (mut loss, mut gradient) = (0.0, vec![0.0; self.weights.len()]);
            let mut errors = vec![0.0; self.classes.next_multiple_of(LANES)];
            for row in range.start + range.len() * run / RUNS..range.start + range.len() * (run + 1) / RUNS {
                self.write_logits(rows.row(row), &mut errors);
                softmax(&mut errors[..self.classes]);
                loss -= f64::from(errors[labels[row]].max(f32::MIN_POSITIVE).ln());
                errors[labels[row]] -= 1.0;
                let groups = gradient.as_chunks_mut::<LANES>().0.chunks_mut(self.columns + 1);
                for (gradient, &errors) in groups.zip(errors.as_chunks::<LANES>().0) {
                    add_row(gradient, rows.row(row), errors);
                    add(&mut gradient[self.columns], &errors, 1.0);
                }
            }
            (loss, gradient)
        };
        let runs: Vec<_> = (0..RUNS).into_par_iter().map(of_run).collect();
        let mut gradient = vec![0.0; self.weights.len()];
        runs.iter().for_each(|(_, part)| add_scaled(&mut gradient, part, 1.0));
        (runs.iter().map(|(loss, _)| loss).sum(), gradient)
    }

    /// Goes on from the present weights, on the first `count` rows.
    pub fn fit(&mut self, rows: &Sparse, labels: &[usize], count: usize, penalty: f32) {
        let mut squares = vec![0.0; self.columns];
        (0..count).flat_map(|row| rows.row(row)).for_each(|&(column, value)| squares[column as usize] += value * value);
        squares.push(count as f32);
        let columns = (0..self.weights.len()).map(|index| index / LANES % squares.len());
        let penalties: Vec<_> =
            columns.clone().map(|column| if column == self.columns { BIAS_PENALTY } else { penalty }).collect();
        // Rare and common columns need very different steps.
        let scales: Vec<_> =
            columns.zip(&penalties).map(|(column, penalty)| 1.0 / (0.1 * squares[column] + penalty)).collect();
        let objective = |model: &Self| {
            let (loss, mut gradient) = model.loss(rows, labels, 0..count);
            let pulls: Vec<_> =
                model.weights.iter().zip(&penalties).map(|(weight, penalty)| weight * penalty).collect();
            add_scaled(&mut gradient, &pulls, 1.0);
            (loss + f64::from(inner(&pulls, &model.weights)) / 2.0, gradient)
        };

        let (mut loss, mut gradient) = objective(self);
        let mut history = VecDeque::new();
        for number in 0..MOST_STEPS {
            let direction = descent(&gradient, &scales, &history);
            let tries = std::iter::successors(Some(1.0), |length| Some(length / 3.0)).take(12).map(|length| {
                let mut moved = self.clone();
                add_scaled(&mut moved.weights, &direction, length);
                (objective(&moved), moved, length)
            });
            let Some(((lower, new_gradient), moved, length)) = tries.into_iter().find(|((new, _), ..)| *new < loss)
            else {
                break;
            };
            let mut change = new_gradient.clone();
            add_scaled(&mut change, &gradient, -1.0);
            let step: Vec<_> = direction.iter().map(|value| value * length).collect();
            if inner(&step, &change) > 0.0 {
                history.push_front((step, change));
                history.truncate(REMEMBERED_STEPS);
            }
            let has_converged = number > 2 && loss - lower < TOLERANCE * lower;
            (*self, loss, gradient) = (moved, lower, new_gradient);
            if has_converged {
                break;
            }
        }
    }
}

/// The two loops of L-BFGS, over the latest steps and the gradient's changes, newest first.
fn descent(gradient: &[f32], scales: &[f32], history: &VecDeque<(Vec<f32>, Vec<f32>)>) -> Vec<f32> {
    let scaled = |vector: &[f32], factor: f32| -> Vec<f32> {
        vector.iter().zip(scales).map(|(value, scale)| value * scale * factor).collect()
    };
    let mut direction: Vec<_> = gradient.iter().map(|slope| -slope).collect();
    let mut shares = Vec::new();
    for (step, change) in history {
        let share = inner(step, &direction) / inner(step, change);
        add_scaled(&mut direction, change, -share);
        shares.push(share);
    }
    let length =
        history.front().map_or(0.1, |(step, change)| inner(step, change) / inner(change, &scaled(change, 1.0)));
    direction = scaled(&direction, length);
    for ((step, change), share) in history.iter().zip(shares).rev() {
        let correction = share - inner(change, &direction) / inner(step, change);
        add_scaled(&mut direction, step, correction);
    }
    direction
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_share_of_each_class() {
        let (mut rows, mut labels) = (Sparse::default(), Vec::new());
        for row in 0..1000 {
            rows.push([(row % 2, 1.0)]);
            labels.push(if row % 2 == 0 { row as usize / 2 % 5 } else { usize::from(row % 10 == 1) * 4 });
        }
        let mut model = Logistic::new(5, 2);
        model.fit(&rows, &labels, 1000, 0.01);
        for (column, shares) in [(0, [0.2; 5]), (1, [0.8, 0.0, 0.0, 0.0, 0.2])] {
            let mut found = model.logits(&[(column, 1.0)]);
            softmax(&mut found);
            assert!(found.iter().zip(shares).all(|(found, share)| (found - share).abs() < 0.01), "{found:?}");
        }
    }
}
