//! Moves that split and merge topics, each judged by what it does to the variational bound on a sample.

mod footprint;
mod sources;
mod split;

use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::footprint::{Footprint, Prior, Score};
use self::sources::{Source, add_splits, after_merges, apply};
use self::split::Split;
use crate::bags::Bags;
use crate::model::Model;
use crate::online::EFFORT;
use crate::table::{Table, combine};

/// Two topics are twins if the Bhattacharyya overlap of their words is above this.
const TWINS: f32 = 0.8;

/// Each leniency is the share of the cost of a topic's parameters that is forgiven.
#[derive(Clone, Copy)]
pub struct Policy {
    pub merge_leniency: f64,
    pub split_leniency: f64,
    /// No split takes the number of topics past this.
    pub most_topics: usize,
}

/// Makes each merge and split that raises the bound; a topic has part in one at most. New topics come last.
/// A topic with `settled` counts keeps them, and is never merged, since the documents behind them can't be asked.
pub fn make(model: &mut Model, settled: &mut Option<Table>, sample: &Bags, policy: Policy, rng: &mut Rng) {
    let topics = model.ready_topics();
    let mixtures = topics.infer(sample, EFFORT);
    let evidence = Evidence::new(model, settled.as_ref(), Footprint::all(sample, &topics, &mixtures));

    let mut sources = after_merges(model.topics(), gaining(evidence.merges(&mixtures.counts, policy.merge_leniency)));
    let room = policy.most_topics.saturating_sub(model.topics());
    let mut splits = if room > 0 { gaining(evidence.splits(&sources, policy.split_leniency, rng)) } else { Vec::new() };
    splits.truncate(room);
    add_splits(&mut sources, &splits);
    apply(sources, model, settled);
}

/// The pairs of topics that have nearly the same words.
pub fn twins(model: &Model) -> Vec<(usize, usize)> {
    nearest(&model.counts, TWINS)
}

/// LDA can spend two topics on one theme while two themes share a third. This makes the merges that each make room
/// for a split that gains more than they lose, so the number of topics stays. Gives whether there were any.
pub fn exchange(model: &mut Model, sample: &Bags, rng: &mut Rng) -> bool {
    let topics = model.ready_topics();
    let mixtures = topics.infer(sample, EFFORT);
    let evidence = Evidence::new(model, None, Footprint::all(sample, &topics, &mixtures));
    let (mut merges, mut taken) = (evidence.merges(&mixtures.counts, 0.0), FxHashSet::default());
    merges.retain(|&(_, (kept, absorbed))| !taken.contains(&absorbed) && taken.insert(kept) && taken.insert(absorbed));
    let mut splits = evidence.splits(&after_merges(model.topics(), []), 0.0, rng).into_iter();
    let (mut merged, mut split) = (Vec::new(), Vec::<(usize, Split)>::new());
    for (merge_gain, pair) in merges {
        let is_in = |pair: &(usize, usize), topic: usize| pair.0 == topic || pair.1 == topic;
        if split.iter().any(|(topic, _)| is_in(&pair, *topic)) {
            continue;
        }
        let best = splits.find(|(_, (topic, _))| !merged.iter().chain([&pair]).any(|pair| is_in(pair, *topic)));
        let Some((_, best)) = best.filter(|(gain, _)| gain + merge_gain > 0.0) else { break };
        merged.push(pair);
        split.push(best);
    }
    let (alpha, mut sources) = (model.alpha.clone(), after_merges(model.topics(), merged));
    add_splits(&mut sources, &split);
    apply(sources, model, &mut None);
    model.alpha = alpha;
    !split.is_empty()
}

/// Leaves fewer topics, and no twins.
pub fn merge_twins(model: &mut Model) {
    while let Some(twins) = Some(twins(model)).filter(|twins| !twins.is_empty()) {
        apply(after_merges(model.topics(), twins), model, &mut None);
    }
}

/// What the moves are judged on.
struct Evidence<'a> {
    model: &'a Model,
    settled: Option<&'a Table>,
    footprints: Vec<Footprint>,
    scores: Vec<Score>,
    /// The words' prior in a new topic.
    fresh: Vec<f32>,
}

