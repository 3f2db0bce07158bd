//! Puts a document's text, parts and links together, in reading order.

use std::borrow::Cow;

use jurigraph_document::{Mention, MentionKind, Origin, Part, PartKind, Span, Target};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::draft::Draft;
use crate::outline::bare_number;

/// What goes between two pieces of text. The widest one asked for wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    Space,
    Cell,
    Line,
    Block,
}

#[derive(Default)]
pub struct Builder {
    draft: Draft,
    pending: Break,
    /// A label such as `(a)` shares its line with the text that follows.
    keeps_line: bool,
    open: Vec<usize>,
    /// The parts from this index on have no text yet.
    unstarted: usize,
}

/// One spelling for text that looks the same: composed accents, plain spaces, no invisible characters.
pub fn normalized(text: &str) -> Cow<'_, str> {
    let is_odd_space = |character: char| character.is_whitespace() && !character.is_ascii();
    let is_invisible = |character| matches!(character, '\u{AD}' | '\u{200B}' | '\u{FEFF}');
    if text.is_ascii() {
        return text.into();
    }
    // Letters below U+0300 and punctuation, which are nearly all that occurs, need no look-up.
    let needs_look_up = |character: &char| matches!(character, '\u{300}'..'\u{2010}' | '\u{2060}'..);
    let mut text = Cow::from(text);
    if text.contains(|character| is_odd_space(character) || is_invisible(character)) {
        text = text.chars().filter(|&c| !is_invisible(c)).map(|c| if is_odd_space(c) { ' ' } else { c }).collect();
    }
    if is_nfc_quick(text.chars().filter(needs_look_up)) == IsNormalized::Yes { text } else { text.nfc().collect() }
}

/// The text on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    normalized(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Builder {
    pub fn len(&self) -> usize {
        self.draft.text.len()
    }

    /// Adds running text, with each run of white space as one space.
    pub fn text(&mut self, text: &str) {
        let text = normalized(text);
        let mut rest = &*text;
        while !rest.is_empty() {
            let words = rest.trim_ascii_start();
            if words.len() < rest.len() {
                self.separate(Break::Space);
            }
            let clean = words[..single_spaced_length(words.as_bytes())].trim_ascii_end();
            if !clean.is_empty() {
                self.push(clean);
            }
            rest = &words[clean.len()..];
        }
    }

    /// Adds text whose line breaks count.
    pub fn lines(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.line_break();
            }
            self.text(line);
        }
    }

    /// In brackets, so that it can't become part of a number before it.
    pub fn note_mark(&mut self, mark: &str) {
        self.text(&format!("[{}]", mark.trim_matches(['[', ']'])));
    }

    /// Two in a row make a blank line.
    pub fn line_break(&mut self) {
        self.separate(if self.pending >= Break::Line { Break::Block } else { Break::Line });
    }

    fn push(&mut self, words: &str) {
        let text = &mut self.draft.text;
        let pending = if self.keeps_line { Break::Space } else { self.pending };
        if !text.is_empty() {
            text.push_str(["", " ", "\t", "\n", "\n\n"][pending as usize]);
        }
        for part in &mut self.draft.parts[self.unstarted..] {
            (part.span, part.body_start) = (Span::new(text.len(), text.len()), text.len());
        }
        text.push_str(words);
        (self.pending, self.keeps_line, self.unstarted) = (Break::None, false, self.draft.parts.len());
    }

    pub fn separate(&mut self, by: Break) {
        self.pending = self.pending.max(by);
    }

    pub fn keep_line(&mut self) {
        self.keeps_line = true;
    }

    /// The text added since the builder had this length.
    pub fn since(&self, length: usize) -> Span {
        Span::new(self.len() - self.draft.text[length..].trim_ascii_start().len(), self.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.draft.text[span]
    }

    pub fn open(&mut self, kind: PartKind) {
        self.separate(Break::Block);
        let (parent, at) = (self.open.last().copied(), self.len());
        self.open.push(self.draft.parts.len());
        self.draft.parts.push(Part::new(kind, parent, Span::new(at, at)));
    }

    pub fn close(&mut self) {
        let Some(index) = self.open.pop() else { return };
        let end = self.len();
        if index >= self.unstarted {
            // It never got text, and neither did its children.
            self.draft.parts.truncate(index);
        } else {
            self.draft.parts[index].span.end = end;
            self.keeps_line = false;
        }
        self.separate(Break::Block);
    }

    /// Closes parts until this many are open.
    pub fn close_to(&mut self, depth: usize) {
        while self.depth() > depth {
            self.close();
        }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Gives the innermost open part the name by which the source's own links refer to it.
    pub fn anchor(&mut self, name: &str) {
        if let Some(part) = self.part() {
            part.id = name.into();
        }
    }

    /// Opens a part with a label and a heading that the source gives apart from its text.
    pub fn open_headed(&mut self, kind: PartKind, label: Option<&str>, heading: Option<&str>) {
        self.open(kind);
        for words in [label, heading].into_iter().flatten() {
            self.text(words);
            self.separate(Break::Space);
        }
        let end = self.len();
        if let Some(part) = self.part().filter(|_| label.or(heading).is_some()) {
            (part.number, part.heading, part.body_start) = (label.and_then(bare_number), heading.map(one_line), end);
        }
        self.separate(Break::Block);
    }

    /// The innermost open part.
    pub fn part(&mut self) -> Option<&mut Part> {
        Some(&mut self.draft.parts[*self.open.last()?])
    }

    /// Marks the text added since the builder had this length as the publisher's link.
    pub fn link(&mut self, since: usize, kind: MentionKind, target: Target) {
        let span = self.since(since);
        let is_nested = self.draft.links.last().is_some_and(|inner| inner.span.end > span.start);
        if !span.is_empty() && !is_nested {
            self.draft.links.push(Mention::new(kind, span, Origin::Publisher, vec![target]));
        }
    }

    /// Marks the text added since the builder had this length as a heading of this level.
    pub fn heading(&mut self, since: usize, level: u8) {
        let span = self.since(since);
        if !span.is_empty() {
            self.draft.headings.push((span, level));
        }
    }

    pub fn finish(mut self) -> Draft {
        self.close_to(0);
        self.draft
    }
}

/// How far the text goes before any white space other than one plain space.
fn single_spaced_length(bytes: &[u8]) -> usize {
    let is_odd = |pair: &[u8]| pair[0] <= b' ' && pair[0].is_ascii_whitespace() && (pair[0] != b' ' || pair[1] == b' ');
    bytes.windows(2).position(is_odd).unwrap_or(bytes.len())
}
