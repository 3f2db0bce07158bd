use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Subcommand;
use jurigraph_frames::labelled::{Counts, ROLES};
use jurigraph_frames::{Extractor, Method};
use jurigraph_tagger::{Interval, Model, Scores, cross_validate, score};
use rayon::prelude::*;

use super::labels::Labelled;
use super::roles::Roles;
use crate::files::read_model;
use crate::options::Common;
use crate::output::{self, Reporting};
use crate::progress;

/// Scores a model, or a method by cross-validation, on your own labels
#[derive(Subcommand)]
pub enum Task {
    /// Gives strict, lenient and token F1 for each class, with 95% intervals
    Tagger {
        #[command(flatten)]
        labelled: Labelled,
        /// Scores this model, which should not have been trained on the files [default: cross-validation]
        #[arg(long, conflicts_with_all = ["method", "folds"])]
        model: Option<PathBuf>,
        /// How many folds the cross-validation has
        #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=100))]
        folds: u8,
        #[command(flatten)]
        reporting: Reporting,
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
        #[command(flatten)]
        reporting: Reporting,
    },
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    let (Task::Tagger { model, reporting, .. } | Task::Frames { model, reporting, .. }) = &task;
    let model = model.as_deref().map(|path| read_model(path, Model::from_bytes)).transpose()?;
    match &task {
        Task::Tagger { labelled, folds, .. } => {
            let scores = tagger(labelled, model.as_ref(), usize::from(*folds), common)?;
            reporting.print(&scores, &table(&scores))?;
        }
        Task::Frames { roles, method, folds, .. } => {
            let f1 = frames(roles, &Extractor { method: *method, roles: model.as_ref() }, *folds, common)?.f1();
            let scores: Vec<_> = ROLES.into_iter().zip(f1).chain([("mean", f1.iter().sum::<f64>() / 4.0)]).collect();
            let by_role = serde_json::Value::from_iter(scores.iter().map(|&(role, f1)| (role.to_lowercase(), f1)));
            let rows = scores.iter().map(|&(role, f1)| [role.into(), format!("{f1:.3}")]);
            reporting.print(&by_role, &output::table(rows))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn frames(roles: &Roles, extractor: &Extractor<'_>, folds: Option<u8>, common: &Common) -> Result<Counts> {
    let sentences = roles.read()?;
    let corpus = roles.parse(&sentences)?;
    let Some(folds) = folds.map(usize::from) else { return Ok(corpus.score(extractor, |_| true)) };
    let fold_of = jurigraph_frames::labelled::folds(&sentences, folds);
    let score_fold = |fold: usize| {
        let model = corpus.train(|index| fold_of[index] != fold, common.seed, &|_| {});
        corpus.score(&Extractor { roles: Some(&model), ..*extractor }, |index| fold_of[index] == fold)
    };
    Ok((0..folds).into_par_iter().map(score_fold).reduce(Counts::default, Counts::plus))
}

fn tagger(labelled: &Labelled, model: Option<&Model>, folds: usize, common: &Common) -> Result<Vec<Scores>> {
    let sentences = labelled.read()?;
    let predictions = match model {
        Some(model) => sentences.par_iter().map(|sentence| model.tag(sentence)).collect(),
        None if sentences.len() < folds => bail!("{} sentences are too few for {folds} folds", sentences.len()),
        None => {
            let bar = progress::steps("Cross-validating", folds as u64);
            cross_validate(&sentences, folds, &labelled.settings(common, Vec::new()), &|| bar.inc(1))
        }
    };
    Ok(score(&sentences, &predictions, common.seed))
}

fn table(scores: &[Scores]) -> String {
    let row = |scores: &Scores| {
        let [strict, lenient, token] = [scores.strict, scores.lenient, scores.token]
            .map(|Interval { f1, low, high }| format!("{f1:.1} ({low:.1}–{high:.1})"));
        [scores.class.clone(), scores.support.to_string(), strict, lenient, token]
    };
    let header = ["class", "entities", "strict F1", "lenient F1", "token F1"].map(String::from);
    output::table([header].into_iter().chain(scores.iter().map(row)))
}
