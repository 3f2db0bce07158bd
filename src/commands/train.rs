use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use jurigraph_document::MentionKind;

use super::labels::Labelled;
use crate::files::in_file;
use crate::options::Common;
use crate::progress;

/// Trains a model on your own labels
#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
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
}

fn class_and_kind(written: &str) -> Result<(String, MentionKind), &'static str> {
    let parsed = written.split_once('=').and_then(|(class, kind)| Some((class.into(), kind.parse().ok()?)));
    parsed.ok_or("write a class, = and one of act, decision, institution and effectiveness")
}

pub fn run(Arguments { task: Task::Tagger { labelled, out, map } }: Arguments, common: &Common) -> Result<ExitCode> {
    let sentences = labelled.read()?;
    // Made first, so that a wrong path shows at once. An earlier model stays until the new one is whole.
    let folder = std::path::absolute(&out)?.with_file_name("");
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(in_file(&out))?;
    let (settings, bar) = (labelled.settings(common, map), progress::steps("Training", 100));
    let model = common.in_pool(|| {
        jurigraph_tagger::train(&sentences.iter().collect::<Vec<_>>(), &settings, &|share| {
            bar.set_position((share * 100.0) as u64)
        })
    })?;
    drop(bar);
    file.write_all(&model.to_bytes())?;
    file.persist(&out).map_err(in_file(&out))?;
    let describe =
        |(class, kind): &(String, Option<MentionKind>)| kind.map_or(class.clone(), |kind| format!("{class}={kind}"));
    eprintln!(
        "{} sentences; classes: {}",
        sentences.len(),
        model.classes().iter().map(describe).collect::<Vec<_>>().join(", ")
    );
    Ok(ExitCode::SUCCESS)
}
