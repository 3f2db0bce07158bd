//! German decisions, by docket number and by the report or journal that printed them.

use std::sync::LazyLock;

use jurigraph_document::numerals::from_roman;
use jurigraph_document::{Mention, MentionKind};
use jurigraph_ontology::{Key, slug};

use super::{is_listed, serial_and_year};
use crate::cursor::{Cursor, Parsed};
use crate::names::Names;
use crate::phrases::{Phrases, UNINFLECTED};
use crate::scanner::Scanner;

#[derive(Clone, Copy, PartialEq)]
enum Series {
    /// Only decisions, by volume and page.
    Report,
    /// Decisions and articles, by year and page.
    Journal,
    /// Decisions, filed under a provision and a number.
    Digest,
}

static SERIES: LazyLock<Phrases<Series>> = LazyLock::new(|| {
    let reports = "BVerfGE|BVerfGK|BGHZ|BGHSt|BVerwGE|BFHE|BAGE|BSGE|BPatGE|RGZ|RGSt|OVGE|LVerfGE|BayObLGZ|BFH/NV|EFG|BStBl II|BStBl III|Slg";
    let journals = "NJW|NJW-RR|NVwZ|NVwZ-RR|NStZ|NStZ-RR|NZA|NZA-RR|NZS|NZG|NZM|NZI|NZV|NZBau|GRUR|GRUR-RR|GRUR Int|WRP|WM|ZIP|VersR|FamRZ|MDR|JZ|JR|DB|BB|\
        DStR|DStRE|HFR|DVBl|DÖV|StV|wistra|BlPMZ|Mitt|MarkenR|EuGRZ|EuZW|ZUM|MMR|BauR|ZInsO|InfAuslR|BayVBl|NZWehrr|ZBR|AnwBl|StraFo|WuM|Rpfleger";
    Phrases::of(
        UNINFLECTED,
        &[(Series::Report, reports), (Series::Journal, journals), (Series::Digest, "SozR|Buchholz|BGHR|AP|EzA|LAGE")],
    )
});

pub fn decision<'a>(at: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Mention> {
    if !at.is_number() && !at.is_capital() && at.bytes() != b"wistra" {
        return None;
    }
    let found = docket(at).or_else(|| printed(at, scanner)).or_else(|| next_volume(at, scanner));
    let (key, end) = found.map(|(key, end)| (Some(key), end)).or_else(|| Some((None, cited_before(at, scanner)?)))?;
    Some((super::decision(at.span_to(end), key), end))
}

