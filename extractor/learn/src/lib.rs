//! What the learned extractors share: words, hashed features and linear models.

mod features;
mod linear;
mod logistic;
pub mod metrics;
pub mod ridge;
mod sparse;
pub mod words;

pub use crate::features::{Feature, class_of, hash, join, shape};
pub use crate::linear::{Linear, Perceptron, Weights};
pub use crate::logistic::{Logistic, softmax};
pub use crate::sparse::Sparse;
