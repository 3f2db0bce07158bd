use jurigraph_document::Kind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &str = "12|1938|99999999999|U.S.|F.2d|U.S.C.|Stat.|§|§§|(a)|(|)|[|]|,|;|.|-|–|*|/|:|\"|at|Id.|supra|v.|Orr|Ésme|the|Act|of|and|Const.|\
    art.|XIV|First|Amendment|Pub. L.|page|\n\n|title|Code|Rule|Orr v. Pike, 901 U.S. 10|77 U.S.C. § 5|odst.|písm.|zákona|č.|9/2020|Sb.|sp. zn.|ÚS|\
    dále jen|ve znění|Krajský soud v|Abs.|BGB|Ähnlichen|Fährgesetzes|SozR|Nr.|BGH|aF|artikel|eerste|lid|van|de|Wet|hierna|BW|tot en met|ECLI:NL|\
    Regulation (EU)|section|Schedule|Ferries Act 2024|AIR|SCC|High Court|S.C.|c.|1. 2. 2020";

proptest! {
    #![proptest_config(ProptestConfig { cases: 12_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn mentions_lie_in_the_text_in_order_and_apart(
        pieces in prop::collection::vec((prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), prop::sample::select(&[" ", " ", " ", ""][..])), 0..30),
        jurisdiction in prop::sample::select(jurigraph_citations::countries().collect::<Vec<_>>()),
        is_statute: bool,
    ) {
        let mut document = crate::document(jurisdiction, pieces.iter().flat_map(|&(piece, gap)| [piece, gap]).collect());
        document.metadata.kind = if is_statute { Kind::Statute } else { Kind::Decision };
        let mut done = 0;
        for mention in jurigraph_citations::find(&document, &Default::default()).into_iter().filter(|mention| mention.kind.is_reference()) {
            prop_assert!(mention.span.start >= done && !mention.span.is_empty());
            let words = &document.text[mention.span];
            prop_assert_eq!(words, words.trim());
            prop_assert!(mention.targets.len() <= 2);
            done = mention.span.end;
        }
    }
}
