//! What two versions of an act do differently.

use jurigraph_document::{Condition, Frame, Part, PartKind, enclosing_parts};
use rustc_hash::FxHashMap;

pub struct Difference<'a> {
    /// The path of the article or section.
    pub provision: &'a str,
    /// One is missing if the frame was added or removed.
    pub before: Option<&'a Frame>,
    pub after: Option<&'a Frame>,
    /// What differs in a frame that both have.
    pub fields: Vec<&'static str>,
}

fn provision<'a>(parts: &'a [Part], frame: &Frame) -> &'a str {
    enclosing_parts(parts, frame.span.start)
        .find(|part| matches!(part.kind, PartKind::Article | PartKind::Section | PartKind::Schedule))
        .map_or("", |part| &part.id)
}

fn wording(condition: &Condition) -> String {
    match condition.function() {
        Some((function, operands)) => {
            format!("{function}({})", operands.iter().map(wording).collect::<Vec<_>>().join("; "))
        }
        None => condition.facts()[0].label.clone().unwrap_or_default(),
    }
}

fn differing(one: &Frame, other: &Frame) -> Vec<&'static str> {
    let roles =
        one.roles().into_iter().zip(other.roles()).map(|((name, one), (_, other))| (name, one.label != other.label));
    let rest = [
        ("modality", one.modality != other.modality),
        ("precondition", one.precondition.as_ref().map(wording) != other.precondition.as_ref().map(wording)),
    ];
    roles.chain(rest).filter(|&(_, differs)| differs).map(|(name, _)| name).collect()
}

/// Frames of one article are paired if they are equal, and then if they have the same action or object. Each version
/// is its parts and its frames.
pub fn compare<'a>(before: (&'a [Part], &'a [Frame]), after: (&'a [Part], &'a [Frame])) -> Vec<Difference<'a>> {
    let mut unpaired: FxHashMap<&str, Vec<&Frame>> = FxHashMap::default();
    before.1.iter().for_each(|frame| unpaired.entry(provision(before.0, frame)).or_default().push(frame));
    let mut differences: Vec<_> = after
        .1
        .iter()
        .map(|frame| Difference {
            provision: provision(after.0, frame),
            before: None,
            after: Some(frame),
            fields: Vec::new(),
        })
        .collect();
    for most in 0..=3 {
        for difference in differences.iter_mut().filter(|difference| difference.before.is_none()) {
            let (Some(candidates), Some(new)) = (unpaired.get_mut(difference.provision), difference.after) else {
                continue;
            };
            let fits = |old: &&Frame| {
                (old.action.label == new.action.label && new.action.label.is_some()
                    || old.object.label == new.object.label)
                    && differing(old, new).len() <= most
            };
            difference.before = candidates.iter().position(fits).map(|index| candidates.remove(index));
            difference.fields = difference.before.map_or_else(Vec::new, |old| differing(old, new));
        }
    }
    differences.retain(|difference| difference.before.is_none() || !difference.fields.is_empty());
    let mut removed: Vec<_> = unpaired
        .into_iter()
        .flat_map(|(provision, frames)| frames.into_iter().map(move |frame| (provision, frame)))
        .collect();
    removed.sort_by_key(|(_, frame)| frame.span);
    differences.extend(removed.into_iter().map(|(provision, frame)| Difference {
        provision,
        before: Some(frame),
        after: None,
        fields: Vec::new(),
    }));
    differences
}
