//! Topics through the built program.
