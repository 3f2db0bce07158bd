//! Finds a model's terms in passages.

use jurigraph_document::Span;
use rustc_hash::FxHashMap;

use super::passages::{Passage, Reader};
use crate::bags::{Bags, Entry, length, tidy};
use crate::model::Weigher;

pub struct Vocabulary<'a> {
    pub reader: &'a Reader,
    ids: FxHashMap<&'a str, u32>,
}

impl<'a> Vocabulary<'a> {
    /// A term's id is its place among `terms`. An empty term is never found.
    pub fn new(reader: &'a Reader, terms: &'a [String]) -> Self {
        Self { reader, ids: terms.iter().map(String::as_str).zip(0..).collect() }
    }

    /// A bag for each passage. At each word, the longest term counts.
    pub fn bags(&self, passages: &[Passage]) -> Bags {
        let (mut bags, mut bag) = (Bags::default(), Vec::new());
        for passage in passages {
            bag.clear();
            passage.walk(self.reader, |terms| {
                let longest =
                    terms.iter().enumerate().rev().find_map(|(more, term)| Some((more, *self.ids.get(term)?)));
                bag.extend(longest.map(|(_, id)| Entry { id, count: 1.0 }));
                longest.map_or(1, |(more, _)| more + 1)
            });
            tidy(&mut bag);
            bags.push(&bag);
        }
        bags
    }
}

/// A topic's part in a document.
pub struct Weight {
    pub topic: usize,
    /// Its share of the document's terms.
    pub share: f32,
    /// The passage that has most of it.
    pub passage: Span,
}

/// A weight for each topic, strongest first; none if the passages have no term of the model.
pub fn weigh(weigher: &Weigher, passages: &[Passage], bags: &Bags) -> Vec<Weight> {
    let (counts, tokens) = (weigher.infer(bags).counts, length(bags.entries()));
    let topics = if tokens > 0.0 { counts.topics() } else { 0 };
    let weight = |topic: usize| {
        let by_passage = || counts.column(topic).zip(passages);
        let strongest = by_passage().max_by(|one, other| one.0.total_cmp(&other.0));
        let passage = strongest.map(|(_, passage)| passage.span).unwrap_or_default();
        Weight { topic, share: by_passage().map(|(count, _)| count).sum::<f32>() / tokens, passage }
    };
    let mut weights: Vec<_> = (0..topics).map(weight).collect();
    weights.sort_by(|one, other| other.share.total_cmp(&one.share));
    weights
}
