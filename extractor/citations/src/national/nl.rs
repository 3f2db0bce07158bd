//! Dutch references: regulations by title, and decisions by journal, LJN or docket number.

use jurigraph_document::{Mention, Span, Target};
use jurigraph_ontology::Key;

use super::open_titles::OpenTitle;
use super::{ELSEWHERE, Style, is_listed};
use crate::cursor::{Cursor, Parsed};
use crate::dates;
use crate::memory::Act;
use crate::scanner::Scanner;
use crate::wording::{Cue, Wording};

pub const STYLE: Style = Style {
    country: "nl",
    language: "nl",
    decision,
    titled_act,
    numbered_act: aliens_circular,
    names_other_source,
    is_lookalike,
    adjust: in_own_book,
    short_noun,
    has_european_regulations: true,
    is_citable_docket: |_| true,
    ..ELSEWHERE
};

const JOURNALS: &str = "NJ AB BNB JOR RvdW JB JAR JV USZ RSV NJF JBPR JIN BR FED TAR WR NJB VR";

const TITLE: OpenTitle = OpenTitle {
    country: "nl",
    joining: "op de het van en voor inzake tot in aan ter betreffende bij met over der tegen een",
    stops: |word| is_listed(word, NOT_IN_TITLES),
    seems_verb: is_verb,
};

const NOT_IN_TITLES: &str = "is zijn was waren worden werd werden hebben had kan kunnen mag moeten zal zou zullen gelden blijven \
    niet geen dat die dit deze of als dan zoals zich er ook nog door om te waarin waarbij waarvan waarop indien voorzover maar noch alsmede \
    respectievelijk neergelegde opgenomen artikel artikelen art juncto jo Stb uit naar terwijl gedurende tenzij omdat wanneer zolang mits \
    nadat totdat binnen zonder na ten wegens ingevolge krachtens overeenkomstig onder reeds slechts wel immers echter evenwel alleen wordt heeft moet dient geldt bepaalt luidt volgt blijft bedoeld bedoelde genoemd genoemde hij zij alle elke iedere erkende toegestane";

/// A docket number may start with an act's abbreviation: `AWB 98/111`. `ex artikel 5` only means "under", but in
/// brackets it gives a treaty's former number.
fn is_lookalike(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let year = end.skip('-');
    let is_year = year.is_number() && (year.text().len() == 2 || start.text() == "AWB");
    let is_docket = is_year && is_listed(year.next().text(), "/ _ -") && year.next().next().is_number();
    is_docket && end.index() == start.index() + 1 && start.text().len() <= 5
        || start.back().text() == "ex" && start.back().back().is_mark('(')
}

