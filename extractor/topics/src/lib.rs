//! Topic models for legal text: LDA by three kinds of variational inference, and an online HDP.

mod bags;
mod batch;
mod collapsed;
mod error;
mod fit;
mod hdp;
mod inference;
mod kernels;
mod ldac;
mod model;
mod moves;
mod online;
mod scores;
mod special;
mod spool;
mod table;
pub mod text;

pub use bags::{Bags, Entry};
pub use error::TopicError;
pub use fit::{Progress, Report, Settings, fit, update};
pub use ldac::{read_bags, read_vocabulary};
pub use model::{Method, Model, Weigher};
pub use spool::{Spool, Storage};

/// The origin of topic weights.
pub const EXTRACTOR: &str = "topics/2";
pub const MOST_TOPICS: usize = 1000;
