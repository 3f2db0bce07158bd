//! Drafts Flint frames from the sentences of Dutch and English statutes. This crate does no I/O.

mod agents;
mod baseline;
mod clause;
mod compare;
mod conditions;
mod definitions;
pub mod editors;
pub mod labelled;
mod lexicon;
mod order;
mod rules;
mod sentence;

use jurigraph_document::{Condition, Document, Frame, FrameKind, Span};
use jurigraph_syntax::{Model, Sentence, Tree};
use rayon::prelude::*;
use strum::{Display, EnumString};

use crate::clause::Clause;
pub use crate::compare::{Difference, compare};
use crate::lexicon::Lexicon;
use crate::sentence::Parsed;

/// Raise it when the same text gives other frames.
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Method {
    #[default]
    Rules,
    /// The mapping from dependencies to roles of Bakker and others.
    Baseline,
}

#[derive(Clone, Copy, Default)]
pub struct Extractor<'a> {
    pub method: Method,
    /// From `train roles`. It labels each sentence's main frame.
    pub roles: Option<&'a jurigraph_tagger::Model>,
}

/// Whether frames can be drafted in the language with this code.
pub fn knows(language: &str) -> bool {
    Lexicon::of(language).is_some()
}

impl Extractor<'_> {
    /// In text order, and for each sentence the main clause's frame first.
    pub fn frames(&self, document: &Document) -> Vec<Frame> {
        let language = document.metadata.language.code();
        let Some((lexicon, model)) = Lexicon::of(language).zip(Model::shipped(language)) else { return Vec::new() };
        let reading = Reading { extractor: self, text: &document.text, lexicon, model };
        let sentences = jurigraph_syntax::sentences(document);
        let frames = sentences.par_iter().flat_map_iter(|sentence| reading.frames(&[], sentence)).collect();
        self.finish(frames, document, lexicon)
    }

    /// The same from another parser's trees, whose words are those of the text.
    pub fn frames_of_trees(&self, document: &Document, trees: Vec<Tree<'_>>) -> Vec<Frame> {
        let Some(lexicon) = Lexicon::of(document.metadata.language.code()) else { return Vec::new() };
        let (mut frames, mut done) = (Vec::new(), 0);
        for tree in trees {
            let mut span_of = |form: &str| {
                let start = done + document.text[done..].find(form)?;
                done = start + form.len();
                Some(Span::new(start, done))
            };
            if let Some(spans) = tree.words.iter().map(|word| span_of(word.form)).collect() {
                frames.extend(self.of_parsed(&Parsed::new(&document.text, spans, tree, lexicon)));
            }
        }
        self.finish(frames, document, lexicon)
    }

    fn finish(&self, mut frames: Vec<Frame>, document: &Document, lexicon: &Lexicon) -> Vec<Frame> {
        if self.method == Method::Rules {
            agents::resolve(&mut frames, document, lexicon);
        }
        let origin = format!(
            "frames/{}/{VERSION}",
            if self.roles.is_some() { "learned".into() } else { self.method.to_string() }
        );
        frames.iter_mut().for_each(|frame| frame.origin.clone_from(&origin));
        frames
    }

    fn clauses(&self, parsed: &Parsed<'_>) -> Vec<Clause> {
        let mut clauses =
            if self.method == Method::Baseline { baseline::clauses(parsed) } else { rules::clauses(parsed) };
        if let (Some(model), Some(main)) = (self.roles, clauses.first_mut()) {
            labelled::relabel(model, parsed, main);
        }
        clauses
    }

    fn of_parsed(&self, parsed: &Parsed<'_>) -> Vec<Frame> {
        self.clauses(parsed).into_iter().map(|clause| clause.into_frame(parsed)).collect()
    }
}

struct Reading<'a> {
    extractor: &'a Extractor<'a>,
    text: &'a str,
    lexicon: &'static Lexicon,
    model: &'static Model,
}

/// A longer lead-in is not parsed again with each of its items.
const LONGEST_LEAD_IN: usize = 150;

impl Reading<'_> {
    fn parse(&self, words: Vec<Span>) -> Vec<Frame> {
        let tree = self.model.parse_spans(self.text, &words);
        self.extractor.of_parsed(&Parsed::new(self.text, words, tree, self.lexicon))
    }

    /// The frames of a sentence or an item, after the words that lead into it.
    fn frames(&self, lead_in: &[Span], sentence: &Sentence) -> Vec<Frame> {
        let is_rules = self.extractor.method == Method::Rules;
        if let Some(definition) = definitions::of_entry(self.text, lead_in, sentence, self.lexicon).filter(|_| is_rules)
        {
            return vec![definition];
        }
        let words = [lead_in, &sentence.words].concat();
        let Some((_, lead_in)) = words.split_last().filter(|_| !sentence.items.is_empty()) else {
            return self.parse(words);
        };
        if let Some((before, grounds)) =
            conditions::listed(self.text, lead_in, &sentence.items, self.lexicon).filter(|_| is_rules)
        {
            let mut frames = self.parse(before.to_vec());
            for frame in &mut frames {
                frame.span.end = grounds
                    .facts()
                    .iter()
                    .flat_map(|fact| &fact.spans)
                    .map(|span| span.end)
                    .max()
                    .unwrap_or(frame.span.end);
                frame.precondition = Condition::of(
                    frame.precondition.take().into_iter().chain([grounds.clone()]).collect(),
                    Condition::And,
                );
            }
            return frames;
        }
        if lead_in.len() > LONGEST_LEAD_IN {
            return self
                .parse(lead_in.to_vec())
                .into_iter()
                .chain(sentence.items.iter().flat_map(|item| self.frames(&[], item)))
                .collect();
        }
        let mut frames: Vec<Frame> = sentence.items.iter().flat_map(|item| self.frames(lead_in, item)).collect();
        // An item that adds nothing to the lead-in's own frame would only repeat it.
        frames.dedup_by(|next, kept| {
            next.roles() == kept.roles() && next.precondition == kept.precondition && next.kind == kept.kind
        });
        frames.retain(|frame| frame.kind == FrameKind::Fact || frame.action.label.is_some());
        frames
    }
}
