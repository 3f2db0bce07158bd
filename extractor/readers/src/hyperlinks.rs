//! Puts hyperlinks into the user's own file. It only ever inserts, so every other byte stays as it was.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Token, Tokenizer};
use jurigraph_document::Span;
use jurigraph_document::text::is_among;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use quick_xml::events::Event;

use crate::{Format, ReadError, decode};

/// What could end an address in an attribute or in Markdown.
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'(').add(b')').add(b'\\');

/// Elements that a citation may run across. All are in lower case.
const INLINE: &str = "a abbr b big cite code em font i ins mark nobr q s small span strong sub sup time u wbr ref inline nadruk unl inf emphasis ht \
    intref extref citation citationsubref term date docnumber lb";

/// Elements whose text is a link already, or can hold none.
const CLOSED: &str = "a ref intref extref citation citationsubref link head title script style textarea button select option svg math meta meta-data \
    metadata rdf xmp noscript template iframe";

/// A stretch of the file that shows as text.
struct Piece {
    shown: Span,
    source: Range<usize>,
    is_linkable: bool,
}

pub struct Markup<'a> {
    bytes: &'a [u8],
    source: Cow<'a, str>,
    /// What a reader of the file sees.
    pub text: String,
    pieces: Vec<Piece>,
    syntax: Syntax,
    closed_by: Vec<String>,
}

enum Syntax {
    Markdown,
    /// The element's name, and its attributes before `href`.
    Element(String, &'static str),
}

impl<'a> Markup<'a> {
    pub fn read(bytes: &'a [u8], format: Format) -> Result<Self, ReadError> {
        if !matches!(format, Format::Html | Format::Xml | Format::Text | Format::Markdown) {
            return Err(ReadError::Unsupported("only HTML, XML, Markdown and text can take hyperlinks".into()));
        }
        let source = decode::text(bytes)?;
        let mut markup = Self {
            bytes,
            source: "".into(),
            text: String::new(),
            pieces: Vec::new(),
            syntax: Syntax::Markdown,
            closed_by: Vec::new(),
        };
        match format {
            Format::Html => markup.read_html(&source),
            Format::Xml => markup.read_xml(&source)?,
            _ => markup.read_text(&source, format == Format::Markdown),
        }
        Ok(Self { source, ..markup })
    }

    fn read_text(&mut self, source: &str, is_markdown: bool) {
        use pulldown_cmark::{Event, Parser, Tag};
        let mut done = 0;
        for (event, range) in Parser::new(source).into_offset_iter() {
            let is_link = matches!(event, Event::Start(Tag::Link { .. } | Tag::Image { .. }));
            let is_code = matches!(
                event,
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) | Event::Code(_) | Event::InlineHtml(_)
            );
            if (is_link || is_code && is_markdown) && range.start >= done {
                self.add(&source[done..range.start], done..range.start, true);
                self.add(&source[range.clone()], range.clone(), false);
                done = range.end;
            }
        }
        self.add(&source[done..], done..source.len(), true);
    }

