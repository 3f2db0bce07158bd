//! Plain text. It keeps its lines and spacing.

use crate::builder::normalized;
use crate::draft::Draft;

pub fn read(source: &str) -> Draft {
    let text = normalized(source).replace("\r\n", "\n").replace('\r', "\n");
    Draft { text, has_caption: true, ..Draft::default() }
}
