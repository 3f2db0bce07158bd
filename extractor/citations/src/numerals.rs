use crate::cursor::{Cursor, Parsed};

const ROMAN: [(u32, &str); 9] =
    [(100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")];

pub fn to_roman(mut number: u32) -> String {
    let mut roman = String::new();
    for (value, letters) in ROMAN {
        while number >= value {
            roman.push_str(letters);
            number -= value;
        }
    }
    roman
}

/// Reads a Roman numeral below 400, in either letter case.
pub fn from_roman(word: &str) -> Option<u32> {
    let (mut rest, mut number) = (word, 0);
    for (value, letters) in ROMAN {
        while rest.get(..letters.len()).is_some_and(|start| start.eq_ignore_ascii_case(letters)) {
            rest = &rest[letters.len()..];
            number += value;
        }
    }
    (rest.is_empty() && (1..400).contains(&number) && to_roman(number).eq_ignore_ascii_case(word)).then_some(number)
}

pub fn arabic_or_roman(at: Cursor<'_>) -> Parsed<'_, u32> {
    at.number().or_else(|| Some((from_roman(at.text())?, at.next())))
}

const ORDINALS: [&str; 20] = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
];

/// `Fifth`, `Twenty-first` or `14th`.
pub fn english_ordinal(at: Cursor<'_>) -> Parsed<'_, u32> {
    fn simple(at: Cursor<'_>) -> Parsed<'_, u32> {
        let index = ORDINALS.iter().position(|ordinal| at.text().eq_ignore_ascii_case(ordinal))?;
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
