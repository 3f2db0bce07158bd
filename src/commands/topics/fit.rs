//! `topics fit` and `topics update`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use jurigraph_document::Language;
use jurigraph_graph::Store;
use jurigraph_graph::analyses::topics::Outcome;
use jurigraph_topics::{MOST_TOPICS, Method, Report, Settings, TopicError};
use serde::Serialize;

use super::bags::{self, Saved};
use super::meter::Meter;
use crate::options::{Common, wrong_call};
use crate::output::Printing;

/// Learns a topic model for each language of the store, and weighs every document; or learns from a bag file
#[derive(Args)]
pub struct Fit {
    /// collapsed, batch or online for LDA; hdp finds the number of topics [default: collapsed, or online for a huge corpus]
    #[arg(long, value_name = "M", value_parser = method)]
    method: Option<Method>,
    /// How many topics; for hdp, how many to start from [default: up to 50 by the corpus's size, or 20 for hdp]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=MOST_TOPICS as i64))]
    topics: Option<u16>,
    /// The prior of a document's topics; hdp only starts from it [default: 0.1]
    #[arg(long, value_name = "A", value_parser = prior)]
    alpha: Option<f32>,
    /// The prior of a topic's words [default: 0.05 for collapsed, else 0.1]
    #[arg(long, value_name = "E", value_parser = prior)]
    eta: Option<f32>,
    /// Learns from this LDA-C file, and needs no store; - is standard input
    #[arg(long, value_name = "FILE.ldac", requires_all = ["vocabulary", "out"], conflicts_with = "language")]
    bags: Option<PathBuf>,
    /// The words of --bags, one a line
    #[arg(long, value_name = "FILE", requires = "bags")]
    vocabulary: Option<PathBuf>,
    /// The folder for the model of --bags
    #[arg(long, value_name = "DIR", requires = "bags")]
    out: Option<PathBuf>,
    #[command(flatten)]
    learning: Learning,
}

/// Lets a model learn from the documents that came after it. Topics keep their numbers, and hdp may add some
#[derive(Args)]
pub struct Update {
    /// Learns from this LDA-C file of new documents, and needs no store
    #[arg(long, value_name = "FILE.ldac", requires = "model", conflicts_with = "language")]
    bags: Option<PathBuf>,
    /// The folder that `topics fit --bags` wrote
    #[arg(long, value_name = "DIR", requires = "bags")]
    model: Option<PathBuf>,
    /// The folder for the updated model [default: that of --model]
    #[arg(long, value_name = "DIR", requires = "bags")]
    out: Option<PathBuf>,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Args)]
struct Learning {
    /// Only the store's documents in this language
    #[arg(long, value_name = "L")]
    language: Option<Language>,
    /// How often to pass over the corpus [default: 100 for collapsed, 10 for batch; online, at least 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    passes: Option<u16>,
    /// The documents in a minibatch of online and hdp
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u16).range(1..))]
    minibatch: u16,
    /// Keeps hdp from splitting and merging topics
    #[arg(long)]
    no_moves: bool,
    #[command(flatten)]
    printing: Printing,
}

fn method(written: &str) -> Result<Method, &'static str> {
    written.parse().map_err(|_| "write collapsed, batch, online or hdp")
}

fn prior(written: &str) -> Result<f32, &'static str> {
    written.parse().ok().filter(|prior| (1e-4..=100.0).contains(prior)).ok_or("give a number from 0.0001 to 100")
}

impl Fit {
    pub fn run(self, common: &Common) -> Result<()> {
        let Self { method, topics, alpha, eta, learning, .. } = &self;
        let settings = Settings {
            method: *method,
            topics: topics.map(usize::from),
            alpha: *alpha,
            eta: *eta,
            ..learning.settings(common)
        };
        let meter = Meter::new();
        if let (Some(bags), Some(vocabulary), Some(out)) = (&self.bags, &self.vocabulary, &self.out) {
            let words = bags::vocabulary(vocabulary)?;
            let fitted = jurigraph_topics::fit(bags::spool(bags, &words, out)?, &settings, &|progress| {
                meter.fitting("", progress)
            });
            let (model, report) = fitted.map_err(explain)?;
            drop(meter);
            return learning.save(&Saved { model, words }, report, out);
        }
        let store = common.open_store()?;
        let outcomes =
            store.fit_topics(&settings, learning.language(), &|language, stage| meter.show(language, &stage))?;
        drop(meter);
        if outcomes.is_empty() {
            let scope = learning.language().map_or(String::new(), |language| format!(" in the language {language}"));
            return Err(anyhow!("the corpus is empty: the store has no document{scope}"));
        }
        learning.conclude(&store, outcomes, common)
    }
}

impl Update {
    pub fn run(self, common: &Common) -> Result<()> {
        let (learning, meter) = (&self.learning, Meter::new());
        let settings = learning.settings(common);
        if let (Some(bags), Some(folder)) = (&self.bags, &self.model) {
            let (Saved { model, words }, out) = (Saved::read(folder)?, self.out.as_ref().unwrap_or(folder));
            let corpus = bags::spool(bags, &words, out)?;
            let (model, report) =
                jurigraph_topics::update(model, corpus, &settings, &|progress| meter.fitting("", progress))?;
            drop(meter);
            return learning.save(&Saved { model, words }, report, out);
        }
        let store = common.open_store()?;
        let outcomes =
            store.update_topics(&settings, learning.language(), &|language, stage| meter.show(language, &stage))?;
        drop(meter);
        if outcomes.is_empty() {
            tracing::info!("No document has come since the topics were learned.");
            return Ok(());
        }
        learning.conclude(&store, outcomes, common)
    }
}

fn explain(error: TopicError) -> anyhow::Error {
    match error {
        TopicError::TooManyTopics { .. } | TopicError::TooLarge => wrong_call(error),
        other => other.into(),
    }
}

#[derive(Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    #[serde(flatten)]
    report: Report,
}

impl Learning {
    fn settings(&self, common: &Common) -> Settings {
        let (passes, minibatch) = (self.passes.map(usize::from), self.minibatch.into());
        Settings { passes, minibatch, has_moves: !self.no_moves, seed: common.seed, ..Settings::default() }
    }

    fn language(&self) -> Option<&'static str> {
        self.language.map(Language::code)
    }

    fn print(&self, rows: &[Row]) -> Result<()> {
        let columns =
            ["language", "method", "topics", "documents", "words", "held_out", "perplexity", "npmi", "diversity"];
        self.printing.rows(&columns[usize::from(rows[0].language.is_none())..], rows)
    }

    fn save(&self, saved: &Saved, report: Report, folder: &Path) -> Result<()> {
        saved.write(&report, folder)?;
        self.print(&[Row { language: None, report }])
    }

    /// A few stray documents in another language don't make the call fail.
    fn conclude(&self, store: &Store, mut outcomes: Vec<Outcome>, common: &Common) -> Result<()> {
        if outcomes.iter().all(|outcome| outcome.result.is_err()) {
            return outcomes.remove(0).result.map(drop).map_err(explain);
        }
        let mut rows = Vec::new();
        for Outcome { language, result } in outcomes {
            match result {
                Ok(fitted) => {
                    for label in &fitted.lost_labels {
                        tracing::warn!("{language}: no new topic is like the one labelled {label:?}");
                    }
                    rows.push(Row { language: Some(language), report: fitted.report });
                }
                Err(error) => tracing::warn!("{language} is left out: {error}"),
            }
        }
        common.catch_up(store)?;
        self.print(&rows)?;
        self.printing.remark("To see the topics, run: jurigraph topics list")
    }
}
