//! A document's text as HTML: a section for each part, a hyperlink for each linked mention, a mark for each role of
//! a frame, and under each article who cites it, its lineage, and its frames as cards.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Formatter};
use std::iter::Peekable;
use std::vec;

use askama::Template;
use askama::filters::{Escaper, Html, HtmlSafe};
use jurigraph_document::{CodePoints, Condition, Frame, Mention, Part, PartKind, Span};
use jurigraph_graph::{Held, Link, Work, hyperlinks};

use super::{counted, percent};
use crate::json::frames::FrameView;
use crate::json::treaties::Clause;

pub struct Body<'a> {
    pub held: &'a Held,
    pub root: &'a str,
    pub frames: Vec<Frame>,
    /// How many works cite each provision.
    pub citers: BTreeMap<String, u32>,
    /// By their paths.
    pub clauses: BTreeMap<String, Clause>,
}

/// Everything that comes from a document goes through [`Escaped`] or a template.
impl HtmlSafe for Body<'_> {}

impl<'a> Body<'a> {
    /// With citations only.
    pub fn new(held: &'a Held, root: &'a str) -> Self {
        Self { held, root, frames: Vec::new(), citers: BTreeMap::new(), clauses: BTreeMap::new() }
    }
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Html.write_escaped_str(f, self.0)
    }
}

#[derive(Template)]
#[template(path = "provision_footer.html")]
struct Footer<'a> {
    root: &'a str,
    /// The provision's id, and how many cite it.
    cited: Option<(String, u32)>,
    clause: Option<&'a Clause>,
    frames: Vec<FrameView>,
}

/// In text order. Of two that overlap, the one that starts first stays.
fn role_spans(frames: &[Frame]) -> Vec<(Span, &'static str)> {
    let mut spans = Vec::new();
    for frame in frames {
        let conditions = frame.precondition.iter().flat_map(Condition::facts).map(|fact| ("precondition", fact));
        spans.extend(
            frame
                .roles()
                .into_iter()
                .chain(conditions)
                .flat_map(|(name, role)| role.spans.iter().map(move |&span| (span, name))),
        );
    }
    spans.sort_by_key(|(span, _)| span.start);
    spans.dedup_by(|(next, _), (kept, _)| next.start < kept.end);
    spans
}

impl fmt::Display for Body<'_> {
    fn fmt(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let (held, parts) = (self.held, &self.held.parts);
        let mut writer = Writer {
            body: self,
            output,
            offsets: CodePoints::new(&held.text),
            anchors: parts.iter().map(|part| part.id.as_str()).collect(),
            roles: role_spans(&self.frames).into_iter().peekable(),
            done: 0,
            next_mention: 0,
            next_frame: 0,
            paragraphs: 0,
            has_anchor: false,
        };
        let mut open: Vec<usize> = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            while let Some(closed) = open.pop_if(|innermost| Some(*innermost) != part.parent) {
                writer.close(&parts[closed])?;
            }
            let headed_ancestors =
                open.iter().filter(|&&outer| parts[outer].body_start > parts[outer].span.start).count();
            writer.open(part, (headed_ancestors + 2).min(6))?;
            open.push(index);
        }
        open.into_iter().rev().try_for_each(|index| writer.close(&parts[index]))?;
        writer.paragraphs(held.text.len())?;
        writer.footer(None)
    }
}

struct Writer<'a, 'f> {
    body: &'a Body<'a>,
    output: &'a mut Formatter<'f>,
    offsets: CodePoints<'a>,
    anchors: HashSet<&'a str>,
    roles: Peekable<vec::IntoIter<(Span, &'static str)>>,
    /// The text is written up to here.
    done: usize,
    next_mention: usize,
    next_frame: usize,
    paragraphs: usize,
    /// The next words start a part, whose anchor serves them.
    has_anchor: bool,
}

impl Writer<'_, '_> {
    fn open(&mut self, part: &Part, heading_level: usize) -> fmt::Result {
        self.paragraphs(part.span.start)?;
        write!(self.output, "<section id=\"{}\" class=\"{}\"", Escaped(&part.id), <&str>::from(part.kind))?;
        let first_words =
            self.body.held.text[part.span].trim_start_matches(|character: char| !character.is_alphanumeric());
        if let Some(number) =
            part.number.as_ref().filter(|number| part.kind.is_run_in() && !first_words.starts_with(*number))
        {
            write!(self.output, " data-number=\"{}\"", Escaped(number))?;
        }
        self.output.write_str(">")?;
        self.anchor(&self.body.held.name.at(&part.id).anchor())?;
        // An article without a title has only a line with its number.
        let first_line = self.body.held.text[part.span].lines().next().unwrap_or_default();
        let is_label = !part.kind.is_run_in()
            && first_line.split(' ').count() == 2
            && part.number.as_ref().is_some_and(|number| first_line.ends_with(number));
        let heading_end = part.body_start.max(part.span.start + if is_label { first_line.len() } else { 0 });
        self.has_anchor = heading_end <= self.done;
        if !self.has_anchor {
            write!(self.output, "<h{heading_level}>")?;
            self.words(heading_end)?;
            write!(self.output, "</h{heading_level}>")?;
        }
        Ok(())
    }

    /// The table of contents serves the keyboard, so these thousands of links are left to the pointer.
    fn anchor(&mut self, href: &str) -> fmt::Result {
        write!(self.output, "<a class=\"anchor\" href=\"{href}\" tabindex=\"-1\" aria-hidden=\"true\"></a>")
    }

