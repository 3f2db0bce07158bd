//! Damaged and hostile files give an error or a sound document, never a panic.

use jurigraph_document::Document;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{bwb, office, pdf, plain, publishers, try_read};

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let statute = "An Act\n\nPART I\n\nSec. 1. Terms\n\n(a) One—\n(1) two;\n(2) three.\n\nSec. 2. (a) Four.\n\nSCHEDULE\n\n1. Five.";
    let mut samples = vec![
        ("docx", office::judgment()),
        ("pdf", pdf::bill()),
        ("xml", bwb::ACT.into()),
        ("html", plain::PAGE.into()),
        ("json", plain::opinion().into()),
        ("txt", statute.into()),
    ];
    samples.extend(publishers::SAMPLES.iter().map(|sample| (sample.extension, sample.source.into())));
    samples
}

fn assert_sound(document: &Document) {
    let mut ids = std::collections::HashSet::new();
    for (index, part) in document.parts.iter().enumerate() {
        assert!(ids.insert(&part.id), "{} twice", part.id);
        assert!(!document.text[part.span].is_empty() && (part.span.start..=part.span.end).contains(&part.body_start));
        assert!(index == 0 || document.parts[index - 1].span.start <= part.span.start);
        let parent = part.parent.map(|parent| document.parts[parent].span);
        assert!(parent.is_none_or(|parent| parent.start <= part.span.start && part.span.end <= parent.end));
    }
    assert!(document.links.iter().all(|link| !document.text[link.span].is_empty()));
}

#[test]
fn entities_are_never_expanded_and_nesting_is_limited() {
    let error = |extension, source: &str| try_read(extension, source.as_bytes()).unwrap_err().to_string();
    let entity = r#"<!DOCTYPE toestand [<!ENTITY x SYSTEM "secret.txt">]><toestand>&x;</toestand>"#;
    assert!(error("xml", entity).contains("no others are expanded"));
    assert!(error("xml", &"<a>".repeat(100_000)).contains("256 levels"));
    assert!(error("html", &"<div>".repeat(100_000)).contains("256 levels"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn truncation_and_corruption_are_survived(
        (extension, mut bytes) in prop::sample::select(samples()),
        cut in prop::option::of(any::<Index>()),
        changes in prop::collection::vec((any::<Index>(), prop::sample::select(&b"<>/&\"\n 1(.\xc3\xff\0x"[..])), 0..4),
    ) {
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        try_read(extension, &bytes).iter().flatten().for_each(assert_sound);
    }
}
