//! Parts of speech in two greedy passes. The second sees the tags that the first gave to the right.

use jurigraph_learn::{Feature, Linear, Perceptron, Weights, hash, join, plain_letters, shape};

const EPOCHS: usize = 5;
const TABLE: usize = 1 << 21;

/// What all steps see of a word.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub word: Feature,
    pub shape: Feature,
    /// Of the last one to five letters.
    pub endings: [Feature; 5],
    beginnings: [Feature; 3],
    has_ge: bool,
}

impl Look {
    pub fn of(form: &str) -> Self {
        let lower = plain_letters(form);
        Self {
            word: hash(lower.iter().copied()),
            shape: shape(form),
            endings: std::array::from_fn(|length| hash(lower.iter().rev().take(length + 1).copied())),
            beginnings: std::array::from_fn(|length| hash(lower.iter().take(length + 2).copied())),
            has_ge: lower.windows(2).take(7).any(|pair| pair == ['g', 'e']),
        }
    }
}

/// `tags` has this pass's tags before `index`, and the earlier pass's from there on.
fn features(looks: &[Look], tags: &[usize], index: usize, is_second: bool) -> [Feature; 30] {
    let at = |offset: isize| {
        index.checked_add_signed(offset).and_then(|index| looks.get(index)).copied().unwrap_or_default()
    };
    let tag = |offset: isize| {
        index
            .checked_add_signed(offset)
            .and_then(|index| tags.get(index))
            .filter(|_| offset < 0 || is_second)
            .map_or(0, |&tag| tag as u64 + 1)
    };
    let (before, here, after) = (at(-1), at(0), at(1));
    let [one, two, three, four, five] = here.endings;
    [
        here.word,
        one,
        two,
        three,
        four,
        five,
        here.beginnings[0],
        here.beginnings[1],
        here.beginnings[2],
        join(here.shape, u64::from(index == 0)),
        join(u64::from(here.has_ge), one),
        before.word,
        after.word,
        at(-2).word,
        at(2).word,
        before.endings[2],
        after.endings[2],
        join(before.word, here.word),
        join(here.word, after.word),
        join(join(before.shape, here.shape), after.shape),
        tag(-1),
        join(tag(-1), tag(-2)),
        join(tag(-1), here.word),
        join(tag(-1), two),
        tag(1),
        join(tag(1), tag(2)),
        join(tag(1), tag(-1)),
        join(tag(1), here.word),
        join(tag(1), two),
        join(join(tag(-1), tag(1)), tag(0)),
    ]
}

pub fn predict(weights: &impl Weights, classes: usize, looks: &[Look]) -> Vec<usize> {
    let mut tags = vec![0; looks.len()];
    for (is_second, index) in
        [false, true].into_iter().flat_map(|is_second| (0..looks.len()).map(move |index| (is_second, index)))
    {
        tags[index] = weights.best(&features(looks, &tags, index, is_second), classes);
    }
    tags
}

/// Each example is a sentence's looks and tags.
pub fn train(mut examples: Vec<(&[Look], &[usize])>, classes: usize, seed: u64) -> Linear {
    let (mut perceptron, mut random) = (Perceptron::new(classes, TABLE), fastrand::Rng::with_seed(seed));
    for _ in 0..EPOCHS {
        random.shuffle(&mut examples);
        for (looks, truth) in &examples {
            let (looks, mut tags) = (with_unknown_words(looks, &mut random), vec![0; looks.len()]);
            for is_second in [false, true] {
                (0..looks.len()).for_each(|index| {
                    tags[index] = perceptron.learn(&features(&looks, &tags, index, is_second), truth[index])
                });
            }
        }
    }
    perceptron.finish()
}

/// Hides some words, so that a model learns what to do with those that it has not seen.
fn with_unknown_words(looks: &[Look], random: &mut fastrand::Rng) -> Vec<Look> {
    let is_long = |look: &Look| look.endings[4] != look.endings[3];
    looks
        .iter()
        .map(|look| Look {
            word: if is_long(look) && random.u8(..) < 40 { random.u64(..) } else { look.word },
            ..*look
        })
        .collect()
}
