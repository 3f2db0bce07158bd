//! Sentences with Flint roles, as `train roles` and `eval frames` read them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use jurigraph_frames::labelled::{Corpus, Labelled};
use jurigraph_syntax::read_conllu;
use jurigraph_tagger::read_conll;

use crate::files::{in_file, read_bytes, read_text};
use crate::options::wrong_call;

#[derive(Args)]
#[group(skip)]
pub struct Roles {
    /// Tables with the columns `tokens`, `srl_tags` and optionally `law`; CoNLL; or CoNLL-U with Flint= in MISC
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// nl or en
    #[arg(long, default_value = "nl", value_name = "CODE")]
    language: String,
}

impl Roles {
    pub fn read(&self) -> Result<Vec<Labelled>> {
        let mut sentences = Vec::new();
        for file in &self.files {
            sentences.extend(read_file(file)?);
        }
        if sentences.iter().all(|sentence| sentence.roles.iter().all(Option::is_none)) {
            bail!("no word has the label Action, Actor, Object or Recipient");
        }
        Ok(sentences)
    }

    pub fn parse<'a>(&self, sentences: &'a [Labelled]) -> Result<Corpus<'a>> {
        Corpus::parse(sentences, &self.language.to_lowercase()).ok_or_else(|| wrong_call("--language is nl or en"))
    }
}

fn read_file(path: &Path) -> Result<Vec<Labelled>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        "csv" | "xlsx" => {
            let rows =
                jurigraph_intake::read_rows(&read_bytes(path)?, &extension, "srl_tags").map_err(in_file(path))?;
            rows.iter()
                .map(|(number, row)| {
                    Labelled::of_row(row).ok_or_else(|| {
                        anyhow!(
                            "{}: row {number}: `tokens` and `srl_tags` are not lists of equal length",
                            path.display()
                        )
                    })
                })
                .collect()
        }
        "conllu" => Ok(read_conllu(&read_text(path)?).map_err(in_file(path))?.iter().map(Labelled::of_tree).collect()),
        _ => {
            let sentences = read_conll(&read_text(path)?, true).map_err(in_file(path))?.into_iter();
            Ok(sentences.map(|sentence| Labelled::of_conll(sentence, path.display().to_string())).collect())
        }
    }
}