/// `1 BvR 16/13`, `IVb ZR 51/86`, `6 P 10.87`, `27 W (pat) 22/11`, `B 4 AS 67/12 R` or `KZR 5/10`.
fn docket(start: Cursor<'_>) -> Parsed<'_, Key> {
    let is_social = matches!(start.bytes(), b"B" | b"L" | b"S") && start.next().is_number();
    let senate = if is_social { start.next() } else { start };
    let is_roman = || {
        senate.is_capital()
            && from_roman(senate.text().trim_end_matches(['a', 'b'])).is_some()
            && senate.next().is_capital()
    };
    let register =
        if senate.is_number() {
            // A joined senate has two numbers: `7/9b RAr`.
            let after = senate.next().mark('/').and_then(Cursor::number).map_or(senate.next(), |(_, after)| after);
            Some(if after.is_glued() && after.text().len() == 1 && !after.is_capital() {
                after.skip_word(&["a", "b"])
            } else {
                after
            })
            .filter(|_| senate.text().len() <= 3)?
        } else if is_roman() {
            senate.next()
        } else {
            Some(senate).filter(|_| { (senate.next().is_number() || senate.next().is_mark('(')) && is_listed(
                senate.text(),
                "KZR KVR KVZ KRB EnVR EnZR EnVZ AnwZ AnwSt NotZ NotSt RiZ StB AK GrS GSSt GSZ GS BLw LwZR ARs VGS",
            )
        })?
        };
    if !register.is_capital()
        || register.text().len() > 6
        || register.is_any(&["Nr", "Abs", "Satz", "Rn", "Art", "Nrn", "Rz"])
    {
        return None;
    }
    let mut number = register.next();
    if number.is_mark('-') && number.next().is_capital() {
        number = number.next().next();
    }
    number = number.mark('(').and_then(|at| at.next().mark(')')).unwrap_or(number);
    let with_point = || {
        let year =
            number.number()?.1.mark('.').filter(|year| year.is_glued() && year.is_number() && senate.is_number())?;
        let is_bavarian = number.text().len() == 2 && register.text().len() <= 2;
        ((year.text().len() == 2 || is_bavarian)
            && !(year.next().is_mark('.') && year.next().next().is_glued() && year.next().next().is_number()))
        .then(|| year.next())
    };
    let end = serial_and_year(number)
        .or_else(with_point)
        .filter(|end| !end.is_mark('/') && !register.is_any(&["VO", "RL", "EG", "EU"]))?;
    let end = if is_social && end.is_capital() && end.text().len() <= 2 && !end.next().is_mark('.')
        || is_social && end.text() == "R"
    {
        end.next()
    } else {
        end
    };
    Some((Key::docket("de", start.text_to(end)), end))
}

fn printed<'a>(start: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Key> {
    let (&series, after) = SERIES.first(start)?;
    let name = slug(start.text_to(after)).replace('-', "");
    if series == Series::Digest {
        let sign = after.onward().take(16).find(|at| at.is_any(&["Nr"]) || at.is_mark(';') || at.is_mark(')'));
        let number = match sign.filter(|at| at.is_word()) {
            Some(sign) => sign.next().skip('.'),
            None => after
                .onward()
                .take(16)
                .take_while(|at| !matches!(at.text(), ";" | ")" | ","))
                .filter(|at| at.is_number() && name == "bghr")
                .last()?,
        };
        let heading = slug(after.text_to(sign.filter(|at| at.is_word()).unwrap_or(number)));
        return Some((
            Key::case("de", if heading.is_empty() { "-" } else { &heading }, &name, number.number()?.0),
            number.next(),
        ));
    }
    let (volume, at) = after.skip('.').number()?;
    let page = at.mark(',')?.abbreviation(&["S"]).unwrap_or(at.next());
    let (page, end) = page.word(&["I", "II"]).map_or(page, |at| at.skip('-')).number()?;
    (series == Series::Report || !follows_author(start, scanner)).then(|| (Key::case("de", volume, &name, page), end))
}

/// Whether a journal's page is an article's: `Müller, NJW 2004, 367`.
fn follows_author(journal: Cursor<'_>, scanner: &Scanner<'_>) -> bool {
    let before = if journal.back().is_mark(',') { journal.back().back() } else { journal.back() };
    let is_court = |at: Cursor<'_>| Names::courts().phrases(scanner.wording).longest(at).is_some();
    let continues_citation = scanner.mentions.last().is_some_and(|last| {
        last.kind == MentionKind::Decision
            && journal.start() - last.span.end < 6
            && !journal.source()[last.span.end..journal.start()].contains(';')
    });
    let is_name = before.is_capital() && !before.is_any(&["Senat", "Senats", "Urteil", "Beschluss"])
        || before.is_any(&["in"]) && before.back().is_capital() && !before.back().text().contains("rteil");
    is_name && !continues_citation && !before.backward().take(3).any(is_court)
        || before.is_mark('.') && before.back().is_any(&["ders", "dies"])
}

/// `54, 143` in `BVerfGE 6, 32 <41>; 54, 143 <146>`.
fn next_volume<'a>(at: Cursor<'a>, scanner: &Scanner<'a>) -> Parsed<'a, Key> {
    let (volume, comma) = at.number().filter(|_| at.back().is_mark(';'))?;
    let (page, end) = comma.mark(',')?.number()?;
    let last = scanner.mentions.last().filter(|last| at.start() - last.span.end < 50)?;
    let has_other_source = at.source()[last.span.end..at.start()].matches(';').count() > 1;
    Some((Key::case("de", volume, last.targets.first()?.key.reporter().filter(|_| !has_other_source)?, page), end))
}

/// `BGH a. a. O.`, which is a decision though not a known one.
fn cited_before<'a>(at: Cursor<'a>, scanner: &Scanner<'a>) -> Option<Cursor<'a>> {
    let after = at.next().skip(',');
    let end = after.word(&["aaO"]).or_else(|| after.phrase(&["a", "a", "O"]))?;
    (at.is_any(&["Senat", "Urteil", "Beschluss"]) || Names::courts().phrases(scanner.wording).longest(at).is_some())
        .then_some(end)
}
