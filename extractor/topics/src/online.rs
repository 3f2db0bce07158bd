//! Online variational inference (Hoffman, Blei and Bach 2010), which the HDP and updates build on.

use crate::bags::{Bags, transposed};
use crate::collapsed::warm_up;
use crate::error::Result;
use crate::fit::Run;
use crate::inference::{Effort, Mixtures, Topics};
use crate::model::Model;
use crate::spool::Spool;
use crate::table::{Table, combine};

/// Unless told otherwise, it passes over the corpus once, or as often as this many minibatches take.
pub const LEAST_STEPS: usize = 40;
/// Minibatch `t` has the weight `t` to the power of minus this.
const FORGETTING: f32 = 0.55;
/// The warm start counts as this many minibatches.
const WARM_STEPS: usize = 12;
pub const EFFORT: Effort = Effort { steps: 30, tolerance: 5e-3 };

pub struct Learner<'a> {
    pub model: &'a mut Model,
    /// In an update, the counts of the earlier documents. They are gone, so their counts stay as they are.
    pub settled: Option<Table>,
    topics: Topics,
    /// The minibatches so far. Fewer make it learn faster.
    pub steps: usize,
}

impl<'a> Learner<'a> {
    pub fn new(model: &'a mut Model, is_update: bool) -> Self {
        let settled = is_update.then(|| model.counts.clone());
        let topics = model.ready_topics();
        Self { model, settled, topics, steps: 0 }
    }

    /// The topics as they now are, for these words at least.
    fn topics(&mut self, is_needed: impl Fn(usize) -> bool + Sync) -> &Topics {
        let model = &self.model;
        if self.topics.words.topics() == model.topics() {
            self.topics.alpha[..model.topics()].copy_from_slice(&model.alpha);
            self.topics.renew(&model.counts, model.eta, is_needed);
        } else {
            self.topics = model.ready_topics();
        }
        &self.topics
    }

    /// The weight of the latest minibatch.
    pub fn rate(&self) -> f32 {
        (self.steps as f32).powf(-FORGETTING)
    }

    /// Takes a natural gradient step, as if the corpus were `documents` that are like those of this minibatch.
    pub fn step(&mut self, bags: &Bags, documents: usize) -> Mixtures {
        let by_word = transposed(bags, self.model.words());
        let mixtures = self.topics(|word| !by_word.row(word).is_empty()).infer(bags, EFFORT);
        self.steps += 1;
        let (rate, scale) = (self.rate(), documents as f32 / bags.len() as f32);
        self.topics.tally(&by_word, &mixtures, &mut self.model.counts, |word, row, found| {
            // The floor keeps unused counts from fading into denormal numbers, which are slow.
            combine(row, found, |old, found| ((1.0 - rate) * old + rate * scale * found).max(1e-20));
            if let Some(settled) = &self.settled {
                combine(row, settled.row(word), |count, settled| count + rate * settled);
            }
        });
        mixtures
    }
}

pub fn fit(model: &mut Model, corpus: &mut Spool, steps: usize, run: &mut Run<'_>) -> Result<()> {
    let is_update = model.documents > 0;
    if !is_update {
        let sample = corpus.sample(&mut run.rng)?;
        warm_up(model, &sample, &transposed(&sample, model.words()), &mut run.rng);
        let scale = corpus.documents() as f32 / sample.len() as f32;
        model.counts =
            Table::from_fn(model.words(), model.topics(), |word, topic| model.counts.row(word)[topic] * scale);
    }
    let mut learner = Learner::new(model, is_update);
    learner.steps = if is_update { 0 } else { WARM_STEPS };
    for done in 1..=steps {
        learner.step(&corpus.minibatch(run.minibatch, &mut run.rng)?, corpus.documents());
        run.report(done, steps, learner.model);
    }
    Ok(())
}
