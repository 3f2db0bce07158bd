//! What the three methods share: the labels, the features that are kept, and the sentences as rows of weights.

use std::collections::BTreeSet;
use std::ops::Range;

use jurigraph_document::MentionKind;
use jurigraph_learn::{Feature, Sparse};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::corpus::{Entity, Sentence};
use crate::features::grammar_spans;
use crate::model::{Label, Method, Model};
use crate::{crf, hmm, mentions, paum};

/// A feature that is seen this often gets a weight for every label, and not only for those that it was seen with.
const COMMON: u32 = 40;

#[derive(Clone, Default)]
pub struct Settings {
    pub method: Method,
    pub seed: u64,
    /// The kinds of mention for classes whose names don't show it.
    pub kinds: Vec<(String, MentionKind)>,
}

/// A training sentence.
pub struct Example {
    pub labels: Vec<Label>,
    /// For each word, where the weights of its features are.
    pub words: Sparse<Range<u32>>,
}

/// `progress` is told the share that is done.
pub fn train(sentences: &[&Sentence], settings: &Settings, progress: &dyn Fn(f32)) -> Model {
    let names: BTreeSet<_> =
        sentences.iter().flat_map(|sentence| &sentence.entities).map(|entity| &entity.class).collect();
    let names: Vec<_> = names.into_iter().collect();
    let labels_of = |sentence: &Sentence| {
        let mut labels = vec![0; sentence.words.len()];
        for entity in &sentence.entities {
            let begin = 2 * names.binary_search(&&entity.class).unwrap_or_default() as Label + 1;
            entity.words.clone().for_each(|word| labels[word] = begin + Label::from(word > entity.words.start));
        }
        labels
    };
    let kind_of = |name: &str| {
        let chosen = settings.kinds.iter().find(|(class, _)| class.eq_ignore_ascii_case(name));
        chosen.map(|&(_, kind)| kind).or_else(|| mentions::usual_kind(name))
    };
    let count = 2 * names.len() + 1;
    let mut model = Model {
        method: settings.method,
        classes: names.iter().map(|&name| (name.clone(), kind_of(name))).collect(),
        grammar: (settings.method == Method::Crf).then(|| helpful_grammar(sentences)).flatten(),
        rows: FxHashMap::default(),
        weights: Vec::new(),
        transitions: vec![0.0; count * count],
    };

    let mut seen: FxHashMap<Feature, (u32, Vec<Label>)> = FxHashMap::default();
    for chunk in sentences.chunks(2000) {
        let features: Vec<_> =
            chunk.par_iter().map(|sentence| settings.method.features(sentence, model.grammar.as_deref())).collect();
        for (features, label) in
            features.iter().zip(chunk).flat_map(|(words, sentence)| words.iter().zip(labels_of(sentence)))
        {
            for feature in features {
                let (times, labels) = seen.entry(*feature).or_default();
                *times += 1;
                labels.extend((label != 0 && !labels.contains(&label)).then_some(label));
            }
        }
    }
    for (feature, (times, mut labels)) in seen {
        // What was seen once outside any entity tells nothing. A hidden Markov model learns unknown words from rare ones.
        if times == 1 && (labels.is_empty() || settings.method == Method::Hmm) {
            continue;
        }
        labels.push(0);
        let labels =
            if times >= COMMON || settings.method == Method::Hmm { (0..count as Label).collect() } else { labels };
        let start = model.weights.len() as u32;
        model.weights.extend(labels.into_iter().map(|label| (label, 0.0)));
        model.rows.insert(feature, start..model.weights.len() as u32);
    }

    let example = |sentence: &&Sentence| {
        let mut words = Sparse::default();
        for features in settings.method.features(sentence, model.grammar.as_deref()) {
            words.push(features.iter().filter_map(|feature| model.rows.get(feature)).cloned());
        }
        words.shrink_to_fit();
        Example { labels: labels_of(sentence), words }
    };
    let mut examples: Vec<_> = sentences.par_iter().map(example).collect();
    let mut random = fastrand::Rng::with_seed(settings.seed);
    match settings.method {
        Method::Crf => crf::fit(&mut model, &mut examples, &mut random, progress),
        Method::Paum => paum::fit(&mut model, &mut examples, &mut random, progress),
        Method::Hmm => hmm::fit(&mut model, &examples),
    }
    model
}

/// Predicts each of `folds` runs of sentences with a model of the others. Runs keep a document's sentences together.
pub fn cross_validate(
    sentences: &[Sentence],
    folds: usize,
    settings: &Settings,
    fold_done: &(dyn Fn() + Sync),
) -> Vec<Vec<Entity>> {
    let predict = |fold: usize| {
        let (start, end) = (sentences.len() * fold / folds, sentences.len() * (fold + 1) / folds);
        let model = train(&sentences[..start].iter().chain(&sentences[end..]).collect::<Vec<_>>(), settings, &|_| {});
        fold_done();
        sentences[start..end].iter().map(|sentence| model.tag(sentence)).collect::<Vec<_>>()
    };
    // In rounds, since a thread that waits would start another fold and keep both in memory.
    let all: Vec<_> = (0..folds).collect();
    all.chunks(rayon::current_num_threads())
        .flat_map(|round| round.par_iter().flat_map_iter(|&fold| predict(fold)).collect::<Vec<_>>())
        .collect()
}

/// The jurisdiction whose grammar finds the most labelled entities, if that is a tenth of them.
fn helpful_grammar(sentences: &[&Sentence]) -> Option<String> {
    let sample: Vec<_> = sentences.iter().step_by(sentences.len() / 2000 + 1).collect();
    let hits = |jurisdiction: &str| -> usize {
        let hits_in = |sentence: &Sentence| {
            let spans = grammar_spans(sentence, jurisdiction);
            sentence
                .entities
                .iter()
                .filter(|entity| spans.iter().any(|(words, _)| words.end == entity.words.end))
                .count()
        };
        sample.iter().map(|sentence| hits_in(sentence)).sum()
    };
    let entities: usize = sample.iter().map(|sentence| sentence.entities.len()).sum();
    let best = jurigraph_citations::countries().map(|jurisdiction| (hits(jurisdiction), jurisdiction)).max();
    best.filter(|&(hits, _)| hits * 10 > entities).map(|(_, jurisdiction)| jurisdiction.into())
}
