//! Chooses the words and phrases that a model is built on.

use rustc_hash::FxHashMap;

use super::passages::{Passage, Reader};

const MOST_TERMS: usize = 30_000;
/// A phrase occurs this often at least, and its words have this normalised pointwise mutual information.
const PHRASE: (u32, f64) = (5, 0.42);

#[derive(Clone, Copy, Default)]
struct Tally {
    tokens: u32,
    passages: u32,
    documents: u32,
    /// The last passage and document that had it, counted from 1.
    last: (u32, u32),
}

/// Counts the terms that `pick` takes from those that start at each word.
fn count<'a>(
    reader: &Reader,
    documents: &'a [Vec<Passage>],
    mut pick: impl FnMut(&[&'a str]) -> Option<&'a str>,
) -> FxHashMap<&'a str, Tally> {
    let mut tallies = FxHashMap::<_, Tally>::default();
    let passages =
        documents.iter().zip(1..).flat_map(|(passages, number)| passages.iter().map(move |passage| (passage, number)));
    for ((passage, document), number) in passages.zip(1..) {
        passage.walk(reader, |terms| {
            if let Some(term) = pick(terms) {
                let tally = tallies.entry(term).or_default();
                tally.tokens += 1;
                tally.passages += u32::from(tally.last.0 != number);
                tally.documents += u32::from(tally.last.1 != document);
                tally.last = (number, document);
            }
            1
        });
    }
    tallies
}

/// The terms, in alphabetical order, that are neither in few documents, as names are, nor in most passages, as
/// boilerplate is.
pub fn choose_terms(reader: &Reader, documents: &[Vec<Passage>]) -> Vec<String> {
    let (mut words, mut pairs) = rayon::join(
        || count(reader, documents, |terms| Some(terms[0])),
        || count(reader, documents, |terms| terms.get(1).copied()),
    );
    let tokens: f64 = words.values().map(|tally| f64::from(tally.tokens)).sum();
    let least_documents = (documents.len() as f64).powf(0.3) as u32;
    let is_frequent = |tally: &Tally| tally.tokens >= PHRASE.0 && tally.documents >= least_documents;
    pairs.retain(|pair, tally| {
        let share = |word: Option<&str>| f64::from(words[word.unwrap_or_default()].tokens) / tokens;
        let both = f64::from(tally.tokens) / tokens;
        is_frequent(tally)
            && (both / share(pair.split(' ').next()) / share(pair.rsplit(' ').next())).ln() / -both.ln() >= PHRASE.1
    });
    // Three words are a phrase if the first two are one, and mostly go on in this way.
    let mut triples = count(reader, documents, |terms| terms.get(2).copied().filter(|_| pairs.contains_key(terms[1])));
    triples.retain(|triple, tally| {
        let start = triple.rmatch_indices(' ').find_map(|(end, _)| pairs.get(&triple[..end]));
        is_frequent(tally) && start.is_some_and(|start| 2 * tally.tokens > start.tokens)
    });
    words.retain(|word, tally| tally.documents >= least_documents && !reader.is_weak(word));

    let mut terms: Vec<_> = words.into_iter().chain(pairs).chain(triples).collect();
    terms.sort_unstable_by_key(|&(term, tally)| (std::cmp::Reverse(tally.passages), term));
    // In a small or narrow corpus, a theme's own words can be in most passages.
    let passages = documents.iter().map(Vec::len).sum::<usize>() as f64;
    let most_passages = 0.3 * passages + 3.0 * passages.sqrt();
    let common = terms.partition_point(|(_, tally)| f64::from(tally.passages) > most_passages).min(terms.len() / 20);
    let mut terms: Vec<String> = terms[common..].iter().take(MOST_TERMS).map(|&(term, _)| term.into()).collect();
    terms.sort_unstable();
    terms
}
