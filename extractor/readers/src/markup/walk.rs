use std::borrow::Cow;

use jurigraph_document::{MentionKind, PartKind, Span, Target};

use super::tree::{Element, Node};
use crate::builder::{Break, Builder, one_line};
use crate::draft::Draft;
use crate::outline::{bare_number, is_label};

/// What an element means. A format is mostly a function from elements to roles.
pub enum Role {
    Skip,
    Inline,
    /// Set off by spaces.
    Word,
    Block,
    /// A block that starts with a label which the source only implies.
    Labelled(String, Option<u8>),
    /// A block that shares its line with the next.
    LeadIn,
    /// Stands for these characters.
    Text(Cow<'static, str>),
    /// Goes between these marks.
    Between(&'static str, &'static str),
    LineBreak,
    Row,
    Cell,
    /// Its line breaks count.
    Preformatted,
    Part(PartKind),
    /// A paragraph, or an item if it is inside one.
    Subunit,
    /// A part whose number the source gives apart from its text.
    NumberedPart(PartKind, String),
    /// Opens a part and holds its number. The part goes on until an `EndPart`.
    StartPart(PartKind),
    EndPart,
    /// Holds the number of the enclosing part: `Article 5`, `(a)`.
    Number,
    /// The same, for a number that the source leaves to be put in brackets.
    BracketedNumber,
    /// The same, for a number that is not part of the text.
    HiddenNumber,
    /// The heading of the enclosing part.
    Heading,
    /// A heading with a level, in a format that doesn't nest its parts.
    OutlineHeading(u8),
    /// Another document's text, whose provisions are not this one's.
    Quotation,
    Link(MentionKind, Target),
    /// Goes in brackets, so that it can't become part of a number before it.
    NoteMark,
    /// A note that stands where it is referred to. It moves to the end of the text.
    Note(PartKind),
}

pub fn walk<'a>(root: Element<'a>, role: impl FnMut(Element<'a>) -> Role) -> Draft {
    let mut walker = Walker::new(role);
    walker.children(root);
    walker.finish()
}

pub struct Walker<'a, F> {
    pub builder: Builder,
    role: F,
    preformatted: bool,
    in_data_cell: bool,
    in_quotation: bool,
    /// The parts up to this depth belong to enclosing elements.
    floor: usize,
    notes: Vec<(Element<'a>, PartKind, Option<String>)>,
    footnotes: usize,
}

impl<'a, F: FnMut(Element<'a>) -> Role> Walker<'a, F> {
    pub fn new(role: F) -> Self {
        let builder = Builder::default();
        Self {
            builder,
            role,
            preformatted: false,
            in_data_cell: false,
            in_quotation: false,
            floor: 0,
            notes: Vec::new(),
            footnotes: 0,
        }
    }

    pub fn finish(mut self) -> Draft {
        self.builder.close_to(0);
        let mut written = 0;
        // A note can have notes of its own.
        while let Some((note, kind, number)) = self.notes.get(written).cloned() {
            self.in_quotation = false;
            self.part(note, kind, number);
            written += 1;
        }
        self.builder.finish()
    }

    pub fn children(&mut self, element: Element<'a>) {
        for node in element.nodes() {
            match node {
                Node::Text(text) if self.preformatted => self.builder.lines(text),
                Node::Text(text) => self.builder.text(text),
                Node::Element(child) => self.element(child),
            }
        }
    }

    /// Gives the span of the element's text.
    fn between(&mut self, element: Element<'a>, by: Break) -> Span {
        let before = self.builder.len();
        self.builder.separate(by);
        self.children(element);
        self.builder.separate(by);
        self.builder.since(before)
    }

    fn block(&mut self, element: Element<'a>) {
        self.between(element, if self.in_data_cell { Break::Space } else { Break::Block });
    }

    /// Runs `inside` with one of the walker's flags set to `value`.
    fn with(&mut self, flag: fn(&mut Self) -> &mut bool, value: bool, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(flag(self), value);
        inside(self);
        *flag(self) = outer;
    }

    pub fn element(&mut self, element: Element<'a>) {
        let before = self.builder.len();
        match (self.role)(element) {
            Role::Part(_) | Role::Subunit | Role::NumberedPart(..) | Role::EndPart if self.in_quotation => {
                self.block(element)
            }
            Role::StartPart(_) if self.in_quotation => {
                self.builder.separate(Break::Block);
                self.number(element, false);
            }
            Role::Skip => {}
            Role::Inline => self.children(element),
            Role::Word => _ = self.between(element, Break::Space),
            Role::Block => self.block(element),
            Role::Labelled(label, heading_level) => {
                self.builder.separate(if self.in_data_cell { Break::Space } else { Break::Block });
                self.builder.text(&label);
                self.builder.keep_line();
                self.block(element);
                heading_level.into_iter().for_each(|level| self.builder.heading(before, level));
            }
            Role::LeadIn => {
                self.block(element);
                self.builder.keep_line();
            }
            Role::Text(text) => self.builder.text(&text),
            Role::Between(opening, closing) => {
                self.builder.text(opening);
                self.children(element);
                self.builder.text(closing);
            }
            Role::LineBreak => self.builder.line_break(),
            Role::Row => _ = self.between(element, Break::Line),
            Role::Cell => self.cell(element),
            Role::Preformatted => self.with(|walker| &mut walker.preformatted, true, |walker| walker.block(element)),
            Role::Part(kind) => self.part(element, kind, None),
            Role::Subunit => {
                let is_nested = self.builder.part().is_some_and(|part| part.kind.is_run_in());
                self.part(element, if is_nested { PartKind::Item } else { PartKind::Paragraph }, None);
            }
            Role::NumberedPart(kind, number) => self.part(element, kind, Some(number)),
            Role::StartPart(kind) => {
                self.builder.open(kind);
                self.number(element, false);
            }
            Role::EndPart => {
                self.block(element);
                self.builder.close_to(self.floor.max(self.builder.depth().saturating_sub(1)));
            }
            Role::Number => self.number(element, false),
            Role::BracketedNumber => self.number(element, true),
            Role::HiddenNumber => {
                if let Some(part) = self.builder.part() {
                    part.number = element.text().as_deref().and_then(bare_number);
                }
            }
            Role::Heading => self.heading(element),
            Role::OutlineHeading(level) => {
                self.between(element, Break::Block);
                self.builder.heading(before, level);
            }
            Role::Quotation => self.with(|walker| &mut walker.in_quotation, true, |walker| walker.children(element)),
            Role::Link(kind, target) => {
                self.children(element);
                self.builder.link(before, kind, target);
            }
            Role::NoteMark => element.text().into_iter().for_each(|mark| self.builder.note_mark(&mark)),
            Role::Note(kind) => {
                self.footnotes += usize::from(kind == PartKind::Footnote);
                let marker = element.attribute("marker").map_or_else(|| self.footnotes.to_string(), String::from);
                let number = (kind == PartKind::Footnote).then_some(marker);
                number.iter().for_each(|number| self.builder.note_mark(number));
                self.notes.push((element, kind, number));
            }
        }
    }

    fn cell(&mut self, element: Element<'a>) {
        // A cell with several blocks is page layout, not data.
        let is_data = element.children().nth(1).is_none_or(|_| {
            element.children().filter(|child| child.children().next().is_some()).count() == 0
                && element.children().nth(3).is_none()
        }) && element.descendants().take(200).all(|inner| !matches!(inner.name(), "table" | "tbl"));
        self.with(
            |walker| &mut walker.in_data_cell,
            is_data,
            |walker| {
                let span = walker.between(element, Break::Cell);
                if span.end - span.start < 12 && is_label(walker.builder.slice(span)) {
                    walker.builder.keep_line();
                }
            },
        );
    }

    fn part(&mut self, element: Element<'a>, kind: PartKind, number: Option<String>) {
        let (depth, floor) = (self.builder.depth(), self.floor);
        self.builder.open(kind);
        element.first_attribute(&["eId", "id"]).into_iter().for_each(|name| self.builder.anchor(&name));
        self.builder.part().into_iter().for_each(|part| part.number = number.clone());
        self.floor = depth + 1;
        // The lists and paragraphs inside a note are not cited.
        self.with(
            |walker| &mut walker.in_quotation,
            kind.is_note(),
            |walker| {
                walker.with(|walker| &mut walker.in_data_cell, false, |walker| walker.children(element));
            },
        );
        self.builder.close_to(depth);
        self.floor = floor;
    }

    fn number(&mut self, element: Element<'a>, in_brackets: bool) {
        let before = self.builder.len();
        self.builder.separate(Break::Space);
        match element.text().filter(|number| in_brackets && !number.starts_with('(')) {
            Some(number) => self.builder.text(&format!("({number})")),
            None => self.children(element),
        }
        self.builder.separate(Break::Space);
        let span = self.builder.since(before);
        let (number, is_quoted) = (bare_number(self.builder.slice(span)), self.in_quotation);
        let Some(part) = self.builder.part().filter(|_| !span.is_empty()) else { return };
        let is_own = part.number.is_none() && (!is_quoted || part.kind.is_note() && part.span.start == span.start);
        let heads = is_own && !part.kind.is_run_in() && part.heading.is_none() && part.span.start == span.start;
        if is_own {
            part.number = number;
        }
        if heads {
            part.body_start = span.end;
        } else {
            self.builder.keep_line();
        }
    }

    fn heading(&mut self, element: Element<'a>) {
        let before = self.builder.len();
        self.with(|walker| &mut walker.in_data_cell, true, |walker| _ = walker.between(element, Break::Space));
        let span = self.builder.since(before);
        let (words, is_quoted) = (one_line(self.builder.slice(span)), self.in_quotation);
        let Some(part) = self.builder.part().filter(|part| part.heading.is_none() && !span.is_empty() && !is_quoted)
        else {
            return;
        };
        // Some formats have the number inside the heading.
        let without_number =
            part.number.as_deref().filter(|_| part.body_start > span.start).and_then(|number| words.split_once(number));
        let heading = without_number.map_or(&*words, |(_, rest)| rest).trim_matches(['.', '—', ' ', ':']);
        part.heading = Some(heading.into()).filter(|heading: &String| !heading.is_empty());
        if !part.kind.is_run_in() {
            part.body_start = span.end;
            self.builder.separate(Break::Block);
        }
    }
}
