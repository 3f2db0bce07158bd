//! Sentences of legal text, and their Universal Dependencies: tags, lemmas and trees. This crate does no I/O.

mod arcs;
mod labels;
mod lemmas;
mod model;
mod sentences;
mod tags;
mod tree;

pub use crate::model::{Model, ModelError};
pub use crate::sentences::{Sentence, sentences};
pub use crate::tree::{ConlluError, Tree, Word, read_conllu};
