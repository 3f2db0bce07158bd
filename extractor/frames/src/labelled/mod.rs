//! Sentences whose roles people have labelled: a labeller that learns from them, and scores against them.

mod features;
mod sentences;

use jurigraph_document::Span;
use jurigraph_learn::metrics::class_scores;
use jurigraph_syntax::{Model as Parser, Tree};
use jurigraph_tagger::{Entity, Model, Sentence, Settings};
use rayon::prelude::*;

use self::features::with_syntax;
use self::sentences::role_named;
pub use self::sentences::{Labelled, folds};
use crate::clause::Clause;
pub use crate::clause::ROLES;
use crate::lexicon::Lexicon;
use crate::sentence::Parsed;
use crate::{Extractor, rules};

/// People leave many words of a role unlabelled, so a role is given on less than even odds.
const EAGERNESS: f32 = 0.9;

/// Labelled sentences with their trees.
pub struct Corpus<'a>(Vec<(&'a Labelled, Parsed<'a>)>);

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
        self.0.map(|counts| class_scores(counts)[2])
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
