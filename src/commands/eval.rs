use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use jurigraph_frames::labelled::{Counts, ROLES};
use jurigraph_frames::{Extractor, Method};
use jurigraph_tagger::{Interval, Scores, cross_validate, score};
use rayon::prelude::*;

use super::labels::{Labelled, read_model};
use super::roles::Roles;
use crate::options::{Common, Report};
use crate::progress;

/// Scores a model, or a method by cross-validation, on your own labels
#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Gives strict, lenient and token F1 for each class, with 95% intervals
    Tagger {
        #[command(flatten)]
        labelled: Labelled,
        /// Scores this model, which should not have been trained on the files [default: cross-validation]
        #[arg(long, conflicts_with_all = ["method", "folds"])]
        model: Option<PathBuf>,
        #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=100))]
        folds: u8,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
    },
    /// Gives the token F1 of each role in each sentence's main frame
    Frames {
        #[command(flatten)]
        roles: Roles,
        /// rules, or the published baseline
        #[arg(long, default_value_t)]
        method: Method,
        /// Scores this model from `train roles`, which should not have been trained on the files
        #[arg(long, conflicts_with = "method")]
        model: Option<PathBuf>,
        /// Scores the trained labeller by cross-validation, with each law in one fold
        #[arg(long, conflicts_with_all = ["method", "model"], value_name = "N", value_parser = clap::value_parser!(u8).range(2..=100))]
        folds: Option<u8>,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
    },
}

pub fn run(Arguments { task }: Arguments, common: &Common) -> Result<ExitCode> {
    match task {
        Task::Tagger { labelled, model, folds, format } => tagger(&labelled, model, folds, format, common),
        Task::Frames { roles, method, model, folds, format } => frames(&roles, method, model, folds, format, common),
    }
}

fn frames(
    roles: &Roles,
    method: Method,
    model: Option<PathBuf>,
    folds: Option<u8>,
    format: Report,
    common: &Common,
) -> Result<ExitCode> {
    let (sentences, model) = (roles.read()?, model.as_deref().map(read_model).transpose()?);
    let corpus = common.in_pool(|| roles.parse(&sentences))??;
    let fold_of = jurigraph_frames::labelled::folds(&sentences, folds.unwrap_or(1).into());
    let score_fold = |fold: usize| {
        let model = corpus.train(|index| fold_of[index] != fold, common.seed, &|_| {});
        corpus.score(&Extractor { method, roles: Some(&model) }, |index| fold_of[index] == fold)
    };
    let counts = match folds {
        Some(folds) => common
            .in_pool(|| (0..folds.into()).into_par_iter().map(score_fold).reduce(Counts::default, Counts::plus))?,
        None => corpus.score(&Extractor { method, roles: model.as_ref() }, |_| true),
    };
    let f1 = counts.f1();
    let scores: Vec<_> = ROLES.into_iter().zip(f1).chain([("mean", f1.iter().sum::<f64>() / 4.0)]).collect();
    match format {
        Report::Json => writeln!(
            io::stdout(),
            "{}",
            serde_json::Value::from_iter(scores.iter().map(|&(role, f1)| (role.to_lowercase(), f1)))
        )?,
        Report::Text => scores.iter().try_for_each(|(role, f1)| writeln!(io::stdout(), "{role:10}{f1:.3}"))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn tagger(labelled: &Labelled, model: Option<PathBuf>, folds: u8, format: Report, common: &Common) -> Result<ExitCode> {
    let sentences = labelled.read()?;
    let predictions = match model.as_deref().map(read_model).transpose()? {
        Some(model) => common.in_pool(|| sentences.par_iter().map(|sentence| model.tag(sentence)).collect())?,
        None if sentences.len() < folds.into() => bail!("{} sentences are too few for {folds} folds", sentences.len()),
        None => {
            let (settings, bar) =
                (labelled.settings(common, Vec::new()), progress::steps("Cross-validating", folds.into()));
            common.in_pool(|| cross_validate(&sentences, folds.into(), &settings, &|| bar.inc(1)))?
        }
    };
    let scores = score(&sentences, &predictions, common.seed);
    match format {
        Report::Json => writeln!(io::stdout(), "{}", serde_json::to_string(&scores)?)?,
        Report::Text => writeln!(io::stdout(), "{}", table(&scores))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn table(scores: &[Scores]) -> comfy_table::Table {
    let cell = |Interval { f1, low, high }| format!("{f1:.1} ({low:.1}–{high:.1})");
    let row = |scores: &Scores| {
        [
            scores.class.clone(),
            scores.support.to_string(),
            cell(scores.strict),
            cell(scores.lenient),
            cell(scores.token),
        ]
    };
    let mut table = comfy_table::Table::new();
    table
        .load_preset(comfy_table::presets::NOTHING)
        .set_header(["class", "entities", "strict F1", "lenient F1", "token F1"])
        .add_rows(scores.iter().map(row));
    table
}
