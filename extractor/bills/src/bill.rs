//! A bill as all its documents together tell it, with only that text which a forecast may read.

use std::collections::BTreeMap;

use jurigraph_document::{BillDetails, Date, Document, Metadata, Print};
use jurigraph_ontology::Key;

use crate::BillError;

#[derive(Clone, Debug, Default)]
pub struct Bill {
    /// Only names it in results.
    pub id: String,
    pub legislature: Option<String>,
    pub introduced: Option<Date>,
    pub title: String,
    /// As introduced, or else empty.
    pub text: String,
    /// Which of its documents has that text.
    pub text_from: Option<usize>,
    /// The furthest print among its texts.
    pub print: Option<Print>,
    pub facts: BTreeMap<String, Vec<String>>,
    /// An encoder's vector of the text, for a model that was trained with one.
    pub vector: Vec<f32>,
    /// Earliest first.
    pub events: Vec<(Date, String)>,
    /// `None` while it is pending.
    pub outcome: Option<String>,
    pub became: Option<Key>,
}

/// How far into a text its cover page reaches.
const COVER_BYTES: usize = 1500;

const COVER_MARKS: &[(&str, Print)] = &[
    ("ASSENTED TO", Print::Enacted),
    ("[Assented to", Print::Enacted),
    ("egun and held at the City of Washington", Print::Enacted),
    ("BEGUN AND HELD AT THE CITY OF WASHINGTON", Print::Enacted),
    ("CERTIFICATION OF ENROLLMENT", Print::Enacted),
    ("Enrolled Bill", Print::Enacted),
    ("ENROLLED", Print::Enacted),
    ("Congress Public Law", Print::Enacted),
    ("Act of Parliament received the assent", Print::Enacted),
    ("AS PASSED BY", Print::Later),
    ("[Report No.", Print::Later),
    ("Engrossed in", Print::Later),
    ("SUBSTITUTE HOUSE BILL", Print::Later),
    ("SUBSTITUTE SENATE BILL", Print::Later),
];

/// How the statuses of a bill that is still on its way begin.
const UNDER_WAY: &[&str] = &[
    "pending",
    "introduced",
    "in committee",
    "in progress",
    "awaiting ",
    "outside the order of precedence",
    "at first reading",
    "at second reading",
    "at third reading",
    "at report stage",
    "at consideration",
    "senate bill awaiting",
    "house of commons bill awaiting",
];

fn print_of(Document { metadata, text, .. }: &Document, introduced: Option<Date>) -> Print {
    let cover = &text[..text.floor_char_boundary(COVER_BYTES)];
    // A mark in capitals may also be a word of a title, unless it opens its line.
    let has = |mark: &str| match mark {
        "ENROLLED" => cover.lines().any(|line| line.trim_start().starts_with(mark)),
        _ => cover.contains(mark),
    };
    let marked = || COVER_MARKS.iter().find(|(mark, _)| has(mark)).map(|&(_, print)| print);
    let is_assented = metadata.version.is_some() && metadata.events.iter().any(|(_, stage)| stage == "assented-to");
    let is_later = metadata.version.zip(introduced).is_some_and(|(version, first)| version > first);
    let dated = if is_later { Print::Later } else { Print::Introduced };
    metadata.bill.print.or(is_assented.then_some(Print::Enacted)).or_else(marked).unwrap_or(dated)
}

fn outcome_of(metadata: &Metadata) -> Option<String> {
    let status = metadata.outcome.as_deref().filter(|status| !BillDetails::is_gap(status))?;
    let lower = status.to_lowercase();
    let is_under_way = UNDER_WAY.iter().any(|start| lower.starts_with(start));
    if is_under_way { metadata.bill.session_has_ended.then(|| "lapsed".into()) } else { Some(status.into()) }
}

