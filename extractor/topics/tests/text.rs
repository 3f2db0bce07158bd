//! Which terms a legal text gives.

use jurigraph_document::{Kind, Mention, MentionKind, Origin, Span};
use jurigraph_topics::text::{Reader, Vocabulary, choose_terms};

/// The terms that a model of this one text finds in it. What stands in braces is a mention.
fn terms(language: &str, text: &str) -> String {
    let spans =
        text.match_indices('{').zip(text.match_indices('}')).map(|((start, _), (end, _))| Span::new(start, end));
    let mentions: Vec<_> =
        spans.map(|span| Mention::new(MentionKind::Decision, span, Origin::Publisher, Vec::new())).collect();
    let reader = Reader::new(language);
    let documents = [reader.passages(text, &mentions, Kind::Decision)];
    let terms = choose_terms(&reader, &documents);
    let bags = Vocabulary::new(&reader, &terms).bags(&documents[0]);
    bags.entries().iter().map(|entry| terms[entry.id as usize].as_str()).collect::<Vec<_>>().join(", ")
}

#[test]
fn citations_markers_abbreviations_and_stop_words_are_left_out() {
    let text = "The petitioner's WARRANT [*674] was void, HN3 see {Orr versus Pike Ferry}, App. 12 Link to the text of the note";
    assert_eq!(terms("en", text), "void, warrant");
}

#[test]
fn each_language_has_its_own_stop_words() {
    assert_eq!(terms("nl", "Ingevolge het tweede lid wordt die vergunning geweigerd."), "geweigerd, vergunning");
    assert_eq!(terms("en", "Those who die leave a will and a lid."), "die, leave, lid");
    assert_eq!(terms("de", "Die Ku\u{308}ndigung, die KÜNDIGUNG"), "kündigung");
}

#[test]
fn frequent_phrases_are_joined_but_not_across_punctuation() {
    let text = "Due process. The statute of limitations; a collective bargaining agreement, jury. ".repeat(5);
    assert_eq!(terms("en", &text), "collective bargaining agreement, due process, jury, statute of limitations");
}

#[test]
fn a_statute_is_cut_into_passages_at_line_ends_and_a_decision_is_not() {
    let (reader, line) = (Reader::new("en"), "tenant pays rent monthly; ".repeat(15) + "\n");
    let text = line.repeat(6);
    let starts = |kind| reader.passages(&text, &[], kind).iter().map(|passage| passage.span.start).collect::<Vec<_>>();
    assert_eq!(starts(Kind::Statute), [0, 2 * line.len(), 4 * line.len()]);
    assert_eq!(starts(Kind::Decision), [0]);
}
