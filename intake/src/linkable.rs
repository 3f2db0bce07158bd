use jurigraph_document::{Document, Mention, Metadata};
use jurigraph_ontology::Key;
use jurigraph_readers::{Markup, ReadError};

use crate::Input;

/// A file that is to get hyperlinks, with the references in the text that it shows.
pub struct Linkable<'a> {
    pub markup: Markup<'a>,
    pub document: Document,
    pub references: Vec<Mention>,
    /// The text that an ingest of the file would store.
    pub stored_text: Option<String>,
}

impl<'a> Linkable<'a> {
    pub fn read(bytes: &'a [u8], file_name: &str, input: &Input) -> Result<Self, ReadError> {
        let markup = Markup::read(bytes, crate::format_of(bytes, file_name))?;
        // XML of any vocabulary can take links, also where no reader knows it.
        let read = input.documents(bytes, file_name).ok().and_then(|documents| documents.into_iter().next());
        let (metadata, stored_text) = read.map(|document| (document.metadata, document.text)).unzip();
        let (document, references) = input.references_in(&markup.text, metadata, Some(file_name))?;
        Ok(Self { markup, document, references, stored_text })
    }
}

impl Input {
    /// A document with exactly this text, and the references in it.
    pub fn references_in(
        &self,
        text: &str,
        metadata: Option<Metadata>,
        file_name: Option<&str>,
    ) -> Result<(Document, Vec<Mention>), ReadError> {
        let document = jurigraph_readers::of_text(text, metadata, &self.context(file_name))?;
        let identity = document.metadata.public_identity().cloned().unwrap_or_else(Key::this_document);
        let mut references = self.mentions(&document, &identity);
        references.retain(|mention| mention.kind.is_reference());
        Ok((document, references))
    }
}
