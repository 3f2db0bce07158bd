//! Topic models for legal text.
