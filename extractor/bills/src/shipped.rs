//! The models that are built in.

/// The file of the model for this legislature.
pub fn shipped(legislature: &str) -> Option<&'static [u8]> {
    match legislature {
        "ca" => Some(include_bytes!("../models/ca.model")),
        "us" => Some(include_bytes!("../models/us.model")),
        _ => None,
    }
}
