//! The published baseline of Bakker and others: each role is the phrase of certain dependencies, anywhere in the sentence.

use crate::clause::{ACTION, ACTOR, Clause, OBJECT, RECIPIENT};
use crate::rules::modality_of;
use crate::sentence::Parsed;

pub fn clauses(parsed: &Parsed<'_>) -> Vec<Clause> {
    let role_of = |word: usize| match parsed.words[word].relation {
        "nsubj" | "obl:agent" => Some(ACTOR),
        "obj" | "nsubj:pass" => Some(OBJECT),
        "iobj" => Some(RECIPIENT),
        "root" | "ccomp" | "xcomp" => Some(ACTION),
        _ => None,
    };
    // The method knows no modality, but without one a prohibition would read as a permission.
    let mut clause = Clause { modality: modality_of(parsed), ..Clause::default() };
    for word in 0..parsed.len() {
        // A verb's phrase is the verb with its auxiliaries.
        let is_verbal = matches!(parsed.relation(word), "aux" | "cop" | "compound");
        let mut above = parsed.ancestors(word).enumerate().filter_map(|(height, top)| Some((height, role_of(top)?)));
        let inherited = above.find(|&(height, role)| role != ACTION || height == 0 && is_verbal).map(|(_, role)| role);
        role_of(word).or(inherited).into_iter().for_each(|role| clause.roles[role].push(word));
    }
    Vec::from_iter((parsed.len() > 1).then_some(clause))
}
