use rustc_hash::FxHashMap;

use crate::cursor::Cursor;
use crate::lexer::Class;

/// Finds abbreviations however they are spaced and pointed: `F.2d`, `F. (2d)` and `F2d` are all `f2d`.
pub struct Abbreviations<T> {
    edges: FxHashMap<(u32, u8), u32>,
    /// By node of the trie; the root is node 0.
    values: Vec<Vec<T>>,
}

impl<T> Abbreviations<T> {
    pub fn new() -> Self {
        Self { edges: FxHashMap::default(), values: vec![Vec::new()] }
    }

    /// Adds a meaning of a spelling, which is given in lower-case letters and digits.
    pub fn insert(&mut self, spelling: &str, value: T) {
        let node = spelling.bytes().fold(0, |node, byte| {
            *self.edges.entry((node, byte)).or_insert_with(|| {
                self.values.push(Vec::new());
                self.values.len() as u32 - 1
            })
        });
        self.values[node as usize].push(value);
    }

    /// Each abbreviation that starts here, shortest first: its meanings and the position after it.
    pub fn matches<'a>(&self, start: Cursor<'a>) -> impl Iterator<Item = (&[T], Cursor<'a>)> {
        let (mut at, mut node, mut in_brackets) = (start, 0, false);
        std::iter::from_fn(move || {
            loop {
                // Marks between the letters don't count, but a run of them ends the abbreviation.
                for _ in 0..2 {
                    if node != 0 && matches!(at.class(), Class::Mark('.' | '\'' | '(' | '&' | '-')) {
                        in_brackets |= at.is_mark('(');
                        at = at.next();
                    }
                }
                if !at.is_word() && !at.is_number() {
                    return None;
                }
                for byte in at.text().bytes() {
                    node = *self.edges.get(&(node, byte.to_ascii_lowercase()))?;
                }
                at = at.next().skip('.');
                if in_brackets && at.is_mark(')') {
                    (at, in_brackets) = (at.next(), false);
                }
                let values = &self.values[node as usize];
                if !values.is_empty() && !in_brackets {
                    return Some((&values[..], at));
                }
            }
        })
    }
}
