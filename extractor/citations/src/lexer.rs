//! Cuts text into words, numbers and marks, the same way for every jurisdiction.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A word that starts in lower case.
    Lower,
    /// A word that starts with a capital.
    Capital,
    Number,
    /// Any other character. Each dash is `-`, each apostrophe `'` and each double quotation mark `"`.
    Mark(char),
    /// Stands before the first token and after the last.
    Edge,
}

/// What separates a token from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    BlankLine,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub class: Class,
    pub gap: Gap,
    /// A hash of how it begins that is the same in either letter case, below [`OPENINGS`].
    pub opening: u16,
}

pub const OPENINGS: usize = 1 << 14;

/// The opening of a word whose accents are characters of their own, which could be any word.
pub const ANY_OPENING: u16 = 0;

/// The first byte of the combining accents in UTF-8.
pub const COMBINING: u8 = 0xCC;

fn opening(word: &[u8]) -> u16 {
    let start = match *word {
        [one, two, three, four, ..] => [one, two, three, four],
        [one, two, three] => [one, two, three, 0],
        [one, two] => [one, two, 0, 0],
        _ => [word[0], 0, 0, 0],
    };
    let mut letters = u32::from_le_bytes(start) & 0xFF_FFFF | 0x20_2020;
    if !start.is_ascii() {
        if start.contains(&COMBINING) {
            return ANY_OPENING;
        }
        // An accented letter's case is in its second byte.
        letters =
            u32::from_le_bytes(start.map(|byte| if byte & 0xC0 == 0x80 { 0x80 } else { byte | 0x20 })) & 0xFF_FFFF;
    }
    (letters.wrapping_mul(0x9E37_79B1) >> 18) as u16
}

/// As `char::is_alphabetic`, but quick for the accented Latin letters.
fn is_letter(character: char) -> bool {
    matches!(character, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ') || character.is_alphabetic()
}

pub struct Tokens<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

/// Page markers such as `*355` and `[**12]` count as space, since they fall inside citations too.
///
/// # Panics
/// If the text is longer than 4 GB, which is past what any reader accepts.
pub fn tokenize(text: &str) -> Tokens<'_> {
    let length = u32::try_from(text.len()).expect("readers limit the size of a text");
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(bytes.len() / 4 + 2);
    tokens.push(Token { start: 0, end: 0, class: Class::Edge, gap: Gap::None, opening: 1 });
    let (mut at, mut gap, mut after_newline) = (0, Gap::Space, false);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        let class = match byte {
            b'a'..=b'z' => {
                at = word_end(text, at + 1);
                Class::Lower
            }
            b'A'..=b'Z' => {
                at = word_end(text, at + 1);
                Class::Capital
            }
            b'0'..=b'9' => {
                at += digits(&bytes[at..]);
                Class::Number
            }
            ..=b' ' => {
                gap = gap.max(if byte == b'\n' && after_newline { Gap::BlankLine } else { Gap::Space });
                after_newline |= byte == b'\n';
                at += 1;
                continue;
            }
            b'*' | b'[' if let Some(marker) = page_marker(&bytes[at..], tokens.last().map(|token| token.end), text) => {
                gap = gap.max(Gap::Space);
                at += marker;
                continue;
            }
            _ => {
                let character = text[at..].chars().next().unwrap_or_default();
                at += character.len_utf8();
                if character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}') {
                    gap = gap.max(Gap::Space);
                    continue;
                } else if is_letter(character) {
                    at = word_end(text, at);
                    if character.is_uppercase() { Class::Capital } else { Class::Lower }
                } else {
                    Class::Mark(plain_mark(character))
                }
            }
        };
        if gap == Gap::BlankLine
            && tokens
                .last()
                .is_some_and(|last| runs_on(&text[last.start as usize..last.end as usize], &text[start..], at - start))
        {
            gap = Gap::Space;
        }
        tokens.push(Token { start: start as u32, end: at as u32, class, gap, opening: opening(&bytes[start..at]) });
        (gap, after_newline) = (Gap::None, false);
    }
    tokens.push(Token { start: length, end: length, class: Class::Edge, gap: Gap::BlankLine, opening: 1 });
    Tokens { text, tokens }
}

/// Whether a sentence goes on over a blank line, as in text that has one after each line. `rest` starts with a token of this length.
fn runs_on(last: &str, rest: &str, length: usize) -> bool {
    let is_item = rest[length..].starts_with(['.', ')', ':']);
    let goes_on = (last == "," || last.starts_with(char::is_lowercase))
        && rest.starts_with(char::is_lowercase)
        && length > 1
        && !is_item;
    goes_on || matches!(last, "de" | "het" | "van" | "the" | "of" | "des" | "der" | "artikel" | "section")
}

fn word_end(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    loop {
        while bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            at += 1;
        }
        if bytes.get(at).is_none_or(u8::is_ascii) {
            return at;
        }
        match text[at..].chars().next() {
            Some(next) if is_letter(next) || matches!(next, '\u{300}'..='\u{36F}') => at += next.len_utf8(),
            _ => return at,
        }
    }
}

fn digits(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The length of the page marker that `rest` starts with. In `at *5` the starred number is a pinpoint.
fn page_marker(rest: &[u8], previous_end: Option<u32>, text: &str) -> Option<usize> {
    let bracket = usize::from(rest[0] == b'[');
    let stars = rest[bracket..].iter().take(4).take_while(|&&byte| byte == b'*').count();
    let number = digits(&rest[bracket + stars..rest.len().min(10)]);
    let end = bracket + stars + number;
    let is_closed = bracket == 0 || rest.get(end) == Some(&b']');
    let is_pinpoint = bracket == 0 && text[..previous_end? as usize].ends_with(" at");
    (stars > 0 && number > 0 && is_closed && !is_pinpoint).then_some(end + bracket)
}

fn plain_mark(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '‘' | '’' | '‚' | '`' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        other => other,
    }
}
