//! Forecasts of what becomes of bills.
//!
//! A [`Bill`] gives evidence from several sources: its facts, title, text and place among other bills. Ridge models
//! score each view of that evidence, and a logistic model weighs their scores. Both are linear, so they fold into one
//! weight for each feature and outcome, and every forecast can be taken apart. A second logistic model moves that
//! forecast by the events up to a given day.

mod amendments;
mod backtest;
mod bill;
mod columns;
mod evidence;
mod explain;
mod history;
mod model;
mod outcomes;
mod plot;
mod progress;
mod scores;
mod shipped;
mod terms;
mod training;
mod tuning;
mod views;

pub use jurigraph_learn::metrics::Estimate;

pub use crate::amendments::amends;
pub use crate::backtest::{Backtest, Split, backtest};
pub use crate::bill::Bill;
pub use crate::evidence::Ingredient;
pub use crate::explain::{Explanation, Passage, Reason};
pub use crate::history::{History, LEAST_PEERS, Trace};
pub use crate::model::{Card, Encoder, Forecast, Model};
pub use crate::outcomes::Outcomes;
pub use crate::scores::{Bin, Scores};
pub use crate::shipped::shipped;
pub use crate::training::{Settings, legislature_of, train};

/// Names the origin of forecasts and of links to amended acts.
pub const EXTRACTOR: &str = "bills/1";

#[derive(Debug, thiserror::Error)]
pub enum BillError {
    #[error("no bill has an outcome; give each a field or column `outcome`")]
    NoOutcomes,
    #[error("every bill has the outcome {0:?}; a model needs bills of two outcomes or more")]
    OneOutcome(String),
    #[error("every outcome is positive, so there is one class only; leave the failures out of --positive")]
    AllPositive,
    #[error("say with --positive which outcomes count as passing; the outcomes are: {}", .0.join(", "))]
    NoPositive(Vec<String>),
    #[error("{name:?} is an unknown outcome; the outcomes are: {}", known.join(", "))]
    UnknownOutcome { name: String, known: Vec<String> },
    #[error("the bills have {0} different outcomes, past the limit of {most}; merge them", most = outcomes::MOST_OUTCOMES)]
    ManyOutcomes(usize),
    #[error("only {0} bills with an outcome are there to learn from, and {least} are needed", least = training::LEAST_BILLS)]
    FewBills(usize),
    #[error("the bills have {0} different fields, past the limit of {most}", most = training::MOST_FACTS)]
    ManyFacts(usize),
    #[error("the bills have no dates; give each a field or column `introduced`, or use --split random")]
    NoDates,
    #[error("the bills are of several legislatures ({}); choose one with --legislature", .0.join(", "))]
    Legislatures(Vec<String>),
    #[error("the bills cannot be split by date, since nearly all have the same one; use --split random")]
    OneDate,
    #[error("the {0} tested bills with an outcome are of one class only, so they cannot be scored")]
    OneClassTested(usize),
    #[error("its legislature is {bill}, and the model is for {model}")]
    OtherLegislature { bill: String, model: String },
    #[error("its text is the enrolled or assented one, which is not forecast from; give the text as introduced")]
    Enacted,
    #[error("it has no text, title or date, so there is nothing to forecast from")]
    Blank,
    #[error("it has no text as introduced, which is all that a classifier reads")]
    NoText,
    #[error("it is no bill model of this release, or it is damaged; make one with `jurigraph bills train`")]
    Damaged,
}
