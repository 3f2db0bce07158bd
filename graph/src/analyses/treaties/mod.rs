//! Treaties in the library.

use super::Analysis;

pub(super) struct Treaties;

impl Analysis for Treaties {}
