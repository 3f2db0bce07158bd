use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use jurigraph_tagger::{Interval, Scores, cross_validate, score};
use rayon::prelude::*;

use super::labels::{Labelled, read_model};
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
}

pub fn run(
    Arguments { task: Task::Tagger { labelled, model, folds, format } }: Arguments,
    common: &Common,
) -> Result<ExitCode> {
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
