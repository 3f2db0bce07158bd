//! Takes out of an article what a conversion from print left in it: footnotes, their marks, and the signatures.

use std::borrow::Cow;
use std::sync::LazyLock;

use jurigraph_document::Date;
use regex::{Captures, Regex};

/// Digits that cling to a word or to its punctuation: `Treatment14`, `there;1`, `(Scope).3`.
static MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z]*[a-z]{3}[.,;:]?|[a-z][)”"][.,;:]?)[0-9]{1,3}(?:, ?[0-9]{1,3})*([.,;:]?(?: |$))"#)
        .expect("the pattern is valid")
});

/// A number that clings to one of these has only lost its space.
const NUMBERED: [&str; 11] =
    ["article", "paragraph", "annex", "chapter", "section", "appendix", "part", "rule", "heading", "protocol", "art"];

const CLOSINGS: [&str; 5] =
    ["IN WITNESS WHEREOF", "In witness whereof", "TEN BLIJKE WAARVAN", "EN FOI DE QUOI", "EN FE DE LO CUAL"];

pub fn without_marks(line: &str) -> Cow<'_, str> {
    if !line.as_bytes().windows(2).any(|two| two[1].is_ascii_digit() && !two[0].is_ascii_digit() && two[0] != b' ') {
        return line.into();
    }
    MARK.replace_all(line, |found: &Captures<'_>| {
        let word = found[1].trim_end_matches(['s', '.']).to_lowercase();
        let is_number = NUMBERED.iter().any(|numbered| word.trim_start_matches("sub") == *numbered);
        if is_number { found[0].to_owned() } else { format!("{}{}", &found[1], &found[2]) }
    })
}

/// The number that opens a line, and what follows it.
fn opening_number(line: &str) -> Option<(u32, &str)> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    Some((line[..digits].parse().ok().filter(|_| digits <= 3)?, &line[digits..]))
}

/// The number of a line that looks like a footnote: no point after the number, and then a sentence.
fn bare_number(line: &str) -> Option<u32> {
    let (number, rest) = opening_number(line)?;
    let word = rest.strip_prefix(char::is_whitespace)?.split_whitespace().next()?;
    let is_date = number <= 31 && Date::month_named(word.trim_end_matches(',')).is_some();
    (word.starts_with(|first: char| first.is_uppercase() || "“\"".contains(first)) && !is_date).then_some(number)
}

fn paragraph_number(line: &str) -> Option<u32> {
    opening_number(line).filter(|(_, rest)| rest.starts_with('.')).map(|(number, _)| number)
}

/// Whether a line only goes on with a sentence that the page's edge broke.
fn continues(text: &str, line: &str) -> bool {
    let (last, first) = (text.rsplit(' ').next().unwrap_or_default(), line.split(' ').next().unwrap_or_default());
    let is_plain = |word: &str| word.len() > 1 && word.chars().all(char::is_lowercase);
    matches!(last, "the" | "of") && first.chars().all(char::is_alphabetic)
        || is_plain(last) && is_plain(first.trim_end_matches([',', ';'])) && !matches!(last, "and" | "or")
}

/// The article's own words, a line for each paragraph or item.
pub fn clean(body: &str) -> String {
    let closing = CLOSINGS.iter().filter_map(|words| body.find(words)).filter(|&start| start > 0).min();
    let lines: Vec<_> = body[..closing.unwrap_or(body.len())].lines().map(str::trim).collect();
    let numbers: Vec<_> = lines.iter().map(|line| paragraph_number(line)).collect();
    let (mut text, mut last_paragraph, mut has_bare_paragraphs) = (String::with_capacity(body.len()), 0, false);
    for (index, line) in lines.iter().enumerate() {
        if !line.contains(char::is_alphabetic) && !line.ends_with(['.', ')']) {
            continue;
        }
        if let Some(number) = bare_number(line) {
            // A paragraph whose number has no point opens the article, follows such a one, or fills a gap.
            has_bare_paragraphs |= text.is_empty();
            let fills_gap = || numbers[index..].iter().flatten().next() == Some(&(number + 1));
            if !(text.is_empty() || number == last_paragraph + 1 && (has_bare_paragraphs || fills_gap())) {
                continue;
            }
            last_paragraph = number;
        }
        last_paragraph = numbers[index].unwrap_or(last_paragraph);
        let is_new_line = !continues(&text, line);
        for (position, word) in without_marks(line).split_whitespace().enumerate() {
            text.extend((!text.is_empty()).then_some(if position == 0 && is_new_line { '\n' } else { ' ' }));
            text.push_str(word);
        }
    }
    text
}
