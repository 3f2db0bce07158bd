//! Where a text gives its own date.

use jurigraph_document::Date;
use jurigraph_document::numerals::{DUTCH_ORDINALS, ENGLISH_ORDINALS};

use super::after_label;
use crate::outline;

/// `Decided Jan. 9, 1933`, `Date: 14/01/2022`, `ze dne 5. srpna 2008` or `of 13 March 2024`.
pub fn labelled(line: &str) -> Option<Date> {
    let labels = ["filed", "delivered", "date", "datum", "uitspraak", "handed down", "of ", "ze dne ", "vom ", "van "];
    let lower = line[..line.floor_char_boundary(200)].to_lowercase();
    let rest = lower
        .find("decided")
        .map(|at| &lower[at..])
        .or_else(|| after_label(&lower, &labels).filter(|rest| rest.len() < 40))?;
    // A British court puts the day first, so its "Date:" line is not ambiguous.
    Date::find_in(&if lower.starts_with("date:") { rest.replace('/', ".") } else { rest.into() })
        .filter(|_| !lower.contains("hearing"))
}

/// A line that has just a date, perhaps in brackets or with a note's mark.
pub fn alone(line: &str) -> Option<Date> {
    let words = line.trim_start_matches(['[', '(']).split(['(', '[']).next()?;
    words.parse::<Date>().ok().filter(|date| date.is_day() && words.contains(char::is_alphabetic))
}

/// A treaty spells out its day: `this twenty-first day of the month of May, 1988` or `de 12e oktober 1999`.
fn with_day_in_digits(clause: &str) -> String {
    let joined = clause.to_lowercase().replace("ty-", "ty").replace("twenty ", "twenty").replace("thirty ", "thirty");
    let word = |word: &str| {
        let spelt =
            [&ENGLISH_ORDINALS, &DUTCH_ORDINALS].iter().find_map(|days| days.iter().position(|day| *day == word));
        let short = word.strip_suffix('e').filter(|digits| digits.parse::<u8>().is_ok());
        spelt.map_or_else(|| short.unwrap_or(word).to_owned(), |index| (index + 1).to_string())
    };
    let words = joined.split_whitespace().filter(|word| !matches!(*word, "month" | "dag" | "van" | "de" | "maand"));
    words.map(word).collect::<Vec<_>>().join(" ")
}

/// `Done at Paris, 4 May 1999` or `V Brně dne 5. srpna 2008`.
pub fn at_the_end(text: &str) -> Option<Date> {
    let signed = |line: &str| {
        let is_czech = line.starts_with("V ") && line.len() < 60;
        let clause = ["DONE ", "Done at ", "Done in ", "GEDAAN ", "Gedaan te ", "FAIT ", "Fait à ", "Geschehen zu "]
            .iter()
            .find_map(|words| line.find(words));
        let rest = &line[clause.or(is_czech.then_some(0))?..];
        let rest = &rest[..rest.floor_char_boundary(250)];
        Date::find_in(rest).or_else(|| Date::find_in(&with_day_in_digits(rest)))
    };
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(60_000))..];
    outline::lines(tail).find_map(|line| signed(&tail[line]))
}

/// `ZÁKON ze dne 23. července 2025 o …` or `Wet van 4 juni 1992, houdende …`.
pub fn in_title(line: &str) -> Option<Date> {
    let start = line[..line.floor_char_boundary(110)].to_lowercase();
    crate::guess::kind_of_line(&start).and_then(|_| Date::find_in(&start))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_treaty_may_spell_out_its_day() {
        for clause in [
            "DONE at Mildendo, this twenty first day of the month of May, 1988.",
            "GEDAAN te Mildendo, de 21e mei 1988.",
        ] {
            assert_eq!(super::at_the_end(clause).map(String::from).as_deref(), Some("1988-05-21"), "{clause}");
        }
    }
}
