//! The forecast at introduction: ridge models of several views, a logistic model over them, and the one linear model
//! that these come to.

use jurigraph_learn::Sparse;
use jurigraph_learn::dense::add_scaled;
use jurigraph_learn::ridge::{Fit, Part, cross_fit};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::columns::{Columns, Scale};
use crate::evidence::{Evidence, Ingredient, Source};
use crate::tuning::{Lesson, Tuned};

/// A field with at most this many values goes straight to the logistic model. One with more gets a view.
const MOST_DIRECT_VALUES: usize = 12;
/// Ridge models have the targets centred in each of this many periods, so that they don't learn the date.
const PERIODS: usize = 8;
/// The logistic model rescales each view, which makes up for a penalty that is somewhat off.
const RIDGE_PENALTY: f32 = 5.0;

/// What one source adds to each outcome's logit.
#[derive(Serialize, Deserialize)]
pub struct Block {
    pub source: Source,
    pub columns: Columns,
    /// For each column, one for each outcome.
    pub weights: Vec<f32>,
    /// What the weights give on average, over the bills that have this source.
    pub means: Vec<f32>,
}

impl Block {
    /// Measured from the average bill, so a source that a bill lacks, such as its text, adds nothing.
    pub fn add_to(&self, logits: &mut [f32], evidence: &Evidence) {
        let row = self.columns.row(evidence.bag(&self.source));
        self.add_row(logits, &row, 1.0);
        if !row.is_empty() {
            logits.iter_mut().zip(&self.means).for_each(|(logit, mean)| *logit -= mean);
        }
    }

    pub fn add_row(&self, logits: &mut [f32], row: &[(u32, f32)], factor: f32) {
        for &(column, value) in row {
            let weights = &self.weights[column as usize * logits.len()..];
            logits.iter_mut().zip(weights).for_each(|(logit, weight)| *logit += weight * value * factor);
        }
    }
}

struct Matrix {
    source: Source,
    columns: Columns,
    rows: Sparse,
}

impl Matrix {
    fn is_direct(&self) -> bool {
        self.columns.scale != Scale::Words && self.columns.len() <= MOST_DIRECT_VALUES
    }

    /// Its weight in a ridge model.
    fn emphasis(&self) -> f32 {
        match (&self.source, self.columns.scale) {
            (Source::Vector, _) => (self.columns.len() as f32).sqrt().recip() * 0.7,
            (Source::Title | Source::Opening, _) => 0.8,
            (_, Scale::Words) => 1.0,
            (_, Scale::Categories) => 0.5,
            (_, Scale::Numbers) => 0.15,
        }
    }

    /// Each column's mean over the rows that have any.
    fn means(&self) -> Vec<(u32, f32)> {
        let (mut sums, mut filled) = (vec![0.0; self.columns.len()], 0.0);
        for row in self.rows.iter().filter(|row| !row.is_empty()) {
            row.iter().for_each(|&(column, value)| sums[column as usize] += value);
            filled += 1.0;
        }
        (0..).zip(sums.into_iter().map(|sum| sum / filled)).collect()
    }
}

/// Each view is a list of matrices: all of them, those that need no text, and each large one alone.
fn views_of(matrices: &[Matrix]) -> Vec<Vec<usize>> {
    let those = |is_taken: &dyn Fn(&Matrix) -> bool| {
        Vec::from_iter((0..matrices.len()).filter(|&index| is_taken(&matrices[index])))
    };
    let mut views =
        vec![those(&|_| true), those(&|matrix| !matches!(matrix.source.ingredient(), None | Some(Ingredient::Text)))];
    views.extend(those(&|matrix| !matrix.is_direct()).into_iter().map(|index| vec![index]));
    views.retain(|view| !view.is_empty());
    views.dedup();
    views
}

fn centred_targets(Lesson { labels, outcomes, .. }: &Lesson<'_>) -> Vec<f32> {
    let periods = labels.chunks(labels.len().div_ceil(PERIODS).max(200));
    let of_period = |period: &[usize]| {
        let shares = outcomes.shares(period);
        let of_bill =
            |&label: &usize| shares.iter().enumerate().map(move |(class, share)| f32::from(class == label) - share);
        Vec::from_iter(period.iter().flat_map(of_bill))
    };
    periods.flat_map(of_period).collect()
}

