//! Makes a held document's stale findings again, from its original.

use jurigraph_document::{Document, Metadata, Rendition};
use jurigraph_readers::{Context, Defaults, Format, ReadError};

use crate::{Extraction, Input, Listing, Recipe, Source, Unit, Versions};

impl Unit {
    /// The unit that a held document came from.
    pub fn of_original(mut source: Source, bytes: Vec<u8>, held: &Extraction) -> Self {
        let Metadata { rendition, provenance, title, .. } = &held.document.metadata;
        let format = match rendition {
            Rendition::Pdf => Format::Pdf,
            Rendition::Rtf => Format::Rtf,
            Rendition::Docx => Format::Docx,
            Rendition::Html => Format::Html,
            Rendition::Record => Format::Json,
            Rendition::Xml => Format::Xml,
            Rendition::Text => crate::format_of(&bytes, source.name.as_deref().unwrap_or_default()),
        };
        let key = Some(held.identity.clone()).filter(|identity| !identity.is_local());
        source.listing = provenance.clone().map(|provenance| Listing { provenance, key, title: title.clone() });
        Self { source, format, bytes }
    }

    /// Keeps what `recipe`'s versions made as the current ones would. `input` has the recipe's options.
    pub fn remake(&self, held: Extraction, recipe: &Recipe, input: &Input) -> Result<Extraction, ReadError> {
        let (then, now) = (&recipe.versions, Versions::current());
        let Extraction { identity, mut document, mut mentions, mut frames } = held;
        let mut is_changed = false;
        // The publisher's own links are only in the original, so new mentions need a new reading too.
        if then.readers != now.readers || then.citations != now.citations {
            let mut read = self.read_again(&document, recipe, input)?;
            mentions = input.mentions(&read, &identity);
            (read.links, read.warnings) = (Vec::new(), Vec::new());
            is_changed = read != document;
            document = read;
        }
        if is_changed || then.frames != now.frames {
            frames = self.frames(&document, input)?;
        }
        Ok(Extraction { identity, document, mentions, frames })
    }

    fn read_again(&self, held: &Document, recipe: &Recipe, input: &Input) -> Result<Document, ReadError> {
        let refusal = |cause: &str| ReadError::Unsupported(format!("{cause}; ingest its file again"));
        if self.bytes.is_empty() {
            return Err(refusal("its original is not kept, since that also had a text that is now removed"));
        }
        let old = &held.metadata;
        let as_held = Defaults { kind: Some(old.kind), jurisdiction: old.jurisdiction.clone() };
        let defaults = if recipe.has_catalogue { &as_held } else { &input.defaults };
        let mut documents = self.documents(&Context { defaults, ..self.context(input) })?;
        if recipe.has_catalogue {
            let is_alone = documents.len() == 1;
            documents
                .retain(|read| is_alone || read.text == held.text && read.metadata.keys.first() == old.keys.first());
            documents.iter_mut().for_each(|read| read.metadata.clone_from(old));
        }
        documents.retain(|Document { metadata, .. }| {
            metadata.public_identity() == old.public_identity() && metadata.expression() == old.expression()
        });
        let only = documents.pop().filter(|_| documents.is_empty());
        only.ok_or_else(|| refusal("it now reads as another work, language or version"))
    }
}
