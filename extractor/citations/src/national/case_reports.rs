//! Neutral citations and law reports of the United Kingdom, India and Canada.

use jurigraph_document::{Date, Mention, Span};
use jurigraph_ontology::Key;

use super::is_listed;
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;
use crate::scanner::Scanner;

/// Series that are cited with a bare year. In brackets, the year alone shows that a citation follows.
const AFTER_BARE_YEAR: &str = "scc scconline scr scale insc air airscw klt ker crilj crlj acj jt mlj sc slt sccr fca fc tcc onca onsc bcca bcsc abca qcca canlii";
const CANADIAN: &str = "fca tcc onca onsc bcca bcsc abca qcca canlii dlr ccc";

pub fn decision<'a>(start: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Mention> {
    let country = scanner.country();
    let (year, key, end) = match start.class() {
        Class::Mark('[' | '(') | Class::Number => report(start, country)?,
        Class::Capital if matches!(start.bytes(), b"AIR" | b"Air" | b"A" | b"ILR") => all_india_reporter(start)?,
        _ if country == "in" && is_versus(start) => return name_alone(start, scanner),
        _ => return None,
    };
    let mut mention = super::decision(start.span_to(end), Some(key));
    (mention.year, mention.case_name) = (Some(year), name_before(start));
    Some((mention, end))
}

/// `[2019] UKSC 41`, `[2002] 1 WLR 123`, `(1980) 3 SCC 625`, `1980 (3) SCC 625` or `2019 SCC 65`.
fn report<'a>(start: Cursor<'a>, country: &str) -> Option<(i16, Key, Cursor<'a>)> {
    let (year, after) = if start.is_number() { start.year()? } else { start.next().year()? };
    let at = if start.is_number() { after } else { after.mark(']').or(after.mark(')'))? };
    let at = at.abbreviation(&["Supp"]).unwrap_or(at);
    let (volume, first) = match at.skip('(').number() {
        Some((volume, after)) => (Some(volume), after.skip(')')),
        None => (None, at),
    };
    let is_series = |at: &Cursor<'_>| {
        at.is_capital() && at.text().len() <= 7 || matches!(at.text(), "." | "&" | "'" | "s" | "(" | ")")
    };
    let page = first.onward().take(12).find(|at| !is_series(at)).filter(|_| first.is_capital())?;
    let series: String = first.up_to(page).filter(|at| at.is_word()).map(|at| at.text().to_lowercase()).collect();
    let (number, mut end) = page.skip('-').number().filter(|_| !page.starts_paragraph())?;
    let capitals = first.text_to(page).bytes().filter(u8::is_ascii_uppercase).count();
    let is_series = match start.class() {
        Class::Number => {
            AFTER_BARE_YEAR.split(' ').any(|known| series == known || known == "scconline" && series.starts_with(known))
        }
        Class::Mark('(') => capitals > 1 && (volume.is_some() || country == "in"),
        _ => capitals > 1 || is_listed(&series, "ch fam p"),
    };
    if !is_series || Date::month_named(&series).is_some() || series == "ecr" || series.starts_with("oj") {
        return None;
    }
    // The division after a High Court number is no part of the number.
    if series.starts_with("ew") || series.starts_with("uk") {
        end = end.mark('(').filter(|at| at.is_capital()).and_then(|at| at.next().mark(')')).unwrap_or(end);
    }
    let is_british =
        ["ew", "uk"].iter().any(|start| series.starts_with(start)) || is_listed(&series, "ac wlr aller qb kb ch");
    let country = if is_british {
        "uk"
    } else if is_listed(&series, CANADIAN) {
        "ca"
    } else {
        country
    };
    let volume = volume.map_or(year.to_string(), |volume| format!("{year}-{volume}"));
    Some((year, Key::case(country, volume, &series, number), end))
}

/// `AIR 1973 SC 1461` or `ILR 1997 KAR 1153`.
fn all_india_reporter(start: Cursor<'_>) -> Option<(i16, Key, Cursor<'_>)> {
    let (year, first) = start.word(&["AIR", "ILR"]).or_else(|| start.phrase(&["A", "I", "R"]))?.skip('.').year()?;
    let page = first
        .onward()
        .take(7)
        .find(|at| !at.is_word() && !matches!(at.text(), "." | "&"))
        .filter(|_| first.is_capital())?;
    let court: String = first.up_to(page).filter(|at| at.is_word()).map(|at| at.text().to_lowercase()).collect();
    let (page, end) = page.number()?;
    Some((
        year,
        Key::case(
            "in",
            year,
            &format!(
                "{}{}",
                if start.text() == "ILR" { "ilr" } else { "air" },
                if court == "supremecourt" { "sc" } else { &court }
            ),
            page,
        ),
        end,
    ))
}

fn is_versus(at: Cursor<'_>) -> bool {
    matches!(at.bytes(), b"v" | b"vs" | b"Vs" | b"VS" | b"versus" | b"Versus")
        || at.is_any(&["v"]) && at.next().is_mark('/')
}

fn is_in_name(at: &Cursor<'_>) -> bool {
    let is_point = at.is_mark('.') && at.back().text().len() <= 4 && !at.back().is_any(&["No"]);
    at.is_capital() && !is_listed(at.text(), "In See Also The")
        || is_point
        || is_listed(at.text(), "of and & - ' s ( ) another others ors anr for")
}

fn name_start(versus: Cursor<'_>) -> Option<Cursor<'_>> {
    let words = versus.back().backward().take(14).take_while(|at| is_in_name(at) && !at.next().starts_paragraph());
    words.filter(|at| at.is_capital()).last()
}

fn name_before(citation: Cursor<'_>) -> Option<Span> {
    let end = if citation.back().is_mark(',') { citation.back() } else { citation };
    let versus =
        end.back().backward().take(20).find(|at| !is_in_name(at) || is_versus(*at)).filter(|at| is_versus(*at))?;
    Some(name_start(versus)?.span_to(end))
}

/// Indian judgments often name a precedent and give no report. A caption sets its parties on lines of their own.
fn name_alone<'a>(versus: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Mention> {
    let start =
        name_start(versus).filter(|start| scanner.mentions.last().is_none_or(|last| last.span.end <= start.start()))?;
    let words = versus
        .next()
        .mark('/')
        .map_or(versus.next(), Cursor::next)
        .skip('.')
        .onward()
        .take(16)
        .take_while(|at| is_in_name(at) && at.bytes() != b"AIR" && !at.starts_paragraph());
    let end = words.filter(|at| at.is_capital()).last()?.next();
    let has_report = end.onward().take(8).any(|at| report(at, "in").or_else(|| all_india_reporter(at)).is_some());
    let opens_line = start.back().is_number()
        && !start.back().back().backward().take(2).any(|at| at.class() == Class::Lower && at.text() != "of")
        || start.starts_paragraph() && !start.back().is_edge();
    let is_caption = opens_line || versus.back().text_to(versus.next().skip('.').next()).contains('\n');
    (!has_report && !is_caption).then(|| (super::decision(start.span_to(end), None), end))
}
