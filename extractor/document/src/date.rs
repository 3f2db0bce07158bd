use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Span;

/// A day or, where a source gives no more, a month or a year. It displays in ISO form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Date {
    year: i16,
    month: Option<i8>,
    day: Option<i8>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DateError {
    #[error("the date {0:?} is ambiguous: the day or the month could come first; write it as YYYY-MM-DD")]
    Ambiguous(String),
    #[error("{0:?} is no date; write it as YYYY-MM-DD")]
    Invalid(String),
}

/// The months in English, Dutch, German, Czech and French. A name may be cut short after three letters.
const MONTHS: [&[&str]; 12] = [
    &["january", "januari", "jänner", "ledna", "janvier"],
    &["february", "februari", "února", "février"],
    &["march", "maart", "mrt", "märz", "března", "mars"],
    &["april", "dubna", "avril"],
    &["may", "mei", "mai", "května"],
    &["june", "juni", "června", "juin"],
    &["july", "juli", "července", "juillet"],
    &["augustus", "srpna", "août"],
    &["september", "září", "septembre"],
    &["october", "oktober", "října", "octobre"],
    &["november", "listopadu", "novembre"],
    &["december", "dezember", "prosince", "décembre"],
];

impl Date {
    pub fn new(year: i16, month: Option<i8>, day: Option<i8>) -> Option<Self> {
        jiff::civil::Date::new(year, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
        (year >= 1000).then_some(Self { year, month, day })
    }

    pub fn year(self) -> i16 {
        self.year
    }

    pub fn month(self) -> Option<i8> {
        self.month
    }

    /// The number of the month with this name or abbreviation.
    pub fn month_named(word: &str) -> Option<i8> {
        let word = word.to_lowercase();
        let index = MONTHS.iter().position(|names| names.iter().any(|name| name.starts_with(&word)))?;
        (word.chars().count() >= 3).then_some(index as i8 + 1)
    }

    pub fn day_before(self) -> Option<Self> {
        let before = jiff::civil::Date::new(self.year, self.month?, self.day?).ok()?.yesterday().ok()?;
        Self::new(before.year(), Some(before.month()), Some(before.day()))
    }

    /// A month or a year stands for its first day.
    fn first_day(self) -> jiff::civil::Date {
        jiff::civil::date(self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub fn days_since(self, earlier: Self) -> i64 {
        self.first_day().duration_since(earlier.first_day()).as_hours() / 24
    }

    pub fn days_later(self, days: u32) -> Self {
        let later = self.first_day().saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(days)));
        Self { year: later.year(), month: Some(later.month()), day: Some(later.day()) }
    }

    /// Whether they differ in a field that both have.
    pub fn contradicts(self, other: Self) -> bool {
        let differs = |one: Option<i8>, other: Option<i8>| one.zip(other).is_some_and(|(one, other)| one != other);
        self.year != other.year || differs(self.month, other.month) || differs(self.day, other.day)
    }

    pub fn is_day(self) -> bool {
        self.day.is_some()
    }

    /// The first whole date in running text, such as `Decided Jan. 9, 1933.` or `vom 6. 11. 2019`.
    pub fn find_in(text: &str) -> Option<Self> {
        let fields: Vec<_> = fields(text).collect();
        fields.windows(3).find_map(|three| {
            let [first, last] = [three[0], three[2]].map(|field| Span::of_slice(text, field));
            text[first.start..last.end].parse().ok().filter(|date: &Self| date.is_day())
        })
    }
}

/// The numbers and words of a date, without ordinal endings and filler words.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
        .map(|field| match field.find(|character: char| !character.is_ascii_digit()) {
            Some(digits @ 1..) if matches!(&field[digits..], "st" | "nd" | "rd" | "th" | "d" | "er") => {
                &field[..digits]
            }
            _ => field,
        })
        .filter(|field| !matches!(*field, "" | "of" | "day" | "the"))
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(written: &str) -> Result<Self, DateError> {
        let text = without_time(written.trim());
        let year = |field: &str| field.parse::<i16>().ok().filter(|_| field.len() == 4);
        let small = |field: &str| field.parse::<i8>().ok().filter(|_| field.len() <= 2);
        let month = |field: &str| small(field).or_else(|| Self::month_named(field));
        let day = |y: &str, m: &str, d: &str| Self::new(year(y)?, Some(month(m)?), Some(small(d)?));
        let month_only = |y: &str, m: &str| Self::new(year(y)?, Some(month(m)?), None);

        let date = match fields(text).collect::<Vec<_>>()[..] {
            [compact] if compact.len() == 8 && compact.is_ascii() => day(&compact[..4], &compact[4..6], &compact[6..]),
            [y] => year(y).and_then(|year| Self::new(year, None, None)),
            [first, second] => month_only(first, second).or_else(|| month_only(second, first)),
            [y, m, d] if year(y).is_some() => day(y, m, d),
            [first, second, y] => match (day(y, second, first), day(y, first, second)) {
                // Nobody who separates with points puts the month first.
                (Some(day_first), Some(month_first)) if day_first != month_first && !text.contains('.') => {
                    return Err(DateError::Ambiguous(written.into()));
                }
                (day_first, month_first) => day_first.or(month_first),
            },
            _ => None,
        };
        date.ok_or_else(|| DateError::Invalid(written.into()))
    }
}

/// Drops a time of day or a time zone after the date.
fn without_time(text: &str) -> &str {
    match text.find(':') {
        Some(colon) => text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' ', '+']),
        None => text.trim_end_matches('Z'),
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|field| write!(f, "-{field:02}"))
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = DateError;

    fn try_from(written: String) -> Result<Self, DateError> {
        written.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_day() {
        for written in [
            "1938-04-25",
            "1938/4/25",
            "19380425",
            "1938-04-25T10:00:00Z",
            "1938-04-25 00:00:00",
            "1938-04-25+01:00",
            "25.04.1938",
            "25. 4. 1938",
            "25-04-1938",
            "4/25/1938",
            "April 25, 1938",
            "25th of Apr. 1938",
            "25 april 1938",
            "25. dubna 1938",
            "25-APR-1938",
        ] {
            assert_eq!(written.parse::<Date>().map(String::from), Ok("1938-04-25".into()), "{written}");
        }
    }

    #[test]
    fn doubtful_dates_are_refused() {
        assert!(matches!("01/02/2024".parse::<Date>(), Err(DateError::Ambiguous(_))));
        for written in ["2023-02-30", "25/04/38", "soon", ""] {
            assert!(matches!(written.parse::<Date>(), Err(DateError::Invalid(_))), "{written}");
        }
    }

    #[test]
    fn dates_are_found_in_running_text() {
        assert_eq!(Date::find_in("No. 12. Decided Jan. 9, 1933.").unwrap().to_string(), "1933-01-09");
        assert_eq!(Date::find_in("304 U.S. 64 (1938)"), None);
    }
}
