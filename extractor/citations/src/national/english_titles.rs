//! Acts as the United Kingdom, India and Canada cite them: by short title, and by year and chapter.

use jurigraph_ontology::{Key, slug};

use super::{ELSEWHERE, Style, case_reports, is_listed};
use crate::cursor::{Cursor, Parsed};
use crate::memory::Act;
use crate::scanner::Scanner;

const COMMON_LAW: Style = Style { language: "en", decision: case_reports::decision, titled_act, ..ELSEWHERE };

pub const UK: Style = Style {
    country: "uk",
    numbered_act: statutory_instrument,
    inherits_across_paragraphs: true,
    has_european_regulations: true,
    is_telling: Some(|key, _| {
        key.reporter().is_some_and(|series| {
            series.starts_with("ew") || series.starts_with("uk") || is_listed(series, "wlr ac qb")
        })
    }),
    ..COMMON_LAW
};

pub const INDIA: Style = Style {
    country: "in",
    numbered_act: indian_number,
    is_telling: Some(|key, text| match key.reporter() {
        Some(series) => series.starts_with("air") || series == "scc" && key.as_str().contains('-'),
        // Other countries have a Penal Code too, but don't abbreviate it so.
        None => key.as_str().contains("indian-penal-code") && (text.contains("IPC") || text.contains("I.P.C")),
    }),
    ..COMMON_LAW
};

pub const CANADA: Style = Style {
    country: "ca",
    numbered_act: canadian_chapter,
    adjust_provision: |provision| provision.start_at_section(),
    is_telling: Some(|key, _| {
        key.as_str().starts_with("ca/sc/") || key.reporter().is_some_and(|series| is_listed(series, "fca onca bcca"))
    }),
    ..COMMON_LAW
};

const HEADS: &[&str] = &["Act", "Regulations", "Rules", "Order", "Ordinance", "Code", "Measure"];

/// Words that stand before a title with a capital, at the start of a sentence or as a part of the act.
const NOT_TITLE: &str = "The This That These Those Under In By Of For And But As If See Both While Although Whether An A Any Each Such Section Sections \
    Schedule Schedules Part Chapter Preamble Article Rule Pursuant Since When On After Before From With To Its Said Principal However Thus Also Per";

fn titled_act<'a>(
    start: Cursor<'a>,
    scanner: &mut Scanner<'a>,
    follows_provision: bool,
    known_end: Option<Cursor<'a>>,
) -> Parsed<'a, Act> {
    if !start.is_capital()
        || !start.next().is_word()
            && !matches!(start.next().text(), "(" | "," | "-" | "'" | "." | "&")
            && !follows_provision
    {
        return None;
    }
    let Some(head) = head_of_title(start) else {
        let namesake = known_end.and_then(|_| namesake(start, scanner));
        return namesake.or_else(|| unexplained(start, scanner, follows_provision, known_end));
    };
    let after = head
        .next()
        .mark('(')
        .and_then(|at| at.next().skip_word(&["Ireland"]).mark(')'))
        .filter(|at| at.year().is_some())
        .unwrap_or(head.next());
    let year = after.skip(',').skip_word(&["of"]).year();
    let end = year.map_or(head.next(), |(_, end)| end);
    let needs_year = scanner.country() == "uk"
        || !head.is_any(&["Act"]) && !follows_provision && (scanner.country() != "ca" || head.is_any(&["Order"]));
    let is_known = known_end.is_some_and(|known| known.index() >= end.index());
    if year.is_none() && (needs_year && !(follows_provision && head.is_any(&["Act"])) || is_known) {
        return None;
    }
    let title = start.text_to(after);
    let listed = scanner.listed(start).filter(|_| is_known).map(|(named, _)| Act::from(named));
    let act = listed.unwrap_or_else(|| {
        Key::name(scanner.country(), &year.map_or(title.into(), |(year, _)| format!("{title} {year}"))).into()
    });
    if let Some((year, _)) = year {
        let initials: String =
            start.up_to(after).filter(|word| word.is_capital()).filter_map(|word| word.text().chars().next()).collect();
        let (memory, head) = (&mut scanner.memory, head.text());
        [format!("{year} {head}"), format!("{head} of {year}"), format!("{initials} {year}"), title.into()]
            .iter()
            .for_each(|name| memory.imply(name, &act, false));
        memory.imply(&initials, &act, true);
    }
    scanner.memory.imply(head.text(), &act, true);
    Some((act, end))
}

/// The word `Act`, or its like, that ends the run of capitalised words which starts here.
fn head_of_title(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let mut depth = 0;
    for at in start.next().onward().take(30) {
        let before = at.back();
        match at.text() {
            _ if at.starts_paragraph() => return None,
            _ if at.is_capital()
                && depth == 0
                && at.is_any(HEADS)
                && !matches!(before.text(), "the" | "of" | "and" | "," | "for") =>
            {
                let goes_on = at.next().is_mark('(')
                    && at.next().next().is_any(&["Amendment", "Commencement"])
                    && !at.is_any(&["Act"]);
                if !goes_on {
                    return (!is_listed(start.text(), NOT_TITLE)).then_some(at);
                }
            }
            "The" | "Section" | "Schedule" if depth == 0 => return None,
            "(" => depth += 1,
            ")" if depth > 0 => depth -= 1,
            "of" | "and" | "for" | "from" | "against" | "on" | "at" | "etc" | "&" | "-" | "," | "'" => {}
            "the" if depth > 0 || before.back().is_any(&["Representation", "Protection", "Rights"]) => {}
            "." if before.text().len() == 1 || before.is_any(&["No", "etc"]) => {}
            _ if at.is_capital() || depth > 0 && at.is_alphanumeric() || at.is_word() && at.is_glued() => {}
            _ => return None,
        }
    }
    None
}