/// Gives the blocks and the logistic model, whose inputs for each bill come from models that never saw that bill.
pub fn fit(
    sources: Vec<Source>,
    evidence: &[Evidence],
    folds: &[usize],
    lesson: &Lesson<'_>,
) -> (Vec<Block>, Tuned, Sparse) {
    let matrix = |source: Source| {
        let bags: Vec<_> = evidence.iter().map(|bill| bill.bag(&source)).collect();
        let least = if matches!(source, Source::Opening | Source::Text) { 2 + evidence.len() as u32 / 1500 } else { 2 };
        let (columns, rows) = Columns::learn(Scale::of(&source), &bags, least);
        (columns.len() > 0).then_some(Matrix { source, columns, rows })
    };
    let matrices: Vec<_> = sources.into_par_iter().with_max_len(1).filter_map(matrix).collect();
    let means: Vec<_> = matrices.par_iter().map(Matrix::means).collect();
    let (views, targets, classes) = (views_of(&matrices), centred_targets(lesson), lesson.outcomes.names.len());
    let fit_view = |view: &Vec<usize>| {
        let part = |&index: &usize| {
            let matrix = &matrices[index];
            let emphasis =
                if view.len() == 1 && matrix.columns.scale == Scale::Words { 1.0 } else { matrix.emphasis() };
            Part { rows: &matrix.rows, columns: matrix.columns.len(), emphasis }
        };
        standardised(cross_fit(&Vec::from_iter(view.iter().map(part)), &targets, folds, RIDGE_PENALTY, lesson.seed))
    };
    let fits: Vec<_> = views.par_iter().with_max_len(1).map(fit_view).collect();

    let direct: Vec<_> = (0..matrices.len()).filter(|&index| matrices[index].is_direct()).collect();
    // Against the penalty, a category's indicator is then about as free as a view's score, and a number less so.
    let factor = |index: usize| if matrices[index].columns.scale == Scale::Numbers { 0.5 } else { 1.5 };
    let mut inputs = Sparse::default();
    for bill in 0..evidence.len() {
        let scores = fits.iter().flat_map(|fit| &fit.scores[bill * classes..][..classes]).copied();
        let values = direct.iter().flat_map(|&index| {
            let row = matrices[index].rows.row(bill);
            means[index].iter().map(move |&(column, mean)| {
                let value: f32 = row.iter().filter(|entry| entry.0 == column).map(|entry| entry.1).sum();
                if row.is_empty() { 0.0 } else { (value - mean) * factor(index) }
            })
        });
        inputs.push((0..).zip(scores.chain(values)));
    }
    let tuned = Tuned::fit(&inputs, inputs.row(0).len(), lesson);

    let mut weights: Vec<_> = matrices.iter().map(|matrix| vec![0.0; matrix.columns.len() * classes]).collect();
    let mut next_input =
        (0..).map(|input| Vec::from_iter((0..classes).map(|class| tuned.logistic.weight(input, class))));
    for (view, fit) in views.iter().zip(&fits) {
        for (target, by_class) in next_input.by_ref().take(classes).enumerate() {
            for (&index, ridge) in view.iter().zip(&fit.weights) {
                for (column, ridge) in weights[index].chunks_mut(classes).zip(ridge.chunks(classes)) {
                    add_scaled(column, &by_class, ridge[target]);
                }
            }
        }
    }
    for index in direct {
        for (column, by_class) in weights[index].chunks_mut(classes).zip(&mut next_input) {
            add_scaled(column, &by_class, factor(index));
        }
    }
    let block = |((Matrix { source, columns, .. }, weights), mean_row): ((Matrix, _), Vec<_>)| {
        let (block, mut means) = (Block { source, columns, weights, means: Vec::new() }, vec![0.0; classes]);
        block.add_row(&mut means, &mean_row, 1.0);
        Block { means, ..block }
    };
    (matrices.into_iter().zip(weights).zip(means).map(block).collect(), tuned, inputs)
}

/// Puts the scores of all views on one scale, for the logistic model's penalty.
fn standardised(mut fit: Fit) -> Fit {
    let deviation = (fit.scores.iter().map(|score| score * score).sum::<f32>() / fit.scores.len() as f32).sqrt();
    let factor = if deviation > 1e-4 { deviation.recip() } else { 0.0 };
    fit.weights.iter_mut().flatten().chain(&mut fit.scores).for_each(|value| *value *= factor);
    fit
}
