//! Recovers a tree of parts from a text's numbering and headings, for formats that don't mark their parts.

mod decision;
mod markers;
mod statute;

use jurigraph_document::{Part, PartKind, Span};

pub use self::markers::{bare_number, bracketed_number, is_label, kind_of_label, spell_count};
use crate::draft::Draft;

/// The lines that hold text, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        let line = text[std::mem::replace(&mut start, end + 1)..end].trim_start();
        (!line.is_empty()).then(|| Span::new(end - line.len(), end - line.len() + line.trim_end().len()))
    })
}

pub fn starts_with_marker(line: &str) -> bool {
    markers::heading(line).is_some() || markers::label(line).is_some_and(|label| !label.is_bare())
}

struct Line<'a> {
    span: Span,
    text: &'a str,
    follows_blank: bool,
    /// Whether something new can start here, as it can't in the middle of a wrapped sentence.
    may_start: bool,
    /// The level, if the source marks the line as the start of a heading, and where that heading ends.
    heading: Option<(u8, usize)>,
}

/// The draft's parts, with those that the source left unmarked. What comes before `caption_end` is its header.
pub fn complete(draft: &mut Draft, caption_end: usize) -> Vec<Part> {
    let (marked, text) = (std::mem::take(&mut draft.parts), &draft.text);
    let body_end = marked.first().map_or(text.len(), |part| part.span.start);
    let mut outline = Outline::default();
    if marked.iter().all(|part| part.kind.is_note()) {
        let header_end = text[..caption_end.min(body_end)].trim_end().len();
        outline.add_header(text, header_end);
        let body = body_lines(text, Span::new(header_end, body_end), &draft.headings);
        if !(draft.metadata.kind.has_provisions() && statute::recover(&body, &mut outline)) {
            decision::recover(text, &body, &mut outline);
        }
    } else {
        outline.add_header(text, text[..body_end].trim_end().len());
    }

    let mut new_indices = Vec::with_capacity(marked.len());
    let parents: Vec<_> = marked.iter().map(|part| part.parent).collect();
    for (index, part) in marked.into_iter().enumerate() {
        let is_leaf_article = part.kind == PartKind::Article && parents.get(index + 1) != Some(&Some(index));
        let (new_index, body) = (outline.parts.len(), Span::new(part.body_start, part.span.end));
        new_indices.push(new_index);
        outline.parts.push(Part { parent: part.parent.map(|parent| new_indices[parent]), ..part });
        if draft.lists_are_unmarked && is_leaf_article {
            outline.open = vec![new_index];
            statute::recover_lists(&body_lines(text, body, &[]), &mut outline);
        }
    }
    outline.parts
}

/// Whether the text has the headings of several articles or sections.
pub fn has_articles(text: &str) -> bool {
    let headings = lines(text).take(2000).filter_map(|line| markers::heading(&text[line]));
    headings
        .filter(|heading| matches!(heading.kind, PartKind::Article | PartKind::Section) && heading.rest.len() < 80)
        .take(4)
        .count()
        == 4
}

fn body_lines<'a>(text: &'a str, within: Span, headings: &[(Span, u8)]) -> Vec<Line<'a>> {
    let mut previous: Option<Span> = None;
    let line = |span: Span| {
        let span = Span::new(within.start + span.start, within.start + span.end);
        let previous = previous.replace(span);
        let follows_blank = previous.is_none_or(|previous| text[previous.end..span.start].matches('\n').count() > 1);
        let may_start = follows_blank || previous.is_some_and(|previous| ends_a_thought(&text[previous]));
        let marked = headings.binary_search_by_key(&span.start, |(heading, _)| heading.start).ok();
        let heading = marked.map(|index| (headings[index].1, headings[index].0.end));
        Line { span, text: &text[span], follows_blank, may_start, heading }
    };
    lines(&text[within]).map(line).collect()
}

fn ends_a_thought(line: &str) -> bool {
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let is_reference =
        matches!(last_word, "Abs." | "Nr." | "odst." | "písm." | "čl." | "art." | "Art." | "No." | "č." | "v." | "p.");
    let is_conjunction = matches!(last_word, "and" | "or" | "en" | "of" | "und" | "oder" | "nebo" | "a")
        && line[..line.len() - last_word.len()].trim_end().ends_with([';', ',']);
    line.len() < 50
        || is_conjunction
        || line.ends_with(['.', ':', ';', ',', '—', '–', ')', ']', '"', '”', '’', '“']) && !is_reference
}

/// The parts so far, and which of them are still open.
#[derive(Default)]
struct Outline {
    parts: Vec<Part>,
    open: Vec<usize>,
}

impl Outline {
    fn add_header(&mut self, text: &str, end: usize) {
        let start = text.len() - text.trim_start().len();
        if start < end {
            self.parts.push(Part::new(PartKind::Header, None, Span::new(start, end)));
        }
    }

    fn open(&mut self, kind: PartKind, number: Option<String>, span: Span) -> &mut Part {
        self.parts.push(Part { number, ..Part::new(kind, self.open.last().copied(), span) });
        self.open.push(self.parts.len() - 1);
        self.extend(span);
        self.parts.last_mut().expect("one was just added")
    }

    /// Adds a line to every open part.
    fn extend(&mut self, line: Span) {
        self.open.iter().for_each(|&index| self.parts[index].span.end = line.end);
    }

    fn close_to(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    fn depth(&self) -> usize {
        self.open.len()
    }
}
