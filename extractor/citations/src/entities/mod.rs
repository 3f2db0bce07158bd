//! What a text says around its references: the courts, a decision's date and standing, and an act's wording.

mod courts;
mod decisions;
mod effectiveness;

use jurigraph_document::{Document, Mention};

pub use self::courts::{court_key, court_name, court_of_citation};
pub use self::effectiveness::without_effectiveness;
use crate::cursor::Cursor;
use crate::wording::Wording;

/// Adds institutions and effectiveness phrases to references that are in text order, and ties them together.
pub fn add(first: Cursor<'_>, document: &Document, country: &str, wording: &Wording, mentions: &mut Vec<Mention>) {
    let courts = courts::find(first, country, wording);
    decisions::describe(first, document, wording, &courts, mentions);
    let phrases = effectiveness::find(first, wording, mentions);
    mentions.extend(courts.into_iter().chain(phrases));
    mentions.sort_by_key(|mention| mention.span);
    // A span names its mention.
    mentions.dedup_by_key(|mention| mention.span);
}
