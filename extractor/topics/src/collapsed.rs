//! LDA by collapsed variational inference (CVB0), without a stored share for each token.
//!
//! Documents and words are updated in turn. Most passes leave a token's own share in the counts, as stochastic CVB0
//! does (Foulds and others 2013), which takes half the time; the last ones take it out.

use rayon::prelude::*;

use crate::bags::{Bags, Entry, length};
use crate::fit::Run;
use crate::kernels::{Priors, assign, assign_collapsed};
use crate::model::Model;
use crate::table::{Table, combine, padded, sum};

pub const PASSES: usize = 100;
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
        let table = Table::from_fn(bags.len(), prior.len(), |index, topic| count(index, topic) + prior[topic]);
        Self { bags: bags.iter().collect(), table, prior: padded(prior) }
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

    fn pass(&mut self, pass: Pass) {
        let scale = padded(self.words.table.column_sums().iter().map(|size| size.recip() as f32));
        self.documents.update(&self.words, &scale, pass);
        self.words.update(&self.documents, &scale, pass);
    }
}

/// A few plain passes, which give another method a good start.
pub fn warm_up(model: &mut Model, bags: &Bags, by_word: &Bags, passes: usize) {
    let mut state = State::new(model, bags, by_word);
    (0..passes).for_each(|_| state.pass(Pass { is_exact: false, overshoot: OVERSHOOT }));
    model.counts = state.words.counts();
}

/// The held-out documents are scored before the exact passes, and join in for those.
pub fn fit(model: &mut Model, mut bags: Bags, passes: usize, run: &mut Run<'_>) {
    let learning = bags.len();
    bags.extend(run.held_out.iter());
    let mut by_word = bags.transposed(model.words());
    rayon::join(|| bags.dampen(DAMPING.0), || by_word.dampen(DAMPING.1));
    let mut state = State::new(model, &bags, &by_word);
    state
        .words
        .bags
        .iter_mut()
        .for_each(|bag| *bag = &bag[..bag.partition_point(|entry| (entry.id as usize) < learning)]);
    let first_exact = passes - passes.div_ceil(EXACT_PART);
    for index in 0..passes {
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
