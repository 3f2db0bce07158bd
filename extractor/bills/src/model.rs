//! A trained model and its forecasts.

use std::collections::BTreeMap;

use jurigraph_document::{Date, Print};
use jurigraph_learn::softmax;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::progress::{Progress, Standing};
use crate::tuning::{Decision, choose};
use crate::views::Block;
use crate::{Backtest, Bill, BillError, History, Trace};

const MAGIC: &[u8] = b"jurigraph bills 1\n";
pub const MOST_OUTCOMES: usize = 32;
/// The outcomes that count as passing if the user names none.
const PASSING: &[&str] = &["assented", "enacted", "passed", "royal_assent_received"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcomes {
    pub names: Vec<String>,
    /// Whether each counts as passing.
    pub is_positive: Vec<bool>,
}

/// `Not proceeded with` is `not_proceeded_with`.
fn plain(outcome: &str) -> String {
    outcome.trim().to_lowercase().replace([' ', '-'], "_")
}

impl Outcomes {
    /// Each in its commonest spelling.
    pub(crate) fn of<'a>(found: impl Iterator<Item = &'a str>, positive: &[String]) -> Result<Self, BillError> {
        let mut spellings: BTreeMap<String, BTreeMap<&str, usize>> = BTreeMap::new();
        found.for_each(|name| *spellings.entry(plain(name)).or_default().entry(name).or_default() += 1);
        let commonest = spellings.values().filter_map(|counts| counts.iter().max_by_key(|&(_, count)| count));
        Self::new(commonest.map(|(&name, _)| name.into()).collect(), positive)
    }

    pub fn new(names: Vec<String>, positive: &[String]) -> Result<Self, BillError> {
        match &names[..] {
            [] => return Err(BillError::NoOutcomes),
            [only] => return Err(BillError::OneOutcome(only.clone())),
            many if many.len() > MOST_OUTCOMES => return Err(BillError::ManyOutcomes(many.len())),
            _ => {}
        }
        let mut outcomes = Self { is_positive: vec![false; names.len()], names };
        if positive.is_empty() {
            outcomes.is_positive = outcomes.names.iter().map(|name| PASSING.contains(&&*plain(name))).collect();
            if !outcomes.is_positive.contains(&true) {
                return Err(BillError::NoPositive(outcomes.names));
            }
        }
        for name in positive {
            let index = outcomes.index(name)?;
            outcomes.is_positive[index] = true;
        }
        if outcomes.is_positive.contains(&false) { Ok(outcomes) } else { Err(BillError::AllPositive) }
    }

    pub(crate) fn index(&self, name: &str) -> Result<usize, BillError> {
        let same = self.names.iter().position(|known| known == name);
        let found = same.or_else(|| self.names.iter().position(|known| plain(known) == plain(name)));
        found.ok_or_else(|| BillError::UnknownOutcome { name: name.into(), known: self.names.clone() })
    }

    pub fn positive(&self) -> impl Iterator<Item = &str> {
        self.names.iter().zip(&self.is_positive).filter(|&(_, &is_positive)| is_positive).map(|(name, _)| &**name)
    }

    /// Of passing, given each outcome's.
    pub fn chance(&self, probabilities: &[f32]) -> f32 {
        let positive = probabilities.iter().zip(&self.is_positive).filter(|&(_, &is_positive)| is_positive);
        positive.map(|(probability, _)| probability).sum::<f32>().min(1.0)
    }

    pub(crate) fn shares(&self, labels: &[usize]) -> Vec<f32> {
        let count = |class| labels.iter().filter(|&&label| label == class).count();
        (0..self.names.len()).map(|class| count(class) as f32 / labels.len() as f32).collect()
    }
}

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
        postcard::to_extend(self, MAGIC.to_vec()).expect("a vector accepts any bytes")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BillError> {
        let model = bytes.strip_prefix(MAGIC).and_then(|rest| postcard::from_bytes::<Self>(rest).ok());
        model.filter(Self::is_sound).ok_or(BillError::Damaged)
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
