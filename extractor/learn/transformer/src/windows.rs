//! Which part of a long text a model reads.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use tokenizers::{Encoding, PostProcessor, Tokenizer, TruncationDirection};

/// No ordinary text has more bytes than this to a token, so the rest needn't be tokenised.
const MOST_BYTES_A_TOKEN: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum View {
    #[default]
    Start,
    Middle,
    End,
    /// The whole text, in one window after another.
    All,
}

impl View {
    /// Each window has at most `length` tokens, the model's own marks included.
    pub(crate) fn windows(self, tokenizer: &Tokenizer, text: &str, length: usize) -> tokenizers::Result<Vec<Encoding>> {
        let marks = tokenizer.get_post_processor().map_or(0, |processor| processor.added_tokens(false));
        let room = length.saturating_sub(marks).max(1);
        let (start, end) = self.stretch(text.len(), room * MOST_BYTES_A_TOKEN);
        let text = &text[text.floor_char_boundary(start)..text.ceil_char_boundary(end)];
        let mut first = tokenizer.encode_fast(text, false)?;
        let (start, end) = self.stretch(first.len(), room);
        for (kept, side) in [(end, TruncationDirection::Right), (end - start, TruncationDirection::Left)] {
            first.truncate(kept, 0, side);
            first.take_overflowing();
        }
        first.truncate(room, 0, TruncationDirection::Right);
        let others = first.take_overflowing();
        [first].into_iter().chain(others).map(|window| tokenizer.post_process(window, None, true)).collect()
    }

    fn stretch(self, whole: usize, room: usize) -> (usize, usize) {
        let spare = whole.saturating_sub(room);
        match self {
            Self::Start => (0, whole - spare),
            Self::Middle => (spare / 2, spare / 2 + whole - spare),
            Self::End => (spare, whole),
            Self::All => (0, whole),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_view_takes_its_part() {
        let tokenizer: Tokenizer = r#"{"pre_tokenizer": {"type": "Whitespace"},
            "post_processor": {"type": "BertProcessing", "cls": ["<", 8], "sep": [">", 9]},
            "model": {"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0, "a": 1, "b": 2, "c": 3, "d": 4, "e": 5}}}"#
            .parse()
            .unwrap();
        let ids = |view: View, text| -> Vec<Vec<u32>> {
            view.windows(&tokenizer, text, 5).unwrap().iter().map(|window| window.get_ids().into()).collect()
        };
        assert_eq!(ids(View::Start, "a b c d e"), [[8, 1, 2, 3, 9]]);
        assert_eq!(ids(View::Middle, "a b c d e"), [[8, 2, 3, 4, 9]]);
        assert_eq!(ids(View::End, "a b c d e"), [[8, 3, 4, 5, 9]]);
        assert_eq!(ids(View::All, "a b c d e"), [&[8, 1, 2, 3, 9][..], &[8, 4, 5, 9]]);
        assert_eq!(ids(View::Middle, ""), [[8, 9]]);
    }
}
