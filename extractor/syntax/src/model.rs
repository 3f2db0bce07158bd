//! A tagger, a lemmatiser and a parser that are trained and stored together.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::LazyLock;

use jurigraph_document::Span;
use jurigraph_learn::{Linear, model_file};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arcs::{self, Token};
use crate::labels;
use crate::lemmas::Lemmas;
use crate::tags::{self, Look};
use crate::tree::{Tree, Word};

const MAGIC: &[u8] = b"jurigraph parser 1\n";

const UPOS: [&str; 17] = [
    "ADP", "AUX", "ADJ", "ADV", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X",
];
pub const ADP: u64 = 1;
pub const AUX: u64 = 2;

/// The morphological features that are predicted, which are those that help the parser.
const KEPT_FEATURES: [&str; 6] = ["Case", "Number", "Poss", "PronType", "Tense", "VerbForm"];

/// A longer sentence is parsed in pieces, which are joined under the root of the first.
const LONGEST_PIECE: usize = 1000;

/// The parser learns from tags that a tagger gave which had not seen the sentence.
const FOLDS: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("it is no parser model of this release, or it is damaged; make one with `jurigraph train parser`")]
pub struct ModelError;

#[derive(Serialize, Deserialize)]
pub struct Model {
    /// Each a part of speech with its features.
    tags: Vec<(String, String)>,
    relations: Vec<String>,
    tagger: Linear,
    lemmas: Lemmas,
    arcs: Linear,
    labeller: Linear,
}

fn tag_of(word: &Word<'_>) -> (String, String) {
    let is_kept = |feature: &&str| KEPT_FEATURES.contains(&feature.split('=').next().unwrap_or_default());
    let features = word.features.split('|').filter(is_kept).collect::<Vec<_>>().join("|");
    (word.upos.into(), if features.is_empty() { "_".into() } else { features })
}

fn tokens(names: &[(String, String)], looks: &[Look], tags: &[usize]) -> Vec<Token> {
    let class = |tag: usize| UPOS.iter().position(|upos| *upos == names[tag].0).unwrap_or(UPOS.len()) as u64 + 1;
    looks
        .iter()
        .zip(tags)
        .map(|(look, &tag)| Token { word: look.word, tag: tag as u64 + 1, class: class(tag), ending: look.endings[2] })
        .collect()
}

