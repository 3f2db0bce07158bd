//! The case name that stands before a citation or a `supra`.

use jurigraph_document::{Span, distinctive_words};

use super::locators::court_and_year;
use crate::cursor::Cursor;
use crate::lexer::Class;

#[derive(Clone, Copy)]
pub struct CaseName {
    pub span: Span,
    /// Where the `v.` starts.
    versus: Option<usize>,
}

/// Words that start a sentence or a citation, and are no part of the name after them.
pub const OPENERS: &[&str] = &[
    "a",
    "accord",
    "after",
    "also",
    "although",
    "an",
    "and",
    "another",
    "any",
    "as",
    "at",
    "because",
    "before",
    "both",
    "but",
    "by",
    "cf",
    "compare",
    "contra",
    "each",
    "every",
    "first",
    "following",
    "for",
    "from",
    "further",
    "hence",
    "here",
    "however",
    "if",
    "in",
    "indeed",
    "it",
    "its",
    "like",
    "moreover",
    "neither",
    "nor",
    "of",
    "on",
    "only",
    "our",
    "per",
    "said",
    "second",
    "see",
    "similarly",
    "since",
    "so",
    "such",
    "that",
    "the",
    "then",
    "these",
    "third",
    "this",
    "those",
    "though",
    "thus",
    "to",
    "under",
    "unlike",
    "until",
    "when",
    "where",
    "whether",
    "while",
    "with",
    "yet",
];

const JOINERS: &[&str] = &[
    "of", "and", "for", "the", "ex", "rel", "et", "al", "de", "la", "van", "von", "du", "re", "parte", "case", "cases",
];

const LONGEST_NAME: usize = 40;

/// Reads backward from `citation`, but not into the citation that ends at `limit`.
pub fn before(citation: Cursor<'_>, limit: usize) -> Option<CaseName> {
    let end = name_end(citation)?;
    let (mut first, mut versus) = (None, None);
    let mut at = end;
    while end.index() - at.index() < LONGEST_NAME && at.index() > limit && !at.starts_paragraph() {
        at = at.back();
        match at.class() {
            Class::Lower | Class::Capital if is_versus(at) && versus.is_none() && first.is_some() => {
                versus = Some(at.start())
            }
            Class::Capital if at.text().len() > 1 && at.is_any(OPENERS) && !at.next().is_word() => break,
            Class::Capital if at.is_any(&["see", "in", "compare", "under", "accord", "unlike", "and", "but"]) => break,
            Class::Capital => first = Some(at),
            Class::Lower if at.is_glued() || at.is_any(JOINERS) => {}
            Class::Number if versus.is_none() && at.back().is_mark('.') && at.back().back().is_any(&["no"]) => {}
            Class::Mark('.') if ends_sentence(at) && first.is_some() => break,
            Class::Mark('.' | ',' | '&' | '\'' | '-' | '/') => {}
            _ => break,
        }
    }
    let span = first?.span_to(end);
    Some(CaseName { span, versus: versus.filter(|&versus| versus > span.start) })
}

fn is_versus(at: Cursor<'_>) -> bool {
    matches!(at.text(), "v" | "vs" | "versus")
}

/// A point after a long word or a word in lower case is no abbreviation's.
fn ends_sentence(point: Cursor<'_>) -> bool {
    let word = point.back();
    let is_prose = word.class() == Class::Lower && !word.is_glued() && !is_versus(word) && !word.is_any(&["rel", "al"]);
    !word.is_word() || word.text().len() > 6 || is_prose
}

/// Steps back over what stands between a name and its citation: `, 9 Cir., 1937,` or `(1990)`.
fn name_end(citation: Cursor<'_>) -> Option<Cursor<'_>> {
    let mut end = citation;
    for _ in 0..8 {
        let last = end.back();
        end = match last.class() {
            Class::Mark(',' | '(') => last,
            Class::Mark(')') => {
                let opening =
                    std::iter::successors(Some(last), |at| Some(at.back())).take(16).find(|at| at.is_mark('('))?;
                let is_court = opening.next().is_capital() || court_and_year(opening).is_some();
                is_court.then_some(opening)?
            }
            Class::Number if last.year().is_some() && last.back().is_mark(',') => last,
            Class::Mark('.') if last.back().is_any(&["cir"]) && last.back().back().is_number() => last.back().back(),
            Class::Lower if last.is_any(&["supra"]) => last,
            _ => break,
        };
    }
    Some(end)
}

impl CaseName {
    pub fn has_two_sides(self) -> bool {
        self.versus.is_some()
    }

    /// The distinctive words before and after the `v.`
    pub fn sides(self, text: &str) -> [Vec<String>; 2] {
        let middle = self.versus.unwrap_or(self.span.start);
        [Span::new(self.span.start, middle), Span::new(middle, self.span.end)]
            .map(|side| distinctive_words(&text[side]).filter(|word| !OPENERS.contains(&word.as_str())).collect())
    }
}
