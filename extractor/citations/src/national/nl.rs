//! Dutch references: regulations by title, and decisions by journal, LJN or docket number.

use jurigraph_document::{Mention, Target};
use jurigraph_ontology::Key;

use super::open_titles::OpenTitle;
use super::{ELSEWHERE, Style, is_listed};
use crate::cursor::{Cursor, Parsed};
use crate::dates;
use crate::memory::Act;
use crate::scanner::Scanner;

pub const STYLE: Style =
    Style { country: "nl", language: "nl", decision, titled_act, adjust: book_of_civil_code, ..ELSEWHERE };

const JOURNALS: &str = "NJ AB BNB JOR RvdW JB JAR JV USZ RSV NJF JBPR JIN BR FED TAR WR NJB VR";

const TITLE: OpenTitle = OpenTitle {
    country: "nl",
    joining: "op de het van en voor inzake tot in aan ter betreffende bij met over der tegen een",
    stopping: "is zijn was waren wordt worden werd werden heeft hebben had kan kunnen mag moet zal zou dient geldt gelden bepaalt luidt volgt blijft \
        niet geen dat die dit deze of als dan zoals zich er ook nog door om te waarin waarbij indien voorzover maar noch alsmede respectievelijk \
        bedoeld bedoelde genoemd genoemde gestelde bepaalde vervatte neergelegde opgenomen verleende artikel artikelen art juncto jo Stb uit naar",
};

/// What a title starts with, alone or as the end of a compound.
const HEADS: [&str; 10] = [
    "wet",
    "besluit",
    "regeling",
    "verordening",
    "beschikking",
    "reglement",
    "wetboek",
    "voorschrift",
    "verdrag",
    "statuut",
];

/// Compounds that say what kind of regulation it is, and go on to say which.
const KINDS: [&str; 8] =
    ["Uitvoerings", "Invoerings", "Kader", "Wijzigings", "Aanpassings", "Rijks", "Subsidie", "Overgangs"];

/// Each book of the Civil Code is a regulation of its own.
const BOOKS: [(&str, &str); 10] = [
    ("1", "0002656"),
    ("2", "0003045"),
    ("3", "0005291"),
    ("4", "0002761"),
    ("5", "0005288"),
    ("6", "0005289"),
    ("7", "0005290"),
    ("7A", "0006000"),
    ("8", "0005034"),
    ("10", "0030068"),
];

fn book_of_civil_code(target: Target) -> Target {
    let in_book = || {
        let (book, rest) = match target.path.strip_prefix("book_") {
            Some(rest) => rest.split_once('/').map_or((rest, String::new()), |(book, rest)| (book, rest.into())),
            None => {
                target.path.strip_prefix("art_")?.split_once(':').map(|(book, rest)| (book, format!("art_{rest}")))?
            }
        };
        let (_, number) = BOOKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(book))?;
        Some(Target { key: Key::new(format!("nl/bwb/BWBR{number}")), path: rest })
    };
    (target.key.as_str() == "nl/name/burgerlijk-wetboek").then(in_book).flatten().unwrap_or(target)
}

fn decision<'a>(at: Cursor<'a>, _: &Scanner<'a>) -> Parsed<'a, Mention> {
    let (key, end) = match at.text() {
        "LJN" => {
            let letters = at.next().skip('-').skip_word(&["nummer", "nr"]).skip('.').skip(':');
            let number = Some(letters.next())
                .filter(|number| letters.text().len() == 2 && number.is_number() && number.text().len() == 4)?;
            (Key::new(format!("nl/ljn/{}{}", letters.text().to_uppercase(), number.text())), number.next())
        }
        "nr" | "no" | "zaaknummer" | "kenmerk" | "rolnummer" => docket(at)?,
        journal if at.is_capital() && at.next().is_number() && is_listed(journal, JOURNALS) => {
            let (year, after) = at.next().year()?;
            let (number, end) = after.mark('/').or(after.mark(','))?.number()?;
            (Key::case("nl", year, &journal.to_lowercase(), number), end)
        }
        _ => return None,
    };
    Some((super::decision(at.span_to(end), Some(key)), end))
}

/// Courts number their cases alike, so a number counts only after a decision's date: `van 3 mei 2019, nr. 18/1234`.
fn docket(label: Cursor<'_>) -> Parsed<'_, Key> {
    let start = label.next().skip('.').skip(':');
    let end = start
        .next()
        .onward()
        .take(10)
        .find(|at| !at.is_glued() || !at.is_alphanumeric() && !at.next().is_glued())
        .unwrap_or(start.next());
    let date = label.backward().take(8).find(|at| dates::starting_at(*at).is_some())?;
    let is_decision = date
        .backward()
        .take(12)
        .any(|at| at.is_any(&["arrest", "uitspraak", "vonnis", "HR", "Raad", "rechtbank", "gerechtshof", "hof"]));
    (is_decision && start.text_to(end).contains(char::is_numeric) && start.text_to(end).len() > 4)
        .then(|| (Key::docket("nl", start.text_to(end)), end))
}

fn titled_act<'a>(
    start: Cursor<'a>,
    _: &mut Scanner<'a>,
    follows_provision: bool,
    known_end: Option<Cursor<'a>>,
) -> Parsed<'a, Act> {
    if !start.is_capital() {
        return None;
    }
    let has_adjective = start.is_any(&["Algemene", "Algemeen", "Tijdelijke", "Tijdelijk"]);
    let head =
        if has_adjective { start.next() } else { start.next().mark('-').map_or(start, |at| at.skip_word(&["en"])) };
    let word = head.text();
    let kind = HEADS.iter().find(|kind| {
        word.len() >= kind.len() && word.as_bytes()[word.len() - kind.len()..].eq_ignore_ascii_case(kind.as_bytes())
    })?;
    let (is_bare, rest) = (word.len() == kind.len(), head.next());
    let is_cited = follows_provision
        || !start.starts_paragraph() && (start.back().is_word() || matches!(start.back().text(), "(" | ":" | ","));
    let goes_on = is_bare || KINDS.iter().any(|kind| word.starts_with(kind));
    let is_dated = rest.is_any(&["van"]) && dates::starting_at(rest.next()).is_some();
    let is_sentence = is_bare
        && *kind != "wetboek"
        && rest.is_any(&["en", "in", "voor", "met", "aan", "van", "bij", "de", "het", "een"])
        && !rest.next().is_capital();
    let (act, end) =
        match (goes_on && !is_dated && !is_sentence).then(|| TITLE.read(start.text_to(rest), rest)).flatten() {
            Some(title) => title,
            None if is_bare && is_dated => {
                let end = dates::starting_at(rest.next())?.1;
                (Key::name("nl", start.text_to(end)).into(), end)
            }
            None if is_bare => return None,
            None => {
                let end = rest.year().map_or(if rest.text() == "BES" { rest.next() } else { rest }, |(_, end)| end);
                (Key::name("nl", start.text_to(end)).into(), end)
            }
        };
    // A known name gives way only to one that is surely longer: `Wet op de loonbelasting BES`, or `Wet dieren` to `Wet`.
    let is_longer = |known: Cursor<'_>| {
        end.index() > known.index()
            && (known.is_capital() || known.year().is_some() || known.index() == start.index() + 1 && is_bare)
    };
    (is_cited && known_end.is_none_or(is_longer)).then_some((act, end))
}
