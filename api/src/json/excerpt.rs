//! A text in pieces: a few lines around the words that matter, or what was kept and changed.

use jurigraph_document::Span;
use jurigraph_treaties::difference::{Change, Run};
use serde::Serialize;
use utoipa::ToSchema;

/// Plain text. A list of them reads as one passage.
#[derive(Serialize, ToSchema)]
pub struct Piece {
    pub text: String,
    /// These are the words that were searched for, or the citation.
    pub marked: bool,
}

/// `marks` are in text order, and `margins` are the bytes to give before the first and after the last.
pub fn excerpt(text: &str, marks: &[Span], margins: (usize, usize)) -> Vec<Piece> {
    let (first, last) = (marks.first().map_or(0, |mark| mark.start), marks.last().map_or(0, |mark| mark.end));
    let (start, end) =
        (text.ceil_char_boundary(first.saturating_sub(margins.0)), text.floor_char_boundary(last + margins.1));
    let start = text[start..first].find(char::is_whitespace).filter(|_| start > 0).map_or(start, |space| start + space);
    let end = text[last..end].rfind(char::is_whitespace).filter(|_| end < text.len()).map_or(end, |space| last + space);

    let cuts: Vec<_> =
        [start].into_iter().chain(marks.iter().flat_map(|mark| [mark.start, mark.end])).chain([end]).collect();
    let piece = |(index, ends): (usize, &[usize])| {
        let (before, after) = (index == 0 && start > 0, index + 2 == cuts.len() && end < text.len());
        let mut folded = String::from(if before { "…" } else { "" });
        for character in text[ends[0]..ends[1]].chars() {
            if !(character.is_whitespace() && folded.ends_with(' ')) {
                folded.push(if character.is_whitespace() { ' ' } else { character });
            }
        }
        Piece { text: folded + if after { " …" } else { "" }, marked: index % 2 == 1 }
    };
    cuts.windows(2).enumerate().map(piece).filter(|piece| !piece.text.is_empty()).collect()
}

/// The start of a text, on one line.
pub fn opening(text: &str, bytes: usize) -> String {
    excerpt(text.trim(), &[], (0, bytes)).pop().map(|piece| piece.text).unwrap_or_default()
}

/// Words that shared one fate between two texts.
#[derive(Serialize, ToSchema)]
pub struct Wording {
    /// kept, removed or added.
    pub change: &'static str,
    pub text: String,
}

pub fn wordings(runs: Vec<Run>) -> Vec<Wording> {
    let wording = |Run { change, text }| match change {
        Change::Kept => Wording { change: "kept", text },
        Change::Removed => Wording { change: "removed", text },
        Change::Added => Wording { change: "added", text },
    };
    runs.into_iter().map(wording).collect()
}
