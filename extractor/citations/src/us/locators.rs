//! Places in reporters, and runs of them: `410 U.S. 113, 120, 93 S. Ct. 705 (1973)`.

use jurigraph_document::{Date, Span};
use jurigraph_ontology::Key;

use super::codes;
use super::reporters::{REPORTERS, Reporter, choose};
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;

#[derive(Clone, Copy)]
pub struct Locator {
    pub span: Span,
    pub volume: u32,
    pub reporter: Reporter,
    /// A short form has none, and neither has a citation whose page is still blank.
    pub first_page: Option<u32>,
    pub pinpoint: Option<u32>,
    meanings: &'static [Reporter],
    /// Prose could look like this too: `12 May 1933`, `5 P. 10`.
    needs_context: bool,
}

/// Parallel citations of one decision.
pub struct Run {
    pub locators: Vec<Locator>,
    pub year: Option<i16>,
}

impl Locator {
    pub fn key(&self) -> Option<Key> {
        Some(Key::case("us", self.volume, self.reporter.key, self.first_page?))
    }

    pub fn is_short(&self) -> bool {
        self.first_page.is_none() && self.pinpoint.is_some()
    }
}

impl Run {
    pub fn needs_context(&self) -> bool {
        matches!(self.locators[..], [only] if only.needs_context) && self.year.is_none()
    }
}

const LONGEST_RUN: usize = 8;

