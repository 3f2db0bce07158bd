//! Markdown, with or without front matter. One file may hold a treaty in two languages, one after the other.

use jurigraph_document::PartKind;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::builder::{Break, Builder, normalized};
use crate::draft::Draft;
use crate::{addresses, guess, jurisdiction_code, outline};

/// The Dutch publisher's remark under each article of a treaty that is not in force. It is no part of the text.
const NOT_IN_FORCE: &str = "Treedt in werking op een nader te bepalen tijdstip";

pub fn read(source: &str) -> Vec<Draft> {
    let source = normalized(source).replace("\r\n", "\n").replace('\r', "\n");
    let front = source
        .strip_prefix("---")
        .and_then(|rest| rest.trim_start_matches(' ').strip_prefix('\n')?.split_once("\n---"));
    let (front_matter, body) = front.unwrap_or(("", &source));
    let draft = |body| {
        let mut draft = Draft { has_caption: true, ..read_body(body) };
        apply_front_matter(front_matter, &mut draft);
        draft
    };
    second_language(body)
        .map_or_else(|| vec![draft(body)], |middle| vec![draft(&body[..middle]), draft(&body[middle..])])
}

/// Where the text starts over, at the title before a second article 1, if it is in another language from there.
fn second_language(body: &str) -> Option<usize> {
    let headings = outline::lines(body)
        .filter(|&line| body[line].starts_with('#'))
        .map(|line| (line.start, body[line].trim_start_matches(['#', ' '])));
    let headings: Vec<_> = headings.collect();
    let is_first_article = |text: &str| {
        outline::kind_of_label(text) == Some(PartKind::Article)
            && matches!(outline::bare_number(text).as_deref(), Some("1" | "I" | "premier"))
    };
    let is_title = |text: &str| guess::kind_of_line(&text.to_lowercase()).is_some();
    let first_language = |end: usize| guess::language(&body[..end], None);
    let restarts = (0..headings.len()).filter(|&index| is_first_article(headings[index].1)).skip(1).take(4);
    let mut titles =
        restarts.filter_map(|index| headings[..index].iter().rev().take(3).find(|(_, text)| is_title(text)));
    titles
        .find(|&&(start, _)| {
            guess::language(&body[start..body.floor_char_boundary(start + 6000)], None) != first_language(start)
        })
        .map(|&(start, _)| start)
}

fn apply_front_matter(front_matter: &str, draft: &mut Draft) {
    for (name, value) in front_matter.lines().filter_map(|line| line.split_once(':')) {
        let (value, metadata) = (value.trim().trim_matches(['"', '\'']), &mut draft.metadata);
        match name.to_lowercase().as_str() {
            _ if value.is_empty() => {}
            "title" => metadata.title = Some(value.into()),
            "kind" => draft.kind = value.parse().ok(),
            "rank" => draft.kind = Some(jurigraph_document::Kind::Statute),
            "jurisdiction" | "country" => metadata.jurisdiction = jurisdiction_code(value).ok(),
            "language" | "lang" => metadata.language = value.parse().unwrap_or_default(),
            "date" | "publication_date" | "version" | "last_updated" => match value.parse() {
                Ok(date) if name.ends_with("date") => metadata.date = Some(date),
                Ok(date) => metadata.version = Some(date).filter(|date| date.is_day()),
                Err(error) => draft.warnings.push(format!("`{name}`: {error}")),
            },
            "citation" | "official_code" | "ecli" => draft.citations.push(value.into()),
            _ => {}
        }
    }
}

pub fn read_body(source: &str) -> Draft {
    // Converters write "##Title" without the space that CommonMark asks for.
    let spaced = |line: &'_ str| {
        let hashes = line.len() - line.trim_start_matches('#').len();
        if hashes > 1 { format!("{} {}\n", &line[..hashes], &line[hashes..]) } else { format!("{line}\n") }
    };
    let source: String = source.lines().filter(|line| line.trim() != NOT_IN_FORCE).map(spaced).collect();
    let mut builder = Builder::default();
    let (mut starts, mut is_struck) = (Vec::new(), false);
    for (event, range) in
        Parser::new_ext(&source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        match event {
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => is_struck = !is_struck,
            Event::Text(_) | Event::Code(_) if is_struck => {}
            Event::Text(text) | Event::Code(text) => builder.lines(&text),
            Event::Start(Tag::Item) => {
                // The label is taken as written, since a renderer would number a list with gaps anew.
                builder.separate(Break::Block);
                let mut words = source[range].split_whitespace();
                let (label, first_word) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
                // In "- a) text" the dash is only Markdown's.
                if !outline::is_label(first_word) || label.len() > 1 {
                    builder.text(label);
                    builder.keep_line();
                }
            }
            Event::Start(Tag::Link { dest_url, .. }) => starts.push((builder.len(), addresses::target(&dest_url))),
            Event::Start(Tag::Heading { .. }) => {
                builder.separate(Break::Block);
                starts.push((builder.len(), None));
            }
            Event::End(TagEnd::Link) => {
                if let Some((start, Some(target))) = starts.pop() {
                    builder.link(start, target.kind(), target);
                }
            }
            Event::End(TagEnd::Heading(level)) => {
                starts.pop().into_iter().for_each(|(start, _)| builder.heading(start, level as u8));
                builder.separate(Break::Block);
            }
            Event::End(TagEnd::TableCell) => builder.separate(Break::Cell),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableRow | TagEnd::TableHead) => {
                builder.separate(Break::Line)
            }
            Event::Html(html) => {
                builder.text(&super::html::read_fragment(&html).map(|fragment| fragment.text + " ").unwrap_or_default())
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => builder.line_break(),
            Event::Start(Tag::Paragraph | Tag::Table(_) | Tag::CodeBlock(_) | Tag::HtmlBlock)
            | Event::End(TagEnd::Paragraph | TagEnd::List(_)) => {
                builder.separate(Break::Block);
            }
            _ => {}
        }
    }
    builder.finish()
}
