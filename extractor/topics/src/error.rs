use std::io;

use crate::MOST_TOPICS;

#[derive(Debug, thiserror::Error)]
pub enum TopicError {
    #[error("the corpus is empty: no document has a word to learn from")]
    Empty,
    #[error("there are more topics ({topics}) than documents with words ({documents}); ask for fewer with --topics")]
    TooManyTopics { topics: usize, documents: usize },
    #[error("a model has up to {MOST_TOPICS} topics and a billion pairs of topic and word; use fewer of either")]
    TooLarge,
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
    #[error("it is not a topic model of this release; fit it again")]
    NoModel,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Result<T, E = TopicError> = std::result::Result<T, E>;
