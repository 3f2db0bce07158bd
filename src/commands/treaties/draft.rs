use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use jurigraph_document::Date;
use jurigraph_graph::analyses::treaties::DraftRequest;
use jurigraph_treaties::draft::{HALF_LIFE, NoteKind};

use super::generator::Sampling;
use super::{Selecting, positive};
use crate::options::{Common, wrong_call};
use crate::output;

/// Assembles a treaty from the clauses that are closest to its parties' earlier practice
///
/// It takes the investment clauses, unless --chapter says otherwise, an issue is one of trade, or the parties have none.
#[derive(Args)]
pub struct Arguments {
    /// Two or more countries by name or ISO code, each with an optional bargaining weight: USA=3 Peru=1
    #[arg(required = true, value_name = "PARTY[=WEIGHT]", value_parser = weighted)]
    parties: Vec<(String, Option<f64>)>,
    /// Issues or whole areas, as `treaties issues` lists them [default: those that the parties mostly include]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    issues: Vec<String>,
    /// Takes the issues of this treaty. Without weights, a party then weighs as much as its practice fits them
    #[arg(long, value_name = "TREATY")]
    like: Option<String>,
    /// Draws only on treaties before this date
    #[arg(long, value_name = "DATE")]
    before: Option<Date>,
    /// The years after which a treaty counts half
    #[arg(long, value_name = "YEARS", default_value_t = HALF_LIFE, value_parser = positive)]
    half_life: f64,
    #[command(flatten)]
    selecting: Selecting,
    #[command(flatten)]
    sampling: Sampling,
    /// How to print the draft
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Html,
    /// Akoma Ntoso
    #[value(alias = "akoma-ntoso", alias = "xml")]
    Akn,
    Json,
}

fn weighted(written: &str) -> Result<(String, Option<f64>), &'static str> {
    let Some((party, weight)) = written.split_once(['=', ':']) else { return Ok((written.into(), None)) };
    let weight = weight
        .trim()
        .trim_end_matches('%')
        .replace(',', ".")
        .parse()
        .map_err(|_| "a weight is a number, as in USA=0.7")?;
    Ok((party.into(), Some(weight)))
}

pub fn run(arguments: Arguments, common: &Common) -> Result<()> {
    let Arguments { parties, issues, like, before, half_life, selecting, sampling, format } = arguments;
    let request =
        DraftRequest { parties, issues, like, before, half_life: Some(half_life), selection: selecting.selection() };
    let mut library = super::settled(common)?;
    let library = library.snapshot()?;
    let mut draft = library.draft_treaty(&request, None)?;
    if let Some(model) = sampling.model(&draft.language, common)? {
        if before.is_some_and(|before| model.latest >= before.to_string()) {
            return Err(wrong_call(format!(
                "the model saw treaties up to {}; train one with the same --before",
                model.latest
            )));
        }
        let is_wanted = |id: &str| draft.articles.iter().any(|article| article.issue.id == id);
        draft = library.draft_treaty(&request, Some(&sampling.pool(&model, is_wanted, common.seed)?))?;
    }
    for note in draft.notes.iter().filter(|note| note.kind == NoteKind::Gap) {
        tracing::warn!("{}", note.message);
    }
    let text = match format {
        Format::Markdown => draft.markdown(),
        Format::Html => draft.html(),
        Format::Akn => draft.akoma_ntoso(),
        Format::Json => return output::json(&draft),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
