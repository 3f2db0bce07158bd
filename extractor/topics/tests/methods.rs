//! Each method on corpora whose topics are known.

use std::io::Cursor;
use std::ops::Range;

use fastrand::Rng;
use jurigraph_topics::text::summarise;
use jurigraph_topics::{Method, Model, Report, Settings, Spool, TopicError, fit, read_bags, update};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const METHODS: [Method; 4] = [Method::Collapsed, Method::Batch, Method::Online, Method::Hdp];
/// Theme `t` has the words from `t * OWN`, and shares its last five with the next theme.
const OWN: usize = 15;
const WORDS: usize = 20 * OWN + 5;

fn spool(bags: &str, words: usize) -> Spool {
    let mut spool = Spool::new(Cursor::new(Vec::new()), words);
    read_bags(bags.as_bytes(), words, |bag| spool.push(bag)).unwrap();
    spool
}

/// Each document mixes two of the themes.
fn corpus(themes: Range<usize>, documents: usize) -> Spool {
    let mut rng = Rng::with_seed(1);
    let document = |_| {
        let (pair, share) = ([rng.usize(themes.clone()), rng.usize(themes.clone())], rng.f32());
        let token = |_| format!(" {}:1", pair[usize::from(rng.f32() < share)] * OWN + rng.usize(..OWN + 5));
        format!("50{}\n", (0..50).map(token).collect::<String>())
    };
    spool(&(0..documents).map(document).collect::<String>(), WORDS)
}

fn fitted(corpus: Spool, method: Method, topics: usize) -> (Model, Report) {
    fit(corpus, &Settings { method: Some(method), topics: Some(topics), ..Settings::default() }, &|_| {}).unwrap()
}

/// The topic that is nearly all this theme, if there is one.
fn topic_of(model: &Model, theme: usize) -> Option<usize> {
    (0..model.topics()).find(|&topic| model.distribution(topic)[theme * OWN..][..OWN + 5].iter().sum::<f32>() > 0.9)
}

#[test]
fn lda_finds_the_themes_by_each_method() {
    for method in [Method::Collapsed, Method::Batch, Method::Online] {
        let (model, report) = fitted(corpus(0..4, 300), method, 4);
        assert!((0..4).all(|theme| topic_of(&model, theme).is_some()), "{method}");
        assert_eq!((report.documents, report.held_out), (300, 12));
        // Knowing only which words occur gives 65, and knowing a document's two themes about 33.
        assert!((20.0..42.0).contains(&report.perplexity.unwrap()) && report.npmi > Some(0.3), "{report:?}");
    }
}

#[test]
fn lda_spends_no_two_topics_on_one_theme() {
    for seed in 0..4 {
        let settings = Settings { topics: Some(20), seed, ..Settings::default() };
        let (model, _) = fit(corpus(0..20, 400), &settings, &|_| {}).unwrap();
        assert!((0..20).all(|theme| topic_of(&model, theme).is_some()), "{seed}");
    }
    let same = || spool(&"3 0:4 1:3 2:2\n".repeat(30), 3);
    assert_eq!(fit(same(), &Settings::default(), &|_| {}).unwrap().0.topics(), 1);
    let summaries = summarise(&fitted(same(), Method::Collapsed, 2).0, &["rent", "lease", "roof"].map(String::from));
    assert_eq!([&*summaries[0].label, &*summaries[1].label], ["Rent, lease, roof", "Rent, lease, roof (2)"]);
}

#[test]
fn the_hdp_finds_twenty_themes_from_below_and_above_and_needs_its_moves_for_that() {
    for start in [2, 100] {
        let (model, _) = fitted(corpus(0..20, 600), Method::Hdp, start);
        assert!((17..=23).contains(&model.topics()), "{} from {start}", model.topics());
        assert!((0..20).filter(|&theme| topic_of(&model, theme).is_some()).count() >= 17);
    }
    let settings = Settings { method: Some(Method::Hdp), topics: Some(2), has_moves: false, ..Settings::default() };
    assert_eq!(fit(corpus(0..20, 600), &settings, &|_| {}).unwrap().0.topics(), 2);
}

