//! Assembles a treaty from the clauses that fit its parties' earlier practice best.

mod brief;
mod names;
mod references;
mod render;
mod select;
mod terms;

use jurigraph_document::Date;
use jurigraph_ontology::Key;
use rayon::prelude::*;
use serde::Serialize;

pub use self::brief::{Brief, HALF_LIFE, Issues};
use self::select::{Choice, Practice};
use crate::issues::Issue;
use crate::{Clause, Party, Treaty};

/// Besides the parties' own treaties, this many of the latest others offer their clauses.
pub const MOST_OTHERS: usize = 30;

/// Clauses that a generator wrote, each with its issue.
pub type Generated = [Clause];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DraftError {
    #[error("a treaty needs two or more different parties")]
    TooFewParties,
    #[error("{0} is named twice among the parties")]
    RepeatedParty(String),
    #[error("a bargaining weight is a number from 0 up, and at least one party needs a weight above 0")]
    Weights,
    #[error("there is no practice to draft from: no dated treaty of {0} has such clauses{1}")]
    NoPractice(String, String),
    #[error("the pool has no clause on any of these issues")]
    NoClauses,
}

#[derive(Clone, Debug, Serialize)]
pub struct Draft {
    pub title: String,
    pub language: String,
    pub parties: Vec<DraftParty>,
    /// A preamble comes first, and has no number.
    pub articles: Vec<Article>,
    /// What a lawyer must still see to.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DraftParty {
    #[serde(flatten)]
    pub party: Party,
    /// Its share of the weights.
    pub weight: f64,
    /// How many treaties make up its practice.
    pub treaties: usize,
    /// The mean similarity of the chosen clauses to its practice.
    pub closeness: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Article {
    pub number: Option<usize>,
    pub heading: String,
    pub issue: &'static Issue,
    /// A line for each paragraph or item.
    pub text: String,
    /// `None` if the text was generated.
    pub source: Option<Source>,
    pub is_generated: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Source {
    pub treaty: Key,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub path: String,
    pub number: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    /// Something that was asked for had nothing to draw on.
    Gap,
    DanglingReference,
    UndefinedTerm,
    PartyName,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Note {
    pub kind: NoteKind,
    pub article: Option<usize>,
    pub message: String,
}

/// A chosen clause, before it is mended.
struct Placed<'a> {
    number: Option<usize>,
    issue: &'static Issue,
    treaty: Option<&'a Treaty>,
    clause: &'a Clause,
}

/// `A, B and C`.
pub fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<_> = names.into_iter().collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn gap(message: String) -> Note {
    Note { kind: NoteKind::Gap, article: None, message }
}

/// Drafts from `treaties`, all in `language`. With `generated`, that is the pool and the treaties are only the measure.
pub fn draft(
    treaties: &[Treaty],
    language: &str,
    brief: &Brief,
    generated: Option<&Generated>,
) -> Result<Draft, DraftError> {
    brief.check()?;
    let mut notes = Vec::new();
    let usable = brief.usable(treaties, &mut notes)?;
    let practice = Practice::new(&usable, brief);
    let mut issues = match &brief.issues {
        Issues::Usual => practice.usual_issues(),
        Issues::Chosen(issues) | Issues::OfModel(issues) => issues.clone(),
    };
    issues.sort_by_key(|issue| issue.rank);
    issues.dedup();
    let mut choices = Vec::new();
    for (issue, choice) in
        issues.par_iter().map(|&issue| (issue, practice.choose(issue, generated))).collect::<Vec<_>>()
    {
        match choice {
            Some(choice) => choices.push(choice),
            None => notes.push(gap(format!("the pool has no clause on the issue {}", issue.id))),
        }
    }
    if choices.is_empty() {
        return Err(DraftError::NoClauses);
    }

    let placed = place(&choices);
    let articles = placed.iter().map(|article| mend(article, &placed, brief, &mut notes)).collect();
    notes.extend(terms::undefined(&placed));
    let party = |(index, party): (usize, &Party)| DraftParty {
        party: party.clone(),
        weight: practice.weights[index],
        treaties: usable.iter().filter(|treaty| treaty.has_party(party)).count(),
        closeness: crate::mean(choices.iter().filter_map(|choice| choice.closeness[index])),
    };
    let among = if brief.parties.len() > 2 { "among" } else { "between" };
    Ok(Draft {
        title: format!("Draft agreement {among} {}", listed(brief.parties.iter().map(Party::in_sentence))),
        language: language.into(),
        parties: brief.parties.iter().enumerate().map(party).collect(),
        articles,
        notes,
    })
}

fn place<'a>(choices: &[Choice<'a>]) -> Vec<Placed<'a>> {
    let (mut placed, mut numbers) = (Vec::new(), 1..);
    for &Choice { issue, ref offer, .. } in choices {
        for &clause in &offer.clauses {
            let number = if issue.id == "preamble" { None } else { numbers.next() };
            placed.push(Placed { number, issue, treaty: offer.treaty, clause });
        }
    }
    placed
}

fn mend(article: &Placed<'_>, all: &[Placed<'_>], brief: &Brief, notes: &mut Vec<Note>) -> Article {
    let Placed { number, issue, treaty, clause } = *article;
    let mut note = |kind, message| {
        let note = Note { kind, article: number, message };
        if !notes.contains(&note) {
            notes.push(note);
        }
    };
    let text = names::replace(&clause.text, treaty, brief, |message| note(NoteKind::PartyName, message));
    let mut text = references::mend(&text, treaty, all, |message| note(NoteKind::DanglingReference, message));
    if !brief.is_chapter && issue.id != "relation-to-other-chapters" {
        text = text.replace("his Chapter", "his Agreement");
    }
    let source = treaty.map(|treaty| Source {
        treaty: treaty.key.clone(),
        title: treaty.title.clone(),
        date: treaty.date,
        path: clause.path.clone(),
        number: clause.number.clone(),
    });
    let heading = clause.heading.clone().unwrap_or_else(|| issue.label.into());
    Article { number, heading, issue, text, is_generated: source.is_none(), source }
}
