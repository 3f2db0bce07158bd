//! Kind, language and jurisdiction, for a document that doesn't state them.

use jurigraph_document::{Kind, Language};
use jurigraph_ontology::{Key, country_of};

use whatlang::{Detector, Lang};

use crate::draft::Draft;
use crate::outline;

/// What a heading line starts with, in lower case. A cue that ends in `$` is the whole line.
const KIND_CUES: [(Kind, &str); 4] = [
    (
        Kind::Bill,
        "a bill|bill$|bill no|house bill|senate bill|substitute house bill|substitute senate bill|h. r. |proposal for a|\
         wetsvoorstel|voorstel van wet|gesetzentwurf|entwurf eines|návrh zákona|vládní návrh|projet de loi",
    ),
    (
        Kind::Decision,
        "judgment|judgement|opinion|neutral citation|ut neutral citation|upper tribunal|first-tier tribunal|in the high court|in the supreme court|in the court of|supreme court of|\
         the supreme court of|ecli:|cite as|order of the|rozsudek|usnesení|nález|judikát|urteil|beschluss|im namen des volkes|\
         uitspraak|vonnis|arrest|beschikking|acórdão",
    ),
    (
        Kind::Treaty,
        "agreement|treaty|convention|protocol|free trade agreement|verdrag|overeenkomst|accord|abkommen|vertrag zwischen|\
         übereinkommen|smlouva mezi|dohoda mezi|úmluva",
    ),
    (
        Kind::Statute,
        "an act|act$|preamble$|act no|be it enacted|public law |constitution of|the constitution of|regulation (e|directive |directive (e|\
         commission regulation|council regulation|commission implementing|council directive|statutory instrument|zákon|\
         vyhláška|nařízení|ústavní zákon|gesetz|verordnung|wet van|besluit van|regeling van|loi |νομος",
    ),
];

/// Words anywhere in the first pages, in lower case, that show where a document is from.
const PLACE_CUES: [(&str, &str); 7] = [
    ("lu", "grand-duc de luxembourg"),
    ("eu", "official journal of the european|the council of the european union|court of justice of the european"),
    ("in", "lok sabha|rajya sabha|republic of india|gazette of india|supreme court of india|constitution of india"),
    ("za", "of south africa"),
    ("ca", "house of commons of canada|senate of canada|supreme court of canada"),
    ("uk", "northern ireland assembly|lords spiritual and temporal|royal courts of justice|scottish parliament"),
    (
        "us",
        "congress assembled|congressional record|legislature of the state of|court of the united states|united states district court",
    ),
];

fn opening(text: &str, bytes: usize) -> String {
    text[..text.floor_char_boundary(bytes)].to_lowercase()
}

pub fn kind(draft: &Draft) -> Kind {
    if draft.metadata.keys.iter().any(|key| key.is_ecli() || key.as_str().starts_with("eu/celex/6"))
        || !draft.citations.is_empty()
            && !draft.has_caption
            && draft.citations.iter().any(|citation| {
                jurigraph_citations::keys_of(citation, None).iter().any(|key| key.is_ecli() || key.reporter().is_some())
            })
    {
        return Kind::Decision;
    }
    let start = opening(&draft.text, 5000);
    let title = draft.metadata.title.as_deref().unwrap_or_default().to_lowercase();
    let mut lines =
        std::iter::once(&*title).chain(start.lines()).map(str::trim).filter(|line| !line.is_empty()).take(60);
    let has_enacting_words = ["be it enacted", "congress assembled"].iter().any(|words| start.contains(words));
    let is_first_division = |line: &str| {
        ["chapter i.", "chapter 1.", "part i.", "part 1.", "part i\n"]
            .iter()
            .any(|label| format!("{line}\n").starts_with(label))
    };
    let opens_with_division = lines.clone().take(3).any(is_first_division);
    lines.find_map(kind_of_line).unwrap_or_else(|| {
        if has_enacting_words || opens_with_division || outline::has_articles(&draft.text) {
            Kind::Statute
        } else {
            Kind::Decision
        }
    })
}

