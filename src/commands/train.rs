use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Subcommand;
use jurigraph_document::MentionKind;
use jurigraph_syntax::read_conllu;

use super::labels::Labelled;
use super::roles::Roles;
use crate::files::{Draft, in_file, read_text};
use crate::options::Common;
use crate::progress;

/// Trains a model on your own labels
#[derive(Subcommand)]
pub enum Task {
    /// Learns to find entities, such as references to acts and decisions
    Tagger {
        #[command(flatten)]
        labelled: Labelled,
        /// Where to write the model
        #[arg(long, value_name = "MODEL")]
        out: PathBuf,
        /// What a class is to `ingest --tagger`: act, decision, institution or effectiveness
        #[arg(long, value_name = "CLASS=KIND", value_delimiter = ',', value_parser = class_and_kind)]
        map: Vec<(String, MentionKind)>,
    },
    /// Learns to label the roles of Flint frames
    Roles {
        #[command(flatten)]
        roles: Roles,
        /// Where to write the model
        #[arg(long, value_name = "MODEL")]
        out: PathBuf,
    },
    /// Learns tags, lemmas and dependencies from a treebank
    Parser {
        /// CoNLL-U files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Where to write the model
        #[arg(long, value_name = "MODEL")]
        out: PathBuf,
    },
}

fn class_and_kind(written: &str) -> Result<(String, MentionKind), &'static str> {
    let parsed = written.split_once('=').and_then(|(class, kind)| Some((class.into(), kind.parse().ok()?)));
    parsed.ok_or("write a class, = and one of act, decision, institution and effectiveness")
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    let (Task::Tagger { out, .. } | Task::Roles { out, .. } | Task::Parser { out, .. }) = &task;
    let draft = Draft::of(out)?;
    let bar = progress::steps("Training", 100);
    let progress = |share: f32| bar.set_position((share * 100.0) as u64);
    let (model, summary) = match &task {
        Task::Tagger { labelled, map, .. } => {
            let (sentences, settings) = (labelled.read()?, labelled.settings(common, map.clone()));
            let model = jurigraph_tagger::train(&Vec::from_iter(&sentences), &settings, &progress);
            let describe = |(class, kind): &(String, Option<MentionKind>)| {
                kind.map_or(class.clone(), |kind| format!("{class}={kind}"))
            };
            let classes = model.classes().iter().map(describe).collect::<Vec<_>>().join(", ");
            (model.to_bytes(), format!("{} sentences; classes: {classes}", sentences.len()))
        }
        Task::Roles { roles, .. } => {
            let sentences = roles.read()?;
            let model = roles.parse(&sentences)?.train(|_| true, common.seed, &progress);
            (model.to_bytes(), format!("{} sentences", sentences.len()))
        }
        Task::Parser { files, .. } => {
            let (texts, mut trees) =
                (files.iter().map(|file| read_text(file)).collect::<Result<Vec<_>>>()?, Vec::new());
            for (text, file) in texts.iter().zip(files) {
                let read = read_conllu(text).map_err(in_file(file))?;
                if let Some(index) = read.iter().position(|tree| !tree.is_sound()).or(read.is_empty().then_some(0)) {
                    bail!("{}: sentence {} has no whole tree", file.display(), index + 1);
                }
                trees.extend(read);
            }
            let model = jurigraph_syntax::Model::train(&trees, common.seed, &progress);
            (model.to_bytes(), format!("{} sentences", trees.len()))
        }
    };
    drop(bar);
    draft.write(&model)?;
    tracing::info!("{summary}");
    Ok(ExitCode::SUCCESS)
}
