//! The files and options that `train tagger` and `eval tagger` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use jurigraph_document::MentionKind;
use jurigraph_tagger::{Method, Sentence, Settings, read_brat, read_conll};

use crate::files::{in_file, read_bytes, read_text};
use crate::options::Common;

/// Time and memory grow with the square of the number of classes.
const MOST_CLASSES: usize = 200;

#[derive(Args)]
pub struct Labelled {
    /// CoNLL files, brat's .ann files with their .txt beside them, or folders of either; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// crf, paum (the perceptron with uneven margins) or hmm
    #[arg(long, default_value_t, value_name = "METHOD")]
    method: Method,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

impl Labelled {
    pub fn read(&self) -> Result<Vec<Sentence>> {
        let (mut files, mut sentences) = (Vec::new(), Vec::new());
        for given in &self.files {
            let inside = walkdir::WalkDir::new(given)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .map(walkdir::DirEntry::into_path);
            if given.is_dir() {
                files.extend(inside.filter(|path| has_extension(path, &["ann", "conll", "iob", "bio", "tsv"])));
            } else if given.with_extension("ann").exists() && has_extension(given, &["txt"]) {
                files.push(given.with_extension("ann"));
            } else {
                files.push(given.clone());
            }
        }
        let mut seen = std::collections::HashSet::new();
        for path in files.iter().filter(|path| seen.insert(*path)) {
            let read = if has_extension(path, &["ann"]) {
                // A text without entities has an empty file.
                let annotations =
                    if read_bytes(path)?.trim_ascii().is_empty() { String::new() } else { read_text(path)? };
                read_brat(&read_text(&path.with_extension("txt"))?, &annotations)
            } else {
                read_conll(&read_text(path)?, true)
            };
            sentences.extend(read.map_err(in_file(path))?);
        }
        let classes: std::collections::HashSet<_> =
            sentences.iter().flat_map(|sentence| &sentence.entities).map(|entity| &entity.class).collect();
        match classes.len() {
            0 => bail!("the files label no entity"),
            1..=MOST_CLASSES => Ok(sentences),
            count => bail!("the files have {count} classes, which is past the limit of {MOST_CLASSES}"),
        }
    }

    pub fn settings(&self, common: &Common, kinds: Vec<(String, MentionKind)>) -> Settings {
        Settings { method: self.method, seed: common.seed, kinds }
    }
}
