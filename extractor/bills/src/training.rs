//! From bills with outcomes to a model.

use std::collections::{BTreeMap, BTreeSet};

use jurigraph_learn::join;
use jurigraph_learn::ridge::FOLDS;
use rayon::prelude::*;

use crate::evidence::{Evidence, Source};
use crate::progress::Progress;
use crate::tuning::Lesson;
use crate::{Bill, BillError, Card, Encoder, History, Ingredient, Model, Outcomes, Split, Trace, views};

pub const LEAST_BILLS: usize = 8;
pub const MOST_FACTS: usize = 200;

#[derive(Clone, Default)]
pub struct Settings {
    /// The outcomes that count as passing.
    pub positive: Vec<String>,
    pub split: Split,
    pub without: Vec<Ingredient>,
    /// What gave the bills their vectors.
    pub encoder: Option<Encoder>,
    pub seed: u64,
}

impl Settings {
    pub fn outcomes(&self, bills: &[&Bill]) -> Result<Outcomes, BillError> {
        Outcomes::of(bills.iter().filter_map(|bill| bill.outcome.as_deref()), &self.positive)
    }
}

/// Puts things in the order of their bills' dates, or in a random one. Neither depends on the order that they came in.
pub fn put_in_order<T>(items: &mut [T], trace: impl Fn(&T) -> &Trace, settings: &Settings) -> Result<(), BillError> {
    // A bill without a date goes to the start of its session.
    let mut starts = BTreeMap::new();
    for Trace { session, date, .. } in items.iter().map(&trace).filter(|trace| trace.date.is_some()) {
        starts.entry(session.clone()).and_modify(|start| *start = std::cmp::min(*start, *date)).or_insert(*date);
    }
    if settings.split == Split::Date && starts.is_empty() {
        return Err(BillError::NoDates);
    }
    items.sort_by_cached_key(|item| {
        let Trace { session, date, identity, .. } = trace(item);
        let start = || starts.range::<Vec<u32>, _>(..=session).next_back().and_then(|(_, start)| *start);
        (date.or_else(start).filter(|_| settings.split == Split::Date), join(*identity, settings.seed))
    });
    Ok(())
}

/// Periods take turns, and companion bills stay together, since one's outcome tells too much of the other's.
fn folds(evidence: &[Evidence], history: &History<'_>) -> Vec<usize> {
    let twins: Vec<_> = evidence.par_iter().map(|bill| history.first_twin(&bill.trace)).collect();
    let mut folds = Vec::new();
    for (bill, twin) in twins.into_iter().enumerate() {
        folds.push(
            twin.filter(|&twin| twin < bill).map_or(bill * 2 * FOLDS / evidence.len() % FOLDS, |twin| folds[twin]),
        );
    }
    folds
}

/// The one that any of the bills state.
pub fn legislature_of(bills: &[&Bill]) -> Result<Option<String>, BillError> {
    let mut stated: BTreeSet<_> = bills.iter().filter_map(|bill| bill.legislature.clone()).collect();
    if stated.len() > 1 { Err(BillError::Legislatures(stated.into_iter().collect())) } else { Ok(stated.pop_first()) }
}

/// Learns from those of the bills that have an outcome.
pub fn train(bills: &[&Bill], settings: &Settings) -> Result<Model, BillError> {
    let legislature = legislature_of(bills)?;
    let outcomes = settings.outcomes(bills)?;
    let labelled = bills.par_iter().filter_map(|&bill| Some((bill, outcomes.index(bill.outcome.as_deref()?).ok()?)));
    let mut cases: Vec<_> = labelled.map(|case| (case, Evidence::of(case.0))).collect();
    if cases.len() < LEAST_BILLS {
        return Err(BillError::FewBills(cases.len()));
    }
    put_in_order(&mut cases, |(_, evidence)| &evidence.trace, settings)?;
    let ((bills, labels), mut evidence): ((Vec<_>, Vec<_>), Vec<_>) = cases.into_iter().unzip();
    let memory: Vec<_> = evidence.iter().map(|bill| bill.trace.clone()).collect();
    let history = History::new(&memory, &[]);
    evidence.par_iter_mut().for_each(|bill| bill.relate(&history));

    let is_wanted = |source: &&Source| {
        source.ingredient().map_or(settings.encoder.is_some(), |kind| !settings.without.contains(&kind))
    };
    let mut sources = BTreeMap::<_, usize>::new();
    evidence
        .iter()
        .flat_map(|bill| bill.bags.keys())
        .filter(is_wanted)
        .for_each(|source| *sources.entry(source).or_default() += 1);
    let facts = sources.keys().filter(|source| matches!(source, Source::Presence(_))).count();
    if facts > MOST_FACTS {
        return Err(BillError::ManyFacts(facts));
    }
    // Where nearly all bills have a field, a gap in it is one of the records.
    sources.retain(|source, count| !matches!(source, Source::Presence(_)) || *count * 20 < evidence.len() * 19);
    let lesson = Lesson { labels, outcomes: &outcomes, seed: settings.seed };
    let folds = folds(&evidence, &history);
    let (blocks, tuned, inputs) = views::fit(sources.into_keys().cloned().collect(), &evidence, &folds, &lesson);
    let biases = tuned.logistic.logits(&[]);
    let own_logits =
        |bill| tuned.logistic.logits(inputs.row(bill)).iter().zip(&biases).map(|(logit, bias)| logit - bias).collect();
    let logits: Vec<_> = (0..bills.len()).map(own_logits).collect();
    let reads_events = !settings.without.contains(&Ingredient::Events);
    let progress = reads_events.then(|| Progress::fit(&bills, &logits, &lesson)).flatten();

    let dates = || bills.iter().filter_map(|bill| bill.introduced);
    let card = Card {
        legislature,
        shares: outcomes.shares(&lesson.labels),
        bills: bills.len(),
        first_introduced: dates().min(),
        last_introduced: dates().max(),
        encoder: settings.encoder.clone(),
        backtest: None,
        outcomes,
    };
    Ok(Model { card, blocks, biases, decision: tuned.decision, progress, memory })
}
