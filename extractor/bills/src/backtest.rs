//! Trains on the earlier bills and scores on the later ones, beside two baselines.

use jurigraph_document::Date;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::scores::{Case, Scores, score};
use crate::training::put_in_order;
use crate::{Bill, BillError, Forecast, Ingredient, Outcomes, Settings, Trace, legislature_of, train};

const TESTED_SHARE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Split {
    #[default]
    Date,
    /// As DeepParliament does. It flatters a model, since copies of a bill fall on both sides.
    Random,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backtest {
    pub split: Split,
    pub days: Option<u32>,
    pub trained_on: usize,
    pub tested_on: usize,
    pub first_tested: Option<Date>,
    pub last_tested: Option<Date>,
    /// Training bills with events after the first tested bill came, whose outcomes may not have been known by then.
    pub overlapping: usize,
    pub model: Scores,
    pub metadata_only: Scores,
    pub base_rate: Scores,
}

impl Settings {
    /// The bills that have an outcome, as those to train on and those to test on. No day is on both sides.
    pub fn divide<'a>(&self, bills: &[&'a Bill]) -> Result<[Vec<&'a Bill>; 2], BillError> {
        self.outcomes(bills)?;
        let settled = bills.par_iter().filter(|bill| bill.outcome.is_some());
        let mut traced: Vec<_> = settled.map(|&bill| (bill, Trace::of(bill))).collect();
        put_in_order(&mut traced, |(_, trace)| trace, self)?;
        let mut earlier: Vec<_> = traced.into_iter().map(|(bill, _)| bill).collect();
        let wanted = (earlier.len() as f32 * (1.0 - TESTED_SHARE)) as usize;
        let mut latest = None;
        let starts = (0..earlier.len()).filter(|&index| {
            let before = latest;
            latest = latest.max(earlier[index].introduced);
            index > 0 && (self.split == Split::Random || latest > before)
        });
        let cut = starts.min_by_key(|index| index.abs_diff(wanted)).ok_or(BillError::OneDate)?;
        let later = earlier.split_off(cut);
        Ok([earlier, later])
    }
}

/// Scores the model that `settings` give on the `later` bills, or else the forecasts that are `given` for them.
pub fn backtest(
    [earlier, later]: [&[&Bill]; 2],
    settings: &Settings,
    days: Option<u32>,
    given: Option<(Outcomes, Vec<Forecast>)>,
) -> Result<Backtest, BillError> {
    legislature_of(&[earlier, later].concat())?;
    let without = vec![Ingredient::Title, Ingredient::Text, Ingredient::History];
    let baseline = train(earlier, &Settings { without, encoder: None, ..settings.clone() })?;
    let outcomes = &baseline.card.outcomes;
    // An outcome that no earlier bill had is one more class, which is never predicted.
    let mut names = outcomes.names.clone();
    names.extend(
        given.iter().flat_map(|(own, _)| own.names.clone()).chain(later.iter().filter_map(|bill| bill.outcome.clone())),
    );
    let all = Outcomes::of(names.iter().map(String::as_str), &settings.positive)?;
    let truths: Vec<_> =
        later.iter().map(|bill| all.index(bill.outcome.as_deref().unwrap_or_default())).collect::<Result<_, _>>()?;
    if [true, false].iter().any(|side| truths.iter().all(|&truth| all.is_positive[truth] == *side)) {
        return Err(BillError::OneClassTested(later.len()));
    }

    let base = Forecast::plain(baseline.card.shares.clone(), outcomes);
    let scores = |own: &Outcomes, forecasts: Vec<Forecast>| {
        let classes = own.names.iter().map(|name| all.index(name)).collect::<Result<Vec<_>, _>>()?;
        let case = |(forecast, &truth): (Forecast, &usize)| Case {
            chance: forecast.p_positive,
            passed: all.is_positive[truth],
            binary: (all.is_positive[truth].into(), forecast.passes.into()),
            outcome: (truth, classes[forecast.outcome]),
        };
        Ok::<_, BillError>(score(
            forecasts.into_iter().zip(&truths).map(case).collect(),
            all.names.len(),
            base.p_positive,
            settings.seed,
        ))
    };
    let dates = || later.iter().filter_map(|bill| bill.introduced);
    let first_tested = dates().min();
    let overlaps = |bill: &&&Bill| bill.events.last().zip(first_tested).is_some_and(|(last, first)| last.0 > first);
    Ok(Backtest {
        split: settings.split,
        days,
        trained_on: baseline.card.bills,
        tested_on: later.len(),
        first_tested,
        last_tested: dates().max(),
        overlapping: earlier.iter().filter(overlaps).count(),
        model: match given {
            Some((own, forecasts)) => scores(&own, forecasts),
            None => scores(outcomes, train(earlier, settings)?.forecast_all(later, days)),
        }?,
        metadata_only: scores(outcomes, baseline.forecast_all(later, days))?,
        base_rate: scores(outcomes, vec![base.clone(); later.len()])?,
    })
}

impl Backtest {
    pub fn beats_base_rate(&self) -> bool {
        self.model.brier.value < self.base_rate.brier.value
    }
}
