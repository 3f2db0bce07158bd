//! LDA by collapsed variational inference (CVB0), without a stored share for each token.
//!
//! Documents and words are updated in turn. Most passes leave a token's own share in the counts, as stochastic CVB0
//! does (Foulds and others 2013), which takes half the time; the last ones take it out.

use fastrand::Rng;
use rayon::prelude::*;

use crate::bags::{Bags, Entry, dampen, length, transposed};
use crate::fit::Run;
use crate::kernels::{Priors, assign, assign_collapsed};
use crate::model::Model;
use crate::moves;
use crate::table::{Table, combine, padded, sum};

pub const PASSES: usize = 100;
const WARM_UP_PASSES: usize = 32;
/// By this pass the topics have formed. While moves are made, more are tried after half as many.
const FIRST_MOVES: usize = 24;
/// Moves see this many entries. In a larger corpus they seldom pay, and are tried only if there are twins.
const SAMPLE_ENTRIES: usize = 500_000;
/// One pass in this many is of the last kind.
const EXACT_PART: usize = 5;
/// How much further than its update a row moves in the same direction. It halves the passes that are needed.
const OVERSHOOT: f32 = 0.9;
/// A text repeats the words that it has once used, so a repeat counts for less: in finding a document's topics, and
/// in sharing a word among the topics.
const DAMPING: (f32, f32) = (0.8, 0.9);

/// The documents' or the words' half of the state.
struct Side<'a> {
    /// What each row learns from.
    bags: Vec<&'a [Entry]>,
    /// Counts plus the prior.
    table: Table,
    prior: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Pass {
    is_exact: bool,
    overshoot: f32,
}

impl<'a> Side<'a> {
    fn new(bags: &'a Bags, prior: Vec<f32>, count: impl Fn(usize, usize) -> f32 + Sync) -> Self {
        let mut side = Self { bags: bags.iter().collect(), table: Table::zeros(0, prior.len()), prior: padded(prior) };
        side.set(count);
        side
    }

    fn set(&mut self, count: impl Fn(usize, usize) -> f32 + Sync) {
        self.table = Table::from_fn(self.bags.len(), self.table.topics(), |index, topic| {
            count(index, topic) + self.prior[topic]
        });
    }

    fn counts(&self) -> Table {
        let count = |index, topic: usize| (self.table.row(index)[topic] - self.prior[topic]).max(0.0);
        Table::from_fn(self.table.rows(), self.table.topics(), count)
    }

    fn update(&mut self, other: &Self, scale: &[f32], pass: Pass) {
        let priors = Priors { own: &self.prior, others: &other.prior, scale };
        let buffers = || (vec![0.0; scale.len()], vec![0.0; scale.len()]);
        self.table.par_rows_mut().enumerate().for_each_init(buffers, |(own, counts), (index, row)| {
            let bag = self.bags[index];
            if pass.is_exact {
                assign_collapsed(row, &other.table, bag, &priors, counts);
            } else {
                own.copy_from_slice(row);
                combine(own, scale, |weight, scale| weight * scale);
                assign(own, &other.table, bag, counts);
            }
            let growth = |old: f32, new: f32| ((new + 1e-3) / (old + 1e-3)).min(4.0) - 1.0;
            combine(row, priors.own, |old, prior| old - prior);
            combine(row, counts, |old, new| new * (1.0 + pass.overshoot * growth(old, new)));
            let to_length = sum(counts) / sum(row).max(f32::MIN_POSITIVE);
            combine(row, priors.own, |count, prior| count * to_length + prior);
        });
    }
}

struct State<'a> {
    documents: Side<'a>,
    words: Side<'a>,
}

impl<'a> State<'a> {
    fn new(model: &Model, bags: &'a Bags, by_word: &'a Bags) -> Self {
        let even: Vec<f32> = bags.iter().map(|bag| length(bag) / model.topics() as f32).collect();
        Self {
            documents: Side::new(bags, model.alpha.clone(), |index, _| even[index]),
            words: Side::new(by_word, vec![model.eta; model.topics()], |word, topic| model.counts.row(word)[topic]),
        }
    }

    /// Tries moves on a sample of the first `learning` documents. Gives whether they are worth trying again.
    fn exchange(&mut self, model: &mut Model, bags: &Bags, learning: usize, rng: &mut Rng) -> bool {
        model.counts = self.words.counts();
        let (stride, mut sample) = (1 + bags.entries().len() / SAMPLE_ENTRIES, Bags::default());
        if stride > 1 && moves::twins(model).is_empty() {
            return false;
        }
        sample.extend(bags.iter().take(learning).step_by(stride));
        let has_changed = moves::exchange(model, &sample, rng);
        if has_changed {
            let mixtures = model.weigher().infer(bags).counts;
            self.documents.set(|index, topic| mixtures.row(index)[topic]);
            self.words.set(|word, topic| model.counts.row(word)[topic]);
        }
        has_changed
    }

    fn pass(&mut self, pass: Pass) {
        let scale = padded(self.words.table.column_sums().iter().map(|size| size.recip() as f32));
        self.documents.update(&self.words, &scale, pass);
        self.words.update(&self.documents, &scale, pass);
    }
}

/// A few plain passes give mean-field inference its start. From a random one, it soon sticks in a poor optimum.
pub fn warm_up(model: &mut Model, bags: &Bags, by_word: &Bags, rng: &mut Rng) {
    let mut state = State::new(model, bags, by_word);
    for index in 0..WARM_UP_PASSES {
        if index == FIRST_MOVES {
            state.exchange(model, bags, bags.len(), rng);
        }
        state.pass(Pass { is_exact: false, overshoot: OVERSHOOT });
    }
    model.counts = state.words.counts();
}

/// The held-out documents are scored before the exact passes, and join in for those.
pub fn fit(model: &mut Model, mut bags: Bags, passes: usize, run: &mut Run<'_>) {
    let learning = bags.len();
    bags.extend(run.held_out.iter());
    let mut by_word = transposed(&bags, model.words());
    rayon::join(|| dampen(&mut bags, DAMPING.0), || dampen(&mut by_word, DAMPING.1));
    let mut state = State::new(model, &bags, &by_word);
    state
        .words
        .bags
        .iter_mut()
        .for_each(|bag| *bag = &bag[..bag.partition_point(|entry| (entry.id as usize) < learning)]);
    let first_exact = passes - passes.div_ceil(EXACT_PART);
    let mut next_moves = FIRST_MOVES;
    for index in 0..passes {
        if index == next_moves && index < first_exact && state.exchange(model, &bags, learning, &mut run.rng) {
            next_moves += FIRST_MOVES / 2;
        }
        if index == first_exact {
            model.counts = state.words.counts();
            run.examine(model);
            state.words.bags = by_word.iter().collect();
        }
        let overshoot = if index + 2 < passes { OVERSHOOT } else { 0.0 };
        state.pass(Pass { is_exact: index >= first_exact, overshoot });
        run.report(index + 1, passes, model);
    }
    model.counts = state.words.counts();
}
