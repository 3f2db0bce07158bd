//! The JSON of the two editors in which norm engineers write frames: TNO's Norm Editor, and Discipl's.

mod discipl;
mod norm_editor;

use jurigraph_document::{Frame, Metadata, Part};
use serde_json::Value;

pub use self::discipl::export as to_discipl;
pub use self::norm_editor::export as to_norm_editor;

/// A document with its frames.
pub struct Interpretation<'a> {
    pub iri: &'a str,
    pub metadata: &'a Metadata,
    pub text: &'a str,
    pub parts: &'a [Part],
    pub frames: &'a [Frame],
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("it is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it has neither the Norm Editor's `frames` nor Discipl's `acts`")]
    Unknown,
}

/// An expert's frames. They have labels, and no spans.
pub fn import(json: &str) -> Result<Vec<Frame>, ImportError> {
    let model: Value = serde_json::from_str(json)?;
    match () {
        _ if model["frames"].is_array() => Ok(norm_editor::import(&model)),
        _ if model["acts"].is_array() => Ok(discipl::import(&model)),
        _ => Err(ImportError::Unknown),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Neither editor has a field for modality, so a frame's name says it where it is no permission.
fn name_of(frame: &Frame) -> String {
    let modality = frame.modality.filter(|&modality| modality != jurigraph_document::Modality::May);
    modality.map_or(frame.title(), |modality| format!("{}: {}", <&str>::from(modality), frame.title()))
}
