//! The corpus type of every method.

use bytemuck::{Pod, Zeroable};

/// How often a word is in a document. In transposed bags, `id` names the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub id: u32,
    pub count: f32,
}

/// Bags of words, each in the order of its ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bags {
    ends: Vec<usize>,
    entries: Vec<Entry>,
}

impl Bags {
    /// With room for a few more, such as held-out documents.
    pub(crate) fn with_capacity(entries: usize) -> Self {
        Self { ends: Vec::new(), entries: Vec::with_capacity(entries + entries / 8) }
    }

    pub fn push(&mut self, bag: &[Entry]) {
        self.entries.extend_from_slice(bag);
        self.ends.push(self.entries.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Entry] {
        &self.entries[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Entry]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The entries of all bags.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Raises each count to this power, and scales each bag back to its length.
    pub(crate) fn dampen(&mut self, power: f32) {
        let mut start = 0;
        for &end in &self.ends {
            let bag = &mut self.entries[std::mem::replace(&mut start, end)..end];
            let before = length(bag);
            bag.iter_mut().for_each(|entry| entry.count = entry.count.powf(power));
            let scale = before / length(bag);
            bag.iter_mut().for_each(|entry| entry.count *= scale);
        }
    }

    /// For each word, the bags that have it.
    pub(crate) fn transposed(&self, words: usize) -> Self {
        let mut ends = vec![0; words];
        self.entries.iter().for_each(|entry| ends[entry.id as usize] += 1);
        // Each word's end starts at its beginning, and moves on as its entries are placed.
        ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        let mut entries = bytemuck::zeroed_vec(self.entries.len());
        for (bag, id) in self.iter().zip(0..) {
            for entry in bag {
                let end = &mut ends[entry.id as usize];
                entries[*end] = Entry { id, count: entry.count };
                *end += 1;
            }
        }
        Self { ends, entries }
    }
}

impl<'a> Extend<&'a [Entry]> for Bags {
    fn extend<T: IntoIterator<Item = &'a [Entry]>>(&mut self, bags: T) {
        bags.into_iter().for_each(|bag| self.push(bag));
    }
}

/// How many tokens a bag has.
pub(crate) fn length(bag: &[Entry]) -> f32 {
    bag.iter().map(|entry| entry.count).sum()
}

/// Sorts entries into a bag, adding up those of one word.
pub(crate) fn tidy(entries: &mut Vec<Entry>) {
    entries.sort_by_key(|entry| entry.id);
    entries.dedup_by(|later, first| {
        let is_same = later.id == first.id;
        if is_same {
            first.count += later.count;
        }
        is_same
    });
}
