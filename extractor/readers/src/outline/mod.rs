//! Recovers a tree of parts from a text's numbering and headings, for formats that don't mark their parts.

mod decision;
mod markers;
mod statute;

use jurigraph_document::{Kind, Part, PartKind, Span};

pub use self::markers::bare_number;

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

/// The parts of `text`. What comes before `caption_end` is its header.
pub fn recover(text: &str, caption_end: usize, headings: &[(Span, u8)], kind: Kind) -> Vec<Part> {
    let mut outline = Outline::default();
    let mut body: Vec<Line<'_>> = Vec::new();
    let mut previous: Option<Span> = None;
    for span in lines(text) {
        if span.start < caption_end {
            if previous.is_none() {
                outline.open(PartKind::Header, None, span);
            }
            outline.extend(span);
        } else {
            let follows_blank =
                previous.is_none_or(|previous| text[previous.end..span.start].matches('\n').count() > 1);
            let may_start = follows_blank || previous.is_some_and(|previous| ends_a_thought(&text[previous]));
            let marked = headings.binary_search_by_key(&span.start, |(heading, _)| heading.start).ok();
            let heading = marked.map(|index| (headings[index].1, headings[index].0.end));
            body.push(Line { span, text: &text[span], follows_blank, may_start, heading });
        }
        previous = Some(span);
    }
    outline.close_to(0);
    if !(kind.has_provisions() && statute::recover(&body, &mut outline)) {
        decision::recover(text, &body, &mut outline);
    }
    outline.parts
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
