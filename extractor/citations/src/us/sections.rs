//! Section numbers with their subdivisions, lists and ranges: `§§ 1988(b), 2000e-2(a)(1)–(3)`.

use jurigraph_document::Span;
use jurigraph_document::numerals::from_roman;
use jurigraph_ontology::path;

use super::locators::starts_citation;
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;

#[derive(Clone)]
pub struct Section<'a> {
    pub number: String,
    subdivisions: Vec<&'a str>,
}

/// One entry of a list: a section, or the two ends of a range.
pub struct Entry<'a> {
    pub span: Span,
    pub first: Section<'a>,
    last: Option<Section<'a>>,
}

impl Entry<'_> {
    /// The paths of its ends, with `step` as the name of the top level.
    pub fn paths(&self, step: &str) -> Vec<String> {
        let path_of = |section: &Section<'_>| {
            let mut path = String::new();
            path::push(&mut path, step, &section.number);
            for (depth, subdivision) in section.subdivisions.iter().enumerate() {
                path::push(&mut path, if depth == 0 { "para" } else { "point" }, subdivision);
            }
            path
        };
        std::iter::once(&self.first).chain(&self.last).map(path_of).collect()
    }
}

/// `§`, `§§`, `Section` or `secs.`; gives whether it is plural.
pub fn marker(start: Cursor<'_>) -> Parsed<'_, bool> {
    if let Some(after) = start.mark('§') {
        return Some((after.is_mark('§'), after.skip('§')));
    }
    let singular = start.word(&["section"]).or(start.abbreviation(&["sec", "sect"]));
    let plural = || start.word(&["sections"]).or(start.abbreviation(&["secs"]));
    singular.map(|after| (false, after)).or_else(|| Some((true, plural()?)))
}

/// A marker and the list after it. The first entry's span includes the marker.
pub fn marked_list(start: Cursor<'_>) -> Parsed<'_, Vec<Entry<'_>>> {
    let (is_plural, after) = marker(start)?;
    let (mut entries, end) = list(after, is_plural)?;
    entries[0].span.start = start.start();
    Some((entries, end))
}

pub fn list(start: Cursor<'_>, is_plural: bool) -> Parsed<'_, Vec<Entry<'_>>> {
    let (first, mut end) = entry(start, None, is_plural)?;
    let mut entries = vec![first];
    while let Some(next) = separator(end) {
        let previous = entries.last().map(|entry| entry.last.as_ref().unwrap_or(&entry.first));
        let Some((found, after)) = entry(next, previous, is_plural) else { break };
        let is_prose = after.class() == Class::Lower && !after.is_any(&["and", "or", "of", "et"]);
        let is_subdivided = !found.first.subdivisions.is_empty();
        // After a lone §, a further number is a section only where nothing else could be meant.
        let is_sure = is_subdivided
            || (is_plural && (!is_prose || next.back().is_word()))
            || (!is_prose && next.back().is_word());
        if starts_citation(next) || !is_sure {
            break;
        }
        entries.push(found);
        end = after;
    }
    Some((entries, end))
}

/// `,`, `and` or `, or`.
pub fn separator(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let after = start.skip(',').skip('&').skip_word(&["and", "or"]);
    (after.index() > start.index() && !after.starts_paragraph()).then_some(after)
}

fn entry<'a>(start: Cursor<'a>, previous: Option<&Section<'a>>, is_plural: bool) -> Parsed<'a, Entry<'a>> {
    let (first, mut end) = section(start, previous, is_plural)?;
    let mut last = None;
    let after_dash = end.mark('-').or(end.word(&["to", "through"]));
    if let Some((mut other, after)) =
        after_dash.and_then(|at| section(at, Some(&first), is_plural).filter(|_| !starts_citation(at)))
    {
        // 1961-68 ends at 1968.
        let is_plain = |number: &str| number.bytes().all(|byte| byte.is_ascii_digit());
        if is_plain(&first.number) && is_plain(&other.number) && other.number.len() < first.number.len() {
            other.number.insert_str(0, &first.number[..first.number.len() - other.number.len()]);
        }
        if leading_number(&other.number) >= leading_number(&first.number) {
            (last, end) = (Some(other), after);
        }
    }
    if let Some(after) = end.skip(',').phrase(&["et", "seq"]) {
        end = after.skip('.');
    }
    Some((Entry { span: start.span_to(end), first, last }, end))
}

