//! Names topics after their words.

use jurigraph_document::text::capitalized;
use rustc_hash::FxHashSet;

use crate::model::Model;

const WORDS: usize = 20;
const LABEL_TERMS: usize = 3;

/// A topic as people read it.
pub struct Summary {
    pub label: String,
    /// Its share of the corpus's tokens.
    pub share: f64,
    /// The likeliest terms, each with its probability.
    pub words: Vec<(String, f32)>,
}

/// One for each topic. `terms` has the model's words in their order; an empty one is never shown.
pub fn summarise(model: &Model, terms: &[String]) -> Vec<Summary> {
    let (background, mut labels) = (model.background(), FxHashSet::default());
    let summary = |(top, share): (Vec<(usize, f32)>, f64)| {
        // A label's terms are likely in the topic, and less so elsewhere. A phrase says more than a word.
        let relevance = |&(word, weight): &(usize, f32)| {
            weight * (weight / background[word]).sqrt() * if terms[word].contains(' ') { 1.5 } else { 1.0 }
        };
        let mut ranked = top.clone();
        ranked.sort_by(|one, other| relevance(other).total_cmp(&relevance(one)));
        let words = top.into_iter().map(|(word, weight)| (terms[word].clone(), weight)).collect();
        // A label that an earlier topic has gets more terms, or failing that the topic's number.
        let with = |most| label(ranked.iter().map(|&(word, _)| terms[word].as_str()), most);
        let free = (LABEL_TERMS..=2 * LABEL_TERMS).map(with).find(|label| !label.is_empty() && !labels.contains(label));
        let label = free.unwrap_or_else(|| format!("{} ({})", with(LABEL_TERMS), labels.len() + 1).trim().into());
        labels.insert(label.clone());
        Summary { label, share, words }
    };
    model.top_words(WORDS, |word| !terms[word].is_empty()).into_iter().zip(model.shares()).map(summary).collect()
}

fn label<'a>(ranked: impl Iterator<Item = &'a str>, most: usize) -> String {
    let mut chosen: Vec<&str> = Vec::new();
    for term in ranked {
        let repeats = |other: &&str| other.split(' ').any(|one| term.split(' ').any(|word| share_stem(one, word)));
        if chosen.len() < most && !chosen.iter().any(repeats) {
            chosen.push(term);
        }
    }
    capitalized(&chosen.join(", "))
}

/// As `tax` and `taxes` do, or `employer` and `employment`.
fn share_stem(one: &str, other: &str) -> bool {
    let common = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    common >= 6 || common >= 3 && common + 1 >= one.chars().count().min(other.chars().count()).max(4)
}
