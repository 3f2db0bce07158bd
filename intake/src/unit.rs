use jurigraph_document::{Document, Kind, Mention};
use jurigraph_ontology::Key;
use jurigraph_readers::{Format, ReadError};

use crate::Input;

/// Where a unit came from.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file as the user named it.
    pub label: String,
    /// The file's full path. Unnamed standard input has none.
    pub place: Option<String>,
    pub collection: String,
    /// The file's path inside the folder that was given.
    pub name: Option<String>,
}

/// A file, or one record of a file.
pub struct Unit {
    pub source: Source,
    pub format: Format,
    pub bytes: Vec<u8>,
}

/// Equal for two units that give the same documents and findings.
pub type Fingerprint = [u8; 32];

/// A document with its identity and findings.
pub struct Extraction {
    pub identity: Key,
    pub document: Document,
    pub mentions: Vec<Mention>,
}

impl Unit {
    pub fn fingerprint(&self, input: &Input) -> Fingerprint {
        let kind = input.defaults.kind.map_or("", <&str>::from);
        let jurisdiction = input.defaults.jurisdiction.as_deref().unwrap_or_default();
        let method =
            format!("{} {} {kind} {jurisdiction}\n", jurigraph_readers::VERSION, jurigraph_citations::EXTRACTOR);
        blake3::Hasher::new().update(method.as_bytes()).update(&self.bytes).finalize().into()
    }

    pub fn extract(&self, input: &Input) -> Result<Vec<Extraction>, ReadError> {
        let documents = jurigraph_readers::read(&self.bytes, self.format, &input.defaults)?;
        let extraction = |document: Document| Extraction {
            identity: self.identity(&document),
            mentions: if input.finds_citations { jurigraph_citations::find(&document) } else { Vec::new() },
            document,
        };
        Ok(documents.into_iter().map(extraction).collect())
    }

    fn identity(&self, document: &Document) -> Key {
        let metadata = &document.metadata;
        metadata.public_identity().cloned().unwrap_or_else(|| {
            let file = self.source.name.as_ref().filter(|_| self.format != Format::Json);
            let name = metadata.record_id.as_ref().or(file).cloned().unwrap_or_else(|| content_hash(document));
            Key::local(&self.source.collection, &name)
        })
    }
}

/// It covers what was read, not the bytes, so that another encoding or field order gives the same identity.
fn content_hash(document: &Document) -> String {
    let metadata = &document.metadata;
    let content: (Kind, _, _, _, _) =
        (metadata.kind, &metadata.title, &metadata.date, &metadata.version, &document.text);
    blake3::hash(&serde_json::to_vec(&content).expect("strings can be written as JSON")).to_hex()[..24].into()
}
