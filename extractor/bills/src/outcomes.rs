//! What can become of a bill, and which of that counts as passing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::BillError;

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
