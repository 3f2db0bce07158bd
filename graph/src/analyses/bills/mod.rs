//! Bills in the library.

use super::Analysis;

pub(super) struct Bills;

impl Analysis for Bills {}
