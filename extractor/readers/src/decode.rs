use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::ReadError;

/// UTF-8 if the bytes can be that, even with their last character cut short; else the likeliest older encoding.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(None, Utf8Detection::Allow)
}

/// The text of a file, in whichever encoding it was saved.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, _, is_damaged) = encoding_of(bytes).decode(bytes);
    let sample = &text.as_bytes()[..text.len().min(4096)];
    let controls = sample.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x0B).count();
    if controls * 50 > sample.len() || memchr::memchr(0, text.as_bytes()).is_some() {
        Err(ReadError::Binary)
    } else if is_damaged && text.ends_with(char::REPLACEMENT_CHARACTER) {
        Err(ReadError::Truncated("it ends in the middle of a character".into()))
    } else if is_damaged {
        Err(ReadError::Malformed { format: "text", cause: "some bytes fit no encoding; save it as UTF-8".into() })
    } else if text.trim_start().is_empty() {
        Err(ReadError::Empty)
    } else {
        Ok(text)
    }
}
