//! HTML, with the classes in which Public.Resource.Org, CourtListener and the Caselaw Access Project mark up opinions.

use jurigraph_document::{Date, Kind, PartKind};

use crate::builder::one_line;
use crate::caption::tidy_title;
use crate::draft::Draft;
use crate::markup::{Completeness, Element, Role, parse_html, walk};
use crate::{ReadError, addresses, outline};

pub fn read(source: &str) -> Result<Draft, ReadError> {
    // A page that starts with a mangled byte order mark was encoded as UTF-8 twice.
    let mended = source
        .strip_prefix("ï»¿")
        .and_then(|rest| String::from_utf8(encoding_rs::WINDOWS_1252.encode(rest).0.into()).ok());
    let (tree, completeness) = parse_html(mended.as_deref().unwrap_or(source))?;
    if completeness == Completeness::CutShort {
        return Err(ReadError::Truncated("the HTML ends before </body>".into()));
    }
    Ok(from_tree(tree.top()))
}

/// Reads a piece of HTML that came whole inside another file.
pub fn read_fragment(source: &str) -> Result<Draft, ReadError> {
    Ok(from_tree(parse_html(source)?.0.top()))
}

fn from_tree(top: Element<'_>) -> Draft {
    let mut draft = walk(top.find("main").unwrap_or(top), role);
    draft.has_caption = true;
    draft.fallback_title = top.find("title").and_then(Element::text);
    draft.mastheads.extend(draft.fallback_title.clone());
    let language = top.child("html").and_then(|html| html.attribute("lang")?.parse().ok());
    draft.metadata.language = language.unwrap_or_default();
    let parties = top.descendants().take(40).find(|element| element.has_class("parties"));
    let title = parties.map(|parties| tidy_title(&one_line(&walk(parties, role).text)));
    draft.metadata.title = title.filter(|title| !title.ends_with(" v."));
    // The Caselaw Access Project's pages don't say where they are from.
    if let Some(case) = top.descendants().take(10).find(|element| element.has_class("casebody")) {
        let date = case.descendants().take(40).find(|element| element.has_class("decisiondate"));
        draft.metadata.date = date.and_then(|date| Date::find_in(&date.text()?));
        return draft.of(Kind::Decision, "us");
    }
    draft
}

fn role(element: Element<'_>) -> Role {
    let is_unseen = |style: &str| style.contains("line-through") || style.replace(' ', "").contains("display:none");
    if element.attribute("hidden").is_some() || element.attribute("style").is_some_and(|style| is_unseen(&style)) {
        return Role::Skip;
    }
    let is_footnote = |element: Element<'_>| element.name() == "div" && element.has_class("footnote");
    match element.name() {
        "head" | "title" | "script" | "style" | "template" | "noscript" | "nav" | "svg" | "button" | "select"
        | "iframe" => Role::Skip,
        // What an amendment strikes is not live text.
        "del" | "s" | "strike" => Role::Skip,
        "div" if element.has_class("num") => Role::Part(PartKind::Paragraph),
        "div" if is_footnote(element) => Role::Part(PartKind::Footnote),
        "span" if element.has_class("num") && element.parent().has_class("num") => Role::HiddenNumber,
        "a" if element.has_class("footnote") && is_footnote(element.parent()) => Role::HiddenNumber,
        "a" if element.has_class("footnote") || element.has_class("footnotemark") => Role::NoteMark,
        "sup" | "footnotemark" if element.text().is_some_and(|mark| !mark.contains(char::is_alphabetic)) => {
            Role::NoteMark
        }
        "aside" if element.has_class("footnote") => Role::Note(PartKind::Footnote),
        "p" if element.has_class("oj-note") || element.has_class("note") && element.child("span").is_some() => {
            Role::Note(PartKind::Margin)
        }
        "a" if element.has_class("page-label") => Role::Word,
        "a" => addresses::link(element.attribute("href").as_deref()),
        "li" if element.parent().name() == "ol" => Role::Labelled(list_label(element), None),
        // North Rhine-Westphalia's portal has a field's name and value, and a paragraph's number and text, side by side.
        "div" | "span" if element.has_class("feldbezeichnung") || element.has_class("absatzRechts") => Role::LeadIn,
        "span" if element.has_class("star-pagination") => Role::Word,
        "page-number" => Role::Word,
        "br" => Role::LineBreak,
        "pre" => Role::Preformatted,
        "tr" => Role::Row,
        "td" | "th" => Role::Cell,
        heading @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => Role::OutlineHeading(heading.as_bytes()[1] - b'0'),
        "p" | "div" | "li" | "ul" | "ol" | "dl" | "dt" | "dd" | "table" | "caption" | "blockquote" | "center"
        | "hr" | "section" | "article" | "header" | "footer" | "aside" | "address" | "figure" | "figcaption"
        | "details" | "summary" | "author" | "footnote" => Role::Block,
        _ => Role::Inline,
    }
}

fn list_label(item: Element<'_>) -> String {
    let (list, number) = (item.parent(), |element: Element<'_>, name| element.attribute(name)?.parse::<u32>().ok());
    let count = number(item, "value").map_or_else(
        || (number(list, "start").unwrap_or(1) as usize + item.position()).saturating_sub(1),
        |value| value as usize,
    );
    let style = list.attribute("type").and_then(|style| style.chars().next()).unwrap_or('1');
    format!("{}.", outline::spell_count(count, style))
}
