//! The online hierarchical Dirichlet process with split and merge moves (Bryant and Sudderth 2012).
//!
//! Given the corpus-level weights, it is online LDA whose prior is those weights times the concentration. Both are
//! point estimates, and `Model::alpha` is their product.

use crate::error::Result;
use crate::fit::Run;
use crate::model::Model;
use crate::moves::{self, Policy};
use crate::online::Learner;
use crate::special::digamma;
use crate::spool::Spool;
use crate::table::{Table, sum};

pub const LEAST_STEPS: usize = 160;
/// The fit has this many stretches of minibatches. Moves follow all but the last two, and splits all but three.
const ROUNDS: usize = 16;
/// After moves, it learns as fast again as after this many minibatches.
const STEPS_AFTER_MOVES: usize = 12;
/// The top level's concentration: the tables that the unseen topics keep for themselves.
const GAMMA: f64 = 1.0;
/// A topic is live if it has this share of the tokens of an average topic.
const LIVE: f64 = 0.02;
/// A split is judged before the other topics have adapted, which hides part of its gain. So this share of the cost
/// of its parameters is forgiven, and a later merge takes back a split that didn't pay.
const LENIENCY: f64 = 0.25;
/// Where documents mix many themes, the first splits pay only with later ones. So in the first third of a fit, more
/// is forgiven the further the number of topics is below this.
const FEW_TOPICS: f64 = 32.0;

pub fn fit(model: &mut Model, corpus: &mut Spool, steps: usize, has_moves: bool, run: &mut Run<'_>) -> Result<()> {
    let (is_new, documents) = (model.documents == 0, corpus.documents());
    let (kept, most_topics) =
        (if is_new { 0 } else { model.topics() }, crate::MOST_TOPICS.min(model.documents + documents));
    let (mut learner, round) = (Learner::new(model, !is_new), (steps / ROUNDS).max(1));
    for done in 1..=steps {
        let mixtures = learner.step(&corpus.minibatch(run.minibatch, &mut run.rng)?, documents);
        // While the topics are still alike, every document seems to use them all.
        if is_new && done >= round.min(10) {
            let rate = learner.rate();
            move_prior(&mut learner.model.alpha, &mixtures.counts, documents, rate);
        }
        if has_moves && done.is_multiple_of(round) && done + 2 * round <= steps {
            drop_dead(&mut learner, kept);
            let is_early = is_new && done * 3 <= steps;
            let early = is_early.then(|| LENIENCY.max(1.0 - learner.model.topics() as f64 / FEW_TOPICS));
            let policy = Policy {
                merge_leniency: early.unwrap_or(0.0),
                split_leniency: early.unwrap_or(LENIENCY),
                most_topics: if done + 3 * round <= steps { most_topics } else { 0 },
            };
            moves::make(learner.model, &mut learner.settled, &corpus.sample(&mut run.rng)?, policy, &mut run.rng);
            learner.steps = learner.steps.min(STEPS_AFTER_MOVES);
        }
        run.report(done, steps, learner.model);
    }
    drop_dead(&mut learner, kept);
    Ok(())
}

/// The first `kept` topics stay in any case, since users know them by their numbers.
fn drop_dead(learner: &mut Learner<'_>, kept: usize) {
    let shares = learner.model.shares();
    let live: Vec<_> =
        (0..shares.len()).filter(|&topic| topic < kept || shares[topic] * shares.len() as f64 >= LIVE).collect();
    learner.model.select(&live);
    learner.settled = learner.settled.as_ref().map(|settled| settled.select(&live));
}

/// Moves the prior towards the fixed point of the bound, at which a topic's weight is its share of the tables in the
/// Chinese restaurant franchise.
fn move_prior(alpha: &mut [f32], counts: &Table, documents: usize, rate: f32) {
    let concentration: f64 = alpha.iter().copied().map(f64::from).sum();
    let gain =
        |prior: f64, count: f32| if count < 1e-4 { 0.0 } else { digamma(prior + f64::from(count)) - digamma(prior) };
    let exposure =
        counts.total(|_, row| gain(concentration, sum(row))) + GAMMA * counts.rows() as f64 / documents as f64;
    let tables = counts.totals(alpha.len(), |_, row, tables| {
        for ((tables, &count), &prior) in tables.iter_mut().zip(row).zip(&*alpha) {
            *tables += f64::from(prior) * gain(prior.into(), count);
        }
    });
    for (prior, tables) in alpha.iter_mut().zip(tables) {
        *prior = ((1.0 - rate) * *prior + rate * (tables / exposure) as f32).clamp(1e-4, 1e3);
    }
}
