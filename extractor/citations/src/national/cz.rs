//! Czech references: the Collection of Laws, and docket numbers.

use jurigraph_document::Mention;
use jurigraph_document::numerals::from_roman;
use jurigraph_ontology::{Key, slug};

use super::open_titles::OpenTitle;
use super::{ELSEWHERE, Style, is_listed, serial_and_year};
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;
use crate::memory::Act;
use crate::scanner::Scanner;
use crate::wording::Cue;

pub const STYLE: Style = Style {
    country: "cz",
    language: "cs",
    decision,
    numbered_act,
    titled_act,
    names_other_source,
    is_lookalike: is_predecessor,
    has_european_regulations: true,
    is_citable_docket: |number| number.contains('/'),
    ..ELSEWHERE
};

/// The registers whose numbers are recognised without `sp. zn.` before them, as slugs.
const REGISTERS: &str = "c co cdo cdon cm cmo cz ca cad cpjn cpj odo odon icdo icm nscr ncu nd nc ec evc exe e ro d p t to tdo tz td tcu tpjn tpj tmo tm tvo \
    tzn plsn pzo zp cul kseo nt a ad af az as ads afs ans aos aps ars azs ao aprk aprn ks kse kss komp konf na nad nao pst vol ins vsph vsol";

const TITLE: OpenTitle = OpenTitle {
    country: "cz",
    seems_verb: |word| word.ends_with("uje") || word.ends_with("ují"),
    joining: "o a v ve na z ze s se k ke pro při proti nad",
    stops: |word| {
        is_listed(
            word,
            "je jsou byl byla bylo byly není nelze lze že který která které by jako však stanoví platí vyplývá může musí nebo ani tedy tak podle ustanovení",
        )
    },
};

fn decision<'a>(start: Cursor<'a>, _: &Scanner<'a>) -> Parsed<'a, Mention> {
    let label_end = match start.bytes() {
        b"sp" | b"Sp" => start.next().skip('.').abbreviation(&["zn"]),
        b"sen" => start.next().skip('.').abbreviation(&["zn"]),
        [0xC4, 0x8D | 0x8C] | b"c\xCC\x8C" => start.next().skip('.').abbreviation(&["j"]),
        [0xC4, 0x8D | 0x8C, b'j'] => Some(start.next().skip('.')),
        _ if start.class() == Class::Lower => return None,
        _ => None,
    };
    let at = label_end.map_or(start, |at| at.skip(':'));
    let (key, end) = constitutional(at).or_else(|| docket(at, label_end.is_some())).or_else(|| reported(at))?;
    Some((super::decision(start.span_to(end), Some(key)), end))
}

