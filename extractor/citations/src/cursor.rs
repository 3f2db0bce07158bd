//! A position among tokens. Grammars are chains of its methods: each gives the position after what it matched.

use jurigraph_document::Span;

use crate::lexer::{Class, Gap, OPENINGS, Token, Tokens};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    source: &'a Tokens<'a>,
    index: usize,
}

/// A parsed value, and the position after it.
pub type Parsed<'a, T> = Option<(T, Cursor<'a>)>;

impl<'a> Cursor<'a> {
    pub fn first(source: &'a Tokens<'a>) -> Self {
        Self { source, index: 1 }
    }

    fn token(self) -> &'a Token {
        &self.source.tokens[self.index]
    }

    /// The whole text.
    pub fn source(self) -> &'a str {
        self.source.text
    }

    pub fn index(self) -> usize {
        self.index
    }

    pub fn class(self) -> Class {
        self.token().class
    }

    pub fn text(self) -> &'a str {
        self.slice(self.span())
    }

    pub fn opening(self) -> usize {
        usize::from(self.token().opening) % OPENINGS
    }

    pub fn bytes(self) -> &'a [u8] {
        let token = self.token();
        &self.source.text.as_bytes()[token.start as usize..token.end as usize]
    }

    /// The first token that starts at or after this offset in the text.
    pub fn at_offset(self, offset: usize) -> Self {
        let tokens = &self.source.tokens;
        Self {
            index: tokens.partition_point(|token| (token.start as usize) < offset).clamp(1, tokens.len() - 1),
            ..self
        }
    }

    fn slice(self, span: Span) -> &'a str {
        &self.source.text[span]
    }

    pub fn start(self) -> usize {
        self.token().start as usize
    }

    pub fn span(self) -> Span {
        Span::new(self.start(), self.token().end as usize)
    }

    /// From this token up to, but not including, the one at `end`.
    pub fn span_to(self, end: Self) -> Span {
        Span::new(self.start(), end.back().span().end.max(self.start()))
    }

    pub fn text_to(self, end: Self) -> &'a str {
        self.slice(self.span_to(end))
    }

    /// The tokens up to `end` with single spaces, so without any page marker among them.
    pub fn words_to(self, end: Self) -> String {
        let tokens = self.up_to(end);
        tokens.flat_map(|at| [if at.is_glued() || at.index == self.index { "" } else { " " }, at.text()]).collect()
    }

    /// Stays put at the end of the text.
    pub fn next(self) -> Self {
        Self { index: (self.index + 1).min(self.source.tokens.len() - 1), ..self }
    }

    /// Stays put before the start of the text.
    pub fn back(self) -> Self {
        Self { index: self.index.saturating_sub(1), ..self }
    }

    pub fn is_edge(self) -> bool {
        self.class() == Class::Edge
    }

    /// Whether no space comes before this token.
    pub fn is_glued(self) -> bool {
        self.token().gap == Gap::None
    }

    pub fn starts_paragraph(self) -> bool {
        self.token().gap == Gap::BlankLine
    }

    pub fn is_word(self) -> bool {
        matches!(self.class(), Class::Lower | Class::Capital)
    }

    pub fn is_alphanumeric(self) -> bool {
        self.is_word() || self.is_number()
    }

    pub fn is_capital(self) -> bool {
        self.class() == Class::Capital
    }

    pub fn is_number(self) -> bool {
        self.class() == Class::Number
    }

    pub fn is_mark(self, mark: char) -> bool {
        self.class() == Class::Mark(mark)
    }

    /// Whether this is one of `words`, in any letter case.
    #[inline]
    pub fn is_any(self, words: &[&str]) -> bool {
        self.is_word() && {
            let text = self.bytes();
            words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
        }
    }

    pub fn mark(self, mark: char) -> Option<Self> {
        self.is_mark(mark).then(|| self.next())
    }

    /// Passes `mark` if it is there.
    pub fn skip(self, mark: char) -> Self {
        self.mark(mark).unwrap_or(self)
    }

    pub fn word(self, words: &[&str]) -> Option<Self> {
        self.is_any(words).then(|| self.next())
    }

    /// Passes one of `words` if it is there.
    pub fn skip_word(self, words: &[&str]) -> Self {
        self.word(words).unwrap_or(self)
    }

    /// One of `words`, with the point after it if there is one.
    pub fn abbreviation(self, words: &[&str]) -> Option<Self> {
        Some(self.word(words)?.skip('.'))
    }

    /// These words in this order, each with or without a point after it.
    pub fn phrase(self, words: &[&str]) -> Option<Self> {
        let (last, others) = words.split_last()?;
        others.iter().try_fold(self, |at, word| at.abbreviation(&[word]))?.word(&[last])
    }

    pub fn number(self) -> Parsed<'a, u32> {
        self.is_number().then(|| Some((self.text().parse().ok()?, self.next())))?
    }

    pub fn year(self) -> Parsed<'a, i16> {
        self.number().filter(|(year, _)| (1200..2100).contains(year)).map(|(year, after)| (year as i16, after))
    }

    /// This position and those after it that are before `end`.
    pub fn up_to(self, end: Self) -> impl Iterator<Item = Self> {
        self.onward().take(end.index.saturating_sub(self.index))
    }

    /// This position and those before it, back to the start of the text.
    pub fn backward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |at| Some(at.back())).take_while(|at| !at.is_edge())
    }

    /// This position and those after it, up to the end of the text.
    pub fn onward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |at| Some(at.next())).take_while(|at| !at.is_edge())
    }
}
