//! Carries moves out.

use super::split::Split;
use crate::model::Model;
use crate::table::Table;

/// Where a topic's tokens come from after the moves.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Same(usize),
    Merged(usize, usize),
    Gone,
    /// What a split leaves of a topic.
    Left(usize, &'a Split),
    Taken(usize, &'a Split),
}

impl Source<'_> {
    /// The topic's value, from the old topics' values. `taken` gives what a split takes of one.
    fn value(self, old: &[f32], taken: impl Fn(usize, &Split) -> f32) -> f32 {
        match self {
            Self::Same(topic) => old[topic],
            Self::Merged(kept, absorbed) => old[kept] + old[absorbed],
            Self::Gone => 0.0,
            Self::Left(topic, split) => (old[topic] - taken(topic, split)).max(0.0),
            Self::Taken(topic, split) => taken(topic, split),
        }
    }
}

pub fn apply(mut sources: Vec<Source<'_>>, model: &mut Model, settled: &mut Option<Table>) {
    sources.retain(|source| !matches!(source, Source::Gone));
    let (sizes, settled_sizes) = (model.counts.column_sums(), settled.as_ref().map(Table::column_sums));
    let open_share =
        |topic: usize| settled_sizes.as_ref().map_or(1.0, |settled| (1.0 - settled[topic] / sizes[topic]).max(1e-3));
    let taken = |topic: usize, split: &Split| model.alpha[topic] * split.share * open_share(topic) as f32;
    model.alpha = sources.iter().map(|source| source.value(&model.alpha, taken).max(1e-4)).collect();
    model.counts = Table::from_fn(model.words(), sources.len(), |word, new| {
        let row = model.counts.row(word);
        let open =
            |topic: usize| (row[topic] - settled.as_ref().map_or(0.0, |settled| settled.row(word)[topic])).max(0.0);
        sources[new].value(row, |topic, split| open(topic) * split.word_shares[word])
    });
    if let Some(old) = settled {
        *old = Table::from_fn(old.rows(), sources.len(), |word, new| sources[new].value(old.row(word), |_, _| 0.0));
    }
}

/// A merge of a topic that an earlier one took is skipped.
pub fn after_merges<'a>(topics: usize, merges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Source<'a>> {
    let mut sources: Vec<_> = (0..topics).map(Source::Same).collect();
    for (kept, absorbed) in merges {
        if let (Source::Same(_), Source::Same(_)) = (sources[kept], sources[absorbed]) {
            (sources[kept], sources[absorbed]) = (Source::Merged(kept, absorbed), Source::Gone);
        }
    }
    sources
}

pub fn add_splits<'a>(sources: &mut Vec<Source<'a>>, splits: &'a [(usize, Split)]) {
    for (topic, split) in splits {
        sources[*topic] = Source::Left(*topic, split);
        sources.push(Source::Taken(*topic, split));
    }
}