/// `III. ÚS 2429/14` or `Pl. ÚS-st. 21/05`.
fn constitutional(start: Cursor<'_>) -> Parsed<'_, Key> {
    let court = start.next().skip('.');
    let is_court = court.is_capital()
        && court.bytes().len() <= 4
        && matches!(court.bytes().last(), Some(b'S' | b's'))
        && slug(court.text()) == "us";
    if !is_court || !start.is_any(&["pl"]) && from_roman(start.text()).is_none_or(|senate| senate > 4) {
        return None;
    }
    let opinion = court.next().skip('.').skip('-').abbreviation(&["st"]);
    let number = opinion.unwrap_or(court.next().skip('.'));
    let end = serial_and_year(number)?;
    let written = format!("{} us {} {}", start.text(), if opinion.is_some() { "st" } else { "" }, number.text_to(end));
    Some((Key::docket("cz", &written), end))
}

/// `22 Co 116/2008-516`, `25Co 650/2012` or `Tpjn 304/2001`.
fn docket(start: Cursor<'_>, is_labelled: bool) -> Parsed<'_, Key> {
    let senate = start.number().filter(|&(senate, _)| senate < 1000);
    let register = senate.map_or(start, |(_, after)| after);
    let number = register.next();
    let end = serial_and_year(number).filter(|_| register.is_word() && register.text().len() <= 6)?;
    let is_known = register.is_capital()
        && is_listed(&slug(register.text()), REGISTERS)
        && (senate.is_some() || register.text().len() > 1);
    if !is_known && !(is_labelled && (senate.is_some() || register.is_capital())) || end.is_any(&["Sb"]) {
        return None;
    }
    let written = format!("{} {} {}", start.text_to(register), register.text(), number.text_to(end));
    let sheet = end
        .mark('-')
        .and_then(Cursor::number)
        .filter(|(_, after)| !(after.is_mark('/') || after.is_capital() && after.next().is_number()));
    Some((Key::docket("cz", &written), sheet.map_or(end, |(_, after)| after)))
}

/// `č. 1234/2007 Sb. NSS` or `R 45/1986`.
fn reported(start: Cursor<'_>) -> Parsed<'_, Key> {
    let number = if start.text() == "R" { start.next() } else { start };
    let after = serial_and_year(number)?;
    let (series, end) = if start.text() == "R" {
        ("r", after)
    } else {
        {
            let at = after.abbreviation(&["Sb"])?;
            at.word(&["NSS"]).map(|end| ("sbnss", end)).or_else(|| Some(("r", at.abbreviation(&["rozh"])?)))?
        }
    };
    Some((Key::case("cz", after.back().year()?.0, series, number.text()), end))
}

/// `zákona č. 182/1993 Sb., o Ústavním soudu`, `trestního zákona č. 86/1950 Sb.` or `182/1993 Sb.`
fn numbered_act<'a>(start: Cursor<'a>, scanner: &mut Scanner<'a>, follows_provision: bool) -> Parsed<'a, Key> {
    if !start
        .onward()
        .take(12)
        .find(|at| !at.is_word() && !at.is_mark('.'))
        .is_some_and(|at| at.is_number() && at.next().is_mark('/'))
    {
        return None;
    }
    let wording = scanner.wording;
    let is_head = |at: Cursor<'_>| wording.cue(at, Cue::ActNoun).is_some();
    let has_head = start.is_word()
        && (is_head(start)
            || scanner.listed(start).is_some()
            || start.text().starts_with("ústavn") && is_head(start.next()));
    if !start.is_number() && !has_head && !follows_provision && start.text() != "č" {
        return None;
    }
    let is_title_word = |at: &Cursor<'_>| {
        at.is_word()
            && !(TITLE.stops)(at.text())
            && (at.index() == start.index() || !is_head(*at) || at.index() == start.index() + 1)
            || at.is_mark('.') && at.back().text().len() <= 4
    };
    let number = start.onward().take(12).find(|at| !is_title_word(at))?;
    let after = serial_and_year(number)?;
    let year = full_year(after.back())?;
    let end = after
        .abbreviation(&["Sb"])
        .or((has_head && number.index() <= start.index() + 3 && start.text().starts_with("zák")).then_some(after))?;
    if end.is_any(&["NSS", "rozh", "NS", "soudn"]) {
        return None;
    }
    let treaties = end.abbreviation(&["m"]).and_then(|at| at.abbreviation(&["s"]));
    let key = Key::new(format!("cz/{}/{year}/{}", if treaties.is_some() { "sbms" } else { "sb" }, number.number()?.0));
    let end = treaties.unwrap_or(end);

    // From here on, a name that stands with the number means this act.
    let title = end.skip(',').skip('(');
    let listed = [start, title].map(|at| scanner.listed(at).map(|(_, end)| (at, end)));
    for (name, name_end) in listed.into_iter().flatten() {
        scanner.memory.declare(name.text_to(name_end), &key.clone().into(), false);
    }
    let mut words = title.onward().take(16).filter(|_| title.text() == "o");
    let Some(title_end) = words.find(|at| !at.is_word() || at.starts_paragraph()).filter(|at| !at.is_number()) else {
        return Some((key, listed[1].filter(|_| !title.back().is_mark('(')).map_or(end, |(_, end)| end)));
    };
    let short_end = title.up_to(title_end).find(|at| at.text() == "a" && at.next().text() == "o").unwrap_or(title_end);
    scanner.memory.declare(&format!("zákon {}", title.text_to(short_end)), &key.clone().into(), false);
    let runs_on = title.up_to(title_end).any(|at| (TITLE.stops)(at.text()));
    Some((key, if runs_on { end } else { title_end }))
}

/// `zákona o střetu zájmů`.
fn titled_act<'a>(at: Cursor<'a>, _: &mut Scanner<'a>, _: bool, known_end: Option<Cursor<'a>>) -> Parsed<'a, Act> {
    let is_head = at.next().bytes() == b"o"
        && matches!(at.text(), "zákon" | "zákona" | "zákonu" | "zákoně" | "zákonem" | "Zákon");
    let is_known = known_end.is_some_and(|end| end.index() > at.index() + 1);
    if is_head && !is_known && !at.next().next().is_any(&["tom", "to"]) {
        TITLE.read("zákon", at.next())
    } else {
        None
    }
}

fn names_other_source(end: Cursor<'_>, _: Option<Cursor<'_>>) -> bool {
    let sources = [
        "smlouv",
        "stanov",
        "dohod",
        "podmín",
        "zákon",
        "vyhláš",
        "nařízen",
        "řád",
        "protokol",
        "úmluv",
        "směrnic",
        "statut",
        "rozhodnut",
    ];
    let is_source = |at: Cursor<'_>| {
        sources.iter().any(|stem| at.text().to_lowercase().starts_with(stem)) && !at.text().starts_with("stanoví")
    };
    end.is_capital() || end.onward().take(3).take_while(|at| at.is_word()).any(is_source)
}

/// The Collection began in 1918, and two digits were usual before 2000.
fn full_year(at: Cursor<'_>) -> Option<u32> {
    at.number().map(|(year, _)| if year < 100 { year + 1900 } else { year }).filter(|&year| year >= 1918)
}

/// `starý stavební zákon` is not the act that the name means now.
fn is_predecessor(start: Cursor<'_>, _: Cursor<'_>) -> bool {
    start.is_word() && ["starý", "starého", "starém", "starým"].contains(&start.back().text())
}
