//! Text to the terms that are indexed and asked for: stems in lower case, without accents.

use frostem::{Algorithm, Stemmer};
use jurigraph_document::Span;
use jurigraph_ontology::slug;
use rustc_hash::FxHashMap;
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use unicode_normalization::UnicodeNormalization;

/// The last stands for every other language.
pub const LANGUAGES: [(&str, Option<Algorithm>); 13] = [
    ("cs", Some(Algorithm::Czech)),
    ("da", Some(Algorithm::Danish)),
    ("de", Some(Algorithm::German)),
    ("en", Some(Algorithm::English)),
    ("es", Some(Algorithm::Spanish)),
    ("fi", Some(Algorithm::Finnish)),
    ("fr", Some(Algorithm::French)),
    ("it", Some(Algorithm::Italian)),
    ("nl", Some(Algorithm::Dutch)),
    ("pl", Some(Algorithm::Polish)),
    ("pt", Some(Algorithm::Portuguese)),
    ("sv", Some(Algorithm::Swedish)),
    ("und", None),
];

const LONGEST_WORD: usize = 80;
const MOST_REMEMBERED: usize = 200_000;

/// A place in [`LANGUAGES`].
pub fn language_index(code: &str) -> usize {
    LANGUAGES.iter().position(|&(known, _)| known == code).unwrap_or(LANGUAGES.len() - 1)
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '\u{300}'..='\u{36F}')
}

/// The first word from `offset` on.
pub fn next_word(text: &str, offset: usize) -> Option<Span> {
    let start = offset + text[offset..].find(is_in_word)?;
    let length = text[start..].find(|character| !is_in_word(character));
    Some(Span::new(start, length.map_or(text.len(), |length| start + length)))
}

pub fn words(text: &str) -> impl Iterator<Item = Span> {
    std::iter::successors(next_word(text, 0), |word| next_word(text, word.end))
}

/// Gives one language's terms. Stemming costs more than indexing, so it remembers.
#[derive(Clone)]
pub struct Terms {
    stemmer: Option<Stemmer>,
    known: FxHashMap<Box<str>, Box<str>>,
}

impl Terms {
    pub fn new(language: usize) -> Self {
        Self { stemmer: LANGUAGES[language].1.map(Stemmer::new), known: FxHashMap::default() }
    }

    pub fn of(&mut self, word: &str) -> String {
        let mut term = String::new();
        self.push(word, &mut term);
        term
    }

    fn push(&mut self, word: &str, output: &mut String) {
        let word = &word[..word.floor_char_boundary(LONGEST_WORD)];
        if let Some(term) = self.known.get(word) {
            return output.push_str(term);
        } else if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let lower: String = word.to_lowercase().nfc().collect();
        let term = slug(&self.stemmer.map_or(lower.as_str().into(), |stemmer| stemmer.stem(&lower)));
        output.push_str(&term);
        self.known.insert(word.into(), term.into());
    }
}

pub struct Stream<'a> {
    terms: &'a mut Terms,
    text: &'a str,
    token: Token,
}

impl Tokenizer for Terms {
    type TokenStream<'a> = Stream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Stream<'a> {
        Stream { terms: self, text, token: Token::default() }
    }
}

impl TokenStream for Stream<'_> {
    fn advance(&mut self) -> bool {
        let Some(word) = next_word(self.text, self.token.offset_to) else { return false };
        (self.token.offset_from, self.token.offset_to) = word.into();
        self.token.position = self.token.position.wrapping_add(1);
        self.token.text.clear();
        self.terms.push(&self.text[word], &mut self.token.text);
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}
