use jurigraph_document::{Document, Metadata};
use jurigraph_frames::{Extractor, Method};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &str = "De minister|kan|niet|geen|is bevoegd|in te trekken|indien|tenzij|als|die|aan|door|wordt verleend|verstaan onder|in kennis|of|dan wel|één|\
    The court|may|shall|not|be|to|revoke|unless|means|“|”|by|and|'s|,|;|.|:|—|\n\n|:\n\na.|\n\n(b)|\n\n1°.|(|)";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_role_lies_inside_its_frame_and_the_text(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..24),
        language in prop::sample::select(&["nl", "en"][..]),
        method in prop::sample::select(&[Method::Rules, Method::Rules, Method::Baseline][..]),
    ) {
        let metadata = Metadata { language: language.parse().unwrap(), ..Metadata::default() };
        let document = Document { text: pieces.join(" "), metadata, ..Document::default() };
        for frame in (Extractor { method, roles: None }).frames(&document) {
            for span in frame.roles().iter().flat_map(|(_, role)| &role.spans) {
                prop_assert!(frame.span.start <= span.start && span.end <= frame.span.end && !document.text[*span].trim().is_empty());
            }
        }
    }
}
