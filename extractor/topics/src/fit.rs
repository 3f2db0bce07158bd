//! Fits and updates models, and scores them on the way.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::bags::Bags;
use crate::error::{Result, TopicError};
use crate::model::{Method, Model};
use crate::online::Learner;
use crate::spool::Spool;
use crate::table::Table;
use crate::{MOST_TOPICS, batch, collapsed, hdp, moves, online, scores};

/// A larger corpus is streamed unless a method is named. In memory it takes twice this.
const MOST_BYTES_IN_MEMORY: u64 = 400 << 20;
/// One document in this many is held out, up to the second number.
const HELD_OUT: (usize, usize) = (25, 1000);
/// Coherence is measured on the documents at hand, if they are this many or half of the model's.
const TELLING_DOCUMENTS: usize = 1000;

/// What is left open is chosen to suit the corpus.
#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Option<Method>,
    /// For the HDP, the number to start from.
    pub topics: Option<usize>,
    pub passes: Option<usize>,
    pub minibatch: usize,
    pub alpha: Option<f32>,
    pub eta: Option<f32>,
    /// Whether the HDP splits and merges topics.
    pub has_moves: bool,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: None,
            topics: None,
            passes: None,
            minibatch: 256,
            alpha: None,
            eta: None,
            has_moves: true,
            seed: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// From 0 to 1.
    pub done: f32,
    pub topics: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub method: Method,
    pub topics: usize,
    /// The bags that the model has learned from, in all fits and updates.
    pub documents: usize,
    pub words: usize,
    pub seed: u64,
    /// The documents that `perplexity` was measured on, before the model learned from them too.
    pub held_out: usize,
    pub perplexity: Option<f64>,
    /// An update with few documents has none.
    pub npmi: Option<f64>,
    pub diversity: f64,
    /// For the batch method, the evidence lower bound after each pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<f64>,
}

/// What every method is handed.
pub(crate) struct Run<'a> {
    pub rng: Rng,
    pub minibatch: usize,
    pub held_out: Bags,
    perplexity: Option<f64>,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Run<'_> {
    pub fn report(&self, done: usize, of: usize, model: &Model) {
        (self.progress)(Progress { done: done as f32 / of as f32, topics: model.topics() });
    }

    /// Scores a model that has not learned from the held-out documents.
    pub fn examine(&mut self, model: &Model) {
        self.perplexity = scores::perplexity(model, &self.held_out, &mut self.rng);
    }
}

/// The same corpus and settings give the same model on any number of threads.
/// Its largest topic comes first.
pub fn fit(corpus: Spool, settings: &Settings, progress: &(dyn Fn(Progress) + Sync)) -> Result<(Model, Report)> {
    let (documents, words) = (corpus.documents(), corpus.words());
    let fits_memory = corpus.bytes() <= MOST_BYTES_IN_MEMORY;
    let method = settings.method.unwrap_or(if fits_memory { Method::Collapsed } else { Method::Online });
    let most_by_default = if method == Method::Hdp { 20 } else { 50 };
    let topics = settings.topics.unwrap_or((documents * 3 / 2).isqrt().min(most_by_default)).max(1);
    if documents == 0 {
        return Err(TopicError::Empty);
    } else if topics > documents {
        return Err(TopicError::TooManyTopics { topics, documents });
    } else if topics > MOST_TOPICS || topics * words > 1_000_000_000 {
        return Err(TopicError::TooLarge);
    }
    // Mean-field inference takes about half a token off each count, which a larger prior softens.
    let (alpha, eta) =
        (settings.alpha.unwrap_or(0.1), settings.eta.unwrap_or(if method == Method::Collapsed { 0.05 } else { 0.1 }));
    let counts = starting_counts(corpus.frequencies(), topics, settings.seed);
    learn(Model { method, documents: 0, counts, alpha: vec![alpha; topics], eta }, corpus, settings, progress)
}

/// Adds new documents to what a model has learned. Its topics keep their numbers, and an HDP may gain some.
pub fn update(
    model: Model,
    corpus: Spool,
    settings: &Settings,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<(Model, Report)> {
    if corpus.documents() == 0 { Err(TopicError::Empty) } else { learn(model, corpus, settings, progress) }
}

/// Topics that are all close to the corpus's word frequencies. They then part along its strongest themes first.
fn starting_counts(frequencies: &[f64], topics: usize, seed: u64) -> Table {
    let seed = Rng::with_seed(!seed).u64(..);
    let noise = |word, topic| 0.5 + Rng::with_seed(seed ^ (word * topics + topic) as u64).fork().f32();
    Table::from_fn(frequencies.len(), topics, |word, topic| {
        frequencies[word] as f32 / topics as f32 * noise(word, topic)
    })
}

fn learn(
    mut model: Model,
    mut corpus: Spool,
    settings: &Settings,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<(Model, Report)> {
    let (mut rng, is_new, all) = (Rng::with_seed(settings.seed), model.documents == 0, corpus.documents());
    let held_out = corpus.withhold((all / HELD_OUT.0).clamp(usize::from(all >= 10), HELD_OUT.1), &mut rng)?;
    let (documents, minibatch) = (corpus.documents(), settings.minibatch.clamp(1, corpus.documents()));
    let mut run = Run { rng, minibatch, held_out, perplexity: None, progress };
    let passes = |usual: usize| settings.passes.unwrap_or(usual).max(1);
    let steps = |least: usize| {
        (passes(1) * documents).div_ceil(minibatch).max(if settings.passes.is_some() { 1 } else { least })
    };
    let mut bounds = Vec::new();
    if model.method == Method::Collapsed && is_new {
        collapsed::fit(&mut model, corpus.all()?, passes(collapsed::PASSES), &mut run);
    } else {
        match model.method {
            Method::Hdp => hdp::fit(&mut model, &mut corpus, steps(hdp::LEAST_STEPS), settings.has_moves, &mut run)?,
            Method::Batch if is_new => bounds = batch::fit(&mut model, &corpus.all()?, passes(batch::PASSES), &mut run),
            _ => online::fit(&mut model, &mut corpus, steps(online::LEAST_STEPS), &mut run)?,
        }
        run.examine(&model);
        if !run.held_out.is_empty() {
            Learner::new(&mut model, true).step(&run.held_out, run.held_out.len());
        }
    }
    model.documents += all;
    if is_new {
        if settings.topics.is_none() {
            moves::merge_twins(&mut model);
        }
        let (shares, mut order) = (model.shares(), (0..model.topics()).collect::<Vec<_>>());
        order.sort_by(|&one, &other| shares[other].total_cmp(&shares[one]));
        model.select(&order);
    }

    let (sample, top_words) = rayon::join(|| corpus.sample(&mut run.rng), || model.top_words(scores::TOP, |_| true));
    let mut sample = sample?;
    sample.extend(run.held_out.iter());
    let is_telling = all >= TELLING_DOCUMENTS.min(model.documents / 2);
    let report = Report {
        method: model.method,
        topics: model.topics(),
        documents: model.documents,
        words: model.words(),
        seed: settings.seed,
        held_out: run.held_out.len(),
        perplexity: run.perplexity,
        npmi: is_telling.then(|| scores::coherence(&top_words, &sample, model.words())),
        diversity: scores::diversity(&top_words),
        bounds,
    };
    Ok((model, report))
}
