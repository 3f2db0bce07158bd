//! Sentences with Flint roles, as `train roles` and `eval frames` read them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use jurigraph_frames::labelled::{Corpus, Labelled, role_named};
use jurigraph_syntax::{Tree, read_conllu};
use jurigraph_tagger::read_conll;

use crate::files::{in_file, read_bytes, read_text};
use crate::options::WrongCall;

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
        Corpus::parse(sentences, &self.language.to_lowercase())
            .ok_or_else(|| anyhow!(WrongCall("--language is nl or en".into())))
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
                    of_row(row).ok_or_else(|| {
                        anyhow!(
                            "{}: row {number}: `tokens` and `srl_tags` are not lists of equal length",
                            path.display()
                        )
                    })
                })
                .collect()
        }
        "conllu" => {
            let of_tree = |tree: &Tree<'_>| {
                let role = |misc: &str| role_named(misc.split('|').find_map(|field| field.strip_prefix("Flint="))?);
                let group = tree
                    .other_lines
                    .iter()
                    .find_map(|(_, line)| line.strip_prefix("# sent_id")?.split_once('-'))
                    .map_or("", |(_, law)| law);
                Labelled {
                    words: tree.words.iter().map(|word| word.form.into()).collect(),
                    roles: tree.words.iter().map(|word| role(word.misc)).collect(),
                    group: group.into(),
                }
            };
            Ok(read_conllu(&read_text(path)?).map_err(in_file(path))?.iter().map(of_tree).collect())
        }
        _ => {
            let sentences = read_conll(&read_text(path)?, true).map_err(in_file(path))?.into_iter();
            let group = path.display().to_string();
            Ok(sentences
                .map(|sentence| Labelled {
                    roles: sentence.labels().iter().map(|label| role_named(label)).collect(),
                    words: sentence.words,
                    group: group.clone(),
                })
                .collect())
        }
    }
}

fn of_row(row: &BTreeMap<String, String>) -> Option<Labelled> {
    let (words, tags) = (strings(row.get("tokens")?)?, strings(row.get("srltags")?)?);
    let (roles, group) =
        (tags.iter().map(|tag| role_named(tag)).collect(), row.get("law").cloned().unwrap_or_default());
    (words.len() == tags.len()).then_some(Labelled { words, roles, group })
}

/// A list of strings as Python or JSON writes it.
fn strings(list: &str) -> Option<Vec<String>> {
    let (mut characters, mut strings) = (list.trim().strip_prefix('[')?.chars(), Vec::new());
    while let Some(quote) = characters.find(|character| matches!(character, '\'' | '"')) {
        let mut string = String::new();
        while let Some(character) = characters.next().filter(|&character| character != quote) {
            string.push(if character == '\\' { characters.next()? } else { character });
        }
        strings.push(string);
    }
    Some(strings)
}

/// Each sentence's fold. A group stays together if there are enough groups; else runs of sentences do.
pub fn folds(sentences: &[Labelled], count: usize) -> Vec<usize> {
    let mut groups: Vec<_> = sentences.iter().map(|sentence| &sentence.group).collect();
    groups.sort();
    groups.dedup();
    let fold = |(index, sentence): (usize, &Labelled)| {
        if groups.len() < count {
            index * count / sentences.len()
        } else {
            groups.partition_point(|group| **group < sentence.group) % count
        }
    };
    sentences.iter().enumerate().map(fold).collect()
}