/// `Code of Criminal Procedure, 1882` is not the code of 1973, which the table has under the name without a year.
fn namesake<'a>(start: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Act> {
    let (named, after) = scanner.listed(start).filter(|(_, after)| !after.back().is_number())?;
    let listed_year: i16 = named.title.as_str().rsplit('-').next()?.parse().ok().filter(|&year| year > 1200)?;
    let (year, end) = after.skip(',').skip_word(&["of"]).skip_word(&["Samvat", "Svt"]).skip('.').year()?;
    // The year may also open a citation: `1999 (9) SCC 901`.
    let is_report = end.is_number() || end.is_mark('(') && end.next().is_number() && end.next().next().is_mark(')');
    (year != listed_year && after.index() > start.index() + 1 && !is_report)
        .then(|| (Key::name(scanner.country(), &format!("{} {year}", start.text_to(after))).into(), end))
}

/// `section 5 FA 2004`, where the document has not said what `FA` is.
fn unexplained<'a>(
    at: Cursor<'a>,
    scanner: &Scanner<'a>,
    follows_provision: bool,
    known_end: Option<Cursor<'a>>,
) -> Parsed<'a, Act> {
    let is_initials = at.text().len() > 1 && at.text().ends_with('A') && at.bytes().iter().all(u8::is_ascii_uppercase);
    let (_, end) = at.next().year().filter(|_| {
        is_initials && follows_provision && known_end.is_none_or(|known| known.index() <= at.index() + 1)
    })?;
    Some((Key::name(scanner.country(), at.text_to(end)).into(), end))
}

/// `SI 2006/246` or `S.I. 2006 No. 246`.
fn statutory_instrument<'a>(at: Cursor<'a>, _: &mut Scanner<'a>, _: bool) -> Parsed<'a, Key> {
    let after = match at.bytes() {
        b"SI" => at.next(),
        b"S" => at.phrase(&["S", "I"])?.skip('.'),
        _ => return None,
    };
    let (year, at) = after.year()?;
    let (number, end) = at.mark('/').or(at.abbreviation(&["No"]))?.number()?;
    Some((Key::new(format!("uk/uksi/{year}/{number}")), end))
}

/// `Act 68 of 1984`. After a state's name it is that state's act.
fn indian_number<'a>(start: Cursor<'a>, _: &mut Scanner<'a>, _: bool) -> Parsed<'a, Key> {
    let at = Some(start).filter(|at| at.bytes() == b"Act").or(Some(start.next())
        .filter(|at| start.is_capital() && at.bytes() == b"Act" && !is_listed(start.text(), NOT_TITLE)))?;
    let (number, after) = crate::numerals::arabic_or_roman(at.next().abbreviation(&["No"]).unwrap_or(at.next()))
        .filter(|&(number, _)| number < 200)?;
    let (year, end) = after.word(&["of"])?.year()?;
    Some((Key::name("in", &format!("{} {number} of {year}", start.text_to(at.next()))), end))
}

/// `S.C. 2000, c. 5`, `R.S.C. 1985, c. C-46` or `SOR/2002-227`, also after the act's title.
fn canadian_chapter<'a>(start: Cursor<'a>, scanner: &mut Scanner<'a>, _: bool) -> Parsed<'a, Key> {
    if !start.is_capital() {
        return None;
    }
    let title_end = head_of_title(start).map(Cursor::next);
    let at = title_end.map_or(start, |end| end.skip(',').skip('('));
    let (key, end) = if let Some(after) = at.word(&["SOR"]) {
        let (year, after) = after.mark('/')?.number()?;
        let (number, end) = after.mark('-')?.number()?;
        (format!("ca/sor/{year}/{number}"), end)
    } else {
        let revised = at.word(&["RSC"]).or_else(|| at.phrase(&["R", "S", "C"]));
        let after = revised.or_else(|| at.word(&["SC"])).or_else(|| at.phrase(&["S", "C"]))?;
        let (year, after) = after.skip('.').skip(',').year()?;
        let chapter = after.skip(',').abbreviation(&["c", "ch"])?;
        let mut end = chapter.next().mark('-').unwrap_or(chapter).number()?.1;
        end = end.mark('.').filter(|at| at.is_glued()).and_then(Cursor::number).map_or(end, |(_, end)| end);
        let supplement = end.mark('(').and_then(|at| at.next().next().abbreviation(&["Supp"])?.mark(')'));
        end = supplement.unwrap_or(end);
        (format!("ca/{}/{year}/{}", if revised.is_some() { "rsc" } else { "sc" }, slug(chapter.text_to(end))), end)
    };
    let key = Key::new(key);
    title_end.into_iter().for_each(|end| scanner.memory.declare(start.text_to(end), &key.clone().into(), false));
    Some((key, end))
}
