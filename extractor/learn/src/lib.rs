//! What the learned extractors share: words, hashed features, vectors, linear models, scores and model files.

pub mod dense;
mod features;
mod linear;
mod logistic;
pub mod metrics;
pub mod model_file;
pub mod ridge;
mod sparse;
pub mod words;

pub use crate::features::{Feature, class_of, hash, join, plain_letters, shape};
pub use crate::linear::{Linear, Perceptron, Weights};
pub use crate::logistic::Logistic;
pub use crate::sparse::Sparse;