pub fn run(start: Cursor<'_>) -> Parsed<'_, Run> {
    let (first, mut end) = locator(start)?;
    let mut locators = vec![first];
    let mut year = None;
    let mut closing = None;
    while locators.len() < LONGEST_RUN {
        // California puts its parallel citations in brackets.
        let (separated, bracket) = match end.class() {
            Class::Mark('[') => (end.next(), Some(']')),
            Class::Mark('(') => (end.next(), Some(')')),
            _ => (end.skip(','), closing),
        };
        match locator(separated) {
            Some((next, after)) if locators.iter().all(|earlier| earlier.reporter.is_parallel_to(next.reporter)) => {
                locators.push(next);
                (end, closing) = (after, bracket);
            }
            _ => break,
        }
    }
    end = closing.map_or(end, |bracket| end.skip(bracket));
    if let Some((found, after)) = court_and_year(end) {
        (year, end) = (Some(found), after);
    }
    for locator in &mut locators {
        locator.reporter = choose(locator.meanings, year);
    }
    Some((Run { locators, year }, end))
}

/// `(1938)`, `(6th Cir. 1997)` or `[2009]`.
pub fn court_and_year(start: Cursor<'_>) -> Parsed<'_, i16> {
    let inside = start.mark('(').or(start.mark('['))?;
    let is_prose = |at: Cursor<'_>| at.class() == Class::Lower && !at.is_glued() && !at.is_any(&["of", "en", "banc"]);
    let mut tokens = inside.onward().take(24).take_while(|&at| !is_prose(at) && !at.is_mark('('));
    let closing = tokens.find(|at| at.is_mark(')') || at.is_mark(']'))?;
    let is_citation =
        inside.onward().take(closing.index() - inside.index()).any(|at| starts_locator(at) && locator(at).is_some());
    closing.back().year().filter(|_| !is_citation).map(|(year, _)| (year, closing.next()))
}

fn starts_locator(at: Cursor<'_>) -> bool {
    at.is_number() && at.next().is_capital() && !at.next().is_glued()
}

fn locator(start: Cursor<'_>) -> Parsed<'_, Locator> {
    if start.is_number() { volume_first(start) } else { page_first(start) }
}

fn volume_first(start: Cursor<'_>) -> Parsed<'_, Locator> {
    let (volume, after_volume) = start.number().filter(|&(volume, _)| (1..3000).contains(&volume))?;
    // Ohio's own form is 2017-Ohio-5699.
    let is_hyphenated = after_volume.is_mark('-') && volume > 1990;
    let name = if is_hyphenated { after_volume.next() } else { after_volume };
    if !name.is_capital() || is_inside_number(start) {
        return None;
    }
    let readings = REPORTERS.matches(name).filter_map(|(meanings, after_name)| {
        let after = nominative(after_name).unwrap_or(after_name);
        let (pages, end) = pages(if is_hyphenated { after.mark('-')? } else { after })?;
        Some((meanings, after_name, pages, end))
    });
    let (meanings, after_name, (first_page, pinpoint), end) = readings.last()?;
    if is_date(start, end) {
        return None;
    }
    let (reporter, written) = (meanings[0], name.text_to(after_name));
    let has_series = written.contains(|character: char| character.is_ascii_digit());
    let is_bare_word = !written.contains('.') && !matches!(written, "US" | "WL") && !is_hyphenated;
    let is_common_initial = matches!(written, "F." | "P." | "A.")
        && matches!(start.back().class(), Class::Mark(',' | ';' | '(' | ')' | '.'));
    let needs_context = (!has_series
        && (is_bare_word || reporter.spelling.len() == 1 && !is_common_initial || name.is_glued() && !is_hyphenated))
        || (after_name.is_mark(',') && first_page.is_some());
    let locator = Locator { span: start.span_to(end), volume, reporter, first_page, pinpoint, meanings, needs_context };
    Some((locator, end))
}

/// The end of `$1,200`, `3.5` or `10:30` is no volume.
fn is_inside_number(at: Cursor<'_>) -> bool {
    let mark = at.back();
    let follows_digits = mark.is_glued() && mark.back().is_number();
    at.is_glued() && (mark.is_mark('$') || follows_digits && (mark.is_mark('.') || mark.is_mark(':')))
}

fn is_date(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    end.back().year().is_some() && start.text_to(end).parse::<Date>().is_ok()
}

/// `(1 Cranch)` in `5 U.S. (1 Cranch) 137`, or `(1st)` in `2012 IL App (1st) 101234`.
fn nominative(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let inside = start.mark('(')?;
    let name = inside.number().map_or(inside, |(_, after)| after);
    let closing = name.onward().take(6).take_while(|at| !at.is_number()).find(|at| at.is_mark(')'))?;
    name.is_word().then(|| closing.next())
}

/// The first page and the first pinpoint after a reporter's name.
fn pages(start: Cursor<'_>) -> Parsed<'_, (Option<u32>, Option<u32>)> {
    if let Some((pinpoint, end)) = page_word(start.skip(',')).and_then(pinpoints) {
        return Some(((None, Some(pinpoint)), end));
    }
    if start.is_mark('_') || start.is_mark('-') && !start.next().is_number() && !start.next().is_word() {
        let end = start.onward().take(8).take_while(|at| at.is_mark('_') || at.is_mark('-')).last()?;
        return Some(((None, None), end.next()));
    }
    let number = start.skip(',');
    let (page, after) = whole_number(number).filter(|_| start.is_number() || !starts_citation(number))?;
    let pinpoint = page_word(after.skip(',')).or(after.mark(',')).and_then(pinpoints);
    Some(match pinpoint.filter(|&(pinpoint, _)| pinpoint >= page || page > 99_999) {
        Some((pinpoint, end)) => ((Some(page), Some(pinpoint)), end),
        None => ((Some(page), None), after),
    })
}

/// `page 422 of 27 Mont.`
fn page_first(start: Cursor<'_>) -> Parsed<'_, Locator> {
    let (pinpoint, after) = pinpoints(page_word(start)?)?;
    let (volume, name) = after.skip(',').word(&["of"])?.number()?;
    let (meanings, end) = REPORTERS.matches(name).last().filter(|_| name.is_capital())?;
    let (span, reporter) = (start.span_to(end), meanings[0]);
    Some((
        Locator { span, volume, reporter, first_page: None, pinpoint: Some(pinpoint), meanings, needs_context: false },
        end,
    ))
}

/// `at`, `at page`, `pp.` and the like.
pub fn page_word(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let after_at = start.word(&["at"]);
    let noun = after_at.unwrap_or(start);
    noun.abbreviation(&["page", "pages", "p", "pp"]).filter(|_| !noun.is_capital()).or(after_at)
}

/// `120`, `311–312` or `115, 120-21, n. 4`; gives the first page.
pub fn pinpoints(start: Cursor<'_>) -> Parsed<'_, u32> {
    fn one(start: Cursor<'_>) -> Parsed<'_, u32> {
        let (page, mut end) = whole_number(start.skip('*')).filter(|_| !starts_citation(start))?;
        if let Some((_, after)) = end.mark('-').and_then(whole_number) {
            end = after;
        }
        let note =
            end.skip(',').skip('&').skip_word(&["and"]).abbreviation(&["n", "nn", "fn", "note"]).and_then(whole_number);
        Some((page, note.map_or(end, |(_, after)| after)))
    }
    let (first, mut end) = one(start)?;
    let is_prose = |after: Cursor<'_>| after.class() == Class::Lower && !after.is_any(&["of", "and", "et"]);
    while let Some((_, after)) =
        end.mark(',').or(end.word(&["and"])).and_then(one).filter(|&(page, after)| page > first && !is_prose(after))
    {
        end = after;
    }
    Some((first, end))
}

/// A number that is not the start of `2d` or `10th`.
fn whole_number(start: Cursor<'_>) -> Parsed<'_, u32> {
    start.number().filter(|(_, after)| !(after.is_word() && after.is_glued()))
}

/// Whether this number is the volume or title of a further citation, of a source that we know or not.
pub fn starts_citation(at: Cursor<'_>) -> bool {
    starts_locator(at) && !at.next().starts_paragraph() || codes::starts_here(at)
}
