//! A document's text as HTML: a section for each part, and a hyperlink for each linked mention.

use std::collections::HashSet;
use std::fmt::{self, Formatter};

use askama::filters::{Escaper, Html, HtmlSafe};
use jurigraph_document::{CodePoints, Mention, Part, Span};
use jurigraph_graph::{Held, Link};
use jurigraph_ontology::Name;

use super::title_of;

pub struct Body<'a> {
    pub held: &'a Held,
    pub root: &'a str,
}

/// Everything that comes from a document goes through [`Escaped`].
impl HtmlSafe for Body<'_> {}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Html.write_escaped_str(f, self.0)
    }
}

impl fmt::Display for Body<'_> {
    fn fmt(&self, output: &mut Formatter<'_>) -> fmt::Result {
        let (held, parts) = (self.held, &self.held.parts);
        let anchors = parts.iter().map(|part| part.id.as_str()).collect();
        let mut writer =
            Writer { body: self, output, offsets: CodePoints::new(&held.text), anchors, done: 0, next_mention: 0 };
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
        writer.paragraphs(held.text.len())
    }
}

struct Writer<'a, 'f> {
    body: &'a Body<'a>,
    output: &'a mut Formatter<'f>,
    offsets: CodePoints<'a>,
    anchors: HashSet<&'a str>,
    /// The text is written up to here.
    done: usize,
    next_mention: usize,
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
        if part.body_start > self.done {
            write!(self.output, "<h{heading_level}>")?;
            self.words(part.body_start)?;
            write!(self.output, "</h{heading_level}>")?;
        }
        Ok(())
    }

    fn close(&mut self, part: &Part) -> fmt::Result {
        self.paragraphs(part.span.end)?;
        self.output.write_str("</section>\n")
    }

    fn paragraphs(&mut self, end: usize) -> fmt::Result {
        while self.done < end {
            let rest = self.body.held.text[Span::new(self.done, end)].trim_start();
            self.done = end - rest.len();
            let paragraph = rest.split("\n\n").next().unwrap_or_default().trim_end();
            if !paragraph.is_empty() {
                self.output.write_str("<p>")?;
                self.words(self.done + paragraph.len())?;
                self.output.write_str("</p>")?;
            }
        }
        Ok(())
    }

    fn words(&mut self, end: usize) -> fmt::Result {
        let held = self.body.held;
        while let Some(mention) = held.mentions.get(self.next_mention).filter(|mention| mention.span.start < end) {
            if !mention.kind.is_reference() || mention.targets.is_empty() {
                self.next_mention += 1;
                continue;
            }
            self.plain(mention.span.start)?;
            // A mention that runs over a break is written in pieces, and only the first has its id.
            let is_first_piece = self.done == mention.span.start;
            let closing_tag = self.open_mention(mention, &held.links[self.next_mention])?;
            if is_first_piece {
                write!(self.output, " id=\"{}\"", Mention::fragment(&self.offsets.of(mention.span)))?;
            }
            self.output.write_str(">")?;
            self.plain(mention.span.end.min(end))?;
            self.output.write_str(closing_tag)?;
            if mention.span.end > end {
                break;
            }
            self.next_mention += 1;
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
        match link {
            Link::Linked { work, paths, version } => {
                let path = paths.first().filter(|path| !path.is_empty());
                let name = Name { work: work.identity.clone(), expression: version.clone(), fragment: path.cloned() };
                if work.identity == self.body.held.name.work
                    && path.is_some_and(|path| self.anchors.contains(path.as_str()))
                {
                    write!(self.output, "<a class=\"citation\" href=\"{}\"", name.anchor())?;
                } else {
                    let (root, title) = (self.body.root, Escaped(title_of(work)));
                    write!(self.output, "<a class=\"citation\" href=\"{root}id/{name}\" title=\"{title}\"")?;
                }
                return Ok("</a>");
            }
            Link::Ambiguous(works) => {
                let titles = works.iter().take(5).map(|work| title_of(work)).collect::<Vec<_>>().join("; ");
                write!(
                    self.output,
                    "<span class=\"ambiguous\" title=\"Could be any of {}: {}\"",
                    works.len(),
                    Escaped(&titles)
                )?;
            }
            Link::Unresolved => {
                let key = mention.targets.first().map_or("", |target| target.key.as_str());
                write!(self.output, "<span class=\"unresolved\" title=\"Not in this store: {}\"", Escaped(key))?;
            }
        }
        Ok("</span>")
    }
}
