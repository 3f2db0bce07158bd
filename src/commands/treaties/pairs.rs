use std::borrow::Cow;
use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use jurigraph_treaties::similarity::{self, MOST_PAIRS, Normalization, Pair, Vocabulary};
use jurigraph_treaties::vectors;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::diagnostics::diagnose;
use crate::files::read_text;
use crate::options::{Common, wrong_call};
use crate::output::{self, Format, Printing};

/// Finds every pair of similar texts, exactly. It needs no store
#[derive(Args)]
pub struct Arguments {
    /// JSON Lines with `id` and `text`; - is standard input
    #[arg(value_name = "FILE.jsonl")]
    file: PathBuf,
    /// The least similarity, above 0 and up to 1 [default: 0.5 for jaccard, 0.95 for cosine]
    #[arg(long, value_name = "J", value_parser = share)]
    min: Option<f64>,
    /// What counts for jaccard, in lower case
    #[arg(long, value_enum, default_value = "whitespace")]
    normalize: Normalize,
    /// Which similarity to take
    #[arg(long, value_enum, default_value = "jaccard")]
    measure: Measure,
    /// How to print the pairs
    #[arg(long, value_enum, default_value = "tsv")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Normalize {
    /// Every character, with each run of white space as one space
    Whitespace,
    /// The letters, with each run of other characters as one space
    Letters,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Of character 5-grams
    Jaccard,
    /// Of embeddings, from word vectors that are trained on these texts
    Cosine,
}

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(default, alias = "Id", alias = "ID")]
    id: Value,
    #[serde(borrow, alias = "Text", alias = "TEXT")]
    text: Cow<'a, str>,
}

fn share(written: &str) -> Result<f64, &'static str> {
    super::positive(written).ok().filter(|share| *share <= 1.0).ok_or("give a number above 0 and up to 1")
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let source = read_text(&arguments.file)?;
    let (mut ids, mut seen, mut failed) = (Vec::new(), HashSet::new(), 0);
    // A JSON array of the records will do too, and so will old Macintosh line ends.
    let lines: Vec<_> = match serde_json::from_str::<Vec<&RawValue>>(&source) {
        Ok(records) => records.into_iter().map(RawValue::get).collect(),
        Err(_) => source.lines().flat_map(|line| line.split('\r')).collect(),
    };
    let lines = (1_usize..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
    let texts = lines.filter_map(|(number, line)| {
        let record = serde_json::from_str::<Record<'_>>(line).map_err(|error| {
            format!("it is no JSON record with a text: {}", error.to_string().replace(" at line 1 ", " at "))
        });
        let text = record.and_then(|Record { id, text }| {
            let id = if id.is_null() {
                number.to_string()
            } else {
                id.as_str().map_or_else(|| id.to_string(), String::from)
            };
            if !seen.insert(id.clone()) {
                return Err(format!("an earlier record has the id {id} too"));
            }
            ids.push(id);
            Ok(text)
        });
        let report = |cause: &String| {
            failed += 1;
            diagnose("failed", &format!("{}:{number}", arguments.file.display()), cause);
        };
        text.inspect_err(report).ok()
    });

    let (measure, pairs) = match arguments.measure {
        Measure::Jaccard => {
            let mut vocabulary = Vocabulary::new(match arguments.normalize {
                Normalize::Whitespace => Normalization::Whitespace,
                Normalize::Letters => Normalization::Letters,
            });
            let sets: Vec<_> = texts.map(|text| vocabulary.set(&text)).collect();
            ("jaccard", similarity::pairs(&sets, arguments.min.unwrap_or(0.5)))
        }
        Measure::Cosine => {
            ("cosine", vectors::pairs(&vectors::embed(texts, common.seed), arguments.min.unwrap_or(0.95)))
        }
    };
    let too_many = || wrong_call(format!("there are more than {MOST_PAIRS} such pairs; raise --min"));
    let pairs = pairs.ok_or_else(too_many)?;
    let named = |pair: &Pair| (&ids[pair.first as usize], &ids[pair.second as usize], pair.similarity);
    if arguments.format == Format::Json {
        let object = |(a, b, similarity)| serde_json::json!({"id_a": a, "id_b": b, measure: similarity});
        output::json(&pairs.iter().map(named).map(object).collect::<Vec<_>>())?;
    } else {
        let rows = pairs
            .iter()
            .map(named)
            .map(|(a, b, similarity)| vec![a.into(), b.into(), format!("{similarity:.6}").into()]);
        Printing { format: arguments.format }.cells(["id_a", "id_b", measure], rows)?;
    }
    tracing::info!("{} texts, {failed} failed, {} pairs", ids.len(), pairs.len());
    Ok(crate::commands::exit_status(failed))
}