pub fn kind_of_line(line: &str) -> Option<Kind> {
    // Headings are often spaced out: U s n e s e n í.
    let is_spaced = line.len() > 8 && line.split(' ').all(|letter| letter.chars().count() < 2);
    let line = if is_spaced { &line.replace(' ', "") } else { line };
    let starts_with = |cue: &str| {
        cue.strip_suffix('$').map_or_else(
            || {
                line.strip_prefix(cue).is_some_and(|rest| {
                    !cue.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic) || cue.ends_with("(e")
                })
            },
            |whole| line == whole,
        )
    };
    if let Some((kind, _)) = KIND_CUES.iter().find(|(_, cues)| cues.split('|').any(starts_with)) {
        return Some(*kind);
    }
    let name = line.trim_end_matches(|character: char| !character.is_alphabetic()).trim_end_matches(" of");
    let endings = [
        (" bill", Kind::Bill),
        (" act", Kind::Statute),
        (" regulations", Kind::Statute),
        ("gesetz", Kind::Statute),
        (" agreement", Kind::Treaty),
        (" treaty", Kind::Treaty),
    ];
    let by_ending =
        endings.iter().find(|(ending, _)| name.ends_with(ending) && !line.ends_with('.')).map(|&(_, kind)| kind);
    let has_sides = line == "v." || line.contains(" v. ") || line.contains(" v ");
    if has_sides { Some(Kind::Decision) } else { by_ending }.filter(|_| line.len() < 120)
}

pub fn language(text: &str, jurisdiction: Option<&str>) -> Language {
    let country = jurisdiction.map_or("", country_of);
    if matches!(country, "us" | "uk") {
        return Language::ENGLISH;
    }
    let usual = jurigraph_citations::usual_language(country).and_then(|code| code.parse::<Language>().ok());
    // Any one stretch may be a table, or mostly names and numbers.
    let stretch = |start: usize| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + 400)];
    let sample = if text.len() < 1600 {
        text.into()
    } else {
        [1, 2, 3, 4].map(|fifth| stretch(text.len() / 5 * fifth)).join(" ")
    };
    // Where a language is usual, only a few others are worth the time.
    let mut rivals = vec![Lang::Eng, Lang::Fra, Lang::Deu, Lang::Nld, Lang::Ces, Lang::Slk, Lang::Hin];
    rivals.extend(usual.and_then(|usual| Lang::from_code(usual.three_letter_code())));
    let detector = if usual.is_none() { Detector::new() } else { Detector::with_allowlist(rivals) };
    let detected = detector.detect(&sample).filter(|info| info.is_reliable() || sample.len() > 600 && usual.is_none());
    detected.map_or(usual, |info| info.lang().code().parse().ok()).unwrap_or_default()
}

/// A treaty has none, and neither has a document that gives no sign.
pub fn jurisdiction(draft: &Draft) -> Option<String> {
    let metadata = &draft.metadata;
    let by_key = metadata.keys.iter().find_map(Key::jurisdiction);
    if by_key.is_some() || metadata.kind == Kind::Treaty {
        return by_key;
    }
    let by_language = match metadata.language.code() {
        "el" => Some("gr"),
        code => jurigraph_citations::country_speaking(code),
    };
    let by_cue = || {
        let start = opening(&draft.text, 4000) + &draft.mastheads.join("\n").to_lowercase();
        let first_cue = |(code, cues): &(&'static str, &str)| {
            Some((cues.split('|').filter_map(|cue| start.find(cue)).min()?, *code))
        };
        PLACE_CUES.iter().filter_map(first_cue).min().map(|(_, code)| code)
    };
    by_language.or_else(by_cue).or_else(|| jurigraph_citations::guess_jurisdiction(&draft.text)).map(String::from)
}