impl Model {
    /// The model for a language code, if one is shipped. It is unpacked when first asked for.
    pub fn shipped(language: &str) -> Option<&'static Self> {
        static DUTCH: LazyLock<Option<Model>> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("../models/nl.model")).ok());
        static ENGLISH: LazyLock<Option<Model>> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("../models/en.model")).ok());
        match language {
            "nl" => DUTCH.as_ref(),
            "en" => ENGLISH.as_ref(),
            _ => None,
        }
    }

    /// Its weights are mostly zero, so all but the header is packed.
    pub fn to_bytes(&self) -> Vec<u8> {
        let plain = model_file::write(b"", self);
        [MAGIC, &zstd::encode_all(&plain[..], 19).expect("a vector accepts any bytes")].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (packed, mut plain) = (bytes.strip_prefix(MAGIC).ok_or(ModelError)?, Vec::new());
        zstd::Decoder::new(packed)
            .and_then(|unpacked| unpacked.take(1 << 28).read_to_end(&mut plain))
            .map_err(|_| ModelError)?;
        model_file::read(b"", &plain, Self::is_sound).ok_or(ModelError)
    }

    fn is_sound(&self) -> bool {
        self.tagger.fits(self.tags.len()) && self.labeller.fits(self.relations.len()) && self.arcs.fits(arcs::ACTIONS)
    }

    /// The trees are sound. `progress` is told the share that is done.
    pub fn train(trees: &[Tree<'_>], seed: u64, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let trees: Vec<_> = trees.iter().filter(|tree| tree.words.len() <= LONGEST_PIECE).collect();
        let words = || trees.iter().flat_map(|tree| &tree.words);
        let names: Vec<_> = words().map(tag_of).collect::<BTreeSet<_>>().into_iter().collect();
        let relations: Vec<String> =
            words().map(|word| word.relation).collect::<BTreeSet<_>>().into_iter().map(String::from).collect();
        let for_each_word = |value: &dyn Fn(&Word<'_>) -> usize| {
            trees.iter().map(|tree| tree.words.iter().map(value).collect()).collect::<Vec<Vec<_>>>()
        };
        let true_tags = for_each_word(&|word| names.binary_search(&tag_of(word)).unwrap_or_default());
        let true_labels = for_each_word(&|word| {
            relations.binary_search_by(|name| name.as_str().cmp(word.relation)).unwrap_or_default()
        });
        let looks: Vec<Vec<_>> =
            trees.iter().map(|tree| tree.words.iter().map(|word| Look::of(word.form)).collect()).collect();

        let fold_of = |index: usize| index / 20 % FOLDS;
        let tagger_without = |fold: usize| {
            let others = (0..trees.len()).filter(|&index| fold_of(index) != fold || trees.len() < 100);
            tags::train(others.map(|index| (&looks[index][..], &true_tags[index][..])).collect(), names.len(), seed)
        };
        let mut taggers: Vec<_> = (0..=FOLDS).into_par_iter().map(tagger_without).collect();
        let example = |index: usize| {
            let tags = tags::predict(&taggers[fold_of(index)], names.len(), &looks[index]);
            (tokens(&names, &looks[index], &tags), trees[index].words.iter().map(|word| word.head).collect())
        };
        let examples: Vec<_> = (0..trees.len()).into_par_iter().map(example).collect();
        let (arcs, labeller) = rayon::join(
            || arcs::train(&examples, seed, progress),
            || labels::train(&examples, &true_labels, relations.len(), seed),
        );
        let lemmas =
            Lemmas::train(words().zip(true_tags.iter().flatten()).map(|(word, &tag)| (word.form, tag, &*word.lemma)));
        Self { tags: names, relations, tagger: taggers.swap_remove(FOLDS), lemmas, arcs, labeller }
    }

    /// Keeps the tokens, comments and MISC of another parser's tree, and nothing else.
    pub fn parse_again<'a>(&'a self, given: &Tree<'a>) -> Tree<'a> {
        let mut tree = self.parse(&given.words.iter().map(|word| word.form).collect::<Vec<_>>());
        tree.words.iter_mut().zip(&given.words).for_each(|(word, given)| word.misc = given.misc);
        Tree { other_lines: given.other_lines.clone(), ..tree }
    }

    /// The sentence whose words stand at these spans of a text.
    pub fn parse_spans<'a>(&'a self, text: &'a str, words: &[Span]) -> Tree<'a> {
        let mut tree = self.parse(&words.iter().map(|&word| &text[word]).collect::<Vec<_>>());
        let glued = tree.words.iter_mut().zip(words.windows(2)).filter(|(_, pair)| pair[0].end == pair[1].start);
        glued.for_each(|(word, _)| word.misc = "SpaceAfter=No");
        tree
    }

    pub fn parse<'a>(&'a self, forms: &[&'a str]) -> Tree<'a> {
        let (mut words, mut root) = (Vec::with_capacity(forms.len()), None);
        for piece in forms.chunks(LONGEST_PIECE) {
            let (looks, offset): (Vec<_>, _) = (piece.iter().map(|form| Look::of(form)).collect(), words.len());
            let tags = tags::predict(&self.tagger, self.tags.len(), &looks);
            let tokens = tokens(&self.tags, &looks, &tags);
            let heads = arcs::predict(&self.arcs, &tokens);
            let labels = labels::predict(&self.labeller, self.relations.len(), &tokens, &heads);
            for (index, &form) in piece.iter().enumerate() {
                let (head, relation) = match (heads[index], &*self.relations[labels[index]]) {
                    (Some(head), relation) => (Some(offset + head), if relation == "root" { "dep" } else { relation }),
                    (None, _) if root.is_some() => (root, "parataxis"),
                    (None, _) => (None, "root"),
                };
                root = root.or(head.is_none().then_some(offset + index));
                let (upos, features) = &self.tags[tags[index]];
                words.push(Word {
                    form,
                    lemma: self.lemmas.of(form, tags[index]).into(),
                    upos,
                    features,
                    head,
                    relation,
                    misc: "_",
                });
            }
        }
        Tree { words, other_lines: Vec::new() }
    }
}
