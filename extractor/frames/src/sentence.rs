//! A parsed sentence as the rules see it. Words are indexes.

use jurigraph_document::{Role, Span};
use jurigraph_syntax::{Tree, Word};

use crate::lexicon::Lexicon;

pub struct Parsed<'a> {
    text: &'a str,
    spans: Vec<Span>,
    pub words: Vec<Word<'a>>,
    pub lower: Vec<String>,
    pub children: Vec<Vec<usize>>,
    pub lexicon: &'static Lexicon,
}

impl<'a> Parsed<'a> {
    /// The tree is sound.
    pub fn new(text: &'a str, spans: Vec<Span>, Tree { words, .. }: Tree<'a>, lexicon: &'static Lexicon) -> Self {
        let mut children = vec![Vec::new(); words.len()];
        words
            .iter()
            .enumerate()
            .filter_map(|(index, word)| Some((index, word.head?)))
            .for_each(|(index, head)| children[head].push(index));
        Self {
            text,
            spans,
            lower: words.iter().map(|word| word.form.to_lowercase()).collect(),
            words,
            children,
            lexicon,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn root(&self) -> Option<usize> {
        self.words.iter().position(|word| word.head.is_none())
    }

    /// Without its subtype.
    pub fn relation(&self, word: usize) -> &str {
        self.words[word].relation.split(':').next().unwrap_or_default()
    }

    pub fn is(&self, word: usize, classes: &[&str]) -> bool {
        self.words.get(word).is_some_and(|word| classes.contains(&word.upos))
    }

    pub fn has_feature(&self, word: usize, feature: &str) -> bool {
        self.words[word].features.contains(feature)
    }

    pub fn under(&self, head: usize, relations: &'static [&'static str]) -> impl Iterator<Item = usize> {
        self.children[head].iter().copied().filter(move |&child| relations.contains(&self.relation(child)))
    }

    /// The word's preposition, in lower case.
    pub fn case(&self, word: usize) -> Option<&str> {
        self.under(word, &["case"]).next().map(|case| &*self.lower[case])
    }

    /// In order, without the branches that `keeps` turns down.
    pub fn subtree(&self, top: usize, keeps: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut words, mut next) = (vec![top], 0);
        while let Some(&word) = words.get(next) {
            words.extend(self.children[word].iter().copied().filter(|&child| keeps(child)));
            next += 1;
        }
        words.sort_unstable();
        words
    }

    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.words[word].head, |&word| self.words[word].head)
    }

    pub fn span(&self) -> Span {
        Span::new(self.spans[0].start, self.spans[self.len() - 1].end)
    }

    /// Neighbouring words become one span, without punctuation or a conjunction at its ends.
    pub fn role(&self, words: &[usize]) -> Role {
        let is_next = |word: &usize, next: &usize| {
            *next == word + 1 && self.text[self.spans[*word].end..self.spans[*next].start].trim().is_empty()
        };
        let is_inner = |word: &usize| {
            !self.is(*word, &["CCONJ"])
                && self.words[*word].form.contains(|character: char| character.is_alphanumeric())
        };
        let span = |run: &[usize]| {
            let (first, last) = (run.iter().find(|word| is_inner(word))?, run.iter().rfind(|word| is_inner(word))?);
            let is_open = run.contains(&(last + 1)) && self.words[last + 1].form == ")";
            Some(Span::new(self.spans[*first].start, self.spans[last + usize::from(is_open)].end))
        };
        let spans: Vec<_> = words.chunk_by(is_next).filter_map(span).collect();
        Role { label: label_of(self.text, &spans), spans, is_inferred: false }
    }
}

pub fn label_of(text: &str, spans: &[Span]) -> Option<String> {
    let words: Vec<_> = spans.iter().flat_map(|&span| text[span].split_whitespace()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
