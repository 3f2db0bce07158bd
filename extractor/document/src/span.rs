use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

/// A stretch of a document's text in bytes, end exclusive. [`CodePoints`] gives the offsets that are published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Where `slice`, which was cut from `text`, stands in it.
    pub fn of_slice(text: &str, slice: &str) -> Self {
        let start = slice.as_ptr().addr() - text.as_ptr().addr();
        Self { start, end: start + slice.len() }
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub fn contains(self, offset: usize) -> bool {
        (self.start..self.end).contains(&offset)
    }
}

impl From<(usize, usize)> for Span {
    fn from((start, end): (usize, usize)) -> Self {
        Self { start, end }
    }
}

impl From<Span> for (usize, usize) {
    fn from(span: Span) -> Self {
        (span.start, span.end)
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.start..span.end]
    }
}

impl Index<Span> for String {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self.as_str()[span]
    }
}

/// Turns byte offsets into code point offsets, each in constant time.
pub struct CodePoints<'a> {
    bytes: &'a [u8],
    before_block: Vec<usize>,
}

const BLOCK: usize = 128;

impl<'a> CodePoints<'a> {
    pub fn new(text: &'a str) -> Self {
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += count(block);
            Some(*total)
        });
        Self { bytes: text.as_bytes(), before_block: std::iter::once(0).chain(totals).collect() }
    }

    pub fn of(&self, span: Span) -> Range<usize> {
        self.before(span.start)..self.before(span.end)
    }

    fn before(&self, offset: usize) -> usize {
        self.before_block[offset / BLOCK] + count(&self.bytes[offset - offset % BLOCK..offset])
    }
}

fn count(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn offsets_count_code_points(before in "[a§–𝔸]{0,200}", inside in "[a§–𝔸]{0,200}") {
            let text = format!("{before}{inside}");
            let found = CodePoints::new(&text).of(Span::new(before.len(), text.len()));
            prop_assert_eq!(found, before.chars().count()..text.chars().count());
        }
    }
}
