//! Turns bags into rows of a matrix, on the scales that the training bills set.

use jurigraph_learn::Sparse;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::evidence::Source;
use crate::terms::Term;

/// A number counts as at most this many standard deviations from the mean, so that an outlier can't decide alone.
const MOST_DEVIATIONS: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    /// TF-IDF at unit length.
    Words,
    /// As given.
    Categories,
    /// In standard deviations from the mean.
    Numbers,
}

impl Scale {
    pub fn of(source: &Source) -> Self {
        match source {
            Source::Title | Source::Opening | Source::Text => Self::Words,
            Source::Fact(_) => Self::Categories,
            _ => Self::Numbers,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Columns {
    pub scale: Scale,
    /// Each term's column, and the factor on its values.
    places: FxHashMap<Term, (u32, f32)>,
    /// For numbers.
    means: Vec<f32>,
}

impl Columns {
    /// Keeps the terms that are in at least `least` bags and that vary, and gives the bags as rows.
    pub fn learn(scale: Scale, bags: &[&[(Term, f32)]], least: u32) -> (Self, Sparse) {
        let mut counts: FxHashMap<Term, u32> = FxHashMap::default();
        for &(term, _) in bags.iter().copied().flatten() {
            match counts.get_mut(&term) {
                Some(count) => *count += 1,
                None => drop(counts.insert(term, 1)),
            }
        }
        let mut counts: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= least).collect();
        // Common terms first, so that their weights share cache lines.
        counts.sort_unstable_by_key(|&(term, count)| (std::cmp::Reverse(count), term));
        let filled = bags.iter().filter(|bag| !bag.is_empty()).count() as f32;
        let mut columns = Self { scale, places: FxHashMap::default(), means: Vec::new() };
        for (term, count) in counts {
            let factor = match scale {
                Scale::Words => (filled / count as f32).ln() + 1.0,
                Scale::Categories => 1.0,
                Scale::Numbers => {
                    let values = || bags.iter().filter_map(|bag| Some(f64::from(bag.get(term as usize)?.1)));
                    let mean = values().sum::<f64>() / f64::from(count);
                    let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / f64::from(count);
                    if variance < 1e-9 {
                        continue;
                    }
                    columns.means.push(mean as f32);
                    1.0 / variance.sqrt() as f32
                }
            };
            columns.places.insert(term, (columns.len() as u32, factor));
        }
        let (mut rows, mut row) = (Sparse::default(), Vec::new());
        for bag in bags {
            columns.extend_row(bag, &mut row);
            rows.push(row.drain(..));
        }
        (columns, rows)
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_sound(&self) -> bool {
        self.places.values().all(|&(column, factor)| (column as usize) < self.len() && factor.is_finite())
            && (self.scale != Scale::Numbers || self.means.len() == self.len())
    }

    pub fn knows(&self, term: Term) -> bool {
        self.places.contains_key(&term)
    }

    /// One entry for each term that it knows, in the bag's order.
    pub fn row(&self, bag: &[(Term, f32)]) -> Vec<(u32, f32)> {
        let mut row = Vec::with_capacity(bag.len());
        self.extend_row(bag, &mut row);
        row
    }

    fn extend_row(&self, bag: &[(Term, f32)], row: &mut Vec<(u32, f32)>) {
        row.extend(bag.iter().filter_map(|&(term, value)| {
            let &(column, factor) = self.places.get(&term)?;
            let value = match self.scale {
                Scale::Words if value > 1.0 => (1.0 + value.ln()) * factor,
                Scale::Words | Scale::Categories => value * factor,
                Scale::Numbers => {
                    ((value - self.means[column as usize]) * factor).clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS)
                }
            };
            Some((column, value))
        }));
        if self.scale == Scale::Words {
            let length = row.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
            row.iter_mut().for_each(|(_, value)| *value /= length);
        }
    }
}
