use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_document::Language;
use jurigraph_intake::{Format, Input};
use jurigraph_syntax::{Model, Tree, read_conllu, sentences};
use rayon::prelude::*;

use crate::files::{in_file, read_bytes, read_model};
use crate::options::{Common, wrong_call};

/// Prints the sentences of a document as CoNLL-U, with tags, lemmas and dependencies
///
/// Each item of a list is parsed together with its lead-in.
#[derive(Args)]
pub struct Arguments {
    /// A document in any format; - is standard input. Of a .conllu file the tokens and sentences are kept
    file: PathBuf,
    /// nl or en [default: the document's own]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,
    /// From `train parser`, in place of the shipped one
    #[arg(long)]
    model: Option<PathBuf>,
}

pub fn run(Arguments { file, language, model }: &Arguments, common: &Common) -> Result<ExitCode> {
    let own = model.as_deref().map(|path| read_model(path, Model::from_bytes)).transpose()?;
    let model_for = |language: Language| {
        let lacking = || {
            wrong_call(format!(
                "no parser is shipped for the language `{}`; give --language nl or en, or a --model",
                language.code()
            ))
        };
        own.as_ref().or_else(|| Model::shipped(language.code())).ok_or_else(lacking)
    };
    let (bytes, mut output) = (read_bytes(file)?, BufWriter::new(io::stdout().lock()));
    if Format::detect(&file.extension().unwrap_or_default().to_string_lossy(), &bytes) == Format::Conllu {
        let (text, model) =
            (jurigraph_intake::decode(&bytes).map_err(in_file(file))?, model_for(language.unwrap_or_default())?);
        let parse_again = |given: &Tree<'_>| model.parse_again(given).to_string();
        for trees in read_conllu(&text).map_err(in_file(file))?.chunks(2000) {
            output.write_all(trees.par_iter().map(parse_again).collect::<String>().as_bytes())?;
        }
    } else {
        for document in Input::new(Vec::new(), common.threads())
            .documents(&bytes, &file.to_string_lossy())
            .map_err(in_file(file))?
        {
            let model = model_for(language.unwrap_or(document.metadata.language))?;
            let readings: Vec<_> = sentences(&document).iter().flat_map(|sentence| sentence.readings()).collect();
            let parse = |words: &Vec<jurigraph_document::Span>| {
                let tree = model.parse_spans(&document.text, words);
                format!("# text = {}\n{tree}", tree.text())
            };
            output.write_all(readings.par_iter().map(parse).collect::<String>().as_bytes())?;
        }
    }
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}
