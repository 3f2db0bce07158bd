//! The numbering that a line starts with, in English, Dutch, Czech and German.

use jurigraph_document::PartKind;
use jurigraph_document::numerals::{from_roman, to_roman};

/// A line such as `Article 5 Scope`, `ČÁST PRVNÍ` or `Zweiter Abschnitt`.
pub struct Heading<'a> {
    pub kind: PartKind,
    pub number: Option<String>,
    /// The line after the number and its punctuation.
    pub rest: &'a str,
}

fn kind_named(word: &str) -> Option<PartKind> {
    if word.len() > 16 {
        return None;
    }
    Some(match word.trim_end_matches('.').to_lowercase().as_str() {
        "book" | "boek" | "buch" | "kniha" => PartKind::Book,
        "part" | "deel" | "teil" | "část" => PartKind::Part,
        "title" | "titel" => PartKind::Title,
        "chapter" | "hoofdstuk" | "kapitel" | "hlava" | "kapitola" => PartKind::Chapter,
        "subchapter" | "subtitle" | "untertitel" => PartKind::Subchapter,
        "division" | "afdeling" | "abschnitt" | "díl" => PartKind::Division,
        "subdivision" | "subpart" | "paragraaf" | "unterabschnitt" | "oddíl" => PartKind::Subdivision,
        "article" | "art" | "artikel" | "článek" | "čl" => PartKind::Article,
        "section" | "sec" | "§" => PartKind::Section,
        "schedule" | "annex" | "appendix" | "bijlage" | "anlage" | "anhang" | "příloha" => PartKind::Schedule,
        _ => return None,
    })
}

/// The stems of the numbers and ordinals from one to twenty that headings spell out.
const SPELLED: [&str; 20] = [
    "one first eerste erste první",
    "two second tweede zweite druh",
    "three third derde dritte třetí",
    "four vierde vierte čtvrt",
    "five fifth vijfde fünfte pát",
    "six zesde sechste šest",
    "seven zevende siebte siebente sedm",
    "eight achtste achte osm",
    "nine ninth negende neunte devát",
    "ten tiende zehnte desát",
    "eleven elfde elfte jedenáct",
    "twelve twelfth twaalfde zwölfte dvanáct",
    "thirteen dertiende dreizehnte třináct",
    "fourteen veertiende vierzehnte čtrnáct",
    "fifteen vijftiende fünfzehnte patnáct",
    "sixteen zestiende sechzehnte šestnáct",
    "seventeen zeventiende siebzehnte sedmnáct",
    "eighteen achttiende achtzehnte osmnáct",
    "nineteen negentiende neunzehnte devatenáct",
    "twenty twentieth twintigste zwanzigste dvacát",
];

fn spelled_number(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let has_stem = |stem: &str| {
        word.strip_prefix(stem).is_some_and(|ending| matches!(ending, "" | "th" | "h" | "r" | "s" | "á" | "ý" | "é"))
    };
    SPELLED.iter().position(|stems| stems.split(' ').any(has_stem)).map(|index| (index + 1).to_string())
}

/// The first word and what follows it. `§5` is two words.
fn split_word(line: &str) -> (&str, &str) {
    let end = if line.starts_with('§') {
        '§'.len_utf8()
    } else {
        line.find([' ', '\t', '—', '–']).unwrap_or(line.len())
    };
    (&line[..end], line[end..].trim_start())
}

fn as_number(word: &str) -> Option<String> {
    let number = word.trim_end_matches(['.', ':', ')', ']', '°', 'º']).trim_start_matches(['(', '[']);
    let is_plain = number.len() <= 16
        && number.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '.' | ':' | '-'));
    let is_roman =
        number.starts_with(char::is_uppercase) && from_roman(number.trim_end_matches(char::is_lowercase)).is_some();
    let is_number = number.contains(|character: char| character.is_ascii_digit())
        || is_roman
        || number.len() == 1 && number.starts_with(char::is_uppercase);
    (is_plain && is_number).then(|| number.to_owned())
}

pub fn heading(line: &str) -> Option<Heading<'_>> {
    if !line.starts_with(|character: char| character.is_uppercase() || character == '§') {
        return None;
    }
    let (first, after_first) = split_word(line);
    let (second, after_second) = split_word(after_first.strip_prefix("č. ").unwrap_or(after_first));
    let (kind, number) = match kind_named(first) {
        Some(PartKind::Schedule) if second.is_empty() => (PartKind::Schedule, None),
        Some(kind) => (kind, Some(as_number(second).or_else(|| spelled_number(second.trim_end_matches(['.', ':'])))?)),
        None => (kind_named(second).filter(|_| second.starts_with(char::is_uppercase))?, Some(spelled_number(first)?)),
    };
    let rest = after_second.trim_start_matches(['—', '–', '-', ':', '.', ' ']);
    // "Article 5 applies" and "§ 5 Absatz 2 gilt" only start with a reference.
    let goes_on = matches!(split_word(rest).0, "Absatz" | "Abs." | "Satz" | "Nummer" | "Nr.")
        || rest.starts_with(char::is_lowercase) && kind != PartKind::Schedule;
    (!goes_on).then_some(Heading { kind, number, rest })
}

