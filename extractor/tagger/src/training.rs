//! What the three methods share: the labels, the features that are kept, and the sentences as rows of weights.

use std::collections::BTreeSet;
use std::ops::Range;

use jurigraph_document::MentionKind;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::corpus::Sentence;
use crate::features::{Feature, grammar_spans};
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
    /// The rows of all its words' features, and where each word's end.
    rows: Vec<Range<u32>>,
    ends: Vec<u32>,
}

impl Example {
    pub fn words(&self) -> impl Iterator<Item = &[Range<u32>]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.rows[start as usize..end as usize])
    }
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
        let mut example = Example { labels: labels_of(sentence), rows: Vec::new(), ends: Vec::new() };
        for features in settings.method.features(sentence, model.grammar.as_deref()) {
            example.rows.extend(features.iter().filter_map(|feature| model.rows.get(feature)).cloned());
            example.ends.push(example.rows.len() as u32);
        }
        example.rows.shrink_to_fit();
        example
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