impl Bill {
    /// From the documents of one bill, in any order: its records and its dated texts.
    pub fn of(id: String, mut documents: Vec<Document>) -> Self {
        let mut order = Vec::from_iter(0..documents.len());
        order.sort_by_key(|&index| {
            let metadata = &documents[index].metadata;
            (metadata.version, metadata.language.code() != "en", metadata.language.code().to_owned())
        });
        let all = || order.iter().map(|&index| &documents[index].metadata);
        let introduced = all().find_map(|metadata| metadata.date);
        let texts = order.iter().filter(|&&index| !documents[index].text.trim_start().is_empty());
        let prints: Vec<_> = texts.map(|&index| (print_of(&documents[index], introduced), index)).collect();
        // A record of the bill's status tells more than the stages on a text's cover.
        let mut events = match all().find(|metadata| metadata.version.is_none() && !metadata.events.is_empty()) {
            Some(record) => record.events.clone(),
            None => all().flat_map(|metadata| metadata.events.clone()).collect(),
        };
        events.sort_by_key(|&(date, _)| date);
        events.dedup();

        let mut facts: BTreeMap<_, _> = all().rev().flat_map(|metadata| metadata.bill.facts.clone()).collect();
        let segments = all().flat_map(|metadata| &metadata.keys).map(|key| Vec::from_iter(key.as_str().split('/')));
        let key = segments.into_iter().find(|segments| matches!(segments[..], [_, "bill", _, _, _]));
        if let Some(&[_, _, session, series, number]) = key.as_deref() {
            facts.entry("session".into()).or_insert_with(|| vec![session.into()]);
            facts.entry("number".into()).or_insert_with(|| vec![format!("{} {number}", series.to_uppercase())]);
        }
        // A later print may have been given another title.
        let early = || all().filter(|metadata| metadata.bill.print <= Some(Print::Introduced));
        let title = early().find_map(|metadata| metadata.bill.long_title.clone());
        let mut bill = Self {
            id,
            legislature: all().find_map(|metadata| metadata.bill.legislature.clone()).or(key.map(|key| key[0].into())),
            introduced,
            title: title.or_else(|| early().find_map(|metadata| metadata.title.clone())).unwrap_or_default(),
            text_from: prints.iter().find(|(print, _)| *print == Print::Introduced).map(|&(_, index)| index),
            print: prints.iter().map(|&(print, _)| print).max(),
            facts,
            events,
            outcome: all().find_map(outcome_of),
            became: all().find_map(|metadata| metadata.bill.became.clone()),
            ..Self::default()
        };
        bill.text = bill.text_from.map(|index| documents.swap_remove(index).text).unwrap_or_default();
        bill
    }

    /// The print of its text, if that is kept from forecasts.
    pub fn withheld(&self) -> Option<Print> {
        self.print.filter(|_| self.text_from.is_none())
    }

    pub fn has_text_to_read(&self) -> Result<(), BillError> {
        match self.withheld() {
            Some(Print::Enacted) => Err(BillError::Enacted),
            _ if self.text.is_empty() => Err(BillError::NoText),
            _ => Ok(()),
        }
    }

    pub fn is_pending(&self) -> bool {
        self.outcome.is_none() && self.became.is_none() && self.print != Some(Print::Enacted)
    }

    /// How many days after its introduction its latest event was.
    pub fn days_to_latest_event(&self) -> Option<u32> {
        let days = self.events.last()?.0.days_since(self.introduced?);
        Some(days.try_into().unwrap_or(0))
    }

    pub(crate) fn fact(&self, name: &str) -> Option<&str> {
        Some(self.facts.get(name)?.first()?)
    }

    /// `H.R. 100` is number 100 of the series `hr`.
    pub(crate) fn series_and_number(&self) -> Option<(String, u32)> {
        let written = self.fact("number")?;
        let (series, rest) = written.split_at(written.find(|character: char| character.is_ascii_digit())?);
        let letters = series.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
        Some((letters.collect(), numbers_in(rest).next()?))
    }
}

pub fn numbers_in(text: &str) -> impl Iterator<Item = u32> {
    text.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