/// `de Wet` is the only act that a decision, or a regulation's preamble, has named.
fn short_noun(any: Cursor<'_>, span: Span) -> Option<&'static str> {
    let name = any.at_offset(span.start).skip_word(&["Algemene"]).text().to_lowercase();
    ["wet", "besluit"].into_iter().find(|noun| name.ends_with(noun) && span.end - span.start > noun.len())
}

/// A finite verb or a participle, by its look.
fn is_verb(word: &str) -> bool {
    let noun_endings = [
        "cht", "eit", "ment", "ort", "arkt", "aat", "enst", "ast", "wet", "uit", "net", "et", "ift", "aart", "unt",
        "uct", "ect", "act", "omst", "uut", "tot", "iet",
    ];
    let is_finite = word.ends_with('t') && !noun_endings.iter().any(|ending| word.ends_with(ending))
        || matches!(word, "moet" | "verricht" | "geacht" | "ziet" | "staat" | "sluit" | "bestaat");
    let is_participle = ["ge", "be", "ver", "inge", "afge", "aange", "opge", "uitge", "toege", "vastge"]
        .iter()
        .any(|start| word.starts_with(start))
        && [
            "ld", "lde", "md", "mde", "end", "eende", "tte", "gd", "gde", "even", "zen", "eerd", "eerde", "okken",
            "ezen", "omen", "aan", "dragen",
        ]
        .iter()
        .any(|ending| word.ends_with(ending));
    word.starts_with(char::is_lowercase) && (is_finite || is_participle || word.ends_with("ende"))
}

/// What a title starts with, alone or as the end of a compound.
const HEADS: [&str; 11] = [
    "beleidsregel",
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
const BOOKS: &str =
    "1=0002656 2=0003045 3=0005291 4=0002761 5=0005288 6=0005289 7=0005290 7A=0006000 8=0005034 10=0030068";

fn in_own_book(target: Target) -> Target {
    let in_book = || {
        let (book, path) = match target.path.split_once('_')? {
            ("book", rest) => rest.split_once('/').map_or((rest, String::new()), |(book, rest)| (book, rest.into())),
            (_, rest) => rest.split_once(':').map(|(book, rest)| (book, format!("art_{rest}")))?,
        };
        let (_, number) = BOOKS
            .split(' ')
            .filter_map(|entry| entry.split_once('='))
            .find(|(known, _)| known.eq_ignore_ascii_case(book))?;
        Some(Target { key: Key::new(format!("nl/bwb/BWBR{number}")), path })
    };
    (target.key.as_str() == "nl/name/burgerlijk-wetboek").then(in_book).flatten().unwrap_or(target)
}

/// `B1/4.3` or `B19 Vc`: a place in the aliens circular, whose parts A, B and C are regulations of their own.
fn aliens_circular<'a>(start: Cursor<'a>, _: &mut Scanner<'a>, _: bool) -> Parsed<'a, Key> {
    let number = match start.bytes() {
        b"A" => "0012287",
        b"B" => "0012289",
        b"C" => "0012288",
        _ => return None,
    };
    let (_, after) = start.next().number().filter(|&(chapter, _)| chapter < 30 && start.next().is_glued())?;
    let mut end = after.mark('/').and_then(Cursor::number).map_or(after, |(_, end)| end);
    while let Some((_, next)) = end.mark('.').filter(|at| at.is_glued()).and_then(Cursor::number) {
        end = next;
    }
    let name = end.skip('.').word(&["Vc"]);
    let is_labelled = start.back().is_any(&["paragraaf", "paragrafen", "hoofdstuk"]) && after.is_mark('/');
    (name.is_some() || is_labelled || end.index() > after.index() + 2)
        .then(|| (Key::new(format!("nl/bwb/BWBR{number}")), name.unwrap_or(end)))
}

/// `van het horen` is the sentence going on, and `van de overeenkomst` is not.
fn names_other_source(end: Cursor<'_>, after_of: Option<Cursor<'_>>) -> bool {
    let is_source = |at: Cursor<'_>| {
        at.is_capital() && !at.is_any(&["Onze", "Minister"])
            || Wording::of("nl").cue(at, Cue::ActNoun).is_some()
            || ["wet", "overeenkomst", "voorwaarden", "regeling", "verordening", "reglement"]
                .iter()
                .any(|noun| at.text().ends_with(noun))
    };
    after_of.map_or(end.is_capital(), |at| {
        at.next().is_any(&["artikel", "lid"]) && !at.is_any(&["dit"])
            || at.onward().take(4).take_while(|at| at.is_word()).any(is_source)
    })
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
    let opens_sentence = start.starts_paragraph() || start.back().is_mark('.');
    let goes_on = is_bare
        || rest.is_capital() && rest.text().len() > 4 && !rest.starts_paragraph()
        || KINDS.iter().any(|kind| word.starts_with(kind));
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
    // At the start of a sentence any word has a capital, but there a list of titles has no verb after it.
    let is_cited = follows_provision
        || !opens_sentence
        || !is_bare
        || end.starts_paragraph()
        || end.is_mark(':')
        || end.is_mark(',');
    (is_cited && known_end.is_none_or(is_longer)).then_some((act, end))
}
