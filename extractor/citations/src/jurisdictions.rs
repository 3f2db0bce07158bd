//! What the grammars know about their countries, for readers that have to fill in a document's metadata.

use jurigraph_document::{Document, Mention};
use jurigraph_ontology::Key;

use crate::cursor::Cursor;
use crate::national::{STYLES, style_of};
use crate::{NO_NAMES, keys_of, lexer, references, us};

/// The countries that have a grammar.
pub fn countries() -> impl DoubleEndedIterator<Item = &'static str> {
    std::iter::once("us").chain(STYLES.iter().map(|style| style.country))
}

/// The code of the language that a country's documents usually have.
pub fn usual_language(country: &str) -> Option<&'static str> {
    if country == "us" { Some("en") } else { Some(style_of(country).language).filter(|code| !code.is_empty()) }
}

/// The only country with a grammar that has this language.
pub fn country_speaking(language: &str) -> Option<&'static str> {
    let mut speaking = countries().filter(|country| usual_language(country) == Some(language));
    speaking.next().filter(|_| speaking.next().is_none())
}

/// The key under which others cite the decision that has this docket number.
pub fn docket_key(number: &str, country: &str) -> Option<Key> {
    let is_citable = number.contains(char::is_numeric) && (style_of(country).is_citable_docket)(number);
    let cited = keys_of(number, Some(country)).into_iter().find(Key::is_docket);
    cited.or_else(|| is_citable.then(|| Key::docket(country, number)))
}

/// The English-speaking jurisdiction whose way of citing the text uses most, if it uses any.
pub fn guess_jurisdiction(text: &str) -> Option<&'static str> {
    let text = &text[..text.floor_char_boundary(100_000)];
    let tokens = lexer::tokenize(text);
    let score = |country: &'static str, is_telling: fn(&Key, &str) -> bool| {
        let tells = |key: &Key| key.jurisdiction().as_deref() == Some(country) && is_telling(key, text);
        let has_telling_target = |mention: &&Mention| mention.targets.iter().any(|target| tells(&target.key));
        let mentions = references(Cursor::first(&tokens), &Document::default(), country, &NO_NAMES);
        (mentions.iter().filter(has_telling_target).count(), country)
    };
    let american = score("us", |key, _| us::is_telling(key));
    // Most texts show at once that they are American.
    let rivals = STYLES.iter().filter(|_| american.0 < 5);
    let others = rivals.filter_map(|style| Some(score(style.country, style.is_telling?)));
    others.chain([american]).filter(|&(score, _)| score > 0).max().map(|(_, country)| country)
}
