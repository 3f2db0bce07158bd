//! The text of a CoNLL-U file, a sentence a paragraph. Its trees are for the frame extractor.

use jurigraph_document::Kind;
use jurigraph_syntax::{ConlluError, Tree, read_conllu};

use crate::ReadError;
use crate::draft::Draft;

impl From<ConlluError> for ReadError {
    fn from(error: ConlluError) -> Self {
        Self::Malformed { format: "CoNLL-U", cause: error.to_string() }
    }
}

pub fn read(source: &str) -> Result<Draft, ReadError> {
    let text = read_conllu(source)?.iter().map(Tree::text).collect::<Vec<_>>().join("\n\n");
    Ok(Draft { text, kind: Some(Kind::Statute), ..Draft::default() })
}
