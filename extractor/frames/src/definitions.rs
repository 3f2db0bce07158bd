//! Entries of a list of definitions, which need no parser.

use jurigraph_document::{Condition, Frame, FrameKind, Role, Span};
use jurigraph_syntax::Sentence;

use crate::lexicon::Lexicon;
use crate::sentence::label_of;

/// `referent: een persoon die …` or `“ferry” means a boat …`. The term is the object, and its meaning the precondition.
pub fn of_entry(text: &str, lead_in: &[Span], entry: &Sentence, lexicon: &Lexicon) -> Option<Frame> {
    let is_in_list = lead_in.iter().any(|&word| lexicon.defines.has(&text[word]));
    let is_quoted = matches!(&text[*entry.words.first()?], "“" | "\"" | "‘");
    let divides = |word: &Span| {
        if lexicon.is_dutch {
            &text[*word] == ":" && is_in_list
        } else {
            &text[*word] == "means" || is_quoted && lexicon.defines.has(&text[*word])
        }
    };
    let divider = entry.words.iter().take(16).position(divides)?;
    let last = std::iter::successors(Some(entry), |sentence| sentence.items.last()).last()?;
    let is_word = |word: &&Span| text[**word].contains(char::is_alphanumeric);
    let role = |span: Span| Role { label: label_of(text, &[span]), spans: vec![span], is_inferred: false };
    let before = &entry.words[..divider];
    let opening = before.iter().position(|&word| matches!(&text[word], "“" | "\"" | "‘")).unwrap_or(0);
    let term = Span::new(before[opening..].iter().find(is_word)?.start, before.iter().rfind(is_word)?.end);
    let mut rest = entry.words[divider + 1..].iter().chain(entry.items.iter().flat_map(|item| &item.words));
    let meaning = Span::new(rest.find(is_word)?.start, last.words.iter().rfind(is_word)?.end);
    (meaning.start < meaning.end).then(|| Frame {
        kind: FrameKind::Fact,
        span: Span::new(entry.words[0].start, meaning.end),
        action: if lexicon.is_dutch { Role::default() } else { role(entry.words[divider]) },
        object: role(term),
        precondition: Some(Condition::Fact(role(meaning))),
        ..Frame::default()
    })
}
