//! Exact Jaccard similarity of character 5-grams: all pairs, the closest earlier text, and whole tables.

mod grams;
mod tile;

use rayon::prelude::*;

pub use self::grams::{GramSet, Normalization, Vocabulary, union};
use self::tile::{SLOTS, Slots, Tile};

/// More would take gigabytes.
pub const MOST_PAIRS: usize = 50_000_000;

/// Two texts by their places in the input, the lower first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub first: u32,
    pub second: u32,
    pub similarity: f64,
}

impl Pair {
    pub(crate) fn new(one: usize, other: usize, similarity: f64) -> Self {
        Self { first: one.min(other) as u32, second: one.max(other) as u32, similarity }
    }
}

fn jaccard(shared: usize, one: &GramSet, other: &GramSet) -> f64 {
    shared as f64 / (one.size() + other.size() - shared).max(1) as f64
}

/// No fewer shared grams give this similarity between sets of these sizes, or larger ones.
fn least_shared(similarity: f64, one: usize, other: usize) -> usize {
    ((similarity / (1.0 + similarity) * (one + other) as f64) as usize).max(1)
}

/// Whether a set of this size can be that similar to one whose size is in the range. It errs towards yes.
fn sizes_allow(similarity: f64, size: usize, (smallest, largest): (usize, usize)) -> bool {
    similarity * size as f64 <= largest as f64 + 1.0 && similarity * smallest as f64 <= size as f64 + 1.0
}

/// Those that have any grams, from the smallest up.
fn by_size(sets: &[GramSet], chosen: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut order: Vec<_> = chosen.filter(|&index| sets[index].size() > 0).collect();
    order.sort_by_key(|&index| sets[index].size());
    order
}

/// Every pair with a similarity of `least` or more, in order, unless there are too many. `least` is above 0.
pub fn pairs(sets: &[GramSet], least: f64) -> Option<Vec<Pair>> {
    let (order, mut tile, mut found) = (by_size(sets, 0..sets.len()), Tile::new(sets), Vec::new());
    // Counting costs as much as the query is long, so the smaller set of a pair is the query.
    for (start, members) in (0..).step_by(SLOTS).zip(order.chunks(SLOTS)) {
        tile.fill(members.iter().map(|&index| &sets[index]));
        let smallest = sets[members[0]].size();
        let first =
            order[..start].partition_point(|&index| !sizes_allow(least, sets[index].size(), (smallest, smallest)));
        found.par_extend((first..start + members.len()).into_par_iter().flat_map_iter(|rank| {
            let query = &sets[order[rank]];
            let overlaps = tile.overlaps(query);
            let mut slots = overlaps.at_least(least_shared(least, query.size(), smallest), &Slots::ALL);
            let later = std::iter::from_fn(move || slots.pop()).filter(move |slot| start + slot > rank);
            let one = order[rank];
            later
                .map(move |slot| {
                    Pair::new(one, members[slot], jaccard(overlaps.get(slot), query, &sets[members[slot]]))
                })
                .filter(|pair| pair.similarity >= least)
        }));
        if found.len() > MOST_PAIRS {
            return None;
        }
    }
    found.par_sort_unstable_by_key(|pair| (pair.first, pair.second));
    Some(found)
}

/// A set's search for the most similar one among the first `before` sets. Of equals, the first wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub set: usize,
    pub before: usize,
    /// The best so far, with its similarity. Sets that share nothing are never the closest.
    pub closest: Option<(usize, f64)>,
}

impl Search {
    fn floor(&self) -> f64 {
        self.closest.map_or(0.0, |(_, similarity)| similarity)
    }
}

/// Lets every search try these candidates. It is exact however low the best similarity is.
pub fn find_closest(sets: &[GramSet], searches: &mut [Search], candidates: impl Iterator<Item = usize>) {
    let (order, mut tile) = (by_size(sets, candidates), Tile::new(sets));
    // The closest text mostly has about the same size, and once it is found it rules out the other sizes.
    for tries_like_sizes in [true, false] {
        for members in order.chunks(SLOTS) {
            let sizes = (sets[members[0]].size(), sets[members[members.len() - 1]].size());
            let mut members = members.to_vec();
            members.sort_unstable();
            let is_due = |search: &Search| {
                let size = sets[search.set].size();
                sizes_allow(0.85, size, sizes) == tries_like_sizes
                    && members[0] < search.before
                    && sizes_allow(search.floor(), size, sizes)
            };
            if !searches.iter().any(is_due) {
                continue;
            }
            tile.fill(members.iter().map(|&index| &sets[index]));
            searches.par_iter_mut().filter(|search| is_due(search)).for_each(|search| {
                let (query, earlier) = (&sets[search.set], members.partition_point(|&index| index < search.before));
                let overlaps = tile.overlaps(query);
                let rivals =
                    |floor, among: &Slots| overlaps.at_least(least_shared(floor, query.size(), sizes.0), among);
                let mut slots = rivals(search.floor(), &Slots::first(earlier));
                while let Some(slot) = slots.pop() {
                    let (index, similarity) = (members[slot], jaccard(overlaps.get(slot), query, &sets[members[slot]]));
                    if search.closest.is_none_or(|(best, most)| similarity > most || similarity == most && index < best)
                    {
                        search.closest = Some((index, similarity));
                        slots = rivals(similarity, &slots);
                    }
                }
            });
        }
    }
}

/// The similarity of each row's set to each column's.
pub fn table(rows: &[GramSet], columns: &[GramSet]) -> Vec<Vec<f64>> {
    let (mut tile, mut table) = (Tile::new(rows.iter().chain(columns)), vec![Vec::new(); rows.len()]);
    for members in columns.chunks(SLOTS) {
        tile.fill(members);
        for (row, query) in table.iter_mut().zip(rows) {
            let overlaps = tile.overlaps(query);
            row.extend(members.iter().enumerate().map(|(slot, member)| jaccard(overlaps.get(slot), query, member)));
        }
    }
    table
}

pub fn between(one: &str, other: &str, normalization: Normalization) -> f64 {
    let sets = Vocabulary::new(normalization).sets([one, other]);
    let both = union(&sets).size();
    jaccard(sets[0].size() + sets[1].size() - both, &sets[0], &sets[1])
}
