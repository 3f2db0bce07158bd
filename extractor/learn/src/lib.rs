//! What the learned extractors share: words, hashed features and linear models.

mod features;
mod linear;
pub mod words;

pub use crate::features::{Feature, class_of, hash, join, shape};
pub use crate::linear::{Linear, Perceptron, Weights};
