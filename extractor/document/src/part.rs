use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::Span;

/// A node of a document's tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The part's path, unique in the document: `art_8:69/para_1`.
    pub id: String,
    /// An index into the document's parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    pub kind: PartKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    pub span: Span,
    /// Where the part's own heading lines end. Equal to `span.start` if it has none.
    pub body_start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PartKind {
    /// A decision's caption or a statute's title block.
    Header,
    Preamble,
    Recital,
    Book,
    Part,
    Title,
    Chapter,
    Subchapter,
    Division,
    Subdivision,
    Article,
    Section,
    Paragraph,
    Item,
    Schedule,
    Closing,
    Footnote,
    /// A note that is printed beside the text.
    Margin,
}

impl Part {
    /// A part that has no id yet.
    pub fn new(kind: PartKind, parent: Option<usize>, span: Span) -> Self {
        Self { id: String::new(), parent, kind, number: None, heading: None, span, body_start: span.start }
    }

    /// The indexes of the parts above it, its parent's first.
    pub fn ancestors(&self, parts: &[Self]) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent, |&index| parts[index].parent)
    }

    /// Its kind and number: `article 8:69`.
    pub fn label(&self) -> String {
        let kind = <&str>::from(self.kind);
        self.number.as_ref().map_or_else(|| kind.into(), |number| format!("{kind} {number}"))
    }
}

impl PartKind {
    /// Its name in a path.
    pub fn step(self) -> &'static str {
        match self {
            Self::Chapter => "chap",
            Self::Subchapter => "subchap",
            Self::Division => "div",
            Self::Subdivision => "subdiv",
            Self::Article => "art",
            Self::Section => "sec",
            Self::Paragraph => "para",
            Self::Item => "point",
            Self::Schedule => "sched",
            Self::Footnote => "note",
            other => other.into(),
        }
    }

    pub fn is_note(self) -> bool {
        matches!(self, Self::Footnote | Self::Margin)
    }

    /// Whether its number opens its first line, rather than a heading.
    pub fn is_run_in(self) -> bool {
        matches!(self, Self::Paragraph | Self::Item | Self::Recital | Self::Footnote)
    }

    /// Whether it only groups other parts. Citations leave such levels out: article 5 is not cited by its chapter.
    pub fn is_grouping(self) -> bool {
        !matches!(
            self,
            Self::Recital
                | Self::Article
                | Self::Section
                | Self::Paragraph
                | Self::Item
                | Self::Schedule
                | Self::Footnote
                | Self::Margin
        )
    }
}

/// The smallest of a document's parts that holds `offset`, and then the parts above that one.
pub fn enclosing_parts(parts: &[Part], offset: usize) -> impl Iterator<Item = &Part> {
    let last_started = parts[..parts.partition_point(|part| part.span.start <= offset)].last();
    let upward = std::iter::successors(last_started, |part| Some(&parts[part.parent?]));
    upward.skip_while(move |part| !part.span.contains(offset))
}

pub fn innermost_part(parts: &[Part], offset: usize) -> Option<&Part> {
    enclosing_parts(parts, offset).next()
}

/// The stretch of the part with this index that comes before its first child.
pub fn own_span(parts: &[Part], index: usize) -> Span {
    let child = parts.get(index + 1).filter(|next| next.parent == Some(index));
    Span::new(parts[index].span.start, child.map_or(parts[index].span.end, |child| child.span.start))
}
