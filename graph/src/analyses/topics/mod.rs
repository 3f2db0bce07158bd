//! Topics in the library.

use super::Analysis;

pub(super) struct Topics;

impl Analysis for Topics {}
