//! A model's file: a line that names the kind of model and its version, and then the model in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn write(header: &[u8], model: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(model, header.to_vec()).expect("a vector accepts any bytes")
}

/// `None` for a file of another kind or version, and for one that is damaged: cut short, or not `is_sound`.
pub fn read<T: DeserializeOwned>(header: &[u8], bytes: &[u8], is_sound: impl FnOnce(&T) -> bool) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(header)?).ok().filter(is_sound)
}
