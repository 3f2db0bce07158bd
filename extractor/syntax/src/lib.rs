//! Sentences of legal text, and their Universal Dependencies: tags, lemmas and trees. This crate does no I/O.

mod arcs;
mod labels;
mod lemmas;
mod model;
mod sentences;
mod tags;
mod tree;

/// A longer sentence of a text is cut, and one of a CoNLL-U file is refused.
const MOST_WORDS: usize = 5000;

pub use crate::model::{Model, ModelError};
pub use crate::sentences::{Sentence, sentences};
pub use crate::tree::{ConlluError, Tree, Word, read_conllu};
