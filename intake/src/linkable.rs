use jurigraph_document::{Document, Mention};
use jurigraph_ontology::Key;
use jurigraph_readers::{Markup, ReadError};

use crate::Input;

/// A file that is to get hyperlinks, with the references in the text that it shows.
pub struct Linkable<'a> {
    pub markup: Markup<'a>,
    pub document: Document,
    pub references: Vec<Mention>,
}

impl<'a> Linkable<'a> {
    pub fn read(bytes: &'a [u8], file_name: &str, input: &Input) -> Result<Self, ReadError> {
        let (markup, context) =
            (Markup::read(bytes, crate::format_of(bytes, file_name))?, input.context(Some(file_name)));
        // XML of any vocabulary can take links, also where no reader knows it.
        let read = input.documents(bytes, file_name).ok().and_then(|documents| documents.into_iter().next());
        let document = jurigraph_readers::of_text(&markup.text, read.map(|document| document.metadata), &context)?;
        let identity = document.metadata.public_identity().cloned().unwrap_or_else(Key::this_document);
        let mut references = input.mentions(&document, &identity);
        references.retain(|mention| mention.kind.is_reference());
        Ok(Self { markup, document, references })
    }
}
