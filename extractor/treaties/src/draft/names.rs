//! Puts the draft's parties where a clause names those of its source.

use super::{Brief, listed};
use crate::parties::names_in;
use crate::{Party, Treaty};

/// How two parties speak of each other, and how more do.
const NUMBER: [(&str, &str); 8] = [
    ("the other Party", "another Party"),
    ("the other Contracting Party", "another Contracting Party"),
    ("either Party", "any Party"),
    ("Either Party", "Any Party"),
    ("Neither Party", "No Party"),
    ("neither Party", "no Party"),
    ("both Parties", "all Parties"),
    ("both Contracting Parties", "all Contracting Parties"),
];

/// A party of both keeps its name, and the source's other parties give their places to the draft's other parties.
/// Generated text has no source, so every country that it names gives its place.
pub fn replace(text: &str, source: Option<&Treaty>, brief: &Brief, mut note: impl FnMut(String)) -> String {
    let ours: Vec<_> = brief.parties.iter().collect();
    let named = names_in(text, source.map_or(&[], |treaty| &treaty.parties));
    let mut theirs: Vec<&Party> = match source {
        Some(treaty) if !treaty.parties.is_empty() => treaty.parties.iter().collect(),
        _ => named.iter().map(|(_, party)| party).collect(),
    };
    theirs.sort();
    theirs.dedup();
    let is_among = |party: &Party, parties: &[&Party]| parties.iter().any(|other| other.code == party.code);
    let leaving: Vec<_> = theirs.iter().filter(|party| !is_among(party, &ours)).collect();
    let arriving: Vec<_> = ours.iter().filter(|party| !is_among(party, &theirs)).collect();

    let (mut mended, mut done) = (String::new(), 0);
    for (span, party) in &named {
        let Some(place) = leaving.iter().position(|other| other.code == party.code) else { continue };
        let mut name = listed(arriving.iter().skip(place).step_by(leaving.len()).map(|party| party.in_sentence()));
        if name.is_empty() {
            name = "[a Party]".into();
        }
        note(format!("{name} stands where the source has {}; check what is said of it", party.in_sentence()));
        mended += &text[done..span.start];
        if name.starts_with("the ") && (mended.is_empty() || mended.ends_with('\n') || mended.ends_with(". ")) {
            name.replace_range(..1, "T");
        }
        mended += &name;
        done = span.end;
    }
    mended += &text[done..];

    match (source.map_or(0, |treaty| treaty.parties.len()), ours.len()) {
        // "Any Party" and "no Party" suit two as well.
        (3.., 2) => NUMBER[..2].iter().fold(mended, |text, (two, more)| text.replace(more, two)),
        (..=2, 3..) => NUMBER.iter().rev().fold(mended, |text, (two, more)| text.replace(two, more)),
        _ => mended,
    }
}
