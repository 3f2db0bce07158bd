//! The corpus type of every method.

use bytemuck::{Pod, Zeroable};
use jurigraph_learn::Sparse;

/// How often a word is in a document. In transposed bags, `id` names the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub id: u32,
    pub count: f32,
}

/// Bags of words, each in the order of its ids.
pub type Bags = Sparse<Entry>;

/// Raises each count to this power, and scales each bag back to its length.
pub(crate) fn dampen(bags: &mut Bags, power: f32) {
    for index in 0..bags.len() {
        let bag = bags.row_mut(index);
        let before = length(bag);
        bag.iter_mut().for_each(|entry| entry.count = entry.count.powf(power));
        let scale = before / length(bag);
        bag.iter_mut().for_each(|entry| entry.count *= scale);
    }
}

/// For each word, the bags that have it.
pub(crate) fn transposed(bags: &Bags, words: usize) -> Bags {
    let mut ends = vec![0; words];
    bags.entries().iter().for_each(|entry| ends[entry.id as usize] += 1);
    // Each word's end starts at its beginning, and moves on as its entries are placed.
    ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
    let mut entries = bytemuck::zeroed_vec(bags.entries().len());
    for (bag, id) in bags.iter().zip(0..) {
        for entry in bag {
            let end = &mut ends[entry.id as usize];
            entries[*end] = Entry { id, count: entry.count };
            *end += 1;
        }
    }
    Bags::from_parts(entries, ends)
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
