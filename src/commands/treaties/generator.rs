//! Training the generator of clauses, and drawing a pool from it.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use jurigraph_document::Date;
use jurigraph_generator::{Example, Generator, Model, Schedule, Shape, train};
use jurigraph_treaties::issues::{self, Issue};
use jurigraph_treaties::{Clause, Treaty, is_earlier};
use rayon::prelude::*;
use serde_json::json;

use super::{Selecting, positive};
use crate::files::{Draft, read_model};
use crate::options::{Common, wrong_call};
use crate::output::Printing;
use crate::progress;

/// Trains a character-level LSTM for each issue, whose samples are the generated pool of `draft` and `backtest`
///
/// The default size is the one that Alschner and Skougarevskiy published, and takes hours for each issue on a CPU. For
/// minutes, try --layers 1 --hidden 128 --sequence 50 --dropout 0.1. It prints each issue's validation loss beside a
/// character 5-gram model's, in nats a character.
#[derive(Args)]
pub struct Arguments {
    /// Where to write the model
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// Issues or whole areas [default: all that two or more treaties have]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    issues: Vec<String>,
    /// Learns only from treaties before this date, so that later ones can test it
    #[arg(long, value_name = "DATE")]
    before: Option<Date>,
    #[command(flatten)]
    selecting: Selecting,
    /// The layers of each LSTM
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = up_to(8))]
    layers: usize,
    /// The cells in a layer
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = up_to(2048))]
    hidden: usize,
    /// The characters in a training sequence
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = up_to(1000))]
    sequence: usize,
    /// The sequences in a step
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = up_to(512))]
    batch: usize,
    /// The steps for each issue
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = up_to(10_000_000))]
    steps: usize,
    /// The share of the cells that each training step leaves out
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = dropout)]
    dropout: f32,
    /// How far a step moves the weights [default: 1.5 divided by the cells in a layer, and at most 0.02]
    #[arg(long, value_name = "RATE", value_parser = positive)]
    learning_rate: Option<f64>,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Pool {
    Real,
    Generated,
}

#[derive(Args)]
pub struct Sampling {
    /// Where clauses come from [default: real, or with --model generated]
    #[arg(long, value_enum, requires_if("generated", "model"))]
    pool: Option<Pool>,
    /// A model from `treaties train`
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// How many clauses it writes on each issue
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = up_to(1000))]
    samples: usize,
    /// How freely it writes; the lower, the closer to its likeliest text
    #[arg(long, value_name = "T", default_value_t = 0.5, value_parser = positive)]
    temperature: f64,
}

/// Starts the program anew with candle on one thread, unless the user chose a number. Only the environment can tell
/// candle so. Left alone it reads `/proc/cpuinfo` for each product and spins its threads, which is several times as
/// slow for networks of this size. Issues still run side by side.
fn restart_for_candle(common: &Common) -> Result<()> {
    const THREADS: &str = "RAYON_NUM_THREADS";
    if std::env::var_os(THREADS).is_none() {
        let mut program = std::process::Command::new(std::env::current_exe()?);
        // Rayon reads that variable too.
        if common.threads.is_none() {
            program.args(["--threads", &common.threads().to_string()]);
        }
        return Err(program.args(std::env::args_os().skip(1)).env(THREADS, "1").exec().into());
    }
    Ok(())
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn dropout(written: &str) -> Result<f32, &'static str> {
    written.parse().ok().filter(|share| (0.0..1.0).contains(share)).ok_or("give a number from 0 and under 1")
}

impl Sampling {
    /// The model, if the generated pool is asked for. Call it before anything is printed.
    pub fn model(&self, language: &str, common: &Common) -> Result<Option<Model>> {
        let Some(path) = self.model.as_ref().filter(|_| self.pool != Some(Pool::Real)) else { return Ok(None) };
        restart_for_candle(common)?;
        let model = read_model(path, Model::from_bytes)?;
        if model.language != language {
            return Err(wrong_call(format!("the model writes {}, and the treaties are in {language}", model.language)));
        }
        Ok(Some(model))
    }

    /// Samples on the issues with the ids that are wanted.
    pub fn pool(&self, model: &Model, is_wanted: impl Fn(&str) -> bool + Sync, seed: u64) -> Result<Vec<Clause>> {
        let clauses = |(id, generator): &(String, Generator)| -> Result<Vec<_>> {
            let texts = generator.sample(self.samples, self.temperature as f32, seed)?;
            Ok(texts
                .into_iter()
                .map(|text| Clause { issues: Vec::from_iter(issues::by_id(id)), text, ..Clause::default() })
                .collect())
        };
        Ok(model
            .generators
            .par_iter()
            .filter(|(id, _)| is_wanted(id))
            .map(clauses)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }
}

fn examples(treaties: &[Treaty], issue: &'static Issue) -> Vec<Example> {
    let example = |treaty: &Treaty| {
        let clauses: Vec<_> = treaty.clauses_on(issue).map(|clause| clause.text.clone()).collect();
        Some(Example { year: treaty.date.filter(|_| !clauses.is_empty())?.year(), clauses })
    };
    treaties.iter().filter_map(example).collect()
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    restart_for_candle(common)?;
    let asked = issues::meant_by(&arguments.issues).map_err(wrong_call)?;
    let (language, mut treaties) =
        super::settled(common)?.snapshot()?.treaty_corpus(&arguments.selecting.or_investment())?;
    treaties.retain(|treaty| {
        treaty.date.is_some_and(|date| arguments.before.is_none_or(|before| is_earlier(date, before)))
    });
    let wanted = issues::scheme().iter().filter(|issue| asked.is_empty() || asked.contains(issue));
    let (lessons, scarce): (Vec<_>, Vec<_>) =
        wanted.map(|issue| (issue, examples(&treaties, issue))).partition(|(_, examples)| examples.len() > 1);
    for (issue, _) in scarce.iter().filter(|_| !asked.is_empty()) {
        tracing::warn!("fewer than two dated treaties have the issue {}, so it gets no generator", issue.id);
    }
    let Some(latest) = treaties.last().and_then(|treaty| treaty.date).filter(|_| !lessons.is_empty()) else {
        return Err(wrong_call("no issue is in two or more dated treaties, so there is nothing to learn from"));
    };
    let draft = Draft::of(&arguments.out)?;

    let Arguments { layers, hidden, sequence, batch, steps, dropout, .. } = *arguments;
    let learning_rate = arguments.learning_rate.unwrap_or((1.5 / hidden as f64).min(0.02));
    let schedule = Schedule { steps, batch, sequence, dropout, learning_rate, seed: common.seed };
    let bar = progress::steps("Training", (steps * lessons.len()) as u64);
    let trained =
        lessons.par_iter().map(|(_, examples)| train(examples, Shape { layers, hidden }, schedule, &|| bar.inc(1)));
    let (generators, scores): (Vec<_>, Vec<_>) = trained.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
    drop(bar);

    let generators = lessons.iter().map(|(issue, _)| issue.id.into()).zip(generators).collect();
    draft.write(&Model { language, latest: latest.into(), generators }.to_bytes())?;
    let rows = lessons.iter().zip(scores).map(|((issue, examples), scores)| {
        json!({"issue": issue.id, "treaties": examples.len(), "loss": scores.loss, "five_gram_loss": scores.five_gram_loss})
    });
    arguments.printing.rows(&["issue", "treaties", "loss", "five_gram_loss"], &rows.collect::<Vec<_>>())
}
