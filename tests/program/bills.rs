//! Bills through the built program.
