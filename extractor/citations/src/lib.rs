//! Finds references to decisions and statutes in a document, and gives their keys.
//!
//! It knows only the document and the tables of names. Which held work a key leads to is the linker's question.

mod abbreviations;
mod aliases;
mod cursor;
mod dates;
mod entities;
mod identifiers;
mod jurisdictions;
mod lexer;
mod memory;
mod names;
mod national;
mod numerals;
mod own_provisions;
mod phrases;
mod provisions;
mod scanner;
mod us;
mod wording;

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use jurigraph_document::{Document, Mention, Metadata, Origin, PartKind, Span, innermost_part};
use jurigraph_ontology::{Key, country_of};

use crate::cursor::Cursor;
pub use crate::entities::{court_name, court_of_citation};
pub use crate::identifiers::keys_of;
pub use crate::jurisdictions::{countries, country_speaking, docket_key, guess_jurisdiction, usual_language};
pub use crate::names::Names;
pub use crate::national::eu::letter as celex_letter;
use crate::national::style_of;

/// This extractor's name and version. Raise it when the same text gives other mentions.
pub const EXTRACTOR: &str = "citations/2";

const ORIGIN: Origin = Origin::Extractor(Cow::Borrowed(EXTRACTOR));

static NO_NAMES: LazyLock<Names> = LazyLock::new(Names::default);

/// The document's mentions in text order. No two references overlap, and where the publisher marked one, that stands.
pub fn find(document: &Document, own_names: &Names) -> Vec<Mention> {
    let (tokens, country) =
        (lexer::tokenize(&document.text), document.metadata.jurisdiction.as_deref().map_or("", country_of));
    let first = Cursor::first(&tokens);
    let mut mentions = references(first, document, country, own_names);
    mentions.retain(|mention| !is_own_heading(document, mention));
    let mut mentions = overlay(mentions, document.links.clone());
    entities::add(
        first,
        document,
        country,
        style_of(country).wording(document.metadata.language.code()),
        &mut mentions,
    );
    mentions
}

fn references(first: Cursor<'_>, document: &Document, country: &str, own_names: &Names) -> Vec<Mention> {
    static EUROPEAN: LazyLock<AhoCorasick> = LazyLock::new(|| {
        // This kind of match lets the searcher use vector instructions.
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(["ECLI", "EU:", "(EU)", "(EC)", "(EEC)", "/EU", "/EC", "/EEC", "Case C", "Case T", "GDPR", "TFEU"])
            .expect("the patterns are few")
    });
    let style = style_of(country);
    let wording = style.wording(document.metadata.language.code());
    let shared = |names| {
        let mut mentions = scanner::find(first, document, style, wording, names);
        mentions.sort_by_key(|mention| mention.span);
        mentions.dedup_by(|next, kept| next.span.start < kept.span.end);
        mentions
    };
    if country != "us" {
        let mut mentions = shared(own_names);
        // Without a grammar, a provision that leads nowhere may well be none.
        mentions.retain(|mention| !style.country.is_empty() || !mention.targets.is_empty());
        return mentions;
    }
    let american = us::find(first, document);
    if own_names.table().is_empty() && !document.metadata.kind.has_provisions() && !EUROPEAN.is_match(first.source()) {
        return american;
    }
    let (mut own_provisions, mut others, this_document) = (Vec::new(), Vec::new(), Key::this_document());
    for mention in shared(own_names) {
        match mention.targets.first().map(|target| &target.key) {
            Some(key) if *key == this_document => own_provisions.push(mention),
            Some(key) if key.is_ecli() || key.as_str().starts_with("eu/") || own_names.has_key(key) => {
                others.push(mention)
            }
            _ => {}
        }
    }
    overlay(overlay(own_provisions, american), others)
}

/// Both lists in text order, less the mentions of `below` that overlap one of `above`.
pub fn overlay(mut below: Vec<Mention>, above: Vec<Mention>) -> Vec<Mention> {
    let overlaps = |span: Span| {
        let next = above.partition_point(|mention| mention.span.end <= span.start);
        above.get(next).is_some_and(|mention| mention.span.start < span.end)
    };
    below.retain(|mention| !overlaps(mention.span));
    below.extend(above);
    below.sort_by_key(|mention| mention.span);
    below
}

/// A caption that gives the document's own citation cites nothing.
fn is_own_heading(document: &Document, mention: &Mention) -> bool {
    innermost_part(&document.parts, mention.span.start).is_some_and(|part| part.kind == PartKind::Header)
        && mention.targets.iter().all(|target| document.metadata.keys.contains(&target.key))
}

/// The references in a short text. Without a jurisdiction, the first grammar that explains the most of it is taken.
pub fn find_in(text: &str, jurisdiction: Option<&str>) -> Vec<Mention> {
    let (tokens, document) = (lexer::tokenize(text), Document::default());
    let find = |country: &str| references(Cursor::first(&tokens), &document, country, &NO_NAMES);
    let explained = |mentions: &Vec<Mention>| -> usize {
        let numbered =
            mentions.iter().filter(|mention| mention.targets.first().is_some_and(|target| !target.key.is_name()));
        numbered.map(|mention| mention.span.end - mention.span.start).sum()
    };
    match jurisdiction {
        Some(code) => find(country_of(code)),
        None => countries().rev().map(find).max_by_key(explained).unwrap_or_default(),
    }
}

/// All mentions in a short text, courts and effectiveness phrases too.
pub fn find_entities(text: &str, jurisdiction: &str) -> Vec<Mention> {
    let metadata = Metadata { jurisdiction: Some(jurisdiction.into()), ..Metadata::default() };
    find(&Document { metadata, text: text.into(), ..Document::default() }, &NO_NAMES)
}

/// The key of the court with this name.
pub fn court_key(name: &str, jurisdiction: Option<&str>) -> Option<Key> {
    let country = jurisdiction.map_or("", country_of);
    entities::court_key(name, country, style_of(country).wording("en"))
}
