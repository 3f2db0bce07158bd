//! Texts as sets of character 5-grams.

use rustc_hash::FxHashMap;

const LENGTH: u32 = 5;
/// Five characters of this many bits fit one word, which covers the alphabets. Others take a wider, slower key.
const NARROW: u32 = 12;
const WIDE: u32 = 21;

/// What stays of a text besides its lower case. Each run of other characters is one space, and none is at an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Normalization {
    /// Everything but white space.
    Whitespace,
    /// Letters alone, so that numbering and punctuation don't count.
    Letters,
}

impl Normalization {
    #[inline(always)]
    fn each_character(self, text: &str, mut take: impl FnMut(char)) {
        let (mut has_begun, mut is_after_gap) = (false, false);
        for character in text.chars() {
            let is_kept = match self {
                Self::Whitespace => !character.is_whitespace(),
                Self::Letters => character.is_alphabetic(),
            };
            if !is_kept {
                is_after_gap = has_begun;
                continue;
            }
            if std::mem::take(&mut is_after_gap) {
                take(' ');
            }
            has_begun = true;
            if character.is_ascii() {
                take(character.to_ascii_lowercase());
            } else {
                character.to_lowercase().for_each(|lower| take(if lower == 'ς' { 'σ' } else { lower }));
            }
        }
    }

    pub fn apply(self, text: &str) -> String {
        let mut normal = String::with_capacity(text.len());
        self.each_character(text, |character| normal.push(character));
        normal
    }
}

/// The distinct grams of a text, by their numbers in one [`Vocabulary`].
#[derive(Clone, Debug, Default)]
pub struct GramSet {
    pub(super) grams: Vec<u32>,
    /// No gram has a higher number.
    pub(super) highest: u32,
}

impl GramSet {
    #[inline]
    pub fn size(&self) -> usize {
        self.grams.len()
    }
}

struct Entry {
    number: u32,
    /// The last set that had the gram.
    set: u32,
}

/// Numbers grams from 1 as they first turn up. No two grams share a number, so similarities are exact.
pub struct Vocabulary {
    normalization: Normalization,
    narrow: FxHashMap<u64, Entry>,
    wide: FxHashMap<u128, Entry>,
    grams: u32,
    sets: u32,
    characters: Vec<u32>,
    found: Vec<u32>,
}

impl Vocabulary {
    pub fn new(normalization: Normalization) -> Self {
        let (narrow, wide, characters, found) = Default::default();
        Self { normalization, narrow, wide, grams: 0, sets: 0, characters, found }
    }

    pub fn set(&mut self, text: &str) -> GramSet {
        let Self { normalization, narrow, wide, grams, sets, characters, found } = self;
        characters.clear();
        normalization.each_character(text, |character| characters.push(character.into()));
        found.resize(found.len().max(characters.len()), 0);
        *sets += 1;

        let (mut size, mut window, mut narrow_from) = (0, 0_u64, 0);
        for (index, &character) in characters.iter().enumerate() {
            window = (window << NARROW | u64::from(character & ((1 << NARROW) - 1))) & ((1 << (NARROW * LENGTH)) - 1);
            if character >> NARROW != 0 {
                narrow_from = index + 1;
            }
            let Some(start) = (index + 1).checked_sub(LENGTH as usize) else { continue };
            let fresh = || {
                *grams += 1;
                Entry { number: *grams, set: 0 }
            };
            let entry = if start >= narrow_from {
                narrow.entry(window).or_insert_with(fresh)
            } else {
                let key = characters[start..=index].iter().fold(0, |key, &next| key << WIDE | u128::from(next));
                wide.entry(key).or_insert_with(fresh)
            };
            // A branch on whether the gram is new would be mispredicted half the time.
            found[size] = entry.number;
            size += usize::from(std::mem::replace(&mut entry.set, *sets) != *sets);
        }
        GramSet { grams: found[..size].to_vec(), highest: *grams }
    }

    pub fn sets<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Vec<GramSet> {
        texts.into_iter().map(|text| self.set(text)).collect()
    }
}

/// The grams of several texts together, such as those of a treaty's clauses.
pub fn union<'a>(sets: impl IntoIterator<Item = &'a GramSet>) -> GramSet {
    let (mut all, mut is_held) = (GramSet::default(), Vec::new());
    for set in sets {
        all.highest = all.highest.max(set.highest);
        is_held.resize(all.highest as usize + 1, false);
        all.grams.extend(set.grams.iter().filter(|&&gram| !std::mem::replace(&mut is_held[gram as usize], true)));
    }
    all
}
