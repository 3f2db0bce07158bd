//! All that a forecast at introduction may read of a bill. Its id, outcome and events never get here.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::history::Sketcher;
use crate::terms::{Bag, Counter, each_word, phrases, plain_hash, term};
use crate::{Bill, History, Trace};

/// A text's opening says what the bill is for, so it is also read apart, in pairs of words.
const OPENING_BYTES: usize = 1000;
/// Keeps the logarithm from making the first few numbers of a session extreme.
const NUMBER_OFFSET: f32 = 100.0;

/// What a model can be trained without, to see what that is worth.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Ingredient {
    Facts,
    Title,
    Text,
    /// The sponsor's other bills, and those with the same title or text.
    History,
    Events,
}

/// Where some features come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    /// The values of a field.
    Fact(String),
    /// The number in a field.
    Amount(String),
    /// How many values a field has.
    Entries(String),
    /// Whether a field has any.
    Presence(String),
    /// The bill's number in this series.
    Number(String),
    /// How many bills are related to it in this way.
    Related(Cow<'static, str>),
    Title,
    TitleLength,
    Opening,
    Text,
    TextLength,
    Vector,
}

impl Source {
    pub fn ingredient(&self) -> Option<Ingredient> {
        Some(match self {
            Self::Fact(_) | Self::Amount(_) | Self::Entries(_) | Self::Presence(_) | Self::Number(_) => {
                Ingredient::Facts
            }
            Self::Related(_) => Ingredient::History,
            Self::Title | Self::TitleLength => Ingredient::Title,
            Self::Opening | Self::Text | Self::TextLength => Ingredient::Text,
            Self::Vector => return None,
        })
    }
}

pub struct Evidence {
    pub trace: Trace,
    pub bags: BTreeMap<Source, Bag>,
    /// Without any, its source didn't give facts, and the lack of one says nothing.
    has_facts: bool,
}

pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(OPENING_BYTES)]
}

/// On a logarithmic scale, since most amounts are counts.
fn amount(value: f32) -> Bag {
    vec![(0, value.abs().ln_1p().copysign(value))]
}

impl Evidence {
    pub fn of(bill: &Bill) -> Self {
        let (mut counter, mut sketcher) = (Counter::with_room((bill.text.len() / 16).min(2000)), Sketcher::new());
        each_word(&bill.text, |word, _| {
            counter.add(term(word));
            sketcher.add(word);
        });
        let mut bags = BTreeMap::new();
        if !counter.bag.is_empty() {
            bags.insert(Source::TextLength, amount(counter.bag.iter().map(|(_, count)| count).sum()));
            bags.insert(Source::Text, counter.bag);
            bags.insert(Source::Opening, phrases(opening(&bill.text)));
        }
        if !bill.vector.is_empty() {
            bags.insert(Source::Vector, (0..).zip(bill.vector.iter().copied()).collect());
        }
        if !bill.title.is_empty() {
            bags.insert(Source::Title, phrases(&bill.title));
            bags.insert(Source::TitleLength, amount(bill.title.split_whitespace().count() as f32));
        }
        if let Some((series, number)) = bill.series_and_number() {
            bags.insert(Source::Fact("number".into()), vec![(term(plain_hash(&series)), 1.0)]);
            bags.insert(Source::Number(series), amount(number as f32 + NUMBER_OFFSET));
        }
        for (name, values) in bill.facts.iter().filter(|(name, _)| !matches!(name.as_str(), "number" | "session")) {
            bags.insert(Source::Presence(name.clone()), amount(1.0));
            let number = values.first().and_then(|value| value.parse::<f32>().ok()).filter(|number| number.is_finite());
            if let Some(number) = number.filter(|_| values.len() == 1 && !name.ends_with("_id")) {
                bags.insert(Source::Amount(name.clone()), amount(number));
                continue;
            }
            // The first of several, such as the leading committee, tells more than the others.
            let weights = std::iter::once(1.0).chain(std::iter::repeat(0.5));
            let bag = values.iter().map(|value| term(plain_hash(value))).zip(weights).collect();
            bags.insert(Source::Entries(name.clone()), amount(values.len() as f32));
            bags.insert(Source::Fact(name.clone()), bag);
        }
        let has_facts = bags.keys().any(|source| matches!(source, Source::Presence(_)));
        Self { trace: Trace::new(bill, &sketcher), bags, has_facts }
    }

    pub fn relate(&mut self, history: &History<'_>) {
        for (name, count) in history.counts(&self.trace) {
            self.bags.insert(Source::Related(name.into()), amount(count as f32));
        }
    }

    /// Empty where the bill doesn't say, which a model takes as the average.
    pub fn bag(&self, source: &Source) -> &[(u32, f32)] {
        let lacking: &[_] = if self.has_facts && matches!(source, Source::Presence(_)) { &[(0, 0.0)] } else { &[] };
        self.bags.get(source).map_or(lacking, Vec::as_slice)
    }
}
