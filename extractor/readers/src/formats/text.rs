//! Plain text. It keeps its lines and indents.

use jurigraph_document::text::lines;

use crate::builder::normalized;
use crate::draft::Draft;

pub fn read(source: &str) -> Draft {
    let source = normalized(source);
    let text = lines(source.trim_end()).map(str::trim_end).collect::<Vec<_>>().join("\n");
    Draft { text, has_caption: true, ..Draft::default() }
}
