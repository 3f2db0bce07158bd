//! The ways in which one level of a provision is numbered.

use jurigraph_document::numerals::from_roman;

use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;
use crate::wording::Wording;

/// `43`, `265b`, `8:69`, `3.37f`, `110-B`, or the German and Czech `7 g`.
pub fn number<'a>(start: Cursor<'a>, wording: &Wording) -> Parsed<'a, String> {
    let (mut number, mut at) = (start.text().to_owned(), start.number()?.1);
    while number.len() < 16 {
        let next = at.next();
        let is_suffix = at.is_word() && at.text().len() <= 6 && (at.text().len() < 3 || wording.term(at).is_none());
        // In Czech, the other letters are words.
        let may_stand_apart = || {
            wording.language == "de"
                || wording.language == "cs" && "bcdefghjlmn".contains(at.text()) && !next.is_mark(')')
        };
        let is_spaced_suffix = at.class() == Class::Lower
            && at.text().len() == 1
            && may_stand_apart()
            && !next.is_mark('.')
            && at.back().is_number();
        if at.is_glued() && (is_suffix || at.is_number()) || is_spaced_suffix {
            number.push_str(at.text());
            at = next;
        } else if at.is_glued() && next.is_glued() && next.is_number() && (at.is_mark('.') || at.is_mark(':')) {
            number.extend([at.text(), next.text()]);
            at = next.next();
        } else if at.is_mark('-')
            && at.is_glued()
            && next.is_capital()
            && next.text().len() <= 2
            && wording.language == "en"
        {
            number.push_str(next.text());
            at = next.next();
        } else {
            break;
        }
    }
    Some((number, at))
}

/// The Dutch `D 7`.
pub fn lettered<'a>(start: Cursor<'a>, wording: &Wording) -> Parsed<'a, String> {
    let is_letter =
        wording.language == "nl" && start.is_capital() && start.text().len() == 1 && !start.next().is_glued();
    let (_, end) = number(start.next(), wording).filter(|_| is_letter)?;
    Some((start.text_to(end).into(), end))
}

/// `2`, `2a` or `2°`.
pub fn item_number(start: Cursor<'_>) -> Parsed<'_, String> {
    let (_, at) = start.number().filter(|&(number, _)| number < 1000)?;
    let end = if at.is_glued() && at.is_word() && at.text().len() <= 2 { at.next() } else { at };
    Some((start.text_to(end).trim_end_matches('º').into(), end.skip('°')))
}

/// `a`, `a)`, `a/` or `bb`.
pub fn letter(at: Cursor<'_>) -> Parsed<'_, String> {
    let is_letter = at.is_word() && matches!(at.bytes(), [_] | b"ch")
        || matches!(at.bytes(), [one, other] if one == other && one.is_ascii_lowercase());
    let is_in_brackets =
        || at.backward().take(40).find(|at| at.is_mark('(') || at.is_mark(')')).is_some_and(|at| at.is_mark('('));
    let after = at.next();
    let is_czech = || at.backward().take(12).any(|word| word.text().starts_with("písm"));
    let is_closed = after.is_mark(')') && (is_czech() || !is_in_brackets()) || after.is_mark('/') && after.is_glued();
    is_letter.then(|| (at.text().into(), if is_closed { after.next() } else { after }))
}

/// `(2)`, `(2A)`, `(b)`, `(iii)` or `(1.1)`.
pub fn bracketed(at: Cursor<'_>) -> Parsed<'_, String> {
    let first = at.mark('(')?;
    let close = first.onward().take(4).find(|at| at.is_mark(')'))?;
    let number = first.text_to(close);
    let is_label = if first.is_number() {
        first.text().len() <= 3 && !number.contains([' ', ',', '-', '/'])
    } else {
        first.is_word()
            && number == first.text()
            && (number.len() == 1 || !first.is_capital() && (number.len() == 2 || from_roman(number).is_some()))
    };
    is_label.then(|| (number.into(), close.next()))
}

pub fn roman(at: Cursor<'_>) -> Parsed<'_, String> {
    let is_numeral = at.bytes().iter().all(|byte| b"IVXL".contains(byte)) && from_roman(at.text()).is_some();
    is_numeral.then(|| (at.text().into(), at.next()))
}
