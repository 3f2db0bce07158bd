//! Which works are alike in their topics.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{ScoredWork, rounded};
use crate::error::Result;
use crate::library::{Snapshot, Work, WorkId};

/// Every weight, in memory: comparing one work with all others takes milliseconds in SQL for each thousand.
pub struct Likeness {
    /// In the order of their identities.
    works: Vec<WorkId>,
    /// By language and topic, the places of the works that have it, with their weights.
    holders: BTreeMap<String, BTreeMap<u32, Vec<(u32, f32)>>>,
}

impl Likeness {
    pub fn read(library: &Snapshot<'_>) -> Result<Self> {
        let works: Vec<WorkId> = library.column("SELECT id FROM works ORDER BY identity", [])?;
        let places: FxHashMap<_, u32> = works.iter().copied().zip(0..).collect();
        let mut holders = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for language in library.topic_languages()? {
            let topics = holders.entry(language.clone()).or_default();
            library.rows("SELECT topic, work, weight FROM topic_weights WHERE language = ?", [language], |row| {
                let (topic, work, weight): (u32, WorkId, f32) = row.try_into()?;
                topics.entry(topic).or_default().extend(places.get(&work).map(|&place| (place, weight)));
                Ok(())
            })?;
        }
        Ok(Self { works, holders })
    }

    /// The works that have the most weight in common with this one, in any one language.
    pub fn similar_works(&self, library: &Snapshot<'_>, work: &Work, most: u32) -> Result<Vec<ScoredWork>> {
        let sql = "SELECT language, topic, weight FROM topic_weights WHERE work = ? ORDER BY language, topic";
        let own: Vec<(String, u32, f32)> = library.rows(sql, [work.id], |row| Ok(row.try_into()?))?;
        let mut best = vec![0.0_f32; self.works.len()];
        for in_language in own.chunk_by(|one, other| one.0 == other.0) {
            let mut shared = vec![0.0; self.works.len()];
            for (language, topic, weight) in in_language {
                for &(place, theirs) in
                    self.holders.get(language).and_then(|topics| topics.get(topic)).into_iter().flatten()
                {
                    shared[place as usize] += weight.min(theirs);
                }
            }
            best.iter_mut().zip(shared).for_each(|(best, shared)| *best = best.max(shared));
        }
        let mut ranked: Vec<_> =
            best.into_iter().zip(0..).filter(|&(shared, place)| shared > 0.0 && self.works[place] != work.id).collect();
        let most_first = |one: &(f32, usize), other: &(f32, usize)| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1));
        if ranked.len() > most as usize {
            ranked.select_nth_unstable_by(most as usize, most_first);
            ranked.truncate(most as usize);
        }
        ranked.sort_unstable_by(most_first);
        // A work may have been removed since the weights were read.
        let sql = "SELECT identity, kind, title, date, ? FROM works WHERE id = ?";
        let scored = |(shared, place): (f32, usize)| {
            library.rows(sql, (rounded::<4>(shared.min(1.0).into()), self.works[place]), super::read::scored_work)
        };
        Ok(ranked.into_iter().map(scored).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}
