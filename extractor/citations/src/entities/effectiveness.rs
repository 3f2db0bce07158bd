//! Phrases that say which wording of an act is meant.

use jurigraph_document::{Mention, MentionKind, Relation, Version};

use crate::cursor::{Cursor, Parsed};
use crate::wording::{Cue, Wording};
use crate::{ORIGIN, dates};

/// Gives the phrases, and sets the version of the references that each applies to.
pub fn find(first: Cursor<'_>, wording: &Wording, mentions: &mut [Mention]) -> Vec<Mention> {
    let mut phrases = Vec::new();
    for index in 0..mentions.len() {
        let span = mentions[index].span;
        if mentions[index].kind != MentionKind::Act {
            continue;
        }
        let (start, end) = (first.at_offset(span.start), first.at_offset(span.end));
        // A year may follow an abbreviation: `EStG 2002 a. F.`
        let after = end.year().map_or(end, |(_, after)| after);
        let places = [after, after.skip(','), after.skip('(')]
            .into_iter()
            .chain(start.next().up_to(end).filter(|_| wording.language != "en"));
        let Some((at, (version, phrase_end))) = places.into_iter().find_map(|at| Some((at, phrase(at, wording)?)))
        else {
            continue;
        };
        let relation = Some((Relation::AppliesTo, span));
        phrases.push(Mention {
            relation,
            ..Mention::new(MentionKind::Effectiveness, at.span_to(phrase_end), ORIGIN, Vec::new())
        });

        // The phrase holds for the whole list that the act closes.
        let key = mentions[index].targets.first().map(|target| target.key.clone());
        let mut next_start = span.start;
        for member in mentions[..=index].iter_mut().rev().take(60) {
            if member.span.end + 16 < next_start
                || member.targets.first().map(|target| &target.key) != key.as_ref()
                || member.version != Version::OfItsTime
            {
                break;
            }
            (member.version, next_start) = (version, member.span.start);
        }
    }
    phrases
}

/// Passes a short phrase between a provision and its act: `artikel 5 (oud) Sr`.
pub fn without_effectiveness<'a>(at: Cursor<'a>, wording: &Wording) -> Cursor<'a> {
    wording
        .cue(at, Cue::Formerly)
        .or_else(|| wording.cue(at, Cue::AsAmended))
        .filter(|_| wording.language != "en")
        .unwrap_or(at)
}

fn phrase<'a>(start: Cursor<'a>, wording: &Wording) -> Parsed<'a, Version> {
    if let Some(end) = wording.cue(start, Cue::AsAmended) {
        return Some((Version::OfItsTime, end));
    }
    let former = wording.cue(start, Cue::Formerly);
    let after = former.or_else(|| wording.cue(start, Cue::AsWorded))?;
    let mut words = after.onward().take(8).take_while(|at| at.is_alphanumeric());
    let Some((at, (date, end))) = words.find_map(|at| Some((at, dates::starting_at(at)?))) else {
        // The wording is another than today's, but we can't tell which.
        let end = former
            .or_else(|| after.year().map(|(_, end)| end))
            .or(Some(after).filter(|after| after.index() > start.index() + 1))?;
        return Some((Version::Unknown, end));
    };
    let is_before =
        start.up_to(at).any(|word| wording.cue(word, Cue::Before).is_some() && !word.next().is_any(&["en"]));
    let version = if is_before { date.day_before().map_or(Version::Unknown, Version::On) } else { Version::On(date) };
    Some((version, wording.cue(end, Cue::WordedEnd).unwrap_or(end)))
}
