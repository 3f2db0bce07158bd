//! Numbers in letters: Roman numerals and ordinals.

/// Enough for the days of a month. They have no hyphens.
#[rustfmt::skip]
pub const ENGLISH_ORDINALS: [&str; 31] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth", "twentyfirst", "twentysecond", "twentythird", "twentyfourth", "twentyfifth", "twentysixth",
    "twentyseventh", "twentyeighth", "twentyninth", "thirtieth", "thirtyfirst",
];
#[rustfmt::skip]
pub const DUTCH_ORDINALS: [&str; 31] = [
    "eerste", "tweede", "derde", "vierde", "vijfde", "zesde", "zevende", "achtste", "negende", "tiende", "elfde",
    "twaalfde", "dertiende", "veertiende", "vijftiende", "zestiende", "zeventiende", "achttiende", "negentiende",
    "twintigste", "eenentwintigste", "tweeëntwintigste", "drieëntwintigste", "vierentwintigste", "vijfentwintigste",
    "zesentwintigste", "zevenentwintigste", "achtentwintigste", "negenentwintigste", "dertigste", "eenendertigste",
];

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
