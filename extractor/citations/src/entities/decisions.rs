//! Ties a cited decision to the court and date that stand with it, and tells whether it is the one under appeal.

use jurigraph_document::{Document, Kind, Mention, MentionKind, Relation};
use jurigraph_ontology::Key;
use rustc_hash::FxHashSet;

use crate::cursor::Cursor;
use crate::dates;
use crate::wording::{Cue, Wording};

/// How many tokens before a citation can still be about it.
const REACH: usize = 28;

/// A decision says what it reviews near its start; later appeals are those of other cases.
const OPENING_BYTES: usize = 4000;

pub fn describe(
    first: Cursor<'_>,
    document: &Document,
    wording: &Wording,
    courts: &[Mention],
    mentions: &mut [Mention],
) {
    let mut appealed = FxHashSet::default();
    for index in 0..mentions.len() {
        let (earlier, [mention, ..]) = mentions.split_at_mut(index) else { break };
        if mention.kind != MentionKind::Decision {
            continue;
        }
        let previous = earlier.last_mut().filter(|previous| previous.kind == MentionKind::Decision);
        let floor = previous.as_ref().map_or(0, |previous| previous.span.end.min(mention.span.start));
        let at = first.at_offset(mention.span.start);
        let is_break = |at: &Cursor<'_>| {
            at.next().starts_paragraph()
                || at.is_mark(';')
                || at.is_mark('.') && at.back().text().len() > 6 && at.next().is_capital()
        };
        let lead_in: Vec<_> =
            at.back().backward().take(REACH).take_while(|at| at.start() >= floor && !is_break(at)).collect();
        let start = lead_in.last().map_or(mention.span.start, |at| at.start());
        if document.metadata.kind == Kind::Decision
            && start < OPENING_BYTES
            && lead_in.iter().any(|at| wording.cue(*at, Cue::Against).is_some())
        {
            appealed.extend(mention.targets.iter().map(|target| target.key.clone()));
        }
        if let Some(previous) =
            previous.filter(|_| start - floor.min(start) < 3 && lead_in.iter().all(|at| !at.is_alphanumeric()))
        {
            join_parallel(previous, mention);
        }

        // Only a few words may stand between: `ze dne`, `Beschluss vom`, `ve věci vedené pod`.
        let words_after = |end: usize| lead_in.iter().filter(|at| at.start() >= end && at.is_word()).count();
        let date = lead_in
            .iter()
            .find_map(|at| dates::starting_at(*at))
            .filter(|(_, end)| end.start() <= mention.span.start && words_after(end.start()) <= 3);
        mention.date = mention.date.or(date.map(|(date, _)| date));
        let mut before = courts[..courts.partition_point(|court| court.span.end <= mention.span.start)].iter().rev();
        let is_near = |court: &&Mention| {
            court.span.start >= start && words_after(court.span.end) <= if wording.language == "en" { 3 } else { 7 }
        };
        let shares_name = mention.case_name.is_some();
        if let Some(court) = before.next().filter(is_near).filter(|_| !shares_name) {
            (mention.court, mention.relation) =
                (Some(court.targets[0].key.clone()), Some((Relation::PublishedBy, court.span)));
        }
    }
    let is_appealed =
        |mention: &&mut Mention| mention.targets.first().is_some_and(|target| appealed.contains(&target.key));
    mentions.iter_mut().filter(is_appealed).for_each(|mention| mention.is_appealed = true);
}

/// `C‑362/14, EU:C:2015:650` and `ECLI:NL:HR:2019:2006, NJ 2020/41` are two names of one decision.
fn join_parallel(first: &mut Mention, second: &mut Mention) {
    let series =
        |key: &Key| if key.is_ecli() { "ecli".to_owned() } else { key.reporter().unwrap_or("docket").to_owned() };
    let (Some(one), Some(other)) = (first.targets.first(), second.targets.first()) else { return };
    // The American grammar knows its own parallel citations.
    if series(&one.key) == series(&other.key)
        || one.key.jurisdiction() != other.key.jurisdiction()
        || one.key.as_str().starts_with("us/")
    {
        return;
    }
    second.parallel = first.parallel.iter().chain([&one.key]).take(4).cloned().collect();
    first.parallel.push(other.key.clone());
    (second.date, second.court, second.relation) = (first.date, first.court.clone(), first.relation);
    second.case_name = second.case_name.or(first.case_name);
}
