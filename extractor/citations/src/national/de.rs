//! German acts, by abbreviation and by title.

use jurigraph_document::numerals::from_roman;
use jurigraph_ontology::{Key, slug};

use super::{ELSEWHERE, Style, de_decisions, is_listed};
use crate::cursor::{Cursor, Parsed};
use crate::memory::Act;
use crate::names::Names;
use crate::scanner::Scanner;

pub const STYLE: Style = Style {
    country: "de",
    language: "de",
    decision: de_decisions::decision,
    titled_act,
    is_lookalike: is_commentary,
    keys_by_abbreviation: true,
    has_european_regulations: true,
    is_citable_docket: |_| true,
    ..ELSEWHERE
};

/// What a state's act has after its abbreviation.
const STATES: &str = "BW NRW NW LSA RP SH MV HE SN TH SL BE BB Bln Bbg HH HA";

/// Compounds in `-gesetz` and `-ordnung` that are kinds of act, or no acts.
const KINDS: &str = "bundesgesetz landesgesetz strafgesetz steuergesetz parlamentsgesetz änderungsgesetz fachgesetz denkgesetz spezialgesetz \
    zustimmungsgesetz vertragsgesetz verfassungsgesetz artikelgesetz schutzgesetz verbotsgesetz naturgesetz einzelsteuergesetz rechtsverordnung";

fn titled_act<'a>(
    at: Cursor<'a>,
    scanner: &mut Scanner<'a>,
    follows_provision: bool,
    known_end: Option<Cursor<'a>>,
) -> Parsed<'a, Act> {
    if !at.is_capital() {
        return None;
    }
    if let Some(end) = known_end {
        // A state's act is another than the federal one with the same abbreviation.
        return abbreviated(at, true).filter(|(_, after)| after.index() > end.index());
    }
    let is_court = || Names::courts().phrases(scanner.wording).longest(at).is_some();
    abbreviated(at, follows_provision).filter(|_| !is_court()).or_else(|| titled(at, follows_provision))
}

fn abbreviated(at: Cursor<'_>, follows_provision: bool) -> Parsed<'_, Act> {
    let word = at.text();
    if at.bytes()[1..].iter().all(u8::is_ascii_lowercase) {
        return None;
    }
    let capitals = word.chars().filter(|character| character.is_uppercase()).count();
    if capitals < 2 || word.len() > 20 {
        return None;
    }
    let is_agreement =
        word.contains("TV") || is_listed(word, "BAT AVR BV AGB VBLS ABl BGBl BStBl RdNr MRK AG GmbH KG BT");
    let has_ending =
        word.ends_with('G') && !word.ends_with("AG") || word.ends_with("VO") || word.ends_with('V') && word.len() > 4;
    let is_court = ["VerfG", "VerwG", "ArbG", "OLG", "OVG", "LSG"].iter().any(|court| word.ends_with(court));
    let stands_alone = has_ending
        && !is_court
        && (capitals < word.chars().count() || word.len() > 3)
        && capitals <= 6
        && word.len() > 3;
    if is_agreement || !follows_provision && !stands_alone || from_roman(word).is_some() {
        return None;
    }
    let after = at.next();
    let is_compound =
        after.is_mark('-') && after.is_glued() && after.next().text().chars().filter(|c| c.is_uppercase()).count() > 1;
    let end = if is_compound {
        after.next().next()
    } else if is_listed(after.text(), STATES) {
        after.next()
    } else {
        after
    };
    Some((Key::new(format!("de/law/{}", slug(at.text_to(end)))).into(), end))
}

fn titled(start: Cursor<'_>, follows_provision: bool) -> Parsed<'_, Act> {
    // `Hessischen Schulgesetzes`, `Teilzeit- und Befristungsgesetz`
    let is_adjective = follows_provision && start.text().ends_with("en") && start.next().is_capital();
    let head =
        if is_adjective { start.next() } else { start.next().mark('-').map_or(start, |at| at.skip_word(&["und"])) };
    let word = head.text();
    let word = word.strip_suffix("es").or(word.strip_suffix('s')).unwrap_or(word);
    if matches!(word, "Gesetz" | "Verordnung") && head.next().is_any(&["über", "zur", "zum", "gegen", "betreffend"]) {
        let joins = |at: &Cursor<'_>| {
            is_listed(at.text(), "über zur zum gegen betreffend die das den der des von und für in im bei an auf")
                || at.next().is_capital() && ["en", "er", "e"].iter().any(|ending| at.text().ends_with(ending))
        };
        let words = head
            .next()
            .onward()
            .take(16)
            .take_while(|at| at.is_word() && (at.is_capital() || joins(at)) && !at.starts_paragraph());
        let ends: Vec<_> = words
            .filter(|at| at.is_capital() && !at.next().is_capital() && at.text() != "Fassung")
            .map(Cursor::next)
            .collect();
        let key = |end: &Cursor<'_>| Key::name("de", &format!("{word} {}", head.next().text_to(*end)));
        let end = ends.iter().find(|end| !end.is_any(&["der", "des", "und", "von"])).or(ends.last())?;
        return Some((
            Act { key: key(end), readings: ends.iter().filter(|other| other.index() > end.index()).map(key).collect() },
            *end,
        ));
    }
    let is_act = ["gesetz", "gesetzbuch", "verordnung"].iter().any(|ending| word.ends_with(ending))
        || follows_provision && (word.ends_with("ordnung") && word != "Verordnung" || word.ends_with("verfassung"));
    if !is_act || !head.is_capital() || is_listed(&word.to_lowercase(), KINDS) {
        return None;
    }
    let before = start.text_to(head);
    let before = if is_adjective {
        format!("{}{}", &before[..before.len() - 1], if word.ends_with("ung") { "" } else { "s" })
    } else {
        before.into()
    };
    Some((Key::name("de", &format!("{before} {word}")).into(), head.next()))
}

/// `MüKo-StPO`, `PatG, 10. Aufl.` or `§ 38 InsO Rn. 30`.
fn is_commentary(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let next = end.skip(',');
    let has_edition = next.number().is_some_and(|(_, after)| after.skip('.').is_any(&["Aufl", "Auflage"]));
    has_edition
        || next.is_any(&["Rn", "Rz", "RdNr", "Rdn", "Anm", "Stand"])
        || end.skip('-').is_any(&["Kommentar"])
        || start.back().is_mark('-') && start.is_glued()
}
