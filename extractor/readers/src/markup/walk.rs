use jurigraph_document::{MentionKind, PartKind, Target};

use super::tree::{Element, Node};
use crate::builder::{Break, Builder, one_line};
use crate::draft::Draft;
use crate::outline::bare_number;

/// What an element means. A format is mostly a function from elements to roles.
pub enum Role {
    Skip,
    Inline,
    /// Set off by spaces.
    Word,
    Block,
    LineBreak,
    Row,
    Cell,
    /// Its line breaks count.
    Preformatted,
    Part(PartKind),
    /// Holds the number of the enclosing part: `Article 5`, `(a)`.
    Number,
    /// The same, for a number that is not part of the text.
    HiddenNumber,
    /// The heading of the enclosing part.
    Heading,
    /// A heading with a level, in a format that doesn't nest its parts.
    OutlineHeading(u8),
    Link(MentionKind, Target),
    /// Goes in brackets, so that it can't become part of a number before it.
    NoteMark,
}

pub fn walk<'a>(root: Element<'a>, role: impl FnMut(Element<'a>) -> Role) -> Draft {
    let mut walker = Walker { builder: Builder::default(), role, preformatted: false, cell_depth: 0 };
    walker.children(root);
    walker.builder.finish()
}

struct Walker<F> {
    builder: Builder,
    role: F,
    preformatted: bool,
    cell_depth: usize,
}

impl<'a, F: FnMut(Element<'a>) -> Role> Walker<F> {
    fn children(&mut self, element: Element<'a>) {
        for node in element.nodes() {
            match node {
                Node::Text(text) if self.preformatted => self.builder.lines(text),
                Node::Text(text) => self.builder.text(text),
                Node::Element(child) => self.element(child),
            }
        }
    }

    fn between(&mut self, element: Element<'a>, by: Break) {
        self.builder.separate(by);
        self.children(element);
        self.builder.separate(by);
    }

    fn element(&mut self, element: Element<'a>) {
        let before = self.builder.len();
        match (self.role)(element) {
            Role::Skip => {}
            Role::Inline => self.children(element),
            Role::Word => self.between(element, Break::Space),
            Role::Block => self.between(element, if self.cell_depth > 0 { Break::Space } else { Break::Block }),
            Role::LineBreak => self.builder.line_break(),
            Role::Row => self.between(element, Break::Line),
            Role::Cell => {
                // A cell with several blocks is page layout, not data.
                let is_data = usize::from(element.children().nth(2).is_none() && element.find("table").is_none());
                self.cell_depth += is_data;
                self.between(element, Break::Cell);
                self.cell_depth -= is_data;
            }
            Role::Preformatted => {
                let outer = std::mem::replace(&mut self.preformatted, true);
                self.between(element, Break::Block);
                self.preformatted = outer;
            }
            Role::Part(kind) => {
                self.builder.open(kind);
                self.children(element);
                self.builder.close();
            }
            Role::Number => self.number(element),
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
            Role::Link(kind, target) => {
                self.children(element);
                self.builder.link(before, kind, target);
            }
            Role::NoteMark => {
                if let Some(mark) = element.text() {
                    self.builder.text(&format!("[{}]", mark.trim_matches(['[', ']'])));
                }
            }
        }
    }

    fn number(&mut self, element: Element<'a>) {
        let before = self.builder.len();
        self.between(element, Break::Space);
        let span = self.builder.since(before);
        let number = bare_number(self.builder.slice(span));
        let Some(part) = self.builder.part().filter(|part| part.number.is_none() && !span.is_empty()) else { return };
        part.number = number;
        if part.kind.is_run_in() {
            self.builder.keep_line();
        } else {
            part.body_start = span.end;
        }
    }

    fn heading(&mut self, element: Element<'a>) {
        let before = self.builder.len();
        self.between(element, Break::Space);
        let span = self.builder.since(before);
        let heading = one_line(self.builder.slice(span));
        if let Some(part) = self.builder.part().filter(|part| part.heading.is_none() && !span.is_empty()) {
            part.heading = Some(heading);
            if !part.kind.is_run_in() {
                part.body_start = span.end;
                self.builder.separate(Break::Block);
            }
        }
    }
}