/// The number in a label: `5` in `Article 5.`, `a` in `(a)`. A bullet has none.
pub fn bare_number(label: &str) -> Option<String> {
    let label = label.trim().trim_start_matches(['"', '“', '‘', '„', '\'']);
    if let Some(heading) = heading(label) {
        return heading.number;
    }
    let is_label_word = |word: &&str| {
        word.chars().filter(|character| character.is_alphabetic()).count() > 2 && as_number(word).is_none()
    };
    let words: Vec<_> = label.split_whitespace().collect();
    let number =
        words.iter().skip(usize::from(words.len() > 1 && is_label_word(&words[0]))).copied().collect::<String>();
    let number = number.trim_matches(|character: char| !character.is_alphanumeric() || character == 'º');
    (!number.is_empty() && kind_named(number).is_none()).then(|| number.to_owned())
}

/// How a list is numbered: `(a)`, `a)` and `(1)` are three styles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub counting: Counting,
    opens: bool,
    closes: char,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    Arabic,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
}

/// `(a)`, `2.`, `3.1`, `[12]` or `4°` at the start of a line.
pub struct Label<'a> {
    pub number: &'a str,
    pub rest: &'a str,
    opens: bool,
    /// A space if nothing closes it.
    closes: char,
}

pub fn label(line: &str) -> Option<Label<'_>> {
    let inside = line.strip_prefix(['(', '[']).unwrap_or(line);
    let opens = inside.len() < line.len();
    let length = inside.bytes().take(12).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
    let number = inside[..length].trim_end_matches('.');
    let after = &inside[number.len()..];
    let closes = after.chars().next().filter(|mark| matches!(mark, ')' | ']' | '.' | '°')).unwrap_or(' ');
    let rest = after.strip_prefix(closes).filter(|_| closes != ' ').unwrap_or(after);
    let rest = rest.strip_prefix('.').filter(|_| closes == '°').unwrap_or(rest);
    let is_set_off = rest.is_empty() || rest.starts_with([' ', '\t', '—']) || opens && rest.starts_with('(');
    let is_closed = if opens {
        matches!(closes, ')' | ']')
    } else {
        closes != ' ' || number.starts_with(|c: char| c.is_ascii_digit())
    };
    let label = Label { number, rest: rest.trim_start_matches([' ', '\t', '—']), opens, closes };
    (is_set_off && is_closed && label.readings().next().is_some()).then_some(label)
}

impl Label<'_> {
    /// Each way to count it, with its value: `(i)` is the ninth letter or the first Roman numeral.
    pub fn readings(&self) -> impl Iterator<Item = (Style, u32)> {
        let bytes = self.number.as_bytes();
        let is_upper = bytes.first().is_some_and(u8::is_ascii_uppercase);
        let digits = self.number.trim_end_matches(char::is_alphabetic);
        let arabic = (self.number.len() - digits.len() <= 2).then(|| digits.split('.').next()?.parse().ok()).flatten();
        // After (z) comes (aa).
        let is_letters = (1..=2).contains(&bytes.len())
            && bytes[0].is_ascii_alphabetic()
            && bytes.iter().all(|&byte| byte == bytes[0]);
        let letter =
            is_letters.then(|| u32::from(bytes[0].to_ascii_lowercase() - b'a') + 1 + 26 * (bytes.len() as u32 - 1));
        let (opens, closes) = (self.opens, self.closes);
        [
            (Counting::Arabic, arabic.filter(|&value: &u32| value < 1500)),
            (if is_upper { Counting::UpperLetter } else { Counting::LowerLetter }, letter),
            (if is_upper { Counting::UpperRoman } else { Counting::LowerRoman }, from_roman(self.number)),
        ]
        .into_iter()
        .filter_map(move |(counting, value)| Some((Style { counting, opens, closes }, value?)))
    }

    pub fn is_bracketed(&self) -> bool {
        self.closes == ')'
    }

    pub fn is_bare(&self) -> bool {
        self.closes == ' '
    }
}

/// A number as something to compare: `8:69a` gives 8, 69 and 1.
pub fn rank(number: &str) -> Vec<u32> {
    let mut rank = Vec::new();
    for field in number.split(['.', ':', '-']) {
        let digits = field.trim_end_matches(char::is_alphabetic);
        let stem = if digits.is_empty() { field.trim_end_matches(char::is_lowercase) } else { digits };
        let value = stem.parse().ok().or_else(|| from_roman(stem));
        rank.extend(value);
        rank.extend(
            field[if value.is_some() { stem.len() } else { 0 }..].bytes().map(|letter| u32::from(letter & 0x1F)),
        );
    }
    rank
}

/// What a label such as `Chapter 2` names.
pub fn kind_of_label(label: &str) -> Option<PartKind> {
    heading(label).map(|heading| heading.kind).or_else(|| kind_named(split_word(label).0))
}

/// Whether the text is just a list's label.
pub fn is_label(text: &str) -> bool {
    label(text).is_some_and(|label| label.rest.is_empty()) || matches!(text, "—" | "–" | "-" | "•")
}

/// The `2a` of a line that starts with `(2a)`.
pub fn bracketed_number(line: &str) -> Option<&str> {
    label(line)
        .filter(|label| label.opens && label.number.starts_with(|c: char| c.is_ascii_digit()))
        .map(|label| label.number)
}

/// A list's count in the style of `a`, `A`, `i`, `I` or `1`.
pub fn spell_count(count: usize, style: char) -> String {
    let spelled = match style.to_ascii_lowercase() {
        'a' if (1..260).contains(&count) => {
            char::from(b'A' + ((count - 1) % 26) as u8).to_string().repeat((count - 1) / 26 + 1)
        }
        'i' if (1..400).contains(&count) => to_roman(count as u32),
        _ => count.to_string(),
    };
    if style.is_lowercase() { spelled.to_lowercase() } else { spelled }
}
