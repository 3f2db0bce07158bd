//! The forms that are particular to one jurisdiction.

mod case_reports;
mod cz;
mod de;
mod de_decisions;
mod english_titles;
pub mod eu;
mod nl;
mod open_titles;

use jurigraph_document::{Mention, MentionKind, Span, Target};
use jurigraph_ontology::Key;

use crate::ORIGIN;
use crate::cursor::{Cursor, Parsed};
use crate::memory::Act;
use crate::scanner::Scanner;

/// The flag that the act forms get tells whether a provision stands just before.
pub struct Style {
    pub country: &'static str,
    /// Empty if it is each document's own.
    pub language: &'static str,
    pub decision: for<'a> fn(Cursor<'a>, &Scanner<'a>) -> Parsed<'a, Mention>,
    /// An act by its official number, which comes before any name.
    pub numbered_act: for<'a> fn(Cursor<'a>, &mut Scanner<'a>, bool) -> Parsed<'a, Key>,
    /// An act by a title that is in no table. It is told where a known name that starts there ends.
    pub titled_act: for<'a> fn(Cursor<'a>, &mut Scanner<'a>, bool, Option<Cursor<'a>>) -> Parsed<'a, Act>,
    /// Whether the words after a provision, or after its `of`, name something that is no known act.
    pub names_other_source: fn(Cursor<'_>, Option<Cursor<'_>>) -> bool,
    /// Whether the words between these positions only look like a reference, as the title of a commentary does.
    pub is_lookalike: fn(Cursor<'_>, Cursor<'_>) -> bool,
    pub adjust: fn(Target) -> Target,
    pub inherits_across_paragraphs: bool,
}

/// For a text of any other place, where only European references are found.
pub const ELSEWHERE: Style = Style {
    country: "",
    language: "",
    decision: |_, _| None,
    numbered_act: |_, _, _| None,
    titled_act: |_, _, _, _| None,
    names_other_source: |end, after_of| after_of.is_some() && !end.is_any(&["to"]) || end.is_capital(),
    is_lookalike: |start, end| end.text() == "Bench" || start.back().text() == "ex",
    adjust: |target| target,
    inherits_across_paragraphs: false,
};

pub static STYLES: [Style; 7] = [
    Style { country: "eu", ..ELSEWHERE },
    cz::STYLE,
    de::STYLE,
    nl::STYLE,
    english_titles::UK,
    english_titles::INDIA,
    english_titles::CANADA,
];

fn decision(span: Span, key: Option<Key>) -> Mention {
    Mention::new(MentionKind::Decision, span, ORIGIN, key.into_iter().map(Target::from).collect())
}

/// `116/2008` or `16/13`: the position after a serial number and its year.
fn serial_and_year(at: Cursor<'_>) -> Option<Cursor<'_>> {
    let year = at.number()?.1.mark('/')?;
    (year.is_number() && year.text().len() == 2 || year.year().is_some()).then(|| year.next())
}

fn is_listed(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}
