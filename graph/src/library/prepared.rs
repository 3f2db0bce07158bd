//! A document as the library takes it.

use std::io;

use jurigraph_intake::{Extraction, Fingerprint, Recipe, Source, Unit};
use jurigraph_ontology::Key;

use super::contents::{pack, pack_json};
use crate::linker::cited_keys;

/// A document with its packing done, which needs no lock and so runs on any thread.
pub struct Prepared {
    pub extraction: Extraction,
    pub(super) source: Source,
    pub(super) fingerprint: Fingerprint,
    /// As JSON.
    pub(super) recipe: String,
    pub(super) documents_in_unit: usize,
    pub(super) cited_keys: Vec<Key>,
    pub(super) text: Vec<u8>,
    pub(super) parts: Vec<u8>,
    pub(super) mentions: Vec<u8>,
    pub(super) frames: Vec<u8>,
    pub(super) original: Vec<u8>,
}

impl Prepared {
    pub fn new(
        extraction: Extraction,
        unit: &Unit,
        fingerprint: Fingerprint,
        recipe: &Recipe,
        documents_in_unit: usize,
    ) -> io::Result<Self> {
        Ok(Self {
            source: unit.source.clone(),
            fingerprint,
            recipe: serde_json::to_string(recipe)?,
            documents_in_unit,
            cited_keys: cited_keys(&extraction.mentions),
            text: pack(extraction.document.text.as_bytes())?,
            parts: pack_json(&extraction.document.parts)?,
            mentions: pack_json(&extraction.mentions)?,
            frames: pack_json(&extraction.frames)?,
            original: pack(&unit.bytes)?,
            extraction,
        })
    }

    /// For when the file also has the words of a removed document.
    pub fn forget_original(&mut self) {
        self.original = Vec::new();
    }

    pub fn size(&self) -> usize {
        self.extraction.document.text.len()
            + self.original.len()
            + 200 * self.extraction.mentions.len()
            + 1000 * self.extraction.frames.len()
    }
}
