//! The text of a CoNLL-U file, a sentence a paragraph. Its trees are for the frame extractor.

use jurigraph_document::Kind;

use crate::draft::Draft;

pub fn read(source: &str) -> Draft {
    let mut text = String::new();
    for line in source.lines() {
        match line.trim_end().split('\t').collect::<Vec<_>>()[..] {
            [""] if !text.is_empty() => {
                text.truncate(text.trim_end().len());
                text.push_str("\n\n");
            }
            [id, form, .., misc] if id.parse::<u32>().is_ok() => {
                text.extend([form, if misc.contains("SpaceAfter=No") { "" } else { " " }])
            }
            _ => {}
        }
    }
    text.truncate(text.trim_end().len());
    Draft { text, kind: Some(Kind::Statute), ..Draft::default() }
}
