//! Turns legal text into bags of words, and topics back into words that people can read.

mod census;
mod label;
mod passages;
mod vocabulary;

pub use census::choose_terms;
pub use label::{Summary, summarise};
pub use passages::{Passage, Reader};
pub use vocabulary::{Vocabulary, Weight, weigh};
