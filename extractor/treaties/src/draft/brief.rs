//! What is to be drafted, and which treaties count for it.

use jurigraph_document::Date;

use super::{DraftError, Note, gap};
use crate::issues::Issue;
use crate::{Party, Treaty, by_last_day, is_earlier};

/// The years after which a treaty counts half in its parties' practice.
pub const HALF_LIFE: f64 = 4.0;

#[derive(Clone, Debug)]
pub enum Issues {
    /// Those that the parties mostly include.
    Usual,
    Chosen(Vec<&'static Issue>),
    /// All those of some treaty, so that treaties on much the same issues are the best guides.
    OfModel(Vec<&'static Issue>),
}

/// What is to be drafted.
#[derive(Clone, Debug)]
pub struct Brief {
    pub parties: Vec<Party>,
    /// A bargaining weight for each party, of which only the ratios count. Without them the parties weigh the same,
    /// or with a model, as much as their practice fits it.
    pub weights: Option<Vec<f64>>,
    pub issues: Issues,
    /// Only treaties before this date count.
    pub before: Option<Date>,
    pub half_life: f64,
    /// It is a chapter of a wider agreement, and keeps calling itself one.
    pub is_chapter: bool,
}

impl Brief {
    pub fn check(&self) -> Result<(), DraftError> {
        let is_sound = |weights: &Vec<f64>| {
            weights.len() == self.parties.len()
                && weights.iter().all(|&weight| weight >= 0.0)
                && weights.iter().sum::<f64>().is_normal()
        };
        let repeats = |&index: &usize| self.parties[..index].iter().any(|party| party.code == self.parties[index].code);
        if self.parties.len() < 2 {
            Err(DraftError::TooFewParties)
        } else if let Some(index) = (0..self.parties.len()).find(repeats) {
            Err(DraftError::RepeatedParty(self.parties[index].name.clone()))
        } else if !self.weights.iter().all(is_sound) {
            Err(DraftError::Weights)
        } else {
            Ok(())
        }
    }

    pub fn draws_on(&self, date: Option<Date>) -> bool {
        date.is_some_and(|date| self.before.is_none_or(|before| is_earlier(date, before)))
    }

    /// The treaties that count, the latest last, with a note for each party that has none and for the undated.
    pub(super) fn usable<'a>(
        &self,
        treaties: &'a [Treaty],
        notes: &mut Vec<Note>,
    ) -> Result<Vec<&'a Treaty>, DraftError> {
        let mut usable: Vec<_> = treaties.iter().filter(|treaty| self.draws_on(treaty.date)).collect();
        usable.sort_by_key(|treaty| (treaty.date.map(by_last_day), &treaty.key));
        let when = self.before.map(|date| format!(" before {date}")).unwrap_or_default();
        let has_weight = |&index: &usize| self.weights.as_ref().is_none_or(|weights| weights[index] > 0.0);
        let weighty = || (0..self.parties.len()).filter(has_weight).map(|index| &self.parties[index]);
        let lacking: Vec<_> = weighty().filter(|party| !usable.iter().any(|treaty| treaty.has_party(party))).collect();
        if lacking.len() == weighty().count() {
            return Err(DraftError::NoPractice(
                weighty().map(Party::in_sentence).collect::<Vec<_>>().join(" or "),
                when,
            ));
        }
        notes.extend(lacking.iter().map(|party| {
            gap(format!(
                "{} has no treaties with such clauses{when}, so the draft follows the other parties",
                party.name
            ))
        }));
        let undated =
            treaties.iter().filter(|treaty| treaty.date.is_none() && weighty().any(|party| treaty.has_party(party)));
        notes.extend(
            undated.map(|treaty| gap(format!("{} is undated, so it is left out of its parties' practice", treaty.key))),
        );
        Ok(usable)
    }
}
