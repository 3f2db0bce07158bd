//! What the first lines of a text say about it: title, citations, date, court and docket.

mod citations;
mod dates;
mod titles;

pub use self::titles::tidy_title;
use self::titles::{case_name, is_versus, named_title, short_title};
use jurigraph_document::{Date, Kind, Span};

use crate::builder::one_line;
use crate::draft::Draft;
use crate::outline;

const MOST_LINES: usize = 60;

const DOCKET_LABELS: &[&str] = &[
    "no. ",
    "nos. ",
    "docket no. ",
    "case no. ",
    "case no: ",
    "case no ",
    "case number: ",
    "aktenzeichen: ",
    "zaaknummer: ",
];
const COURT_WORDS: &[&str] = &["court", "tribunal", "gericht", "soud", "rechtbank", "hoge raad"];
const NOT_COURT_WORDS: &[&str] = &[
    "certiorari",
    "appeal from",
    "appeals from",
    "error to",
    "on writ",
    "opinion",
    "justice ",
    "judgment",
    "order of",
    "vorinstanz",
    "royal courts",
    "nalus",
    "judge",
];

/// Fills in what the draft's metadata lacks, and gives the offset where the caption ends.
pub fn read(draft: &mut Draft) -> usize {
    draft.court_is_guessed |= draft.metadata.court.is_none();
    let Draft { text, metadata, headings, mastheads, .. } = draft;
    let lines = caption_lines(text, metadata.kind);
    let is_decision = metadata.kind == Kind::Decision;
    let (mut end, mut first_other, mut parties, mut lone_date) = (0, None, None, None::<Date>);
    for (index, &span) in lines.iter().enumerate() {
        let line = &text[span];
        let is_followed = !text[span.end..].trim_start().is_empty();
        let own = citations::own(line, metadata)
            .filter(|own| own.name.is_none() || index == 0 && is_followed && !line.ends_with('.'));
        if let Some(own) = own {
            own.keys.into_iter().for_each(|key| metadata.add_key(key));
            parties = parties.or(own.name);
            metadata.docket = metadata.docket.take().or(own.docket);
            lone_date = lone_date.or(own.year.and_then(|year| Date::new(year, None, None)));
        } else if is_decision
            && parties.is_none()
            && let Some(name) = case_name(text, &lines, index)
        {
            parties = Some(one_line(&text[name]));
            end = name.end;
        } else if let Some(date) = dates::labelled(line) {
            metadata.date.get_or_insert(date);
        } else if let Some(date) = dates::alone(line) {
            lone_date = lone_date.filter(|earlier| earlier.is_day()).or(Some(date));
        } else if let Some(docket) = after_label(line, DOCKET_LABELS).filter(|_| is_decision) {
            metadata.docket.get_or_insert_with(|| docket.trim_end_matches('.').into());
        } else if is_decision && is_court(line) {
            metadata
                .court
                .get_or_insert_with(|| after_label(line, &["gericht: "]).unwrap_or(line).trim_end_matches('.').into());
        } else {
            first_other = first_other.or(Some(span).filter(|_| is_followed && index < 4));
            continue;
        }
        end = end.max(span.end);
    }
    let opening = lines.iter().map(|&line| &text[line]).chain(mastheads.iter().map(String::as_str)).collect::<Vec<_>>();
    citations::add_from_mastheads(mastheads, &opening, metadata);
    metadata.date = metadata
        .date
        .or(lone_date.filter(|date| date.is_day()))
        .or_else(|| opening.iter().filter(|_| !is_decision).find_map(|line| dates::in_title(line)))
        .or_else(|| dates::at_the_end(text))
        .or(lone_date);

    if is_decision && metadata.court.is_none() {
        metadata.court = deciding_court(text);
    }

    if metadata.title.is_none() {
        let heading = || {
            headings.iter().map(|&(span, _)| span).take_while(|span| lines.iter().any(|line| line.start == span.start))
        };
        let by_docket = || metadata.docket.clone().filter(|_| is_decision && metadata.language.code() != "en");
        let mut from_line = || {
            let named = if is_decision { None } else { named_title(text, &lines, metadata.kind) };
            if let Some(title) =
                (!is_decision && named.is_none() && headings.is_empty()).then(|| short_title(text)).flatten()
            {
                return Some(title);
            }
            // A bilingual treaty has its title in the other language above its own.
            let marked = if metadata.kind == Kind::Treaty { heading().take(2).last() } else { heading().next() };
            let span = marked
                .filter(|&span| !outline::starts_with_marker(&text[span]) && text[span].len() > 12)
                .or(named)
                .or(marked)
                .or(first_other)?;
            end = end.max(span.end);
            Some(one_line(&text[span])).filter(|title| !outline::starts_with_marker(title) && title.len() > 3)
        };
        metadata.title = parties.or_else(by_docket).or_else(&mut from_line).map(|title| tidy_title(&title));
    }
    end
}

