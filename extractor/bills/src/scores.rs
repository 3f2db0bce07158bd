//! How good some forecasts were.

use jurigraph_learn::metrics::{Estimate, auc, bootstrap, macro_scores};
use serde::{Deserialize, Serialize};

const BINS: usize = 10;

/// Bills whose forecasts were alike, with how many of them passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub bills: usize,
    pub forecast: f64,
    /// With Wilson's interval.
    pub observed: Estimate,
}

/// Precision, recall and F1 are macro-averaged, from 0 to 1. The binary task is passed or failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub binary_precision: Estimate,
    pub binary_recall: Estimate,
    pub binary_f1: Estimate,
    pub outcome_precision: Estimate,
    pub outcome_recall: Estimate,
    pub outcome_f1: Estimate,
    pub auc: Estimate,
    pub brier: Estimate,
    /// The share of the base rate's Brier score that is saved.
    pub brier_skill: Estimate,
    pub calibration: Vec<Bin>,
}

/// Each task has the truth and the answer.
pub struct Case {
    pub chance: f32,
    pub passed: bool,
    pub binary: (usize, usize),
    pub outcome: (usize, usize),
}

pub fn score(mut cases: Vec<Case>, classes: usize, base_rate: f32, seed: u64) -> Scores {
    cases.sort_by(|one, other| one.chance.total_cmp(&other.chance));
    let measure = |drawn: &[usize]| {
        let drawn = || drawn.iter().map(|&index| &cases[index]);
        let brier = |chance: &dyn Fn(&Case) -> f32| {
            drawn().map(|case| f64::from(chance(case) - f32::from(case.passed)).powi(2)).sum::<f64>()
                / cases.len() as f64
        };
        let [a, b, c] = macro_scores(drawn().map(|case| case.binary), 2);
        let [d, e, f] = macro_scores(drawn().map(|case| case.outcome), classes);
        let own = brier(&|case| case.chance);
        [
            a,
            b,
            c,
            d,
            e,
            f,
            auc(drawn().map(|case| (case.chance, case.passed)).collect()),
            own,
            1.0 - own / brier(&|_| base_rate),
        ]
    };
    let estimates = bootstrap(cases.len(), seed, measure);
    let tenth = |case: &Case| ((case.chance * BINS as f32) as usize).min(BINS - 1);
    let calibration = cases.chunk_by(|one, other| tenth(one) == tenth(other)).map(bin).collect();
    Scores {
        binary_precision: estimates[0],
        binary_recall: estimates[1],
        binary_f1: estimates[2],
        outcome_precision: estimates[3],
        outcome_recall: estimates[4],
        outcome_f1: estimates[5],
        auc: estimates[6],
        brier: estimates[7],
        brier_skill: estimates[8],
        calibration,
    }
}

fn bin(cases: &[Case]) -> Bin {
    let observed = Estimate::of_share(cases.iter().filter(|case| case.passed).count(), cases.len());
    let forecast = cases.iter().map(|case| f64::from(case.chance)).sum::<f64>() / cases.len() as f64;
    Bin { bills: cases.len(), forecast, observed }
}