impl<'a> Evidence<'a> {
    fn new(model: &'a Model, settled: Option<&'a Table>, footprints: Vec<Footprint>) -> Self {
        let mut evidence =
            Self { model, settled, footprints, scores: Vec::new(), fresh: vec![model.eta; model.words()] };
        let score = |topic| evidence.with_prior(topic, Footprint::score);
        evidence.scores = (0..model.topics()).into_par_iter().map(score).collect();
        evidence
    }

    fn with_prior<T>(&self, topic: usize, judge: impl FnOnce(&Footprint, Prior<'_>) -> T) -> T {
        let words: Option<Vec<_>> =
            self.settled.map(|settled| settled.column(topic).map(|count| count + self.model.eta).collect());
        judge(
            &self.footprints[topic],
            Prior { alpha: self.model.alpha[topic], words: words.as_ref().unwrap_or(&self.fresh) },
        )
    }

    /// The splits of the untouched topics with their gains, best first.
    fn splits(&self, sources: &[Source<'_>], leniency: f64, rng: &mut Rng) -> Vec<(f64, (usize, Split))> {
        let judge = |(topic, mut rng): (usize, Rng)| {
            let split =
                self.with_prior(topic, |footprint, prior| split::propose(footprint, prior, &self.fresh, &mut rng));
            (self.scores[topic].gain_from(split.scores, leniency), (topic, split))
        };
        let topics = (0..sources.len()).filter(|&topic| matches!(sources[topic], Source::Same(_)));
        best_first(topics.map(|topic| (topic, rng.fork())).collect(), judge)
    }

    /// Merges with their gains, best first. Each topic is tried with the nearest by its words and by its documents.
    fn merges(&self, by_document: &Table, leniency: f64) -> Vec<(f64, (usize, usize))> {
        let mut pairs = [nearest(&self.model.counts, -1.0), nearest(by_document, -1.0)].concat();
        pairs.sort_unstable();
        pairs.dedup();
        let settled_sizes = self.settled.map(Table::column_sums);
        pairs.retain(|&(kept, _)| settled_sizes.as_ref().is_none_or(|sizes| sizes[kept] == 0.0));
        best_first(pairs, |(kept, absorbed)| {
            let prior = Prior { alpha: self.model.alpha[kept] + self.model.alpha[absorbed], words: &self.fresh };
            let whole = self.footprints[kept].merged(&self.footprints[absorbed]).score(prior);
            (-whole.gain_from([self.scores[kept], self.scores[absorbed]], leniency), (kept, absorbed))
        })
    }
}

/// Judges each candidate, which gives a gain and a move.
fn best_first<C: Send, M: Send>(candidates: Vec<C>, judge: impl Fn(C) -> (f64, M) + Sync + Send) -> Vec<(f64, M)> {
    let mut moves: Vec<_> = candidates.into_par_iter().with_max_len(1).map(judge).collect();
    moves.sort_by(|one, other| other.0.total_cmp(&one.0));
    moves
}

fn gaining<M>(moves: Vec<(f64, M)>) -> Vec<M> {
    moves.into_iter().filter(|(gain, _)| *gain > 0.0).map(|(_, accepted)| accepted).collect()
}

/// Each column with the one that is nearest in Hellinger distance, if their overlap is above `least`. The lower
/// number comes first.
fn nearest(counts: &Table, least: f32) -> Vec<(usize, usize)> {
    let (topics, sizes) = (counts.topics(), counts.column_sums());
    let roots = Table::from_fn(counts.rows(), topics, |index, topic| {
        let count = counts.row(index)[topic];
        if count < 0.05 { 0.0 } else { (count / sizes[topic] as f32).sqrt() }
    });
    let partner = |topic: usize| {
        let mut overlaps = vec![0.0; topics];
        for (index, root) in roots.column(topic).enumerate().filter(|&(_, root)| root > 0.0) {
            combine(&mut overlaps, roots.row(index), |overlap, other| overlap + root * other);
        }
        let others = (0..topics).filter(|&other| other != topic && overlaps[other] > least);
        others
            .max_by(|&one, &other| overlaps[one].total_cmp(&overlaps[other]))
            .map(|other| (topic.min(other), topic.max(other)))
    };
    (0..topics).into_par_iter().filter_map(partner).collect()
}
