//! Sequence taggers that learn entities from labelled text: a hidden Markov model, a perceptron with uneven
//! margins, and a conditional random field. All three give the same kind of [`Model`]. This crate does no I/O.

mod corpus;
mod crf;
mod features;
mod hmm;
mod mentions;
mod model;
mod paum;
mod scores;
mod training;

pub use crate::corpus::{CorpusError, Entity, Sentence, read_brat, read_conll};
pub use crate::model::{Method, Model, ModelError};
pub use crate::scores::{Interval, Scores, score};
pub use crate::training::{Settings, cross_validate, train};
