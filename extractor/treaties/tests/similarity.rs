//! The joins against brute force.

use std::collections::BTreeSet;

use jurigraph_treaties::difference::{Change, changes, difference};
use jurigraph_treaties::similarity::{Normalization, Pair, Search, Vocabulary, between, find_closest, pairs, table};
use jurigraph_treaties::vectors::{cosine, embed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Variations on a few texts of very different lengths, over an alphabet that makes unrelated ones overlap.
fn corpus(seed: u64, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut texts: Vec<Vec<char>> = Vec::new();
    let alphabet = ['a', 'B', 'b', ' ', '\n', 'É', '’', '約', '7'];
    for _ in 0..count {
        let mut text = texts.get(random.usize(..texts.len() * 5 / 4 + 1)).cloned().unwrap_or_else(|| {
            let length = random.usize(..12).pow(2);
            (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect()
        });
        for _ in 0..random.usize(..4) {
            text.insert(random.usize(..=text.len()), alphabet[random.usize(..alphabet.len())]);
        }
        texts.push(text);
    }
    texts.into_iter().map(String::from_iter).collect()
}

fn brute_force(texts: &[String]) -> Vec<Vec<f64>> {
    let grams = |text: &String| -> BTreeSet<[char; 5]> {
        let characters: Vec<_> = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
        characters.windows(5).map(|gram| gram.try_into().unwrap()).collect()
    };
    let sets: Vec<_> = texts.iter().map(grams).collect();
    let jaccard = |one: &BTreeSet<_>, other: &BTreeSet<_>| {
        let shared = one.intersection(other).count();
        shared as f64 / (one.len() + other.len() - shared).max(1) as f64
    };
    sets.iter().map(|one| sets.iter().map(|other| jaccard(one, other)).collect()).collect()
}

fn check(texts: &[String], least: f64) {
    let (expected, count) = (brute_force(texts), texts.len());
    let sets = Vocabulary::new(Normalization::Whitespace).sets(texts.iter().map(String::as_str));
    assert_eq!(table(&sets, &sets), expected);

    let all = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
    let all = all.map(|(first, second)| Pair {
        first: first as u32,
        second: second as u32,
        similarity: expected[first][second],
    });
    assert_eq!(pairs(&sets, least).unwrap(), all.filter(|pair| pair.similarity >= least).collect::<Vec<_>>());

    // Every third candidate arrives late.
    let mut searches: Vec<_> = (0..count).map(|set| Search { set, before: set / 4 * 4, closest: None }).collect();
    find_closest(&sets, &mut searches, (0..count).filter(|index| index % 3 > 0));
    find_closest(&sets, &mut searches, (0..count).step_by(3));
    for Search { set, before, closest } in searches {
        let earlier = expected[set][..before].iter().copied().enumerate().filter(|&(_, similarity)| similarity > 0.0);
        assert_eq!(closest, earlier.min_by(|one, other| other.1.total_cmp(&one.1)));
    }
}

#[test]
fn a_corpus_of_several_tiles_equals_brute_force() {
    check(&corpus(1, 1100), 0.5);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_corpus_and_threshold_equal_brute_force(seed: u64, count in 0..60_usize, twentieths in 1..=20_u8) {
        check(&corpus(seed, count), f64::from(twentieths) / 20.0);
    }

    #[test]
    fn a_difference_holds_both_texts(earlier in "([abc]{1,2}[ \n]){0,12}", later in "([abc]{1,2}[ \n]){0,12}") {
        let runs = difference(&earlier, &later);
        let without = |change| runs.iter().filter(|run| run.change != change).map(|run| &*run.text).collect::<String>();
        prop_assert_eq!(without(Change::Removed), later);
        prop_assert_eq!(without(Change::Added).replace('\n', " "), earlier.replace('\n', " "));
    }
}

#[test]
fn letters_ignore_numbering_and_punctuation() {
    let (one, other) = ("1. Each Party shall: (2) act.", "EACH party\tshall act");
    assert_eq!(between(one, other, Normalization::Letters), 1.0);
    assert!(between(one, other, Normalization::Whitespace) < 0.6);
}

#[test]
fn changes_show_with_a_few_words_around_them() {
    let earlier = "It shall be paid within 30 days of the taking of the land.";
    assert_eq!(
        changes(&difference(earlier, &earlier.replace("30", "sixty"))),
        "… paid within [-30-] {+sixty+} days of …"
    );
    assert_eq!(changes(&difference(earlier, earlier)), "");
}

#[test]
fn embeddings_bring_together_texts_that_share_a_subject_but_no_word() {
    let subjects =
        [["ship", "vessel", "port", "cargo", "crew", "sail"], ["tax", "levy", "rate", "income", "duty", "audit"]];
    let mut random = fastrand::Rng::with_seed(1);
    let mut texts = ["ship port", "vessel cargo", "levy income"].map(String::from).to_vec();
    texts.extend((0..200).map(|index| [(); 12].map(|()| subjects[index % 2][random.usize(..6)]).join(" ")));
    let vectors = embed(&texts, 1);
    assert!(cosine(&vectors[0], &vectors[1]) > 0.7 && cosine(&vectors[0], &vectors[2]) < 0.1);
}