/// The lines before the first prose, and in a statute before the first provision.
fn caption_lines(text: &str, kind: Kind) -> Vec<Span> {
    let mut lines: Vec<Span> = outline::lines(text).take(MOST_LINES).collect();
    let is_party = |index: usize| lines[index.saturating_sub(1)..].iter().take(3).any(|&near| is_versus(&text[near]));
    // A slip opinion or a transcript has a notice above its caption.
    let is_top = |line: &str| {
        ["SUPREME COURT OF", "IN THE COURT OF", "IN THE HIGH COURT", "IN THE SUPREME"]
            .iter()
            .any(|top| line.starts_with(top))
            || after_label(line, &["neutral citation"]).is_some()
    };
    let masthead = lines.iter().take(12).position(|&line| is_top(&text[line])).unwrap_or(0);
    let is_caption = |&index: &usize| {
        let line = &text[lines[index]];
        // A statute's long title reads like prose.
        let is_long_title = kind != Kind::Decision
            && index < 12
            && line.len() < 500
            && !line.ends_with([',', ':', ';'])
            && (!line.ends_with('.') || index > 2 && !line.contains(". "));
        let is_provision = outline::starts_with_marker(line)
            && (index > 2 || outline::kind_of_label(line).is_none_or(|kind| !kind.is_grouping()));
        (!is_prose(line) || is_party(index) || is_long_title || index < masthead)
            && (kind == Kind::Decision || !is_provision)
    };
    lines.truncate((0..lines.len()).take_while(is_caption).count());
    let notice = lines.iter().take(masthead).rposition(|&line| is_prose(&text[line]) || text[line].starts_with("See "));
    lines.split_off(notice.map_or(0, |last| last + 1))
}

/// A Czech decision names its court in the first sentence: `Krajský soud v Brně rozhodl …`.
fn deciding_court(text: &str) -> Option<String> {
    let (court, _) = outline::lines(text).take(20).find_map(|line| text[line].split_once(" rozhodl"))?;
    (court.len() < 90 && court.contains(" soud")).then(|| court.split(" jako ").next().unwrap_or(court).into())
}

/// A long line that is mostly lower-case words.
fn is_prose(line: &str) -> bool {
    let words = line.split_whitespace().take(60);
    let (all, lower) = words.fold((0, 0), |(all, lower), word| {
        (all + 1, lower + usize::from(word.starts_with(char::is_lowercase) && word.len() > 3))
    });
    line.len() > 600 || all >= 9 && lower * 5 >= all * 2
}

/// `labels` are in lower case.
fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let label =
        labels.iter().find(|label| line.get(..label.len()).is_some_and(|start| start.to_lowercase() == **label))?;
    Some(line[label.len()..].trim())
}

fn is_court(line: &str) -> bool {
    let lower = line.to_lowercase();
    line.len() < 90
        && !line.ends_with(':')
        && !line.contains(" — ")
        && COURT_WORDS.iter().any(|word| lower.contains(word))
        && !NOT_COURT_WORDS.iter().any(|word| lower.contains(word) && !lower.ends_with("justice"))
}
