//! Rich Text Format: its text, without what is struck, hidden or only describes the page.

use encoding_rs::{Encoding, WINDOWS_1252};
use jurigraph_document::PartKind;

use crate::ReadError;
use crate::builder::{Break, Builder};
use crate::draft::Draft;
use crate::markup::MOST_DEPTH;

const NOT_TEXT: &[&str] = &[
    "colortbl",
    "stylesheet",
    "info",
    "pict",
    "object",
    "fldinst",
    "header",
    "headerl",
    "headerr",
    "headerf",
    "footer",
    "footerl",
    "footerr",
    "footerf",
    "listtable",
    "listoverridetable",
    "revtbl",
    "xe",
    "tc",
    "nonshppict",
];

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Body,
    Footnote,
    Fonts,
    Nowhere,
}

#[derive(Clone, Copy)]
struct Group {
    destination: Destination,
    is_struck: bool,
    font: i32,
    /// How many characters after each `\u` repeat it for older programs.
    fallback_length: i32,
}

struct Reader {
    body: Builder,
    footnotes: Vec<String>,
    group: Group,
    code_page: &'static Encoding,
    font_code_pages: Vec<(i32, &'static Encoding)>,
    /// Text in a code page, or in UTF-16, that is not decoded yet because a character may go on.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: i32,
}

pub fn read(source: &[u8]) -> Result<Draft, ReadError> {
    let group = Group { destination: Destination::Body, is_struck: false, font: 0, fallback_length: 1 };
    let (bytes, units, footnotes, font_code_pages) = Default::default();
    let mut reader = Reader {
        body: Builder::default(),
        footnotes,
        group,
        code_page: WINDOWS_1252,
        font_code_pages,
        bytes,
        units,
        to_skip: 0,
    };
    let (mut outer, mut rest) = (Vec::new(), source);
    while let [byte, after @ ..] = rest {
        rest = after;
        match byte {
            b'{' if outer.len() >= MOST_DEPTH => {
                return Err(ReadError::Limit(format!("{MOST_DEPTH} levels of nested groups")));
            }
            b'{' => outer.push(reader.group),
            b'}' => {
                reader.flush();
                reader.group = outer.pop().unwrap_or(reader.group);
                if outer.is_empty() {
                    return Ok(reader.finish());
                }
            }
            b'\\' => rest = reader.control(rest),
            b'\r' | b'\n' => {}
            _ if outer.is_empty() => {}
            _ => reader.byte(*byte),
        }
    }
    Err(ReadError::Truncated("the RTF ends before its last group does".into()))
}

impl Reader {
    fn finish(mut self) -> Draft {
        for (note, number) in self.footnotes.iter().zip(1..) {
            self.body.open(PartKind::Footnote);
            self.body.part().into_iter().for_each(|part| part.number = Some(format!("{number}")));
            self.body.text(note);
            self.body.close();
        }
        Draft { has_caption: true, ..self.body.finish() }
    }

    fn byte(&mut self, byte: u8) {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else {
            self.flush_if(!self.units.is_empty());
            self.bytes.push(byte);
        }
    }

    fn flush_if(&mut self, condition: bool) {
        if condition {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let of_font = self.font_code_pages.iter().find(|(font, _)| *font == self.group.font);
        let code_page = of_font.map_or(self.code_page, |&(_, code_page)| code_page);
        let text = code_page.decode_without_bom_handling(&std::mem::take(&mut self.bytes)).0.into_owned()
            + &String::from_utf16_lossy(&std::mem::take(&mut self.units));
        self.write(&text);
    }

    fn write(&mut self, text: &str) {
        match self.group.destination {
            _ if self.group.is_struck => {}
            Destination::Body => self.body.text(text),
            Destination::Footnote => self.footnotes.last_mut().into_iter().for_each(|note| note.push_str(text)),
            Destination::Fonts | Destination::Nowhere => {}
        }
    }

    fn separate(&mut self, by: Break) {
        if self.group.destination == Destination::Body { self.body.separate(by) } else { self.write(" ") }
    }

    /// Takes what follows a backslash, and gives the rest.
    fn control<'a>(&mut self, source: &'a [u8]) -> &'a [u8] {
        let letters = source.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if letters == 0 {
            let hex = source.get(1..3).and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
            match (source.first(), hex) {
                (Some(b'\''), Some(byte)) => {
                    self.byte(byte);
                    return &source[3..];
                }
                (Some(&literal @ (b'\\' | b'{' | b'}')), _) => self.byte(literal),
                (Some(b'~'), _) => self.byte(b' '),
                (Some(b'_'), _) => self.byte(b'-'),
                (Some(b'\n' | b'\r'), _) => self.word("par", None),
                (Some(b'*'), _) => self.word("*", None),
                _ => {}
            }
            return source.get(1..).unwrap_or_default();
        }
        let (word, rest) = source.split_at(letters);
        let (digits, rest) = rest.split_at(
            rest.iter().enumerate().take_while(|&(at, byte)| byte.is_ascii_digit() || at == 0 && *byte == b'-').count(),
        );
        let rest = rest.strip_prefix(b" ").unwrap_or(rest);
        let value = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        if word == b"bin" {
            return rest.get(value.unwrap_or(0).max(0) as usize..).unwrap_or_default();
        }
        self.word(str::from_utf8(word).unwrap_or_default(), value);
        rest
    }

    fn word(&mut self, word: &str, value: Option<i32>) {
        self.flush_if(word != "u" || !self.bytes.is_empty());
        let code_page = |number: i32| Encoding::for_label(format!("windows-{number}").as_bytes());
        match (word, value) {
            ("u", Some(unit)) => {
                self.units.push(unit as u16);
                self.to_skip = self.group.fallback_length;
            }
            ("uc", Some(length)) => self.group.fallback_length = length,
            ("ansicpg", Some(number)) => self.code_page = code_page(number).unwrap_or(WINDOWS_1252),
            ("f", Some(font)) => self.group.font = font,
            ("fcharset", Some(set)) if self.font_code_pages.len() < 1000 => {
                let number = [(238, 1250), (204, 1251), (161, 1253), (162, 1254), (186, 1257)]
                    .iter()
                    .find(|(known, _)| *known == set);
                self.font_code_pages
                    .extend(number.and_then(|&(_, number)| code_page(number)).map(|found| (self.group.font, found)));
            }
            ("strike" | "striked" | "deleted" | "v", _) => self.group.is_struck = value != Some(0),
            ("plain", _) => self.group.is_struck = false,
            ("fonttbl", _) => self.group.destination = Destination::Fonts,
            ("footnote", _) if self.group.destination == Destination::Body => {
                self.footnotes.push(String::new());
                self.body.note_mark(&self.footnotes.len().to_string());
                self.group.destination = Destination::Footnote;
            }
            _ if word == "*" || NOT_TEXT.contains(&word) => self.group.destination = Destination::Nowhere,
            ("par" | "sect" | "page", _) => self.separate(Break::Block),
            ("line" | "row", _) => self.separate(Break::Line),
            ("cell", _) => self.separate(Break::Cell),
            ("tab" | "emspace" | "enspace", _) => self.write(" "),
            _ => {
                let marks = [
                    ("emdash", "—"),
                    ("endash", "–"),
                    ("lquote", "‘"),
                    ("rquote", "’"),
                    ("ldblquote", "“"),
                    ("rdblquote", "”"),
                    ("bullet", "•"),
                ];
                marks.iter().filter(|(name, _)| *name == word).for_each(|(_, mark)| self.write(mark));
            }
        }
    }
}
