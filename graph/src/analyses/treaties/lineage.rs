//! Keeps each clause's closest earlier text and family right, as treaties come and go.

use std::collections::BTreeSet;

use jurigraph_treaties::similarity::{Search, Vocabulary, find_closest, union};
use jurigraph_treaties::{FAMILY, MEASURE, is_earlier};
use rusqlite::params;
use rustc_hash::FxHashMap;

use super::profiles::Measured;
use crate::error::Result;
use crate::library::Batch;

/// A clause's lineage as the table has it.
#[derive(Clone, Copy, PartialEq)]
struct Traced {
    id: i64,
    earlier: Option<i64>,
    similarity: Option<f64>,
    earliest: Option<i64>,
    is_stale: bool,
}

impl Batch<'_> {
    /// A stale clause is compared with all earlier ones, and any other only with those of new treaties.
    pub(super) fn trace_lineage(&self, language: &str) -> Result<()> {
        // Treaties are in an order of their own, so that no tie depends on when one arrived.
        let treaties = self.view.treaties_in(language)?;
        let (mut vocabulary, mut sets, mut clauses, mut starts) =
            (Vocabulary::new(MEASURE), Vec::new(), Vec::new(), vec![0]);
        let mut lengths = Vec::new();
        for treaty in &treaties {
            let sql = "SELECT id, earlier, similarity, earliest, is_stale, text
                       FROM clauses CROSS JOIN clause_texts ON clause = id WHERE document = ? ORDER BY id";
            clauses.extend(self.view.rows(sql, [treaty.document], |row| {
                let text = row.get_ref(5)?.as_str().map_err(rusqlite::Error::from)?;
                sets.push(vocabulary.set(text));
                lengths.push(text.len());
                let (id, earlier, similarity, earliest, is_stale) = row.try_into()?;
                Ok(Traced { id, earlier, similarity, earliest, is_stale })
            })?);
            starts.push(clauses.len());
        }
        let range = |treaty: usize| starts[treaty]..starts[treaty + 1];
        let places: FxHashMap<_, _> = clauses.iter().enumerate().map(|(place, clause)| (clause.id, place)).collect();

        let (mut afresh, mut settled) = (Vec::new(), Vec::new());
        for (index, date) in treaties.iter().enumerate().filter_map(|(index, treaty)| Some((index, treaty.name.date?)))
        {
            let before =
                starts[treaties.partition_point(|other| other.name.date.is_some_and(|other| is_earlier(other, date)))];
            for set in range(index) {
                let Traced { earlier, similarity, is_stale, .. } = clauses[set];
                let closest = earlier.and_then(|id| places.get(&id).copied()).zip(similarity).filter(|_| !is_stale);
                if is_stale { &mut afresh } else { &mut settled }.push(Search { set, before, closest });
            }
        }
        find_closest(&sets, &mut afresh, 0..sets.len());
        find_closest(&sets, &mut settled, afresh.iter().map(|search| search.set));

        let mut traced: Vec<_> = clauses.iter().map(|&clause| Traced { is_stale: false, ..clause }).collect();
        afresh.append(&mut settled);
        afresh.sort_unstable_by_key(|search| search.set);
        for Search { set, closest, .. } in afresh {
            let kin = closest.filter(|&(_, similarity)| similarity >= FAMILY);
            traced[set] = Traced {
                earlier: closest.map(|(place, _)| traced[place].id),
                similarity: closest.map(|(_, similarity)| similarity),
                earliest: kin.map_or(Some(traced[set].id), |(place, _)| traced[place].earliest),
                ..traced[set]
            };
        }

        let mut changed = BTreeSet::new();
        for (place, (new, old)) in traced.iter().zip(&clauses).enumerate().filter(|(_, (new, old))| new != old) {
            if *new == (Traced { is_stale: false, ..*old }) {
                continue;
            }
            let sql = "UPDATE clauses SET earlier = ?, similarity = ?, earliest = ?, is_stale = 0 WHERE id = ?";
            self.execute(sql, params![new.earlier, new.similarity, new.earliest, new.id])?;
            changed.insert(starts.partition_point(|&start| start <= place) - 1);
        }
        let sql = "UPDATE clauses SET is_stale = 0 WHERE is_stale AND document IN (SELECT document FROM treaties WHERE language = ?)";
        self.execute(sql, [language])?;
        changed.into_iter().try_for_each(|index| self.log(&treaties[index].owner()))?;

        let measure = |index: usize| {
            let new = range(index).filter(|&place| traced[place].earliest == Some(traced[place].id));
            let (new, all): (usize, usize) =
                (new.map(|place| lengths[place]).sum(), lengths[range(index)].iter().sum());
            let novelty = treaties[index].name.date.map(|_| new as f64 / all.max(1) as f64);
            Measured { set: union(&sets[range(index)]), novelty }
        };
        self.renew_profiles(language, &treaties, (0..treaties.len()).map(measure).collect())
    }
}
