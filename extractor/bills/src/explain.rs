//! Takes a forecast apart into the features and passages that moved it most.

use std::collections::BTreeMap;
use std::ops::Range;

use jurigraph_document::{CodePoints, Span};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::evidence::{Evidence, Source, opening};
use crate::progress::Standing;
use crate::terms::{Term, each_phrase, each_word, term};
use crate::views::Block;
use crate::{Bill, Forecast, History, Model};

const MOST_REASONS: usize = 8;
const MOST_PASSAGES: usize = 3;
const WORDS_NAMED: usize = 3;
/// In bytes: a passage is whole lines or sentences where it can be.
const PASSAGE_LENGTH: Range<usize> = 80..500;
/// A smaller change in the log-odds is not worth telling.
const LEAST_EFFECT: f32 = 0.005;

/// A feature, with what it adds to the log-odds of passing against the average training bill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub feature: String,
    pub value: String,
    pub effect: f32,
}

/// A stretch of the text as introduced, with what its words add to the log-odds. Its ends count code points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub start: usize,
    pub end: usize,
    pub text: String,
    pub effect: f32,
}

/// The strongest come first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub reasons: Vec<Reason>,
    pub passages: Vec<Passage>,
    /// What nearly all training bills had and this one lacks. The model takes each as average.
    pub lacking: Vec<String>,
}

fn log_odds(forecast: &Forecast) -> f32 {
    let chance = forecast.p_positive.clamp(1e-5, 1.0 - 1e-5);
    (chance / (1.0 - chance)).ln()
}

/// With their effects to three decimals.
fn strongest<T>(mut items: Vec<(T, f32)>, most: usize) -> impl Iterator<Item = (T, f32)> {
    items.retain(|(_, effect)| effect.abs() >= LEAST_EFFECT);
    items.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    items.into_iter().take(most).map(|(item, effect)| (item, (effect * 1e3).round() / 1e3))
}

/// What a reader calls the source. Several sources can be one feature.
fn feature_name(source: &Source) -> String {
    match source {
        Source::Fact(name) | Source::Amount(name) | Source::Entries(name) | Source::Presence(name) => {
            name.replace('_', " ")
        }
        Source::Number(_) => "number".into(),
        Source::Related(name) => name.to_string(),
        Source::Title | Source::TitleLength => "wording of the title".into(),
        Source::Opening | Source::Text | Source::Vector => "wording of the text".into(),
        Source::TextLength => "length of the text".into(),
    }
}

impl Model {
    /// One bill's forecast as [`Model::forecast_all`] gives it, with its reasons.
    pub fn explain(&self, bill: &Bill, history: &History<'_>, days: Option<u32>) -> (Forecast, Explanation) {
        let mut evidence = Evidence::of(bill);
        evidence.relate(history);
        let own = self.own_logits(&evidence);
        let forecast = self.conclude(&own, bill, days);
        // How the log-odds of the average bill move with each logit. At the bill's own logits, a feature that only
        // tells one way of failing from another would seem to matter.
        let average = vec![0.0; own.len()];
        let slope = |class: usize| {
            let moved = |step: f32| {
                let mut logits = average.clone();
                logits[class] += step;
                log_odds(&self.conclude(&logits, bill, days))
            };
            (moved(0.25) - moved(-0.25)) * 2.0
        };
        let slopes: Vec<_> = (0..own.len()).map(slope).collect();
        let effect_of = |add: &dyn Fn(&mut [f32])| {
            let mut logits = vec![0.0; slopes.len()];
            add(&mut logits);
            logits.iter().zip(&slopes).map(|(logit, slope)| logit * slope).sum::<f32>()
        };

        let (mut features, mut in_text) = (BTreeMap::<String, (String, f32)>::new(), Vec::new());
        for block in &self.blocks {
            let (value, effect) = features.entry(feature_name(&block.source)).or_default();
            let own_effect = effect_of(&|logits| block.add_to(logits, &evidence));
            *effect += own_effect;
            let bag = evidence.bag(&block.source);
            let count = || bag.first().map(|(_, amount)| amount.exp_m1().round()).unwrap_or_default();
            match &block.source {
                Source::Fact(name) | Source::Amount(name) | Source::Entries(name) | Source::Presence(name) => {
                    *value = bill.facts.get(name).map_or("none".into(), |values| values.join("; "));
                }
                Source::Number(_) => *value = bill.fact("number").unwrap_or_default().into(),
                Source::Related(_) => *value = count().to_string(),
                Source::TextLength => *value = format!("{} words", count()),
                Source::Title | Source::Opening | Source::Text => {
                    let effects = term_effects(block, bag, &effect_of);
                    let occurrences = occurrences(&block.source, bill, &effects);
                    let text = if block.source == Source::Title { &bill.title } else { &bill.text };
                    if block.source != Source::Opening {
                        *value = telling_words(text, &occurrences, *effect);
                    }
                    in_text.extend(occurrences.into_iter().filter(|_| block.source != Source::Title));
                }
                Source::TitleLength | Source::Vector => {}
            }
        }
        let mut reasons: Vec<_> =
            features.into_iter().map(|(feature, (value, effect))| ((feature, value), effect)).collect();
        if let Some((days, standing)) = forecast.days.and_then(|days| Some((days, Standing::of(bill, days)?))) {
            let [then, first] = [Some(days), None].map(|days| log_odds(&self.conclude(&average, bill, days)));
            let value =
                standing.events.last().map_or("none".into(), |(date, action)| format!("latest on {date}: {action}"));
            reasons.push(((format!("events up to day {days}"), value), then - first));
        }
        let explanation = Explanation {
            reasons: strongest(reasons, MOST_REASONS)
                .map(|((feature, value), effect)| Reason { feature, value, effect })
                .collect(),
            passages: passages(&bill.text, in_text),
            lacking: self.lacking(bill),
        };
        (forecast, explanation)
    }

