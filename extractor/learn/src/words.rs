//! Cuts running text as labelled corpora are cut: at spaces, with the punctuation around a word set apart.

use std::ops::Range;

/// A word keeps its final point if `is_known` says that it does.
pub fn split(text: &str, is_known: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let chunks = text.split_whitespace().flat_map(|chunk| chunk.split_inclusive(['(', ';']));
    for chunk in chunks {
        let start = chunk.as_ptr().addr() - text.as_ptr().addr();
        let first = chunk.find(char::is_alphanumeric).unwrap_or(chunk.len());
        let is_outside =
            |character: char| !character.is_alphanumeric() && !matches!(character, '°' | '\u{300}'..='\u{36F}');
        let mut last = chunk.trim_end_matches(is_outside).len().max(first);
        last += usize::from(chunk[last..].starts_with('.') && is_known(&chunk[first..=last]));
        let marks = |range: Range<usize>| {
            let each = chunk[range.clone()].char_indices();
            each.map(move |(at, mark)| start + range.start + at..start + range.start + at + mark.len_utf8())
        };
        let word = (first < last).then_some(start + first..start + last);
        words.extend(marks(0..first).chain(word).chain(marks(last..chunk.len())));
    }
    words
}

pub fn ends_sentence(text: &str, word: &Range<usize>, next: &Range<usize>) -> bool {
    let follows_long_word = || text[..word.start].chars().rev().take(5).all(char::is_lowercase);
    text[word.end..next.start].matches('\n').count() > 1
        || &text[word.clone()] == "." && text[next.clone()].starts_with(char::is_uppercase) && follows_long_word()
}
