use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &[&str] = &[
    "12",
    "1938",
    "99999999999",
    "U.S.",
    "F.2d",
    "U.S.C.",
    "Stat.",
    "§",
    "§§",
    "(a)",
    "(",
    ")",
    "[",
    "]",
    ",",
    ";",
    ".",
    "-",
    "–",
    "*",
    "at",
    "Id.",
    "supra",
    "v.",
    "Orr",
    "Ésme",
    "the",
    "Act",
    "of",
    "and",
    "Const.",
    "art.",
    "XIV",
    "First",
    "Amendment",
    "Pub. L.",
    "page",
    "\n\n",
    "title",
    "Code",
    "Rule",
    "Orr v. Pike, 901 U.S. 10",
    "77 U.S.C. § 5",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn mentions_lie_in_the_text_in_order_and_apart(
        pieces in prop::collection::vec((prop::sample::select(PIECES), prop::sample::select(&[" ", " ", " ", ""][..])), 0..30),
    ) {
        let document = crate::document("us", pieces.iter().flat_map(|&(piece, gap)| [piece, gap]).collect());
        let mut done = 0;
        for mention in jurigraph_citations::find(&document, &Default::default()) {
            prop_assert!(mention.span.start >= done && !mention.span.is_empty());
            let words = &document.text[mention.span];
            prop_assert_eq!(words, words.trim());
            prop_assert!((1..=2).contains(&mention.targets.len()));
            done = mention.span.end;
        }
    }
}
