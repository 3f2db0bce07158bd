//! Cuts a document into passages, and keeps of each the words that can show its theme.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use jurigraph_document::{Kind, Mention, Span};
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Each row has a language, a class and words. A `stop` word is left out, a `link` can stand inside a phrase, and a
/// `weak` word counts only as part of one.
const WORDS: &str = include_str!("../../tables/words.tsv");

/// What publishers put into the text, and has no digit to tell it by.
static MARKERS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let markers = ["Link to the text of the note", "Link to the location of the note in the document"];
    AhoCorasick::new(markers).expect("a few short patterns fit")
});

/// A passage ends at the first line's end after this many kept words. A decision is about one matter, but a code or
/// a constitution is about many, which only its parts tell apart.
fn passage_words(kind: Kind) -> usize {
    if kind == Kind::Decision { 4000 } else { 100 }
}

pub struct Passage {
    pub span: Span,
    /// In lower case. Words that stood side by side have a space between them, and others a point.
    kept: String,
}

impl Passage {
    pub fn size(&self) -> usize {
        self.kept.len()
    }

    /// Calls `visit` at each word with the terms that could start there: the word, and phrases of two and three
    /// words. It answers with the number of words to move on.
    pub(super) fn walk<'a>(&'a self, reader: &Reader, mut visit: impl FnMut(&[&'a str]) -> usize) {
        let mut words = Vec::new();
        for run in self.kept.split_terminator('.') {
            words.clear();
            let mut start = 0;
            for word in run.split(' ') {
                if !reader.is_link(word) {
                    words.push(start..start + word.len());
                }
                start += word.len() + 1;
            }
            let mut rest = &words[..];
            while let Some(first) = rest.first() {
                let terms = [0, 1, 2].map(|more| rest.get(more).map_or("", |last| &run[first.start..last.end]));
                rest = &rest[visit(&terms[..rest.len().min(3)])..];
            }
        }
    }
}

/// Reads documents of one language.
pub struct Reader {
    stop_words: FxHashSet<&'static str>,
    links: Vec<&'static str>,
    weak_words: FxHashSet<&'static str>,
}

impl Reader {
    /// `language` is a code of ISO 639-1. For an unknown one, no word is a stop word.
    pub fn new(language: &str) -> Self {
        let listed = |wanted: &'static str| {
            let rows = WORDS.lines().filter_map(|row| row.strip_prefix(language).or(row.strip_prefix('*')));
            rows.filter_map(move |row| row.strip_prefix(wanted)).flat_map(str::split_whitespace)
        };
        let general = stop_words::lookup(language).unwrap_or_default().iter().copied();
        Self {
            stop_words: general.chain(listed("\tstop\t")).collect(),
            links: listed("\tlink\t").collect(),
            weak_words: listed("\tweak\t").collect(),
        }
    }

    pub(super) fn is_weak(&self, word: &str) -> bool {
        self.weak_words.contains(word)
    }

    fn is_link(&self, word: &str) -> bool {
        self.links.contains(&word)
    }

    /// Citations, case names, courts, page markers, numbers, abbreviations and stop words are left out.
    pub fn passages(&self, text: &str, mentions: &[Mention], kind: Kind) -> Vec<Passage> {
        let named = mentions.iter().flat_map(|mention| mention.case_name.into_iter().chain([mention.span]));
        let mut skipped: Vec<Span> =
            named.chain(MARKERS.find_iter(text).map(|found| Span::new(found.start(), found.end()))).collect();
        skipped.sort_unstable();
        let mut skipped = skipped.into_iter().peekable();

        let (mut passages, mut passage) = (Vec::new(), Passage { span: Span::default(), kept: String::new() });
        let (mut lower, mut words, mut after_word, mut after_link) = (String::new(), 0, false, None);
        let mut position = 0;
        while let Some(word) = next_word(text, position) {
            let gap = &text[position..word.start];
            if words >= passage_words(kind) && gap.contains('\n') || words >= 3 * passage_words(kind) {
                let next = Passage { span: Span::new(word.start, word.start), kept: String::new() };
                passage.span.end = position;
                passages.push(std::mem::replace(&mut passage, next));
                (words, after_word) = (0, false);
            }
            position = word.end;
            after_word &= matches!(gap, " " | "-" | "\n" | "\r\n" | "\u{a0}");
            while skipped.next_if(|span| span.end <= word.start).is_some() {}
            let is_plain =
                skipped.peek().is_none_or(|span| span.start >= word.end) && lower_case(text, word, &mut lower);
            let link = self.links.iter().find(|&&link| is_plain && link == lower);
            if link.is_some() {
                after_word &= after_link.is_none();
            } else if is_plain && lower.chars().nth(2).is_some() && !self.stop_words.contains(lower.as_str()) {
                if let Some(&link) = after_link.filter(|_| after_word) {
                    passage.kept.extend([" ", link]);
                }
                passage.kept.extend([
                    if after_word {
                        " "
                    } else if words > 0 {
                        "."
                    } else {
                        ""
                    },
                    &lower,
                ]);
                (words, after_word) = (words + 1, true);
            } else {
                after_word = false;
            }
            after_link = link;
        }
        passage.span.end = text.len();
        passages.extend((words > 0).then_some(passage));
        passages
    }
}

fn next_word(text: &str, from: usize) -> Option<Span> {
    let start = from + text[from..].find(char::is_alphanumeric)?;
    let is_outside =
        |character: char| !character.is_alphanumeric() && (character.is_ascii() || !is_combining_mark(character));
    Some(Span::new(start, text[start..].find(is_outside).map_or(text.len(), |length| start + length)))
}

/// Gives `false` for what is no word: one with a digit, one that is far too long, and an abbreviation such as `Cert.`
fn lower_case(text: &str, span: Span, lower: &mut String) -> bool {
    let word = &text[span];
    lower.clear();
    if word.is_ascii() {
        lower.push_str(word);
        lower.make_ascii_lowercase();
    } else {
        lower.extend(word.to_lowercase().nfkc());
    }
    let is_abbreviation = word.len() <= 4 && word.starts_with(char::is_uppercase) && text[span.end..].starts_with('.');
    word.len() <= 80
        && !is_abbreviation
        && !lower.contains(|character: char| character.is_numeric() || ". ".contains(character))
}
