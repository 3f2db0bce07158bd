//! Words and pairs of words, as hashes that models store.

use std::ops::Range;

use jurigraph_learn::{hash, join};
use rustc_hash::FxHashMap;

pub type Term = u32;

/// Terms with their counts, or the columns of some numbers with their values.
pub type Bag = Vec<(Term, f32)>;

#[inline]
pub fn term(hash: u64) -> Term {
    (join(hash, 0) >> 32) as Term
}

/// Of a whole value, whatever its letter case, spaces and punctuation.
pub fn plain_hash(value: &str) -> u64 {
    hash(value.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase))
}

/// Gives each run of two letters or more, hashed without its case. It works on bytes, since all text passes here.
#[inline]
pub fn each_word(text: &str, mut take: impl FnMut(u64, Range<usize>)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    // U+0080 to U+00BF and U+2000 to U+2FFF are signs and punctuation.
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte >= 0x80 && byte != 0xC2 && byte != 0xE2;
    while at < bytes.len() {
        let (start, mut word) = (at, 0_u64);
        while let Some(&byte) = bytes.get(at).filter(|&&byte| is_letter(byte)) {
            word = word.rotate_left(7) ^ u64::from(byte | 0x20);
            at += 1;
        }
        if at > start + 1 {
            take(word, start..at);
        }
        at += match bytes.get(at) {
            Some(0xC2) => 2,
            Some(0xE2) => 3,
            _ => 1,
        };
    }
}

/// Each word, and each word with the one before it.
pub fn each_phrase(text: &str, mut take: impl FnMut(Term, Range<usize>)) {
    let mut before: Option<(u64, usize)> = None;
    each_word(text, |word, span| {
        if let Some((first, start)) = before.replace((word, span.start)) {
            take(term(join(join(first, 1), word)), start..span.end);
        }
        take(term(word), span);
    });
}

/// Counts terms, and keeps them in the order in which they first came.
pub struct Counter {
    places: FxHashMap<Term, u32>,
    pub bag: Bag,
}

impl Counter {
    pub fn with_room(terms: usize) -> Self {
        Self { places: FxHashMap::with_capacity_and_hasher(terms, Default::default()), bag: Vec::with_capacity(terms) }
    }

    #[inline]
    pub fn add(&mut self, term: Term) {
        if let Some(&place) = self.places.get(&term) {
            self.bag[place as usize].1 += 1.0;
        } else {
            self.places.insert(term, self.bag.len() as u32);
            self.bag.push((term, 1.0));
        }
    }
}

pub fn phrases(text: &str) -> Bag {
    let mut counter = Counter::with_room(text.len() / 4);
    each_phrase(text, |term, _| counter.add(term));
    counter.bag
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_any_punctuation_and_ignore_case() {
        let (text, mut words) = ("“État”—a ÉTAT's § 12\u{A0}état", Vec::new());
        each_word(text, |hash, span| words.push((hash, &text[span])));
        assert_eq!(words, ["État", "ÉTAT", "état"].map(|word| (words[0].0, word)));
    }
}
