//! The federal codes and session laws: U.S.C., C.F.R., public laws, Statutes at Large and the Federal Register.

use std::sync::LazyLock;

use jurigraph_ontology::Key;

use super::locators::pinpoints;
use super::sections::{self, Entry};
use crate::abbreviations::Abbreviations;
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Cited by title and section.
    Code(&'static str),
    /// Cited by volume and page.
    Gazette(&'static str),
}

static SOURCES: LazyLock<Abbreviations<Source>> = LazyLock::new(|| {
    let mut table = Abbreviations::new();
    for (source, spellings) in [
        (Source::Code("usc"), "usc usca uscs uscode uscodeann unitedstatescode unitedstatescodeannotated"),
        (Source::Code("cfr"), "cfr codeoffederalregulations codefedreg codefedregs"),
        (Source::Gazette("stat"), "stat statl statatl statatlarge usstat"),
        (Source::Gazette("fr"), "fr fedreg federalregister"),
    ] {
        spellings.split(' ').for_each(|spelling| table.insert(spelling, source));
    }
    table
});

fn source(start: Cursor<'_>) -> Parsed<'_, Source> {
    let (meanings, end) = SOURCES.matches(start).last().filter(|_| start.is_capital())?;
    // The point after a whole word ends the sentence.
    let is_sentence_end = end.back().is_mark('.') && end.back().back().is_any(&["code", "regulations"]);
    Some((meanings[0], if is_sentence_end { end.back() } else { end }))
}

pub fn starts_here(at: Cursor<'_>) -> bool {
    at.is_number() && source(at.next()).is_some()
}

/// A title of a code: `42 U.S.C.`, `title 42, United States Code` or `U.S.C., Title 42`.
pub fn title(start: Cursor<'_>) -> Parsed<'_, Key> {
    fn code(at: Cursor<'_>) -> Parsed<'_, &'static str> {
        match source(at)? {
            (Source::Code(code), after) => Some((code, skip_edition(after))),
            (Source::Gazette(_), _) => None,
        }
    }
    let title_word = |at| Cursor::abbreviation(at, &["title", "tit"]);
    let (code, number, end) = if let Some((number, after)) = title_word(start).unwrap_or(start).number() {
        let name = if start.is_number() && !after.next().is_any(&["united"]) { after } else { after.skip(',') };
        let (code, end) = code(name.skip_word(&["of"]).skip_word(&["the"]))?;
        (code, number, end)
    } else {
        let (code, after) = code(start)?;
        let (number, end) = title_word(after.skip(','))?.number()?;
        (code, number, end)
    };
    // An appendix numbers its sections apart from the title.
    let appendix = end.skip(',').abbreviation(&["app", "appx", "appendix"]);
    let key = Key::new(format!("us/{code}/{number}{}", if appendix.is_some() { "a" } else { "" }));
    (1..100).contains(&number).then_some((key, appendix.unwrap_or(end)))
}

/// `(1940 ed.)` or `, Supp. V`.
fn skip_edition(start: Cursor<'_>) -> Cursor<'_> {
    let is_edition = |at: Cursor<'_>| at.year().is_some() || at.is_any(&["supp"]);
    let bracketed =
        start.mark('(').filter(|&at| is_edition(at)).and_then(|at| at.onward().take(10).find(|at| at.is_mark(')')));
    let supplement = || {
        let after = start.skip(',').abbreviation(&["supp"])?;
        Some(if after.is_capital() && after.text().len() <= 4 { after.next() } else { after })
    };
    let end = bracketed.map(Cursor::next).or_else(supplement);
    end.filter(|end| sections::marker(end.skip(',')).is_some()).unwrap_or(start)
}

/// What follows a title: sections with or without a `§`, parts or chapters. Gives the name of their level.
pub fn provisions(start: Cursor<'_>) -> Parsed<'_, (&'static str, Vec<Entry<'_>>)> {
    let after_comma = start.skip(',');
    if let Some((entries, end)) = sections::marked_list(after_comma).or_else(|| sections::list(start, true)) {
        return Some((("sec", entries), end));
    }
    let part = after_comma.abbreviation(&["part", "parts", "pt", "pts"]).map(|after| ("part", after));
    let (step, after) = part.or_else(|| Some(("chap", after_comma.abbreviation(&["chapter", "ch"])?)))?;
    let (entries, end) = sections::list(after, after_comma.text().ends_with('s'))?;
    Some(((step, entries), end))
}

/// `124 Stat. 119, 242` or `85 Fed. Reg. 12,345`.
pub fn gazette(start: Cursor<'_>) -> Parsed<'_, Key> {
    let (volume, after) = start.number()?;
    let (Source::Gazette(gazette), after) = source(after)? else { return None };
    let (mut page, mut end) = after.number()?;
    if let Some((units, after)) =
        end.mark(',').filter(|at| at.is_glued() && at.text().len() == 3 && page < 200).and_then(Cursor::number)
    {
        (page, end) = (page * 1000 + units, after);
    }
    if let Some((_, after)) = end.mark(',').and_then(pinpoints).filter(|&(pinpoint, _)| pinpoint >= page) {
        end = after;
    }
    Some((Key::new(format!("us/{gazette}/{volume}/{page}")), end))
}

/// `Pub. L. No. 111-148`, `Public Law 111–148` or `P.L. 111-148`.
pub fn public_law(start: Cursor<'_>) -> Parsed<'_, Key> {
    let after = start.abbreviation(&["pub", "public", "p"]).and_then(|at| at.abbreviation(&["l", "law"]));
    let after = after.or(start.word(&["pl"])).filter(|_| start.class() == Class::Capital)?;
    let (congress, after) = after.abbreviation(&["no", "number"]).unwrap_or(after).number()?;
    let (number, end) = after.mark('-')?.number()?;
    (congress < 1000).then(|| (Key::new(format!("us/pl/{congress}/{number}")), end))
}
