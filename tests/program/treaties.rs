//! Treaties through the built program.
