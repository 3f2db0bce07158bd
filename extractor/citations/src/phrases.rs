//! Finds known runs of words, in any letter case and inflection, and however they are pointed.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::UnicodeNormalization;

use crate::cursor::Cursor;
use crate::lexer::{ANY_OPENING, COMBINING, Class, OPENINGS, tokenize};

/// How many of a lower-case word's letters stay the same in all its forms. It is at least three, or all.
pub type Stemmer = fn(&[char]) -> usize;

pub const UNINFLECTED: Stemmer = <[char]>::len;

pub struct Phrases<T> {
    stemmer: Stemmer,
    /// A bit for each way in which a phrase begins. Most words are turned away by this alone.
    openings: Box<[u64; OPENINGS / 64]>,
    edges: FxHashMap<(u32, u64), u32>,
    /// The root is node 0.
    nodes: Vec<Node<T>>,
}

struct Node<T> {
    meanings: Vec<T>,
    ends_in_point: bool,
}

impl<T> Phrases<T> {
    pub fn new(stemmer: Stemmer) -> Self {
        let root = Node { meanings: Vec::new(), ends_in_point: false };
        let mut openings = Box::new([0; OPENINGS / 64]);
        openings[0] = 1 << ANY_OPENING;
        Self { stemmer, openings, edges: FxHashMap::default(), nodes: vec![root] }
    }

    /// From meanings, each with its phrases joined by `|`.
    pub fn of(stemmer: Stemmer, table: &[(T, &str)]) -> Self
    where
        T: Clone,
    {
        let mut phrases = Self::new(stemmer);
        for (meaning, spellings) in table {
            spellings.split('|').for_each(|phrase| phrases.meanings_mut(phrase).push(meaning.clone()));
        }
        phrases
    }

    /// Adds the phrase if it is new.
    pub fn meanings_mut(&mut self, phrase: &str) -> &mut Vec<T> {
        let phrase: String = phrase.nfc().collect();
        let (tokens, mut node) = (tokenize(&phrase), 0);
        for word in Cursor::first(&tokens).onward().filter(|word| !is_pointing(*word)) {
            if node == 0 {
                let bit = word.opening();
                self.openings[bit / 64] |= 1 << (bit % 64);
            }
            node = *self.edges.entry((node, self.hash(word))).or_insert_with(|| {
                self.nodes.push(Node { meanings: Vec::new(), ends_in_point: false });
                self.nodes.len() as u32 - 1
            });
        }
        let node = &mut self.nodes[node as usize];
        node.ends_in_point |= phrase.ends_with('.');
        &mut node.meanings
    }

    /// The meanings of the longest phrase that starts here, and the position after it.
    #[inline]
    pub fn longest<'a>(&self, start: Cursor<'a>) -> Option<(&[T], Cursor<'a>)> {
        let bit = start.opening();
        if self.openings[bit / 64] >> (bit % 64) & 1 == 1 { self.follow(start) } else { None }
    }

    #[inline]
    pub fn first<'a>(&self, start: Cursor<'a>) -> Option<(&T, Cursor<'a>)> {
        self.longest(start).map(|(meanings, end)| (&meanings[0], end))
    }

    fn follow<'a>(&self, mut at: Cursor<'a>) -> Option<(&[T], Cursor<'a>)> {
        let (mut node, mut found) = (0, None);
        while let Some(&next) = self.edges.get(&(node, self.hash(at))) {
            let Node { meanings, ends_in_point } = &self.nodes[next as usize];
            (node, at) = (next, at.next());
            if !meanings.is_empty() {
                found = Some((&meanings[..], if *ends_in_point { at.skip('.') } else { at }));
            }
            at = at.skip('.').skip('-').skip(',');
            if at.starts_paragraph() {
                break;
            }
        }
        found
    }

    fn hash(&self, word: Cursor<'_>) -> u64 {
        let (mut letters, mut length) = (['\0'; 48], 0);
        let mut push = |letter: char| {
            letters[length.min(47)] = letter;
            length += 1;
        };
        match (word.class(), word.text()) {
            (Class::Mark(mark), _) => push(mark),
            (_, text) if text.is_ascii() => text.bytes().for_each(|byte| push(byte.to_ascii_lowercase().into())),
            (_, text) if word.bytes().contains(&COMBINING) => text.nfc().map(lower).for_each(push),
            (_, text) => text.chars().map(lower).for_each(push),
        }
        let letters = &letters[..length.min(48)];
        FxBuildHasher.hash_one(&letters[..(self.stemmer)(letters)])
    }
}

/// As `char::to_lowercase`, but quick for the Latin letters.
fn lower(character: char) -> char {
    let slowly = |character: char| character.to_lowercase().next().unwrap_or(character);
    static LATIN: OnceLock<Vec<char>> = OnceLock::new();
    let latin = LATIN.get_or_init(|| ('\0'..='ſ').map(slowly).collect());
    latin.get(character as usize).copied().unwrap_or_else(|| slowly(character))
}

fn is_pointing(token: Cursor<'_>) -> bool {
    matches!(token.class(), Class::Mark('.' | '-' | ','))
}
