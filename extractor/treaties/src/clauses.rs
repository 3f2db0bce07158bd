//! A treaty as a list of clauses.

use jurigraph_document::{Date, Metadata, Part, PartKind, Span};
use jurigraph_ontology::Key;

use crate::issues::{self, Issue};
use crate::{Party, footnotes};

/// A treaty in one language, or the part of it that is being studied.
#[derive(Clone, Debug)]
pub struct Treaty {
    pub key: Key,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub parties: Vec<Party>,
    pub clauses: Vec<Clause>,
}

impl Treaty {
    pub fn has_party(&self, party: &Party) -> bool {
        self.parties.iter().any(|own| own.code == party.code)
    }

    pub fn clauses_on(&self, issue: &'static Issue) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(move |clause| clause.issue() == Some(issue))
    }

    pub fn text(&self) -> String {
        self.clauses.iter().map(|clause| &*clause.text).collect::<Vec<_>>().join("\n")
    }
}

/// An article, a preamble, or the whole of a text that has neither.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    /// The provision's path, or empty for a whole text.
    pub path: String,
    pub number: Option<String>,
    pub heading: Option<String>,
    /// The heading of its chapter.
    pub chapter: Option<String>,
    /// It stands in an investment treaty or chapter.
    pub is_investment: bool,
    /// The main issue first, then others that it also treats.
    pub issues: Vec<&'static Issue>,
    /// Without heading and footnotes.
    pub text: String,
}

impl Clause {
    pub fn issue(&self) -> Option<&'static Issue> {
        self.issues.first().copied()
    }
}

/// Whether one date is before another for certain. A year alone is neither before nor after its own days.
pub fn is_earlier(one: Date, other: Date) -> bool {
    one < other && one.contradicts(other)
}

/// Sorts dates by their last possible day, so that all that are earlier than a given date come first.
pub fn by_last_day(date: Date) -> (i16, i8, bool, Date) {
    (date.year(), date.month().unwrap_or(13), !date.is_day(), date)
}

fn names_investment(words: &str) -> bool {
    let lower = words.to_lowercase();
    ["invest", "inversi"]
        .iter()
        .any(|stem| lower.match_indices(stem).any(|(at, _)| !lower[at..].starts_with("investig")))
}

pub fn clauses(metadata: &Metadata, text: &str, parts: &[Part]) -> Vec<Clause> {
    let has_articles = parts.iter().any(|part| part.kind == PartKind::Article);
    let unit = if has_articles { PartKind::Article } else { PartKind::Section };
    let is_clause = |part: &Part| part.kind == unit || part.kind == PartKind::Preamble;
    let notes: Vec<_> = parts.iter().filter(|part| part.kind.is_note()).map(|part| part.span).collect();
    let heading = |part: &Part| part.heading.as_deref().map(|heading| footnotes::without_marks(heading).into_owned());

    let (mut clauses, mut groups) = (Vec::new(), Vec::new());
    for part in
        parts.iter().filter(|part| is_clause(part) && !part.ancestors(parts).any(|index| is_clause(&parts[index])))
    {
        let chapter = part
            .ancestors(parts)
            .find(|&index| parts[index].kind == PartKind::Chapter)
            .or(part.ancestors(parts).last());
        groups.push(chapter);
        let body = without(text, Span::new(part.body_start, part.span.end), &notes);
        let untitled = metadata.title.as_deref().and_then(|title| body.strip_prefix(title)?.strip_prefix('\n'));
        clauses.push(Clause {
            path: part.id.clone(),
            number: part.number.clone(),
            heading: heading(part).or_else(|| (part.kind == PartKind::Preamble).then(|| "Preamble".into())),
            chapter: chapter.and_then(|index| heading(&parts[index])),
            text: footnotes::clean(untitled.unwrap_or(&body)),
            ..Clause::default()
        });
    }
    if !parts.iter().any(|part| part.kind == unit) {
        let whole = footnotes::clean(&without(text, Span::new(0, text.len()), &notes));
        (clauses, groups) = (vec![Clause { text: whole, ..Clause::default() }], vec![None]);
    }

    // The title of a trade agreement may name investment too, but then a chapter does.
    let has_investment_chapter = clauses.iter().any(|clause| clause.chapter.as_deref().is_some_and(names_investment));
    let is_investment_treaty = !has_investment_chapter && metadata.title.as_deref().is_some_and(names_investment);
    let mut rest = &mut clauses[..];
    for run in groups.chunk_by(|one, other| one == other) {
        let group = rest.split_off_mut(..run.len()).unwrap_or_default();
        let is_investment = is_investment_treaty
            || match &group[0].chapter {
                Some(chapter) => names_investment(chapter),
                None => 2 * group.iter().filter(|clause| names_investment(&clause.text)).count() > group.len(),
            };
        for clause in group {
            clause.is_investment = is_investment;
            clause.issues = issues::classify(clause);
        }
    }
    clauses.retain(|clause| !clause.text.is_empty());
    clauses
}

/// The text of a span, less the notes that a reader found in it.
fn without(text: &str, span: Span, notes: &[Span]) -> String {
    let (mut kept, mut start) = (String::new(), span.start.min(span.end));
    for note in
        notes[notes.partition_point(|note| note.start < span.start)..].iter().take_while(|note| note.end <= span.end)
    {
        kept.push_str(&text[start..note.start.max(start)]);
        start = start.max(note.end);
    }
    kept + &text[start..span.end]
}