    /// A field that some training bills lacked has a block for its presence, so its absence is nothing new.
    fn lacking(&self, bill: &Bill) -> Vec<String> {
        let has = |source: Source| self.blocks.iter().any(|block| block.source == source);
        let is_lacking = |block: &&Block| match &block.source {
            Source::Fact(name) | Source::Amount(name) => {
                !bill.facts.contains_key(name) && !has(Source::Presence(name.clone()))
            }
            Source::Text => bill.text.is_empty(),
            _ => false,
        };
        self.blocks.iter().filter(is_lacking).map(|block| feature_name(&block.source)).collect()
    }
}

type EffectOf<'a> = &'a dyn Fn(&dyn Fn(&mut [f32])) -> f32;

/// What one occurrence of each term adds.
fn term_effects(block: &Block, bag: &[(Term, f32)], effect_of: EffectOf<'_>) -> FxHashMap<Term, f32> {
    let known = bag.iter().filter(|&&(term, _)| block.columns.knows(term));
    let effect = |(&(term, count), entry)| (term, effect_of(&|logits| block.add_row(logits, &[entry], 1.0 / count)));
    known.zip(block.columns.row(bag)).map(effect).collect()
}

fn occurrences(source: &Source, bill: &Bill, effects: &FxHashMap<Term, f32>) -> Vec<(Range<usize>, f32)> {
    let mut found = Vec::new();
    let mut add = |term: Term, span| found.extend(effects.get(&term).map(|&effect| (span, effect)));
    match source {
        Source::Title => each_phrase(&bill.title, add),
        Source::Opening => each_phrase(opening(&bill.text), add),
        _ => each_word(&bill.text, |word, span| add(term(word), span)),
    }
    found
}

/// The words that pull hardest in this direction.
fn telling_words(text: &str, occurrences: &[(Range<usize>, f32)], direction: f32) -> String {
    let mut totals = BTreeMap::<String, f32>::new();
    for (span, effect) in occurrences {
        let words: Vec<_> = text[span.clone()].split_whitespace().collect();
        *totals.entry(words.join(" ").to_lowercase()).or_default() += effect;
    }
    let pulling = totals.into_iter().filter(|(words, effect)| effect * direction > 0.0 && words.len() > 3).collect();
    let words = strongest(pulling, WORDS_NAMED).map(|(words, _)| format!("“{words}”"));
    words.collect::<Vec<_>>().join(", ")
}

fn passages(text: &str, mut occurrences: Vec<(Range<usize>, f32)>) -> Vec<Passage> {
    occurrences.sort_by_key(|(span, _)| span.start);
    let (mut occurrences, mut passages, mut start) = (occurrences.into_iter().peekable(), Vec::new(), 0);
    while start < text.len() {
        let [least, most] =
            [PASSAGE_LENGTH.start, PASSAGE_LENGTH.end].map(|length| text.ceil_char_boundary(start + length));
        let tail = &text[least..most];
        let within = || tail.rfind(". ").or(tail.rfind("; ")).or(tail.rfind(' ')).filter(|_| most < text.len());
        let end = tail.find('\n').or_else(within).map_or(most, |at| least + at + 1);
        let effect =
            std::iter::from_fn(|| occurrences.next_if(|(span, _)| span.start < end)).map(|(_, effect)| effect).sum();
        let first = end - text[start..end].trim_start().len();
        passages.push((Span::new(first, first + text[first..end].trim_end().len()), effect));
        start = end;
    }
    let offsets = CodePoints::new(text);
    let passage = |(span, effect)| {
        let Range { start, end } = offsets.of(span);
        Passage { start, end, text: text[span].into(), effect }
    };
    strongest(passages, MOST_PASSAGES).map(passage).collect()
}