#[test]
fn an_update_keeps_the_topics_and_lets_an_hdp_add_the_new_theme() {
    let (model, _) = fitted(corpus(0..4, 300), Method::Hdp, 2);
    let saved = Model::from_bytes(&model.to_bytes()).unwrap();
    let (updated, report) = update(saved, corpus(10..11, 60), &Settings::default(), &|_| {}).unwrap();
    assert!((0..4).all(|theme| topic_of(&updated, theme).is_some_and(|topic| Some(topic) == topic_of(&model, theme))));
    assert_eq!((topic_of(&updated, 10), report.documents), (Some(model.topics()), 360));
}

#[test]
fn the_batch_bound_rises() {
    let bounds = fitted(corpus(0..20, 300), Method::Batch, 12).1.bounds;
    assert!(bounds.len() > 3 && bounds.is_sorted() && bounds[0] < bounds[bounds.len() - 1], "{bounds:?}");
}

#[test]
fn the_number_of_threads_changes_nothing_and_the_seed_does() {
    for method in METHODS {
        let bytes = |threads, seed| {
            let settings =
                Settings { method: Some(method), topics: Some(7), passes: Some(8), seed, ..Settings::default() };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| fit(corpus(0..20, 600), &settings, &|_| {})).unwrap().0.to_bytes()
        };
        assert!(bytes(1, 0) == bytes(3, 0) && bytes(1, 0) != bytes(1, 1), "{method}");
    }
}

#[test]
fn every_document_of_a_long_corpus_counts_once() {
    let documents = 140_001;
    let corpus = spool(&["1 0:1\n".repeat(100_000), "1 1:1\n".repeat(documents - 100_000)].concat(), 2);
    let (model, report) =
        fit(corpus, &Settings { topics: Some(1), passes: Some(1), ..Settings::default() }, &|_| {}).unwrap();
    assert_eq!(report.documents, documents);
    assert!((model.distribution(0)[0] - 100_000.0 / documents as f32).abs() < 1e-3);
}

#[test]
fn a_damaged_model_is_refused() {
    let bytes = fitted(corpus(0..2, 20), Method::Online, 2).0.to_bytes();
    let mut negative = bytes.clone();
    negative[40..48].fill(0xFF);
    for damaged in [&bytes[..bytes.len() - 1], &bytes[1..], &negative] {
        assert!(matches!(Model::from_bytes(damaged), Err(TopicError::NoModel)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_corpus_gives_distributions_and_finite_scores(
        bags in prop::collection::vec(prop::collection::vec((0..6_u32, prop::sample::select(&[1e-6, 0.5, 1.0, 3.0, 1e7][..])), 1..4), 1..14),
        method in prop::sample::select(&METHODS[..]),
        topics in 1..5_usize,
        prior in prop::sample::select(&[None, Some(1e-4), Some(100.0)][..]),
    ) {
        let line = |bag: &Vec<(u32, f64)>| format!("{}{}\n", bag.len(), bag.iter().map(|(id, count)| format!(" {id}:{count}")).collect::<String>());
        let corpus = || spool(&bags.iter().map(line).collect::<String>(), 7);
        let settings = Settings { method: Some(method), topics: Some(topics.min(bags.len())), alpha: prior, eta: prior, ..Settings::default() };
        let first = fit(corpus(), &settings, &|_| {}).unwrap();
        let second = update(first.0.clone(), corpus(), &settings, &|_| {}).unwrap();
        for (model, report) in [first, second] {
            prop_assert!(Model::from_bytes(&model.to_bytes()).is_ok());
            prop_assert!((0..model.topics()).all(|topic| (model.distribution(topic).iter().sum::<f32>() - 1.0).abs() < 1e-4));
            prop_assert!(report.perplexity.iter().chain(&report.npmi).chain([&report.diversity]).chain(&report.bounds).all(|score| score.is_finite()), "{:?}", report);
        }
    }
}
