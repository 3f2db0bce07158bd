//! Plain text. It keeps its lines and indents.

use crate::builder::normalized;
use crate::draft::Draft;

pub fn read(source: &str) -> Draft {
    let source = normalized(source);
    let lines = source.trim_end().lines().flat_map(|line| line.split('\r')).map(str::trim_end);
    let text = lines.collect::<Vec<_>>().join("\n");
    Draft { text, has_caption: true, ..Draft::default() }
}
