//! Moves that split and merge topics, each judged by what it does to the variational bound on a sample.

mod footprint;
mod split;

use fastrand::Rng;
use rayon::prelude::*;

use self::footprint::{Footprint, Prior, Score};
use self::split::Split;
use crate::bags::Bags;
use crate::model::Model;
use crate::online::EFFORT;
use crate::table::{Table, combine};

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

    let mut sources: Vec<_> = (0..model.topics()).map(Source::Same).collect();
    for (kept, absorbed) in evidence.merges(&mixtures.counts, policy.merge_leniency) {
        if let (Source::Same(_), Source::Same(_)) = (sources[kept], sources[absorbed]) {
            (sources[kept], sources[absorbed]) = (Source::Merged(kept, absorbed), Source::Gone);
        }
    }
    let room = policy.most_topics.saturating_sub(model.topics());
    let untouched = (0..model.topics()).filter(|&topic| room > 0 && matches!(sources[topic], Source::Same(_)));
    let splits = evidence.splits(untouched, policy.split_leniency, rng);
    for (topic, split) in splits.iter().take(room) {
        sources[*topic] = Source::Left(*topic, split);
        sources.push(Source::Taken(*topic, split));
    }
    sources.retain(|source| !matches!(source, Source::Gone));
    apply(&sources, model, settled);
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

    /// The splits of these topics that gain, best first.
    fn splits(&self, topics: impl Iterator<Item = usize>, leniency: f64, rng: &mut Rng) -> Vec<(usize, Split)> {
        let judge = |(topic, mut rng): (usize, Rng)| {
            let split =
                self.with_prior(topic, |footprint, prior| split::propose(footprint, prior, &self.fresh, &mut rng));
            (self.scores[topic].gain_from(split.scores, leniency), (topic, split))
        };
        best_first(topics.map(|topic| (topic, rng.fork())).collect(), judge)
    }

    /// The merges that gain, best first. Each topic is tried with the nearest by its words and by its documents.
    fn merges(&self, by_document: &Table, leniency: f64) -> Vec<(usize, usize)> {
        let mut pairs = [nearest(&self.model.counts), nearest(by_document)].concat();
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

/// Judges each candidate, and keeps the moves that gain.
fn best_first<C: Send, M: Send>(candidates: Vec<C>, judge: impl Fn(C) -> (f64, M) + Sync + Send) -> Vec<M> {
    let mut moves: Vec<_> =
        candidates.into_par_iter().with_max_len(1).map(judge).filter(|(gain, _)| *gain > 0.0).collect();
    moves.sort_by(|one, other| other.0.total_cmp(&one.0));
    moves.into_iter().map(|(_, accepted)| accepted).collect()
}

/// Each column with the one that is nearest in Hellinger distance, the lower number first.
fn nearest(counts: &Table) -> Vec<(usize, usize)> {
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
        let others = (0..topics).filter(|&other| other != topic);
        others
            .max_by(|&one, &other| overlaps[one].total_cmp(&overlaps[other]))
            .map(|other| (topic.min(other), topic.max(other)))
    };
    (0..topics).into_par_iter().filter_map(partner).collect()
}

/// Where a topic's tokens come from after the moves.
#[derive(Clone, Copy)]
enum Source<'a> {
    Same(usize),
    Merged(usize, usize),
    Gone,
    /// What a split leaves of a topic.
    Left(usize, &'a Split),
    Taken(usize, &'a Split),
}

impl Source<'_> {
    /// The topic's value, from the old topics' values. `taken` gives what a split takes of one.
    fn value(self, old: &[f32], taken: impl Fn(usize, &Split) -> f32) -> f32 {
        match self {
            Self::Same(topic) => old[topic],
            Self::Merged(kept, absorbed) => old[kept] + old[absorbed],
            Self::Gone => 0.0,
            Self::Left(topic, split) => (old[topic] - taken(topic, split)).max(0.0),
            Self::Taken(topic, split) => taken(topic, split),
        }
    }
}

fn apply(sources: &[Source<'_>], model: &mut Model, settled: &mut Option<Table>) {
    let (sizes, settled_sizes) = (model.counts.column_sums(), settled.as_ref().map(Table::column_sums));
    let open_share =
        |topic: usize| settled_sizes.as_ref().map_or(1.0, |settled| (1.0 - settled[topic] / sizes[topic]).max(1e-3));
    let taken = |topic: usize, split: &Split| model.alpha[topic] * split.share * open_share(topic) as f32;
    model.alpha = sources.iter().map(|source| source.value(&model.alpha, taken).max(1e-4)).collect();
    model.counts = Table::from_fn(model.words(), sources.len(), |word, new| {
        let row = model.counts.row(word);
        let open =
            |topic: usize| (row[topic] - settled.as_ref().map_or(0.0, |settled| settled.row(word)[topic])).max(0.0);
        sources[new].value(row, |topic, split| open(topic) * split.word_shares[word])
    });
    if let Some(old) = settled {
        *old = Table::from_fn(old.rows(), sources.len(), |word, new| sources[new].value(old.row(word), |_, _| 0.0));
    }
}
