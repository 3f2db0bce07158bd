//! Counts the grams that one set shares with each of 512 others, all at once.
//!
//! Legal texts share so many 5-grams that the prefix filters of other joins rule out few pairs. So a tile has a row of
//! 512 bits for each gram, and a query's rows are added up in bit planes: about two vector operations a gram.

use std::array;

use pulp::{Arch, Simd, WithSimd};

use super::GramSet;

pub const SLOTS: usize = 512;
const WORDS: usize = SLOTS / 64;

/// One bit for each set in a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Slots([u64; WORDS]);

impl Slots {
    const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn first(count: usize) -> Self {
        Self(array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(word * 64) as u32)))
    }

    /// Takes out the lowest slot.
    pub fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }

    #[inline(always)]
    fn with(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = *self;
        for word in 0..WORDS {
            result.0[word] = operation(self.0[word], other.0[word]);
        }
        result
    }

    /// Adds two bits to each of its own, and gives the carries.
    #[inline(always)]
    fn add(&mut self, one: &Self, other: &Self) -> Self {
        let odd = one.with(other, |a, b| a ^ b);
        let carries = one.with(other, |a, b| a & b).with(&odd.with(self, |a, b| a & b), |a, b| a | b);
        *self = odd.with(self, |a, b| a ^ b);
        carries
    }
}

/// A number for each slot: plane `n` holds their bits of value `2^n`.
pub struct Overlaps {
    planes: [Slots; 32],
    depth: usize,
}

impl Overlaps {
    pub fn get(&self, slot: usize) -> usize {
        let bit = |plane: &Slots| (plane.0[slot / 64] >> (slot % 64) & 1) as usize;
        self.planes[..self.depth].iter().rev().fold(0, |count, plane| count << 1 | bit(plane))
    }

    /// Those of `among` that share `least` grams or more.
    pub fn at_least(&self, least: usize, among: &Slots) -> Slots {
        if least >> self.depth != 0 {
            return Slots::NONE;
        }
        let mut enough = Slots::ALL;
        for (index, plane) in self.planes[..self.depth].iter().enumerate() {
            let is_needed = least >> index & 1 == 1;
            enough = enough.with(plane, |lower, bit| if is_needed { lower & bit } else { lower | bit });
        }
        enough.with(among, |a, b| a & b)
    }
}

pub struct Tile<'a> {
    /// By gram. No gram has the number 0, so that row is empty.
    rows: Vec<Slots>,
    members: Vec<&'a GramSet>,
    instructions: Arch,
}

impl<'a> Tile<'a> {
    /// An empty tile that can hold, and be asked about, any of these sets.
    pub fn new(sets: impl IntoIterator<Item = &'a GramSet>) -> Self {
        let highest = sets.into_iter().map(|set| set.highest).max().unwrap_or(0);
        Self { rows: vec![Slots::NONE; highest as usize + 1], members: Vec::new(), instructions: Arch::new() }
    }

    /// Replaces its sets by up to [`SLOTS`] others.
    pub fn fill(&mut self, members: impl IntoIterator<Item = &'a GramSet>) {
        if self.members.iter().map(|set| set.size()).sum::<usize>() > self.rows.len() {
            self.rows.fill(Slots::NONE);
        } else {
            self.members.iter().flat_map(|set| &set.grams).for_each(|&gram| self.rows[gram as usize] = Slots::NONE);
        }
        self.members = members.into_iter().collect();
        for (slot, set) in self.members.iter().enumerate() {
            set.grams.iter().for_each(|&gram| self.rows[gram as usize].0[slot / 64] |= 1 << (slot % 64));
        }
    }

    pub fn overlaps(&self, query: &GramSet) -> Overlaps {
        self.instructions.dispatch(Sum { rows: &self.rows, grams: &query.grams })
    }
}

/// Harley and Seal's tree of carry-save adders, sixteen rows at a time.
struct Sum<'a> {
    rows: &'a [Slots],
    grams: &'a [u32],
}

impl WithSimd for Sum<'_> {
    type Output = Overlaps;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Overlaps {
        let depth = (usize::BITS - self.grams.len().leading_zeros()).max(4) as usize;
        let mut planes = [Slots::NONE; 32];
        let [mut ones, mut twos, mut fours, mut eights] = [Slots::NONE; 4];
        let (whole, rest) = self.grams.as_chunks::<16>();
        let mut padded = [0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        for grams in whole.iter().chain([&padded]) {
            let mut of_eight = [Slots::NONE; 2];
            for (half, carried) in of_eight.iter_mut().enumerate() {
                let row = |index: usize| &self.rows[grams[half * 8 + index] as usize];
                let (a, b) = (ones.add(row(0), row(1)), ones.add(row(2), row(3)));
                let first = twos.add(&a, &b);
                let (a, b) = (ones.add(row(4), row(5)), ones.add(row(6), row(7)));
                *carried = fours.add(&first, &twos.add(&a, &b));
            }
            let mut carries = eights.add(&of_eight[0], &of_eight[1]);
            for plane in &mut planes[4..depth] {
                carries = plane.add(&carries, &Slots::NONE);
            }
        }
        planes[..4].copy_from_slice(&[ones, twos, fours, eights]);
        Overlaps { planes, depth }
    }
}
