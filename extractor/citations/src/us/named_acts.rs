//! Acts and codes that are cited by name: `the Sherman Act`, `Act of July 2, 1890`, `Cal. Penal Code`.

use jurigraph_document::Date;
use jurigraph_ontology::Key;

use super::case_names::OPENERS;
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;

pub struct NamedAct {
    pub key: Key,
    /// A name that ends in `Act` is a mention by itself. `Penal Code` or `Labor Law` needs a section beside it.
    pub stands_alone: bool,
}

const LONGEST_NAME: usize = 24;
const JOINERS: &[&str] = &["and", "of", "for", "with", "in", "to", "on", "against"];
const CODE_WORDS: &[&str] =
    &["code", "law", "laws", "stat", "stats", "statutes", "ann", "regs", "const", "constitution"];

/// A name that starts exactly here.
pub fn name(start: Cursor<'_>) -> Parsed<'_, NamedAct> {
    if !start.is_capital() {
        return None;
    }
    if start.is_any(&["act"]) {
        return dated_act(start);
    }
    // At the start of a sentence, a capital doesn't show that a name starts.
    let may_join = start.back().class() == Class::Lower || start.back().is_mark('(');
    let (mut code_end, mut needs_and) = (None, false);
    for at in start.next().onward().take(LONGEST_NAME) {
        match at.class() {
            _ if at.starts_paragraph() => break,
            Class::Capital if at.is_any(&["act"]) => {
                if needs_and || dated_act(at).is_some() && !at.back().is_capital() || is_generic(start, at) {
                    break;
                }
                return Some(with_year(start, at.next(), true));
            }
            Class::Capital if at.is_any(CODE_WORDS) => code_end = Some(at.next()),
            Class::Capital
                if at.text().len() > 1 && at.is_any(&["the", "this", "that", "section", "sec", "title", "see"]) =>
            {
                break;
            }
            Class::Capital | Class::Mark('\'' | '-' | '&') => {}
            Class::Lower if at.is_glued() => {}
            Class::Lower if may_join && at.is_any(JOINERS) && at.next().is_capital() => {
                needs_and &= !at.is_any(&["and"])
            }
            Class::Mark(',') if start.back().is_any(&["the"]) && code_end.is_none() => needs_and = true,
            Class::Mark('.')
                if at.back().text().len() <= 5 && at.back().is_capital() && !at.back().is_any(&["code", "law"]) => {}
            _ => break,
        }
    }
    let end = code_end.filter(|_| !needs_and && !is_opener(start))?;
    let is_abbreviated = end.back().is_any(&["stat", "stats", "ann", "regs", "const"]);
    Some(with_year(start, if is_abbreviated { end.skip('.') } else { end }, false))
}

fn is_opener(start: Cursor<'_>) -> bool {
    start.is_any(OPENERS) && !start.next().is_mark('.') && !start.back().is_any(&["the"]) || start.is_any(&["cf", "id"])
}

/// `This Act` and `the Federal Act` name nothing.
fn is_generic(start: Cursor<'_>, act: Cursor<'_>) -> bool {
    let is_one_word = start.next().index() == act.index();
    is_opener(start)
        || act.back().is_mark('.') && is_one_word
        || is_one_word && start.is_any(&["federal", "state", "public", "private", "amendatory", "original", "national"])
}

/// `Revenue Act of 1928`, `Revenue Act 1928` and `Revenue Act, 1928` are one name.
fn with_year<'a>(start: Cursor<'a>, end: Cursor<'a>, stands_alone: bool) -> (NamedAct, Cursor<'a>) {
    let name = start.words_to(end);
    let year = end
        .word(&["of"])
        .unwrap_or(end.skip(','))
        .year()
        .filter(|(_, after)| !after.is_capital() || after.starts_paragraph());
    let (key, end) = match year {
        Some((year, after)) => (Key::name("us", &format!("{name} of {year}")), after),
        None => (Key::name("us", &name), end),
    };
    (NamedAct { key, stands_alone }, end)
}

fn dated_act(start: Cursor<'_>) -> Parsed<'_, NamedAct> {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let month = start.next().skip_word(&["of"]);
    let (day, after) = month.is_capital().then(|| month.next().skip('.'))?.number()?;
    let (year, end) = after.skip(',').year()?;
    let date: Date = month.text_to(end).parse().ok()?;
    let key = Key::name("us", &format!("act of {} {day} {year}", MONTHS[usize::try_from(date.month()? - 1).ok()?]));
    Some((NamedAct { key, stands_alone: true }, end))
}

/// The short name that the text gives an act right after its name: `(ERISA)` or `(the "Act")`.
pub fn alias(start: Cursor<'_>) -> Parsed<'_, &str> {
    let inside = start.mark('(')?.skip_word(&["hereinafter", "hereafter"]).skip(',');
    let word = inside.skip_word(&["the"]).skip('"').skip_word(&["the"]);
    let after = word.next().skip('"');
    let is_acronym = word.text().len() > 1 && word.text().bytes().all(|byte| byte.is_ascii_uppercase());
    let closing = after.word(&["or"]).map_or(Some(after), |other| other.onward().take(6).find(|at| at.is_mark(')')))?;
    (is_acronym || word.text() == "Act").then_some((word.text(), closing.mark(')')?))
}

/// `Fed. R. Civ. P.` or `Federal Rules of Evidence`, and their kin.
pub fn federal_rules(start: Cursor<'_>) -> Parsed<'_, Key> {
    let after = start.abbreviation(&["fed", "federal"])?.abbreviation(&["r", "rule", "rules"])?.skip_word(&["of"]);
    let subjects = [
        (&["civ", "civil"], "civil procedure"),
        (&["crim", "criminal"], "criminal procedure"),
        (&["app", "appellate"], "appellate procedure"),
        (&["bankr", "bankruptcy"], "bankruptcy procedure"),
        (&["evid", "evidence"], "evidence"),
    ];
    let (subject, after) = subjects.iter().find_map(|(words, subject)| Some((subject, after.abbreviation(*words)?)))?;
    let end = after.abbreviation(&["p", "proc", "procedure"]).unwrap_or(after);
    let is_sentence_end = end.back().is_mark('.') && end.back().back().text().len() > 5;
    Some((Key::name("us", &format!("federal rules of {subject}")), if is_sentence_end { end.back() } else { end }))
}
