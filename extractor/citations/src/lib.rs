//! Finds references to decisions and statutes in a document, and gives their keys.
//!
//! It knows only the document and the shipped tables. Which held work a key leads to is the linker's question.

mod abbreviations;
mod cursor;
mod lexer;
mod numerals;
mod us;

use std::borrow::Cow;

use jurigraph_document::{Document, Mention, Origin, PartKind, Span, innermost_part};
use jurigraph_ontology::Key;

use crate::cursor::Cursor;
pub use crate::numerals::from_roman;

/// This extractor's name and version. Raise it when the same text gives other mentions.
pub const EXTRACTOR: &str = "citations/1";

const ORIGIN: Origin = Origin::Extractor(Cow::Borrowed(EXTRACTOR));

/// What one jurisdiction's module provides.
struct Grammar {
    jurisdiction: &'static str,
    /// Every mention from the cursor on, in text order.
    find: fn(Cursor<'_>, &Document) -> Vec<Mention>,
    /// Whether a key is sure to come from this jurisdiction's way of citing.
    is_telling: fn(&Key) -> bool,
}

const GRAMMARS: &[Grammar] = &[us::GRAMMAR];

fn grammar(jurisdiction: &str) -> Option<&'static Grammar> {
    // A state, such as `us-wa`, cites as its country does.
    GRAMMARS.iter().find(|grammar| Some(grammar.jurisdiction) == jurisdiction.split('-').next())
}

/// The document's mentions in text order, none overlapping. Where the publisher marked a link, that one stands.
pub fn find(document: &Document) -> Vec<Mention> {
    let grammar = document.metadata.jurisdiction.as_deref().and_then(grammar);
    let mut mentions = grammar
        .map_or_else(Vec::new, |grammar| (grammar.find)(Cursor::first(&lexer::tokenize(&document.text)), document));
    mentions.retain(|mention| !overlaps_any(&document.links, mention.span) && !is_own_heading(document, mention));
    mentions.extend(document.links.iter().cloned());
    mentions.sort_by_key(|mention| mention.span);
    mentions
}

fn overlaps_any(links: &[Mention], span: Span) -> bool {
    let next = links.partition_point(|link| link.span.end <= span.start);
    links.get(next).is_some_and(|link| link.span.start < span.end)
}

/// A caption that gives the document's own citation cites nothing.
fn is_own_heading(document: &Document, mention: &Mention) -> bool {
    innermost_part(&document.parts, mention.span.start).is_some_and(|part| part.kind == PartKind::Header)
        && mention.targets.iter().all(|target| document.metadata.keys.contains(&target.key))
}

/// Runs the jurisdiction's grammar, or each in turn until one finds something, over text without a document.
pub fn find_in(text: &str, jurisdiction: Option<&str>) -> Vec<Mention> {
    let tokens = lexer::tokenize(text);
    let chosen = jurisdiction.map(|jurisdiction| grammar(jurisdiction).map_or(&[][..], std::slice::from_ref));
    let found =
        chosen.unwrap_or(GRAMMARS).iter().map(|grammar| (grammar.find)(Cursor::first(&tokens), &Document::default()));
    found.into_iter().find(|mentions| !mentions.is_empty()).unwrap_or_default()
}

/// The keys that a written citation, such as `304 U.S. 64` or `ECLI:NL:HR:2019:2006`, gives the work that it names.
pub fn keys_of(citation: &str, jurisdiction: Option<&str>) -> Vec<Key> {
    let citation = citation.trim();
    if let Some(key) = identifier(citation) {
        return vec![key];
    }
    let targets = find_in(citation, jurisdiction).into_iter().flat_map(|mention| mention.targets);
    // A document that is one section of a code must not answer for the whole code.
    targets
        .filter_map(|target| if target.path.is_empty() { Some(target.key) } else { target.key.of_unit(&target.path) })
        .collect()
}

/// An ECLI, a BWB number, or a key written out.
fn identifier(written: &str) -> Option<Key> {
    let upper = written.to_uppercase();
    if written.contains(char::is_whitespace) {
        None
    } else if let Some(ecli) = upper.strip_prefix("ECLI/").or(Some(&upper)).filter(|ecli| ecli.starts_with("ECLI:")) {
        (ecli.split(':').count() == 5).then(|| Key::ecli(ecli))
    } else if upper.starts_with("BWB") && upper.len() == 11 {
        Some(Key::new(format!("nl/bwb/{upper}")))
    } else {
        let (prefix, _) = written.split_once('/')?;
        let is_key = prefix.len() >= 2 && prefix != "local" && prefix.bytes().all(|byte| byte.is_ascii_lowercase());
        is_key.then(|| Key::new(written))
    }
}

/// The jurisdiction whose way of citing the text uses most, if it uses any.
pub fn guess_jurisdiction(text: &str) -> Option<&'static str> {
    let tokens = lexer::tokenize(&text[..text.floor_char_boundary(200_000)]);
    let score = |grammar: &Grammar| {
        let mentions = (grammar.find)(Cursor::first(&tokens), &Document::default());
        mentions.iter().filter(|mention| mention.targets.iter().any(|target| (grammar.is_telling)(&target.key))).count()
    };
    let scores = GRAMMARS.iter().map(|grammar| (score(grammar), grammar.jurisdiction));
    scores.filter(|&(score, _)| score > 0).max().map(|(_, jurisdiction)| jurisdiction)
}
