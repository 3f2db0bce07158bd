//! ECLIs, and the cases and acts of the European Union. They are found in the text of any jurisdiction.

use std::sync::LazyLock;

use jurigraph_document::Mention;
use jurigraph_ontology::Key;

use super::{ELSEWHERE, Style, serial_and_year};
use crate::cursor::{Cursor, Parsed};
use crate::phrases::{Phrases, UNINFLECTED};
use crate::scanner::Scanner;

pub const STYLE: Style = Style {
    country: "eu",
    has_european_regulations: true,
    is_citable_docket: |number| number.contains('/'),
    ..ELSEWHERE
};

/// The words for each type of act, by its letter in a CELEX number.
static TYPES: LazyLock<Phrases<&str>> = LazyLock::new(|| {
    let regulation = "regulation|regulations|verordnung|vo|durchführungsverordnung|verordening|uitvoeringsverordening|nařízení|nařízením|\
        règlement|reglamento|regolamento|regulamento|regulamentul|rozporządzenie|nariadenie|forordning|förordning|asetus|määrus|regula|\
        reglamentas|rendelet|rendelete|uredba|регламент|κανονισμός|κανονισμοσ|regolament|rialachán";
    let directive = "directive|directives|richtlinie|rl|richtlijn|směrnice|směrnici|směrnicí|directiva|direttiva|diretiva|dyrektywa|smernica|\
        direktiv|direktiivi|direktiiv|direktīva|direktyva|irányelv|irányelve|direktiva|директива|οδηγία|οδηγια|treoir";
    let decision = "decision|beschluss|beschlusses|entscheidung|besluit|beschikking|rozhodnutí|décision|decisión|decisione|decisão|decizia|\
        decyzja|rozhodnutie|afgørelse|beslut|päätös|otsus|lēmums|sprendimas|határozat|határozata|sklep|odluka|решение|απόφαση|αποφαση";
    let framework =
        "framework decision|rahmenbeschluss|rahmenbeschlusses|kaderbesluit|rámcové rozhodnutí|rámcového rozhodnutí";
    Phrases::of(UNINFLECTED, &[("R", regulation), ("L", directive), ("D", decision), ("F", framework)])
});

pub const COMMUNITIES: &[&str] = &[
    "EU", "EC", "EEC", "EG", "EWG", "EEG", "ES", "EHS", "UE", "CE", "CEE", "Euratom", "JHA", "JI", "JBZ", "SVV",
    "CFSP", "ECSC",
];

/// The CELEX letter of the type of act that this word names, in any of the Union's languages.
pub fn letter(word: &str) -> Option<&'static str> {
    TYPES.first(Cursor::first(&crate::lexer::tokenize(word))).map(|(letter, _)| *letter)
}

pub fn decision<'a>(at: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Mention> {
    let (key, end) = match at.bytes() {
        b"ECLI" | b"ecli" | b"Ecli" => ecli(at.next().mark(':')?)?,
        b"EU" => ecli(at)?,
        b"C" | b"T" | b"F" => case(at.text(), at.next().mark('-')?)?,
        // Before 1989 there was one court, and no letter.
        b"Case" | b"Cases" | b"Rechtssache" | b"Rs" | b"zaak" => {
            let start = at.next().skip('.');
            let year = serial_and_year(start)?.back();
            let is_european = scanner.country() == "eu" || at.text() != "zaak" && scanner.country() != "in";
            case("C", start).filter(|_| is_european && matches!(year.number(), Some((53..=88, _))))?
        }
        _ => return None,
    };
    Some((super::decision(at.span_to(end), Some(key)), end))
}

fn case<'a>(court: &str, number: Cursor<'a>) -> Parsed<'a, Key> {
    let end = serial_and_year(number).filter(|end| end.back().text().len() == 2)?;
    let key = Key::docket("eu", &format!("{court}-{}", number.text_to(end)));
    Some((key, if matches!(end.text(), "P" | "PPU" | "R" | "RENV") { end.next() } else { end }))
}

/// From the country on. The last field may hold points, as in `ECLI:CZ:NS:2011:21.CDO.1.2010.1`.
fn ecli(start: Cursor<'_>) -> Parsed<'_, Key> {
    let glued_end = |first: Cursor<'_>, points: bool| {
        let continues = |at: &Cursor<'_>| {
            at.is_glued()
                && (at.is_alphanumeric()
                    || points && at.is_mark('.') && at.next().is_glued() && at.next().is_alphanumeric())
        };
        1 + first.next().onward().take(24).take_while(continues).count()
    };
    let (mut fields, mut at) = (vec!["ECLI"], start);
    for field in 0..4 {
        let first = Some(if field == 0 { at } else { at.mark(':')? }).filter(|first| first.is_alphanumeric())?;
        at = first.onward().nth(glued_end(first, field == 3) - 1)?.next();
        fields.push(first.text_to(at));
    }
    (fields[1].len() == 2 && fields[3].len() == 4 && fields[3].parse::<u16>().is_ok())
        .then(|| (Key::ecli(&fields.join(":")), at))
}

/// `Regulation (EU) 2016/679`, `Council Directive 95/46/EC`, `nařízení Rady (ES) č. 44/2001`.
pub fn act<'a>(start: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Key> {
    let is_author = |at: &Cursor<'_>| {
        at.is_capital()
            && matches!(
                at.bytes(),
                b"Council"
                    | b"Commission"
                    | b"Implementing"
                    | b"Delegated"
                    | b"COUNCIL"
                    | b"COMMISSION"
                    | b"IMPLEMENTING"
                    | b"DELEGATED"
            )
    };
    let (&letter, after) = TYPES.first(start.onward().take(3).find(|at| !is_author(at))?)?;
    // Czech puts the authors before the number.
    let is_czech_author = |at: &Cursor<'_>| {
        scanner.wording.language == "cs"
            && ["a", "evropského", "parlamentu", "rady", "komise"].contains(&&*at.text().to_lowercase())
    };
    let mut at = after.onward().take(6).find(|at| !is_czech_author(at))?;
    let mut is_marked = false;
    if (at.is_mark('(') || at.is_mark('[')) && at.next().is_any(COMMUNITIES) {
        (at, is_marked) = (at.onward().take(6).find(|at| at.is_mark(')') || at.is_mark(']'))?.next(), true);
    }
    let has_sign = matches!(at.text(), "No" | "no" | "Nr" | "nr" | "č" | "n" | "NO");
    let first = if has_sign { at.next().skip('.').skip('°') } else { at };
    let (one, slash) = first.number()?;
    let (other, mut end) = slash.mark('/')?.number()?;
    if let Some(after) = end.mark('/').and_then(|at| at.word(COMMUNITIES)) {
        (end, is_marked) = (after, true);
    }
    let is_year = |number: u32| matches!(number, 52..=99 | 1952..=2099);
    let year_is_first = match letter {
        "R" => (2015..2100).contains(&one) && (!has_sign || !is_year(other) || other > 2014),
        _ => is_year(one) && (!has_sign || letter == "L" || !is_year(other)),
    };
    let (year, number) = if year_is_first { (one, other) } else { (other, one) };
    let is_european = is_marked
        || scanner.country() == "eu"
        || letter == "L" && !end.is_any(&["Sb"])
        || letter == "R" && scanner.style.has_european_regulations && !end.is_any(&["Sb"]);
    (is_year(year) && is_european && number < 10_000)
        .then(|| (Key::celex(3, if year < 100 { year + 1900 } else { year }, letter, number), end))
}
