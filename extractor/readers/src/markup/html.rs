//! Builds a tree from HTML's tokens. It implies the end tags that authors leave out, but unlike a browser it
//! doesn't mend misnested formatting, which changes no text.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Error, Span, Tokenizer};
use quick_xml::events::BytesStart;

use super::tree::{MOST_DEPTH, Tree};
use crate::ReadError;

const VOID: &[&str] =
    &["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];
const KEPT_ATTRIBUTES: &[&str] =
    &["class", "content", "hidden", "href", "id", "lang", "name", "role", "start", "style", "type", "value"];

#[derive(PartialEq)]
pub enum Completeness {
    Whole,
    CutShort,
}

struct Parser {
    tree: Tree<'static>,
    tag: Option<BytesStart<'static>>,
    attribute: Option<&'static str>,
    ends_in_tag: bool,
    page_is_open: bool,
    writes_optional_end_tags: bool,
}

pub fn parse(source: &str) -> Result<(Tree<'static>, Completeness), ReadError> {
    let mut parser = Parser {
        tree: Tree::new(),
        tag: None,
        attribute: None,
        ends_in_tag: false,
        page_is_open: false,
        writes_optional_end_tags: false,
    };
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| parser.take(event).err());
    emitter.naively_switch_states(true);
    if let Some(Ok(error)) = Tokenizer::new_with_emitter(source, emitter).next() {
        return Err(error);
    }
    // HTML lets a page leave out </body>, but an author who closes paragraphs closes that too.
    let is_cut = parser.ends_in_tag || parser.page_is_open && parser.writes_optional_end_tags;
    Ok((parser.tree.finish(), if is_cut { Completeness::CutShort } else { Completeness::Whole }))
}

impl Parser {
    fn take(&mut self, event: CallbackEvent<'_>) -> Result<(), ReadError> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        match event {
            CallbackEvent::OpenStartTag { name } => self.tag = Some(BytesStart::new(text(name))),
            CallbackEvent::AttributeName { name } => {
                self.attribute = KEPT_ATTRIBUTES.iter().copied().find(|kept| kept.as_bytes() == name);
                if let (Some(tag), Some("hidden")) = (&mut self.tag, self.attribute) {
                    tag.push_attribute(("hidden", "hidden"));
                }
            }
            CallbackEvent::AttributeValue { value } => {
                if let (Some(tag), Some(name)) = (&mut self.tag, self.attribute) {
                    tag.push_attribute((name, text(value).as_str()));
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                if let Some(tag) = self.tag.take() {
                    self.open(tag, self_closing)?;
                }
            }
            CallbackEvent::EndTag { name } => {
                self.page_is_open &= !matches!(name, b"body" | b"html");
                self.writes_optional_end_tags |= matches!(name, b"p" | b"head" | b"li");
                self.close_within(|open| open.as_bytes() == name, &[]);
            }
            CallbackEvent::String { value } => self.tree.text(text(value).into())?,
            CallbackEvent::Error(Error::EofInTag | Error::EofBeforeTagName | Error::EofInComment) => {
                self.ends_in_tag = true
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: BytesStart<'static>, self_closing: bool) -> Result<(), ReadError> {
        let name = tag.name().0;
        self.page_is_open |= matches!(name, "html" | "body");
        if !matches!(name, "title" | "meta" | "link" | "style" | "script" | "base" | "noscript") {
            self.close_within(|open| open == "head", &["body"]);
        }
        match name {
            "li" => self.close_within(|open| open == "li", &["ul", "ol", "table"]),
            "dd" | "dt" => self.close_within(|open| matches!(open, "dd" | "dt"), &["dl", "table"]),
            "td" | "th" => self.close_within(|open| matches!(open, "td" | "th"), &["table"]),
            "tr" => self.close_within(|open| open == "tr", &["table"]),
            "a" => self.close_within(|open| open == "a", &["td"]),
            "p" | "div" | "ul" | "ol" | "table" | "blockquote" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.close_within(|open| open == "p", &["td", "th"]);
            }
            // Old pages open these on every line and never close them.
            "font" | "b" | "i" | "u" | "center" if self.tree.depth() >= MOST_DEPTH / 2 => return Ok(()),
            _ => {}
        }
        let is_void = self_closing || VOID.contains(&name);
        self.tree.open(tag)?;
        if is_void {
            self.tree.close();
        }
        Ok(())
    }

    /// Closes the innermost open element that fits, unless one of `fences` is open inside it.
    fn close_within(&mut self, fits: impl Fn(&str) -> bool, fences: &[&str]) {
        let depth = self.tree.open_names().take_while(|open| !fences.contains(open)).position(fits);
        (0..depth.map_or(0, |depth| depth + 1)).for_each(|_| self.tree.close());
    }
}
