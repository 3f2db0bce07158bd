use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_tagger::{Model, read_conll};
use rayon::prelude::*;

use crate::files::{in_file, read_model, read_text};

/// Labels the tokens of a CoNLL file with a trained model, as `token label` lines in IOB2
#[derive(Args)]
pub struct Arguments {
    /// A token a line, and an empty line after each sentence; - is standard input. Its labels are ignored
    file: PathBuf,
    /// From `train tagger`
    #[arg(long)]
    model: PathBuf,
}

pub fn run(Arguments { file, model }: &Arguments) -> Result<ExitCode> {
    let model = read_model(model, Model::from_bytes)?;
    let mut sentences = read_conll(&read_text(file)?, false).map_err(in_file(file))?;
    sentences.par_iter_mut().for_each(|sentence| sentence.entities = model.tag(sentence));
    let mut output = BufWriter::new(io::stdout().lock());
    for sentence in &sentences {
        sentence
            .words
            .iter()
            .zip(sentence.labels())
            .try_for_each(|(word, label)| writeln!(output, "{word} {label}"))?;
        writeln!(output)?;
    }
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}
