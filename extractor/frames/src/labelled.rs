//! Sentences whose roles people have labelled: a labeller that learns from them, and scores against them.

use jurigraph_document::Span;
use jurigraph_syntax::{Model as Parser, Tree};
use jurigraph_tagger::{Entity, Model, Sentence, Settings};
use rayon::prelude::*;

pub use crate::clause::ROLES;
use crate::clause::{ACTION, Clause};
use crate::lexicon::Lexicon;
use crate::sentence::Parsed;
use crate::{Extractor, rules};

/// People leave many words of a role unlabelled, so a role is given on less than even odds.
const EAGERNESS: f32 = 0.9;

pub struct Labelled {
    pub words: Vec<String>,
    /// For each word an index into [`ROLES`], if it has a role.
    pub roles: Vec<Option<usize>>,
    /// Sentences of one group, such as a law, stay in one fold.
    pub group: String,
}

/// The role with this name, in any letter case and with any IOB prefix.
pub fn role_named(tag: &str) -> Option<usize> {
    ROLES.iter().position(|role| role.eq_ignore_ascii_case(tag.rsplit('-').next().unwrap_or(tag)))
}

/// Labelled sentences with their trees.
pub struct Corpus<'a>(Vec<(&'a Labelled, Parsed<'a>)>);

/// Each word alone, with its syntax and what the rules make of it as the columns that a tagger learns from.
///
/// People differ most in where a span ends, so words are judged one by one.
fn with_syntax(parsed: &Parsed<'_>, main: Option<&Clause>) -> Vec<Sentence> {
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
            format!("{branch} {} {}", Some(word) < verb, has(crate::clause::OBJECT)),
        ]
    };
    let alone = |word: usize| Sentence {
        words: vec![parsed.words[word].form.into()],
        notes: vec![notes(word)],
        entities: Vec::new(),
    };
    (0..parsed.len()).map(alone).collect()
}

pub(crate) fn relabel(model: &Model, parsed: &Parsed<'_>, main: &mut Clause) {
    let role = |word: &Sentence| role_named(&model.tag_eagerly(word, EAGERNESS).first()?.class);
    let roles: Vec<_> = with_syntax(parsed, rules::clauses(parsed).first()).iter().map(role).collect();
    main.roles = Default::default();
    for word in 0..parsed.len() {
        // A comma inside a role belongs to it.
        let around = || roles[word.checked_sub(1)?].filter(|&role| roles.get(word + 1) == Some(&Some(role)));
        let role = if is_punctuation(parsed.words[word].form) { around() } else { roles[word] };
        role.into_iter().for_each(|role| main.roles[role].push(word));
    }
}

/// Right, predicted and true words of each of [`ROLES`].
#[derive(Clone, Copy, Default)]
pub struct Counts(pub [[usize; 3]; 4]);

impl Counts {
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|role| std::array::from_fn(|count| self.0[role][count] + other.0[role][count])))
    }

    pub fn f1(&self) -> [f64; 4] {
        self.0.map(|[right, predicted, truths]| 2.0 * right as f64 / (predicted + truths).max(1) as f64)
    }
}

impl<'a> Corpus<'a> {
    /// `None` for a language without a parser.
    pub fn parse(sentences: &'a [Labelled], language: &str) -> Option<Self> {
        let (lexicon, parser) = Lexicon::of(language).zip(Parser::shipped(language))?;
        let parse = |sentence: &'a Labelled| {
            let tree: Tree<'a> = parser.parse(&sentence.words.iter().map(String::as_str).collect::<Vec<_>>());
            (sentence, Parsed::new("", vec![Span::default(); sentence.words.len()], tree, lexicon))
        };
        Some(Self(sentences.par_iter().map(parse).collect()))
    }

    /// On the sentences that `is_used` takes, by their indexes.
    pub fn train(&self, is_used: impl Fn(usize) -> bool, seed: u64, progress: &dyn Fn(f32)) -> Model {
        let mut examples = Vec::new();
        for (labelled, parsed) in (0..self.0.len()).filter(|&index| is_used(index)).map(|index| &self.0[index]) {
            let words = with_syntax(parsed, rules::clauses(parsed).first()).into_iter().zip(&labelled.roles);
            let example = |(word, role): (Sentence, &Option<usize>)| Sentence {
                entities: Vec::from_iter(role.map(|role| Entity { class: ROLES[role].into(), words: 0..1 })),
                ..word
            };
            examples.extend(words.filter(|(word, _)| !is_punctuation(&word.words[0])).map(example));
        }
        jurigraph_tagger::train(
            &examples.iter().collect::<Vec<_>>(),
            &Settings { seed, ..Settings::default() },
            progress,
        )
    }

    /// Of each sentence's main frame, without punctuation.
    pub fn score(&self, extractor: &Extractor<'_>, is_used: impl Fn(usize) -> bool) -> Counts {
        let mut counts = Counts::default();
        for (labelled, parsed) in (0..self.0.len()).filter(|&index| is_used(index)).map(|index| &self.0[index]) {
            let predicted = extractor.clauses(parsed).first().cloned().unwrap_or_default().tags(parsed.len());
            for word in (0..parsed.len()).filter(|&word| !is_punctuation(&labelled.words[word])) {
                let (predicted, truth) = (predicted[word], labelled.roles[word]);
                let hits = [predicted.filter(|_| predicted == truth), predicted, truth];
                hits.into_iter()
                    .enumerate()
                    .filter_map(|(count, role)| Some((count, role?)))
                    .for_each(|(count, role)| counts.0[role][count] += 1);
            }
        }
        counts
    }
}

fn is_punctuation(word: &str) -> bool {
    !word.contains(char::is_alphanumeric)
}
