//! A trained model and its forecasts.

use jurigraph_document::{Date, Print};
use jurigraph_learn::dense::softmax;
use jurigraph_learn::model_file;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::progress::{Progress, Standing};
use crate::tuning::{Decision, choose};
use crate::views::Block;
use crate::{Backtest, Bill, BillError, History, Outcomes, Trace};

const MAGIC: &[u8] = b"jurigraph bills 1\n";

/// How the vectors were made that a model reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encoder {
    pub name: String,
    pub view: String,
    pub window: usize,
}

/// What a model is for, what it learnt from, and how it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub legislature: Option<String>,
    pub outcomes: Outcomes,
    /// Each outcome's share of the training bills.
    pub shares: Vec<f32>,
    pub bills: usize,
    pub first_introduced: Option<Date>,
    pub last_introduced: Option<Date>,
    pub encoder: Option<Encoder>,
    /// Of a model that was trained in the same way on the earlier of its bills.
    pub backtest: Option<Backtest>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// How many days after introduction the events reach that it used, if it used any.
    pub days: Option<u32>,
    /// For each of the model's outcomes.
    pub probabilities: Vec<f32>,
    pub p_positive: f32,
    /// The two tasks' answers.
    pub passes: bool,
    pub outcome: usize,
}

impl Forecast {
    /// With the likeliest answers.
    pub fn plain(probabilities: Vec<f32>, outcomes: &Outcomes) -> Self {
        let decision = Decision { passing: vec![1.0; 2], outcome: vec![1.0; probabilities.len()] };
        Self::decided(probabilities, outcomes, &decision)
    }

    fn decided(probabilities: Vec<f32>, outcomes: &Outcomes, decision: &Decision) -> Self {
        let p_positive = outcomes.chance(&probabilities);
        let passes = choose(&[1.0 - p_positive, p_positive], &decision.passing) == 1;
        Self { days: None, p_positive, passes, outcome: choose(&probabilities, &decision.outcome), probabilities }
    }

    /// Nothing after this day reached it.
    pub fn date(&self, bill: &Bill) -> Option<Date> {
        bill.introduced.map(|introduced| self.days.map_or(introduced, |days| introduced.days_later(days)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    pub card: Card,
    pub(crate) blocks: Vec<Block>,
    pub(crate) biases: Vec<f32>,
    pub(crate) decision: Decision,
    pub(crate) progress: Option<Progress>,
    /// The training bills, among which a later one may have relatives.
    pub(crate) memory: Vec<Trace>,
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        model_file::write(MAGIC, self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BillError> {
        model_file::read(MAGIC, bytes, Self::is_sound).ok_or(BillError::Damaged)
    }

    fn is_sound(&self) -> bool {
        let Card { outcomes, shares, .. } = &self.card;
        let classes = outcomes.names.len();
        let is_sound = |Block { columns, weights, means, .. }: &Block| {
            columns.is_sound() && weights.len() == columns.len() * classes && means.len() == classes
        };
        classes > 1
            && [outcomes.is_positive.len(), shares.len(), self.biases.len()] == [classes; 3]
            && self.decision.fits(classes)
            && self.blocks.iter().all(is_sound)
            && self.progress.iter().all(|progress| progress.fits(classes))
    }

    pub fn reads_events(&self) -> bool {
        self.progress.is_some()
    }

    /// The bills that it was trained on, with these.
    pub fn history<'a>(&'a self, others: impl IntoIterator<Item = &'a Trace>) -> History<'a> {
        History::new(&self.memory, others)
    }

    /// A forecast of such a bill is no test, since the model has seen its outcome.
    pub fn was_trained_on(&self, bill: &Trace) -> bool {
        self.memory.iter().any(|trace| trace.identity == bill.identity && trace.date == bill.date)
    }

    pub fn accepts(&self, bill: &Bill) -> Result<(), BillError> {
        match (&bill.legislature, &self.card.legislature) {
            (Some(bill), Some(model)) if bill != model => {
                Err(BillError::OtherLegislature { bill: bill.clone(), model: model.clone() })
            }
            _ if bill.withheld() == Some(Print::Enacted) => Err(BillError::Enacted),
            _ if bill.print.is_none() && bill.title.is_empty() && bill.introduced.is_none() => Err(BillError::Blank),
            _ => Ok(()),
        }
    }

    /// Forecasts each bill from its events up to `days` after introduction, or from none. Its relatives are looked for
    /// among the others too.
    pub fn forecast_all(&self, bills: &[&Bill], days: Option<u32>) -> Vec<Forecast> {
        let evidence: Vec<_> = bills.par_iter().map(|bill| Evidence::of(bill)).collect();
        let traces: Vec<_> = evidence.iter().map(|bill| bill.trace.clone()).collect();
        let history = self.history(&traces);
        let forecast = |(mut evidence, bill): (Evidence, &&Bill)| {
            evidence.relate(&history);
            self.conclude(&self.own_logits(&evidence), bill, days)
        };
        evidence.into_par_iter().zip(bills).map(forecast).collect()
    }

    /// How a bill at introduction differs from the average one.
    pub(crate) fn own_logits(&self, evidence: &Evidence) -> Vec<f32> {
        let mut logits = vec![0.0; self.biases.len()];
        self.blocks.iter().for_each(|block| block.add_to(&mut logits, evidence));
        logits
    }

    pub(crate) fn conclude(&self, own_logits: &[f32], bill: &Bill, days: Option<u32>) -> Forecast {
        let later = self.progress.as_ref().zip(days.and_then(|days| Standing::of(bill, days)));
        let (mut logits, decision) = match &later {
            Some((progress, standing)) => (progress.logits(standing, own_logits), &progress.tuned.decision),
            None => (own_logits.iter().zip(&self.biases).map(|(own, bias)| own + bias).collect(), &self.decision),
        };
        softmax(&mut logits);
        Forecast { days: later.and(days), ..Forecast::decided(logits, &self.card.outcomes, decision) }
    }
}
