//! Issue areas, clause lineage and drafting for treaties, after Alschner and Skougarevskiy's Mapping BITs.

pub mod align;
pub mod backtest;
mod clauses;
pub mod difference;
pub mod draft;
mod footnotes;
pub mod issues;
mod parties;
pub mod similarity;
pub mod vectors;

pub use crate::clauses::{Clause, Treaty, by_last_day, clauses, is_earlier};
pub use crate::parties::{Party, parties_of};
use crate::similarity::Normalization;

/// The origin of the findings. Raise it when the same treaties give other findings.
pub const EXTRACTOR: &str = "treaties/1";

/// How clauses and treaties are compared, unless the user says otherwise.
pub const MEASURE: Normalization = Normalization::Letters;

/// A clause this similar to its closest earlier text is of that one's family. Any other is new.
pub const FAMILY: f64 = 0.5;

/// `None` if there are no values.
pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