fn leading_number(number: &str) -> Option<u32> {
    number.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

/// A section, or subdivisions alone that go on from `previous`, as `(2)` after `1983(a)(1)`.
fn section<'a>(start: Cursor<'a>, previous: Option<&Section<'a>>, is_plural: bool) -> Parsed<'a, Section<'a>> {
    let (mut section, mut end) = match number(start, is_plural) {
        Some((number, end)) => (Section { number, subdivisions: Vec::new() }, end),
        None => {
            let (label, _) = subdivision(start)?;
            let mut section = previous?.clone();
            let depth = section.subdivisions.iter().rposition(|earlier| is_same_level(earlier, label))?;
            section.subdivisions.truncate(depth);
            (section, start)
        }
    };
    while let Some((label, after)) =
        subdivision(end).filter(|_| !end.starts_paragraph() && section.subdivisions.len() < 8)
    {
        section.subdivisions.push(label);
        end = after;
    }
    Some((section, end))
}

fn is_same_level(earlier: &str, label: &str) -> bool {
    let style = |label: &str| label.bytes().next().map(|byte| (byte.is_ascii_digit(), byte.is_ascii_uppercase()));
    let is_roman = |label: &str| from_roman(label).is_some_and(|number| number < 40);
    style(earlier) == style(label) && (is_roman(label) || !is_roman(earlier) || earlier.len() == 1 && earlier < label)
}

fn subdivision(start: Cursor<'_>) -> Parsed<'_, &str> {
    let inside = start.mark('(')?;
    let label = inside.text();
    let is_label = match inside.class() {
        Class::Number => label.len() <= 3,
        Class::Lower | Class::Capital => {
            label.len() <= 3 && label.bytes().all(|byte| byte == label.as_bytes()[0])
                || from_roman(label).is_some_and(|number| number < 40)
        }
        _ => false,
    };
    is_label.then_some((label, inside.next().mark(')')?))
}

/// `1983`, `1028A`, `2000e-2`, `240.10b-5` or `2A:15-5`.
fn number(start: Cursor<'_>, is_plural: bool) -> Parsed<'_, String> {
    let mut number = String::from(start.is_number().then(|| start.text())?);
    let mut at = start.next();
    while at.is_glued() && number.len() < 30 {
        let next = at.next();
        match at.class() {
            Class::Number => number.push_str(at.text()),
            Class::Lower | Class::Capital if at.text().len() <= 4 && !at.is_any(&["et", "and", "of"]) => {
                number.push_str(at.text())
            }
            Class::Mark(mark @ ('.' | ':' | '/' | '-')) if next.is_glued() && next.is_number() => {
                if mark == '-' && is_range_dash(&number, next, is_plural) {
                    break;
                }
                number.push(mark);
            }
            _ => break,
        }
        at = next;
    }
    Some((number, at))
}

/// Tells `§§ 1-7` and `§§ 77a-77aa` from `§ 2000e-2`, `§ 1.61-1` and `§§ 18-1-101`.
fn is_range_dash(left: &str, right: Cursor<'_>, is_plural: bool) -> bool {
    let after = right.next();
    if left.contains('.') {
        return after.is_mark('.')
            && after.next().is_glued()
            && right.number().map(|(number, _)| number) == leading_number(left);
    }
    let goes_on = after.is_glued()
        && after.is_mark('-')
        && after.next().is_number()
        && left.ends_with(|c: char| c.is_ascii_digit());
    let is_plain = left.bytes().all(|byte| byte.is_ascii_digit());
    let is_later = right.number().map(|(number, _)| number) >= leading_number(left);
    if left.contains('-') || !is_plain {
        is_later && leading_number(left) > Some(20)
    } else {
        is_plural && !goes_on && (is_later || right.text().len() < left.len())
    }
}
