//! What word order shows, for where the parser loses its way in a long sentence.

use crate::sentence::Parsed;

const DUTCH_SUBORDINATORS: [&str; 14] = [
    "die", "dat", "wie", "welke", "hetgeen", "zoals", "omdat", "voordat", "totdat", "opdat", "zodat", "terwijl",
    "doordat", "alvorens",
];

pub fn is_finite(parsed: &Parsed<'_>, word: usize) -> bool {
    let lexicon = parsed.lexicon;
    parsed.has_feature(word, "VerbForm=Fin")
        || [lexicon.may, lexicon.must].iter().any(|modals| modals.has(&parsed.lower[word])) && !lexicon.is_dutch
}

fn opens_clause(parsed: &Parsed<'_>, word: usize) -> bool {
    let lower = &*parsed.lower[word];
    if parsed.lexicon.is_dutch {
        let is_article = matches!(lower, "die" | "dat")
            && (parsed.relation(word) == "det" || word == 0 || parsed.is(word - 1, &["ADP"]));
        DUTCH_SUBORDINATORS.contains(&lower) && !is_article
            || lower.starts_with("waar") && parsed.is(word, &["ADV", "PRON"])
    } else {
        matches!(lower, "which" | "who" | "whom" | "whose") || lower == "that" && parsed.relation(word) != "det"
    }
}

/// For each word whether it is in a subordinate clause. Such a clause runs from its opening word through its verbs.
pub fn subordinate(parsed: &Parsed<'_>, in_condition: &[bool]) -> Vec<bool> {
    let (mut inside, mut depth, mut is_closing) = (in_condition.to_vec(), 0_usize, false);
    for word in (0..parsed.len()).filter(|&word| !in_condition[word]) {
        // More verbs of the same cluster may follow the finite one.
        is_closing &= parsed.is(word, &["VERB", "AUX"]) && !is_finite(parsed, word);
        depth += usize::from(opens_clause(parsed, word));
        inside[word] = depth > 0 || is_closing;
        if depth > 0 && is_finite(parsed, word) {
            (depth, is_closing) = (depth - 1, true);
        }
    }
    inside
}

/// The heads of the main clause's noun phrases that have no preposition, in order.
pub fn bare_phrases(parsed: &Parsed<'_>, subordinate: &[bool]) -> Vec<usize> {
    let is_nominal = |word: usize| parsed.is(word, &["NOUN", "PROPN", "PRON"]);
    let starts_phrase = |&word: &usize| {
        let after_phrase = word == 0
            || parsed.is(word - 1, &["VERB", "AUX", "ADV"]) && !parsed.has_feature(word - 1, "VerbForm=Part")
            || parsed.lower[word - 1] == "," && parsed.is(word, &["DET"]);
        let is_new = parsed.is(word, &["DET"]) && word > 0 && (is_nominal(word - 1) || parsed.is(word - 1, &["ADJ"]));
        !subordinate[word] && (after_phrase || is_new) && (is_nominal(word) || parsed.is(word, &["DET", "ADJ", "NUM"]))
    };
    let head = |start: usize| {
        let mut above = std::iter::once(start).chain(parsed.ancestors(start)).take(4);
        above.find(|&word| !matches!(parsed.words[word].relation, "det" | "amod" | "nummod" | "nmod:poss" | "compound"))
    };
    let is_argument = |&word: &usize| {
        is_nominal(word)
            && parsed.case(word).is_none()
            && !matches!(parsed.relation(word), "conj" | "expl" | "flat" | "obl")
            && parsed.lower[word] != "zich"
    };
    let mut heads: Vec<_> = (0..parsed.len()).filter(starts_phrase).filter_map(head).filter(is_argument).collect();
    heads.dedup();
    heads
}