    fn close(&mut self, part: &Part) -> fmt::Result {
        self.paragraphs(part.span.end)?;
        let parts = &self.body.held.parts;
        let is_outermost = part.parent.is_none_or(|parent| parts[parent].kind.is_grouping());
        if is_outermost
            || self.body.clauses.contains_key(&part.id)
            || matches!(part.kind, PartKind::Article | PartKind::Section)
        {
            self.footer(Some(part))?;
        }
        self.output.write_str("</section>\n")
    }

    /// With the frames of the text so far that have no card yet.
    fn footer(&mut self, part: Option<&Part>) -> fmt::Result {
        let (Body { held, root, frames, citers, clauses }, first) = (self.body, self.next_frame);
        self.next_frame += frames[first..].iter().take_while(|frame| frame.span.start < self.done).count();
        let frames: Vec<_> = (first..self.next_frame)
            .map(|index| FrameView::new(index, &frames[index], &held.parts, &self.offsets))
            .collect();
        let id = |part: &Part| jurigraph_ontology::Name::work(held.name.work.clone()).at(&part.id).to_string();
        let cited = part.and_then(|part| citers.get(&part.id).map(|&count| (id(part), count)));
        let clause = clauses.get(part.map_or("", |part| &part.id));
        if cited.is_none() && clause.is_none() && frames.is_empty() {
            return Ok(());
        }
        write!(self.output, "{}", Footer { root, cited, clause, frames })
    }

    fn paragraphs(&mut self, end: usize) -> fmt::Result {
        while self.done < end {
            let rest = self.body.held.text[Span::new(self.done, end)].trim_start();
            self.done = end - rest.len();
            let paragraph = rest.split("\n\n").next().unwrap_or_default().trim_end();
            if !paragraph.is_empty() {
                self.paragraphs += 1;
                if std::mem::take(&mut self.has_anchor) {
                    self.output.write_str("<p>")?;
                } else {
                    write!(self.output, "<p id=\"p{}\">", self.paragraphs)?;
                    self.anchor(&format!("#p{}", self.paragraphs))?;
                }
                self.words(self.done + paragraph.len())?;
                self.output.write_str("</p>")?;
            }
        }
        Ok(())
    }

    fn words(&mut self, end: usize) -> fmt::Result {
        let held = self.body.held;
        while let Some(mention) = held.mentions.get(self.next_mention).filter(|mention| mention.span.start < end) {
            if !mention.kind.is_reference() {
                self.next_mention += 1;
                continue;
            }
            self.marked(mention.span.start)?;
            // A mention that runs over a break is written in pieces, and only the first has its id.
            let (is_first_piece, link) = (self.done == mention.span.start, &held.links[self.next_mention]);
            let closing_tag = self.open_mention(mention, link)?;
            if is_first_piece {
                write!(self.output, " id=\"{}\"", Mention::fragment(&self.offsets.of(mention.span)))?;
            }
            self.output.write_str(">")?;
            self.marked(mention.span.end.min(end))?;
            self.output.write_str(closing_tag)?;
            if mention.span.end > end {
                break;
            } else if let Some(source) =
                matches!(link, Link::Unresolved).then(|| hyperlinks::official_source(mention)).flatten()
            {
                write!(
                    self.output,
                    "<a class=\"official\" href=\"{}\" rel=\"noreferrer\" title=\"Official source\"></a>",
                    Escaped(&source)
                )?;
            }
            self.next_mention += 1;
        }
        self.marked(end)
    }

    /// A role that runs past `end` goes on in the next call.
    fn marked(&mut self, end: usize) -> fmt::Result {
        while let Some(&(span, role)) = self.roles.peek().filter(|(span, _)| span.start < end && self.done < end) {
            if span.end > self.done {
                self.plain(span.start)?;
                write!(self.output, "<mark class=\"{role}\" title=\"{role}\">")?;
                self.plain(span.end.min(end))?;
                self.output.write_str("</mark>")?;
            }
            self.roles.next_if(|(span, _)| span.end <= end);
        }
        self.plain(end)
    }

    fn plain(&mut self, end: usize) -> fmt::Result {
        let span = Span::new(self.done, end.max(self.done));
        self.done = span.end;
        Html.write_escaped_str(&mut *self.output, &self.body.held.text[span])
    }

    /// Writes a start tag but for its `>`, and gives the end tag.
    fn open_mention(&mut self, mention: &Mention, link: &Link) -> Result<&'static str, fmt::Error> {
        fn title_of(work: &Work) -> &str {
            work.title.as_deref().unwrap_or(work.identity.as_str())
        }
        match (link, link.destination(), mention.targets.first()) {
            (Link::Linked { work, .. }, Some(name), _) => {
                if name.work == self.body.held.name.work
                    && name.fragment.as_deref().is_some_and(|path| self.anchors.contains(path))
                {
                    write!(self.output, "<a class=\"citation\" href=\"{}\"", name.anchor())?;
                } else {
                    write!(
                        self.output,
                        "<a class=\"citation\" href=\"{}id/{name}\" title=\"{}\"",
                        self.body.root,
                        Escaped(title_of(work))
                    )?;
                }
                return Ok("</a>");
            }
            (Link::Ambiguous(works), ..) => {
                let titles = works.iter().take(5).map(|work| title_of(work)).collect::<Vec<_>>().join("; ");
                write!(
                    self.output,
                    "<span class=\"ambiguous\" title=\"Could be any of {}: {}\"",
                    works.len(),
                    Escaped(&titles)
                )?;
            }
            (.., Some(target)) => write!(
                self.output,
                "<span class=\"unresolved\" title=\"Not in this store: {}\"",
                Escaped(target.key.as_str())
            )?,
            (.., None) => self.output.write_str("<span class=\"suppressed\"")?,
        }
        Ok("</span>")
    }
}
