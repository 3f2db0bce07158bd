//! Lemmas by the edit that words with the same tag and the longest shared ending had most often.

use std::collections::BTreeMap;

use jurigraph_learn::{Feature, join};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Edit {
    keeps_case: bool,
    /// Takes the `ge` out of a Dutch or German participle.
    drops_ge: bool,
    cut: usize,
    ending: String,
}

/// Only the endings whose edit differs from that of a shorter one.
#[derive(Default, Serialize, Deserialize)]
pub struct Lemmas(FxHashMap<Feature, Edit>);

impl Edit {
    fn between(form: &str, lemma: &str) -> Self {
        let keeps_case = lemma.starts_with(char::is_uppercase);
        let with = |drops_ge: bool| {
            let stem = Self { keeps_case, drops_ge, ..Self::default() }.apply(form);
            let shared = stem.chars().zip(lemma.chars()).take_while(|(one, other)| one == other).count();
            Self {
                keeps_case,
                drops_ge,
                cut: stem.chars().count() - shared,
                ending: lemma.chars().skip(shared).collect(),
            }
        };
        std::cmp::min_by_key(with(false), with(true), |edit| edit.ending.len())
    }

    fn apply(&self, form: &str) -> String {
        let form = if self.keeps_case { form.into() } else { form.to_lowercase() };
        // The participle's own `ge` is the last that has a whole stem after it: `gelijkgesteld`.
        let prefix = form
            .rmatch_indices("ge")
            .map(|(at, _)| at)
            .find(|at| at + 6 <= form.len())
            .or(form.find("ge"))
            .filter(|_| self.drops_ge);
        let form = prefix.map_or(form.clone(), |at| [&form[..at], &form[at + 2..]].concat());
        let kept = form.chars().count().checked_sub(self.cut);
        kept.map_or(form.clone(), |kept| form.chars().take(kept).chain(self.ending.chars()).collect())
    }
}

/// From the empty ending to the whole word with its start.
fn endings(form: &str, tag: usize) -> Vec<Feature> {
    let letters = form.chars().rev().take(24).chain(['^']);
    let longer = letters.scan(tag as u64, |ending, letter| {
        *ending = join(*ending, letter.into());
        Some(*ending)
    });
    std::iter::once(tag as u64).chain(longer).collect()
}

impl Lemmas {
    /// Each word is a form, its tag and its lemma.
    pub fn train<'a>(words: impl Iterator<Item = (&'a str, usize, &'a str)>) -> Self {
        let mut types: BTreeMap<(&str, usize), BTreeMap<&str, u32>> = BTreeMap::new();
        words.for_each(|(form, tag, lemma)| *types.entry((form, tag)).or_default().entry(lemma).or_default() += 1);
        let most_common = |((form, tag), lemmas): ((&str, usize), BTreeMap<&str, u32>)| {
            let (lemma, _) = lemmas.into_iter().max_by_key(|&(_, count)| count).filter(|&(lemma, _)| lemma != "_")?;
            // Dutch treebanks join a compound's parts with `_`, also a particle that stands elsewhere.
            let (first, rest) = lemma.split_once('_').unwrap_or(("", lemma));
            let lemma = if form.to_lowercase().starts_with(&first.to_lowercase()) { lemma } else { rest };
            Some((endings(form, tag), Edit::between(form, &lemma.replace('_', ""))))
        };
        let (types, mut lemmas): (Vec<_>, _) = (types.into_iter().filter_map(most_common).collect(), Self::default());
        for length in 0..26 {
            let mut votes: BTreeMap<&[Feature], BTreeMap<&Edit, u32>> = BTreeMap::new();
            for (endings, edit) in types.iter().filter(|(endings, _)| endings.len() > length) {
                *votes.entry(&endings[..=length]).or_default().entry(edit).or_default() += 1;
            }
            for (endings, edits) in votes {
                let shorter = lemmas.edit(endings);
                let best =
                    edits.into_iter().max_by_key(|&(edit, count)| (count, Some(edit) == shorter)).map(|(edit, _)| edit);
                lemmas.0.extend(best.filter(|_| best != shorter).map(|edit| (endings[length], edit.clone())));
            }
        }
        lemmas
    }

    fn edit(&self, endings: &[Feature]) -> Option<&Edit> {
        endings.iter().rev().find_map(|ending| self.0.get(ending))
    }

    pub fn of(&self, form: &str, tag: usize) -> String {
        self.edit(&endings(form, tag))
            .map(|edit| edit.apply(form))
            .filter(|lemma| !lemma.is_empty())
            .unwrap_or_else(|| form.into())
    }
}
