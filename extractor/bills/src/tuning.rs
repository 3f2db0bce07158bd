//! A logistic model whose penalty, calibration and decisions are chosen on the latest of its rows.

use jurigraph_learn::dense::softmax;
use jurigraph_learn::metrics::macro_scores;
use jurigraph_learn::{Logistic, Sparse};
use serde::{Deserialize, Serialize};

use crate::Outcomes;

/// Tried in this order, until one does worse than the one before.
const PENALTIES: [f32; 7] = [1000.0, 300.0, 100.0, 30.0, 10.0, 3.0, 1.0];
/// In calibration, an earlier row counts this much against a latest one.
const WEIGHT_OF_EARLIER: f32 = 0.5;

/// The right answers for some rows, earliest first.
pub struct Lesson<'a> {
    pub labels: Vec<usize>,
    pub outcomes: &'a Outcomes,
    pub seed: u64,
}

/// Names one answer for each task. The likeliest class would hardly ever be a rare one, so each class's probability is
/// weighted in the way that gave the best macro-F1.
#[derive(Serialize, Deserialize)]
pub struct Decision {
    pub passing: Vec<f32>,
    pub outcome: Vec<f32>,
}

pub fn choose(probabilities: &[f32], weights: &[f32]) -> usize {
    let weighted = |&class: &usize| probabilities[class] * weights[class];
    (0..weights.len()).rev().max_by(|one, other| weighted(one).total_cmp(&weighted(other))).unwrap_or_default()
}

/// Among weights that are powers of the classes' rarity, so that there is one number to choose.
fn best_weights(probabilities: &[f32], labels: &[usize]) -> Vec<f32> {
    let classes = probabilities.len() / labels.len();
    let counts: Vec<_> = (0..classes).map(|class| labels.iter().filter(|&&label| label == class).count()).collect();
    let candidates = (0..=10).rev().map(|tenths| {
        let weights: Vec<_> = counts.iter().map(|&count| (count as f32 + 1.0).powf(tenths as f32 / -10.0)).collect();
        let chosen = probabilities.chunks(classes).map(|row| choose(row, &weights));
        (macro_scores(labels.iter().copied().zip(chosen), classes)[2], weights)
    });
    candidates.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, weights)| weights).unwrap_or_default()
}

#[derive(Serialize, Deserialize)]
pub struct Tuned {
    pub logistic: Logistic,
    pub decision: Decision,
}

impl Tuned {
    pub fn fit(rows: &Sparse, columns: usize, Lesson { labels, outcomes, .. }: &Lesson<'_>) -> Self {
        let (classes, all) = (outcomes.names.len(), labels.len());
        let earlier = all * 3 / 4;
        let mut logistic = Logistic::new(classes, columns);
        for (class, share) in outcomes.shares(&labels[..earlier]).into_iter().enumerate() {
            logistic.add_to_bias(class, (share + 1e-3).ln());
        }
        let (mut best_loss, mut best_penalty) = (f64::INFINITY, PENALTIES[0]);
        for penalty in PENALTIES {
            let mut next = logistic.clone();
            next.fit(rows, labels, earlier, penalty);
            let loss = next.loss(rows, labels, earlier..all).0;
            if loss >= best_loss {
                break;
            }
            (logistic, best_loss, best_penalty) = (next, loss, penalty);
        }
        logistic.fit(rows, labels, all, best_penalty);

        let probabilities = |logistic: &Logistic| -> Vec<f32> {
            let mut flat: Vec<_> = (0..all).flat_map(|row| logistic.logits(rows.row(row))).collect();
            flat.chunks_mut(classes).for_each(softmax);
            flat
        };
        // One Newton step on each bias, towards the shares that the latest bills had.
        let (mut surplus, mut curvature) = (vec![0.0; classes], vec![10.0; classes]);
        for (row, (shares, &label)) in probabilities(&logistic).chunks(classes).zip(labels).enumerate() {
            let weight = if row < earlier { WEIGHT_OF_EARLIER } else { 1.0 };
            for (class, share) in shares.iter().enumerate() {
                surplus[class] += weight * (f32::from(class == label) - share);
                curvature[class] += weight * share;
            }
        }
        (0..classes).for_each(|class| logistic.add_to_bias(class, surplus[class] / curvature[class]));

        let shares = probabilities(&logistic);
        let passing = shares.chunks(classes).map(|row| outcomes.chance(row)).flat_map(|chance| [1.0 - chance, chance]);
        let passed: Vec<_> = labels.iter().map(|&label| usize::from(outcomes.is_positive[label])).collect();
        let decision = Decision {
            passing: best_weights(&Vec::from_iter(passing), &passed),
            outcome: best_weights(&shares, labels),
        };
        Self { logistic, decision }
    }

    pub fn fits(&self, classes: usize, columns: usize) -> bool {
        self.logistic.fits(classes, columns) && self.decision.fits(classes)
    }
}

impl Decision {
    pub fn fits(&self, classes: usize) -> bool {
        self.passing.len() == 2 && self.outcome.len() == classes
    }
}
