//! What the labeller sees of each word.

use jurigraph_tagger::Sentence;

use crate::clause::{ACTION, Clause, OBJECT, ROLES};
use crate::sentence::Parsed;

/// Each word alone, with its syntax and what the rules make of it as the columns that a tagger learns from.
///
/// People differ most in where a span ends, so words are judged one by one.
pub fn with_syntax(parsed: &Parsed<'_>, main: Option<&Clause>) -> Vec<Sentence> {
    let tags = main.map_or_else(|| vec![None; parsed.len()], |main| main.tags(parsed.len()));
    let verb = main
        .and_then(|main| main.roles[ACTION].iter().copied().find(|&word| parsed.is(word, &["VERB"])))
        .or(parsed.root());
    let is_passive = verb.is_some_and(|verb| parsed.has_feature(verb, "VerbForm=Part"));
    let (_, in_condition) = crate::conditions::in_sentence(parsed);
    let notes = |word: usize| {
        let path: Vec<_> = std::iter::once(word)
            .chain(parsed.ancestors(word))
            .take_while(|&above| Some(above) != verb)
            .take(30)
            .collect();
        let top = path.last().copied().unwrap_or(word);
        let (role, own) = (tags[word].map_or("O", |role| ROLES[role]), &parsed.words[word]);
        let branch = format!(
            "{} {}",
            parsed.words[top].relation,
            parsed.under(top, &["case", "mark"]).next().map_or("", |mark| &parsed.lower[mark])
        );
        let clause = path
            .iter()
            .map(|&above| parsed.relation(above))
            .find(|relation| matches!(*relation, "acl" | "advcl" | "ccomp" | "conj" | "parataxis"));
        let role_at = |word: Option<usize>| word.and_then(|word| *tags.get(word)?);
        let (last_role, gap) = (0..word)
            .rev()
            .take(40)
            .zip(0_u32..)
            .find_map(|(before, gap)| Some((tags[before]?, gap)))
            .unwrap_or((9, 0));
        let opening = (0..=word)
            .rev()
            .take(40)
            .find(|&before| parsed.is(before, &["ADP", "SCONJ"]))
            .map_or("", |before| &parsed.lower[before]);
        let run = (0..word).rev().take(40).take_while(|&before| tags[before] == tags[word]).count();
        let commas = (word - run..word).filter(|&before| parsed.lower[before] == ",").count();
        let has = |role: usize| main.is_some_and(|main| !main.roles[role].is_empty());
        let start = (0..=word)
            .rev()
            .take(40)
            .find(|&before| parsed.is(before, &["ADP", "SCONJ", "PUNCT", "VERB", "AUX"]))
            .unwrap_or(0);
        let noun = (start..parsed.len())
            .take(8)
            .find(|&after| parsed.is(after, &["NOUN", "PROPN", "PRON"]))
            .map_or("", |noun| &parsed.lower[noun]);
        let outer = path
            .iter()
            .rev()
            .take(3)
            .map(|&above| format!("{}{}", parsed.relation(above), parsed.case(above).unwrap_or_default()))
            .collect::<String>();
        let verb_lemma = verb.map_or("", |verb| &parsed.words[verb].lemma);
        vec![
            role.into(),
            format!("{} {noun}", parsed.lower[start]),
            format!("{role} {noun}"),
            format!("{role} {outer}"),
            format!("{role} {opening} {verb_lemma}"),
            format!("{role} {last_role} {verb_lemma} {}", Some(word) < verb),
            format!("{branch} {}", parsed.lower[top]),
            format!("{role} {:?} {:?}", role_at(word.checked_sub(1)), role_at(Some(word + 1))),
            format!("{role} {last_role} {} {}", (gap + 1).ilog2(), in_condition[word]),
            format!("{role} {last_role} {opening}"),
            format!("{role} {} {}", (run + 1).ilog2(), commas.min(2)),
            format!("{role} {verb_lemma}"),
            format!("{role} {} {}", parsed.lower[word - run], own.upos == "NOUN"),
            format!("{role} {} {} {} {}", has(1), has(2), has(3), in_condition[word]),
            format!("{role} {}", own.head.map_or("", |head| &parsed.lower[head])),
            format!("{role} {}", parsed.lower[word.saturating_sub(1)]),
            format!("{role} {}", own.relation),
            format!("{role} {clause:?} {}", in_condition[word]),
            format!("{} {} {}", own.upos, own.features, path.len().min(2)),
            format!("{branch} {is_passive}"),
            format!("{branch} {role}"),
            format!("{branch} {verb_lemma}"),
            format!("{} {role} {}", parsed.lower[top], parsed.relation(top)),
            format!("{} {role}", parsed.lower[word]),
            format!("{branch} {} {}", Some(word) < verb, has(OBJECT)),
        ]
    };
    let alone = |word: usize| Sentence {
        words: vec![parsed.words[word].form.into()],
        notes: vec![notes(word)],
        entities: Vec::new(),
    };
    (0..parsed.len()).map(alone).collect()
}
