//! The table of US reporters.

use std::sync::LazyLock;

use crate::abbreviations::Abbreviations;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Courts {
    Supreme,
    Lower,
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Reporter {
    pub key: &'static str,
    /// The spelling that was looked up.
    pub spelling: &'static str,
    pub courts: Courts,
    first_year: i16,
    last_year: i16,
}

pub static REPORTERS: LazyLock<Abbreviations<Reporter>> = LazyLock::new(|| {
    let mut table = Abbreviations::new();
    for row in include_str!("../../tables/us-reporters.tsv").lines().filter(|row| !row.starts_with('#')) {
        let mut fields = row.split('\t');
        let mut field = || fields.next().unwrap_or_default();
        let key = field();
        let courts = match field() {
            "supreme" => Courts::Supreme,
            "lower" => Courts::Lower,
            _ => Courts::Any,
        };
        let [first_year, last_year] =
            [field(), field()].map(|year| year.parse().expect("the table's years are numbers"));
        for spelling in std::iter::once(key).chain(field().split_whitespace()) {
            table.insert(spelling, Reporter { key, spelling, courts, first_year, last_year });
        }
    }
    table
});

/// The reporter that a spelling means. If the year leaves several, the spelling itself is the key.
pub fn choose(meanings: &[Reporter], year: Option<i16>) -> Reporter {
    let in_print =
        |reporter: &&Reporter| year.is_none_or(|year| (reporter.first_year..=reporter.last_year).contains(&year));
    let mut fitting = meanings.iter().filter(in_print);
    match (meanings, fitting.next(), fitting.next()) {
        ([only], ..) | (_, Some(only), None) => *only,
        _ => Reporter { key: meanings[0].spelling, courts: Courts::Any, ..meanings[0] },
    }
}

impl Reporter {
    /// Whether one decision can appear in both.
    pub fn is_parallel_to(self, other: Self) -> bool {
        self.key != other.key
            && (self.courts == other.courts || self.courts == Courts::Any || other.courts == Courts::Any)
    }

    /// The first 90 volumes of the United States Reports are also cited by their reporters' names.
    pub fn volume_in_us_reports(self, volume: u32) -> Option<u32> {
        let (before, volumes) = match self.key {
            "dall" => (0, 4),
            "cranch" => (4, 9),
            "wheat" => (13, 12),
            "pet" => (25, 16),
            "how" => (41, 24),
            "black" => (65, 2),
            "wall" => (67, 23),
            _ => return None,
        };
        (volume <= volumes).then_some(before + volume)
    }
}
