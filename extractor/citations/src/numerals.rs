//! Numbers in letters, among tokens.

use jurigraph_document::numerals::{ENGLISH_ORDINALS, from_roman};

use crate::cursor::{Cursor, Parsed};

pub fn arabic_or_roman(at: Cursor<'_>) -> Parsed<'_, u32> {
    at.number().or_else(|| Some((from_roman(at.text())?, at.next())))
}

/// `Fifth`, `Twenty-first` or `14th`.
pub fn english_ordinal(at: Cursor<'_>) -> Parsed<'_, u32> {
    fn simple(at: Cursor<'_>) -> Parsed<'_, u32> {
        let index = ENGLISH_ORDINALS[..20].iter().position(|ordinal| at.text().eq_ignore_ascii_case(ordinal))?;
        Some((index as u32 + 1, at.next()))
    }
    if let Some((number, after)) = at.number() {
        return Some((number, after.word(&["st", "nd", "rd", "th", "d"]).filter(|_| after.is_glued())?));
    }
    match at.word(&["twenty"]) {
        Some(after) => simple(after.skip('-')).map(|(units, after)| (20 + units, after)),
        None => simple(at),
    }
}