    fn read_html(&mut self, source: &str) {
        self.syntax = Syntax::Element("a".into(), "");
        let (mut name, mut text_start) = (String::new(), 0);
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: html5gum::Span<usize>| {
            match event {
                CallbackEvent::OpenStartTag { name: opened } => name = String::from_utf8_lossy(opened).into(),
                CallbackEvent::CloseStartTag { self_closing } => {
                    if name == "body" {
                        self.closed_by.clear();
                    }
                    self.tag(&name, !self_closing && !is_among(&name, "meta link"), false);
                }
                CallbackEvent::EndTag { name } => self.tag(&String::from_utf8_lossy(name), false, true),
                CallbackEvent::String { .. }
                    if span.start >= text_start && source.get(span.start..span.end).is_some() =>
                {
                    self.add_with_entities(source, span.start..span.end);
                    text_start = span.end;
                }
                _ => {}
            }
            None::<()>
        });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(source, emitter).for_each(drop);
    }

    fn read_xml(&mut self, source: &str) -> Result<(), ReadError> {
        self.syntax = Syntax::Element("a".into(), " xmlns=\"http://www.w3.org/1999/xhtml\"");
        let mut reader = quick_xml::Reader::from_str(source);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| ReadError::Malformed { format: "XML", cause: error.to_string() })?;
            let range = start..reader.buffer_position() as usize;
            match event {
                Event::Start(tag) => {
                    if let Some(prefix) = tag.name().0.strip_suffix("akomaNtoso") {
                        self.syntax = Syntax::Element(format!("{prefix}ref"), "");
                    }
                    self.tag(tag.name().0.rsplit(':').next().unwrap_or_default(), true, false);
                }
                Event::End(tag) => self.tag(tag.name().0.rsplit(':').next().unwrap_or_default(), false, true),
                Event::Text(_) | Event::GeneralRef(_) => self.add_with_entities(source, range),
                Event::Empty(_) => self.text.push(' '),
                Event::CData(_) => self.text.push_str("\n\n"),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn tag(&mut self, name: &str, opens: bool, closes: bool) {
        if opens && is_among(name, CLOSED) {
            self.closed_by.push(name.into());
        } else if let Some(level) = self.closed_by.iter().rposition(|open| closes && open == name) {
            self.closed_by.truncate(level);
        }
        if !is_among(name, INLINE) {
            self.text.push_str(if name == "br" { "\n" } else { "\n\n" });
        }
    }

    fn add_with_entities(&mut self, source: &str, range: Range<usize>) {
        let is_linkable = self.closed_by.is_empty();
        if self.closed_by.iter().any(|name| !is_among(name, INLINE)) {
            return;
        }
        let mut at = range.start;
        while at < range.end {
            let rest = &source[at..range.end];
            let name = rest
                .strip_prefix('&')
                .map(|name| name.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count());
            let length = name.map_or(rest.find('&').unwrap_or(rest.len()), |name| {
                1 + name + usize::from(rest[1 + name..].starts_with(';'))
            });
            let shown = match name
                .and_then(|_| Tokenizer::new(&rest[..length]).flatten().find(|token| matches!(token, Token::String(_))))
            {
                Some(Token::String(decoded)) => String::from_utf8_lossy(&decoded).into_owned(),
                // A line break in markup is only a space.
                _ => rest[..length].replace(['\n', '\r'], " "),
            };
            self.add(&shown, at..at + length, is_linkable);
            at += length;
        }
    }

    fn add(&mut self, shown: &str, source: Range<usize>, is_linkable: bool) {
        let start = self.text.len();
        self.text.push_str(shown);
        self.pieces.push(Piece { shown: Span::new(start, self.text.len()), source, is_linkable });
    }

    /// The stretches of the source that show this span, split where a tag comes between.
    fn source_of(&self, span: Span) -> Vec<Range<usize>> {
        let first = self.pieces.partition_point(|piece| piece.shown.end <= span.start);
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for Piece { shown, source, is_linkable } in
            self.pieces[first..].iter().take_while(|piece| piece.shown.start < span.end)
        {
            if !is_linkable {
                return Vec::new();
            }
            let is_entity = shown.end - shown.start != source.len();
            let inside = |offset: usize| source.start + offset.clamp(shown.start, shown.end) - shown.start;
            let range = if is_entity { source.clone() } else { inside(span.start)..inside(span.end) };
            match ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => ranges.push(range),
            }
        }
        ranges.retain(|range| !self.source[range.clone()].trim().is_empty());
        ranges
    }

    /// The file with a link around each of these spans of the text, which are in order and don't overlap.
    pub fn with_links(&self, links: &[(Span, String)]) -> Vec<u8> {
        let (encoding, bom) = Encoding::for_bom(self.bytes).unwrap_or((decode::encoding_of(self.bytes), 0));
        let encode = |text: &str| -> Vec<u8> {
            match encoding {
                _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => encoding.encode(text).0.into(),
            }
        };
        let (mut output, mut done, mut bytes_done) = (self.bytes[..bom].to_vec(), 0, bom);
        for (span, address) in links {
            let address = utf8_percent_encode(address, UNSAFE).to_string();
            let (open, close) = match &self.syntax {
                Syntax::Markdown => ("[".into(), format!("]({address})")),
                Syntax::Element(name, attributes) => {
                    (format!("<{name}{attributes} href=\"{}\">", address.replace('&', "&amp;")), format!("</{name}>"))
                }
            };
            for (offset, insertion) in
                self.source_of(*span).into_iter().flat_map(|range| [(range.start, &open), (range.end, &close)])
            {
                let end = (bytes_done + encode(&self.source[done..offset.max(done)]).len()).min(self.bytes.len());
                output.extend_from_slice(&self.bytes[bytes_done..end]);
                output.extend(encode(insertion));
                (done, bytes_done) = (offset.max(done), end);
            }
        }
        output.extend_from_slice(&self.bytes[bytes_done..]);
        output
    }
}
