//! Picks, for each issue, the text that is closest to the parties' weighted earlier practice.

use std::collections::BTreeSet;

use super::{Brief, Generated, Issues, MOST_OTHERS};
use crate::issues::{self, Issue};
use crate::similarity::{self, Vocabulary};
use crate::{Clause, MEASURE, Treaty};

/// The others' practice settles only what the parties' leaves open.
const OTHERS_WEIGHT: f64 = 1e-6;
/// A treaty that shares nine in ten issues with the model counts less than half.
const FIT_POWER: i32 = 8;

/// What one treaty, or the generator, offers on an issue. A treaty may spread an issue over several articles.
pub struct Offer<'a> {
    pub treaty: Option<&'a Treaty>,
    pub clauses: Vec<&'a Clause>,
}

pub struct Choice<'a> {
    pub issue: &'static Issue,
    pub offer: Offer<'a>,
    /// Its mean similarity to each party's practice, if the party has any on the issue.
    pub closeness: Vec<Option<f64>>,
}

/// The treaties that a draft draws on, and how much each counts in the practice of each party and then of the others.
pub struct Practice<'a> {
    treaties: Vec<&'a Treaty>,
    counts: Vec<Vec<f64>>,
    /// The parties' weights add up to 1.
    pub weights: Vec<f64>,
}

fn years(treaty: &Treaty) -> f64 {
    treaty.date.map_or(0.0, |date| f64::from(date.year()) + f64::from(date.month().unwrap_or(6)) / 12.0)
}

/// How good a guide a treaty is, from 0 to 1: one on the same issues as the draft's model is the best.
fn fit(treaty: &Treaty, brief: &Brief) -> f64 {
    let Issues::OfModel(asked) = &brief.issues else { return 1.0 };
    let own: BTreeSet<_> = treaty.clauses.iter().filter_map(Clause::issue).map(|issue| issue.rank).collect();
    let asked: BTreeSet<_> = asked.iter().map(|issue| issue.rank).collect();
    ((own.intersection(&asked).count() + 1) as f64 / (own.union(&asked).count() + 1) as f64).powi(FIT_POWER)
}

impl<'a> Practice<'a> {
    /// `treaties` are dated, the latest last.
    pub fn new(treaties: &[&'a Treaty], brief: &Brief) -> Self {
        let is_other = |treaty: &Treaty| !brief.parties.iter().any(|party| treaty.has_party(party));
        let (others, mut treaties): (Vec<_>, Vec<_>) =
            treaties.iter().rev().copied().partition(|treaty| is_other(treaty));
        treaties.extend(others.into_iter().take(MOST_OTHERS));
        let fits: Vec<_> = treaties.iter().map(|&treaty| (treaty, fit(treaty, brief))).collect();
        let counts = |belongs: &dyn Fn(&Treaty) -> bool| {
            let latest = treaties.iter().find(|treaty| belongs(treaty)).map_or(0.0, |treaty| years(treaty));
            let recency = |treaty| 0.5_f64.powf((latest - years(treaty)) / brief.half_life).max(1e-30);
            fits.iter().map(|&(treaty, fit)| if belongs(treaty) { recency(treaty) * fit } else { 0.0 }).collect()
        };
        let own = brief.parties.iter().map(|party| counts(&|treaty| treaty.has_party(party)));
        let counts = own.chain([counts(&is_other)]).collect();

        let best_fit =
            |party| fits.iter().filter(|(treaty, _)| treaty.has_party(party)).map(|fit| fit.1).fold(0.0, f64::max);
        let weights: Vec<_> = brief.weights.clone().unwrap_or_else(|| brief.parties.iter().map(best_fit).collect());
        let total: f64 = weights.iter().sum();
        let weights = weights.iter().map(|weight| weight / total).chain([OTHERS_WEIGHT]).collect();
        Self { treaties, counts, weights }
    }

    /// For each party and the others, the mean of the values that their treaties have.
    fn means(&self, values: impl Iterator<Item = (usize, f64)> + Clone) -> Vec<Option<f64>> {
        let mean = |counts: &Vec<f64>| {
            let total: f64 = values.clone().map(|(treaty, _)| counts[treaty]).sum();
            (total > 0.0).then(|| values.clone().map(|(treaty, value)| counts[treaty] * value).sum::<f64>() / total)
        };
        self.counts.iter().map(mean).collect()
    }

    fn weighted(&self, means: &[Option<f64>]) -> f64 {
        let known = || means.iter().zip(&self.weights).filter_map(|(mean, weight)| Some(((*mean)?, weight)));
        known().map(|(mean, weight)| mean * weight).sum::<f64>() / known().map(|(_, weight)| weight).sum::<f64>()
    }

    /// The issues that the weighted practice has at least half as often as its commonest one.
    pub fn usual_issues(&self) -> Vec<&'static Issue> {
        let share = |issue: &'static Issue| {
            let has_it: Vec<_> = self.treaties.iter().map(|treaty| treaty.clauses_on(issue).next().is_some()).collect();
            self.weighted(&self.means(has_it.into_iter().map(f64::from).enumerate()))
        };
        let shares: Vec<_> = issues::scheme().iter().map(share).collect();
        let least = 0.49 * shares.iter().copied().fold(0.0, f64::max);
        issues::scheme().iter().filter(|issue| shares[issue.rank] > least).collect()
    }

    /// `None` if the practice or the pool has nothing on the issue.
    pub fn choose(&self, issue: &'static Issue, generated: Option<&'a Generated>) -> Option<Choice<'a>> {
        let offer = |treaty: &&'a Treaty| Offer { treaty: Some(treaty), clauses: treaty.clauses_on(issue).collect() };
        let offers = self.treaties.iter().map(offer).enumerate().filter(|(_, offer)| !offer.clauses.is_empty());
        let (holders, mut offers): (Vec<_>, Vec<_>) = offers.unzip();
        let mut vocabulary = Vocabulary::new(MEASURE);
        let mut sets = |offers: &[Offer<'_>]| -> Vec<_> {
            let set = |offer: &Offer<'_>| {
                similarity::union(&vocabulary.sets(offer.clauses.iter().map(|clause| &*clause.text)))
            };
            offers.iter().map(set).collect()
        };
        let practice = sets(&offers);
        let table = match generated.filter(|_| !holders.is_empty()) {
            Some(generated) => {
                let samples = generated.iter().filter(|clause| clause.issue() == Some(issue));
                offers = samples.map(|clause| Offer { treaty: None, clauses: vec![clause] }).collect();
                similarity::table(&sets(&offers), &practice)
            }
            None => similarity::table(&practice, &practice),
        };
        let closeness = table.iter().map(|row| self.means(holders.iter().copied().zip(row.iter().copied())));
        // Of equals, a party's own text wins, and then the latest.
        let (offer, mut closeness) = offers
            .into_iter()
            .zip(closeness)
            .min_by(|one, other| self.weighted(&other.1).total_cmp(&self.weighted(&one.1)))?;
        closeness.pop();
        Some(Choice { issue, offer, closeness })
    }
}
