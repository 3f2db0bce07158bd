//! The federal Constitution: `U.S. Const. art. I, § 8, cl. 3`, `the First and Fourteenth Amendments`.

use jurigraph_document::Span;
use jurigraph_document::numerals::to_roman;
use jurigraph_ontology::path;

use super::locators::starts_citation;
use super::sections;
use crate::cursor::{Cursor, Parsed};
use crate::numerals::{arabic_or_roman, english_ordinal};

/// Each cited provision's words and path. An empty path is the whole Constitution.
pub type Provisions = Vec<(Span, String)>;

const AMENDMENTS: u32 = 27;

pub fn citation(start: Cursor<'_>) -> Parsed<'_, Provisions> {
    name_first(start).or_else(|| provision_first(start)).or_else(|| amendments(start))
}

/// A name that can only be the federal Constitution's.
fn federal_name(start: Cursor<'_>) -> Option<Cursor<'_>> {
    fn country(at: Cursor<'_>) -> Option<Cursor<'_>> {
        let initials = at.phrase(&["u", "s", "c", "a"]).or(at.phrase(&["u", "s"])).map(|after| after.skip('.'));
        initials.or(at.word(&["us", "usca"])).or(at.phrase(&["united", "states"]))
    }
    let noun = |at| Cursor::abbreviation(at, &["const"]).or(Cursor::word(at, &["constitution"]));
    let adjective_first = country(start).or(start.word(&["federal"])).and_then(noun);
    adjective_first.or_else(|| country(start.word(&["constitution"])?.word(&["of"])?.word(&["the"])?))
}

fn name_first(start: Cursor<'_>) -> Parsed<'_, Provisions> {
    let mut end = federal_name(start)?;
    let mut found = Provisions::new();
    let separated = |at: Cursor<'_>| usize::from(at.is_mark(',') || at.is_mark(';'));
    loop {
        let next = if separated(end) == 1 { end.next() } else { end }.skip_word(&["and"]).skip('&');
        let Some((provisions, after)) = numbered(next) else { break };
        found.extend(provisions);
        end = after;
    }
    match found.first_mut() {
        Some((span, _)) => span.start = start.start(),
        None => found.push((start.span_to(end), String::new())),
    }
    Some((found, end))
}

/// `Article III, § 2, of the Constitution`
fn provision_first(start: Cursor<'_>) -> Parsed<'_, Provisions> {
    let (mut found, after) = numbered(start)?;
    let end = of_the_constitution(after.skip(','))?;
    found.last_mut()?.0.end = start.span_to(end).end;
    Some((found, end))
}

/// Without a state's name before or after it, `the Constitution` is the federal one.
pub fn of_the_constitution(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let name = start.word(&["of", "to"])?.word(&["the"])?;
    federal_name(name).or(name.word(&["constitution"]).filter(|after| name.is_capital() && !after.is_any(&["of"])))
}

/// `art. I, § 8, cl. 3` or `amends. V, XIV`.
fn numbered(start: Cursor<'_>) -> Parsed<'_, Provisions> {
    let article = start.abbreviation(&["art", "arts", "article", "articles"]).map(|after| ("art", 7, after));
    let amendment_words = ["amend", "amends", "amdt", "amdts", "amendment", "amendments"];
    let (step, most, mut next) =
        article.or_else(|| Some(("amend", AMENDMENTS, start.abbreviation(&amendment_words)?)))?;
    let is_plural = start.text().ends_with('s');
    let (mut found, mut end) = (Provisions::new(), start);
    while let Some((number, after)) = arabic_or_roman(next).filter(|&(number, _)| (1..=most).contains(&number)) {
        let mut path = String::new();
        path::push(&mut path, step, &to_roman(number));
        end = after;
        if let Some((section, after)) = sections::marker(end.skip(',')).and_then(|(_, at)| at.number()) {
            path::push(&mut path, "sec", &section.to_string());
            end = after;
        }
        if let Some((clause, after)) = end.skip(',').abbreviation(&["cl", "clause", "par"]).and_then(Cursor::number) {
            path::push(&mut path, "para", &clause.to_string());
            end = after;
        }
        found.push((if found.is_empty() { start } else { next }.span_to(end), path));
        match sections::separator(end).filter(|&at| is_plural && !starts_citation(at)) {
            Some(after) => next = after,
            None => break,
        }
    }
    (!found.is_empty()).then_some((found, end))
}

/// `Fourteenth Amendment` or `First and Fourteenth Amendments`.
fn amendments(start: Cursor<'_>) -> Parsed<'_, Provisions> {
    let mut found = Provisions::new();
    let mut next = start;
    let noun = loop {
        let (number, after) =
            english_ordinal(next).filter(|&(number, _)| (1..=AMENDMENTS).contains(&number) && found.len() < 12)?;
        let mut path = String::new();
        path::push(&mut path, "amend", &to_roman(number));
        found.push((next.span_to(after), path));
        match sections::separator(after) {
            Some(separated) => next = separated.skip_word(&["the"]),
            None => break after,
        }
    };
    let after = noun.word(if found.len() == 1 { &["amendment"] } else { &["amendments"] })?;
    let named = of_the_constitution(after);
    // A lease has a First Amendment too, and so has a state's constitution.
    let owner = after.word(&["to", "of"]).map(|at| at.skip_word(&["the", "this", "that", "its"]));
    let has_other_owner = named.is_none()
        && owner.is_some_and(|owner| {
            owner.is_capital() || owner.is_any(&["lease", "agreement", "contract", "state", "constitution"])
        });
    if has_other_owner || !noun.is_capital() && !start.is_capital() && named.is_none() {
        return None;
    }
    let end = named.unwrap_or(after);
    found.last_mut()?.0.end = start.span_to(end).end;
    Some((found, end))
}
