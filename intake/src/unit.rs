//! A file or a record, with what tells it from others: its fingerprint, and the identities of its documents.

use jurigraph_document::{Document, Kind, Provenance};
use jurigraph_ontology::Key;
use jurigraph_readers::{Context, Format, ReadError};
use serde::{Deserialize, Serialize};

use crate::{Input, Versions};

/// Where a unit came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    /// The file as the user named it.
    pub label: String,
    /// The file's full path. Unnamed standard input has none.
    pub place: Option<String>,
    pub collection: String,
    /// The file's path inside the folder that was given.
    pub name: Option<String>,
    pub listing: Option<Listing>,
    /// The user named this very file.
    #[serde(skip)]
    pub(crate) is_given: bool,
    /// How many layers of packing are around it.
    #[serde(skip)]
    pub(crate) depth: usize,
}

impl Source {
    pub fn new(label: String, place: Option<String>, collection: String, name: Option<String>) -> Self {
        Self { label, place, collection, name, is_given: true, ..Self::default() }
    }

    pub(crate) fn extension(&self) -> String {
        crate::extension_of(self.name.as_deref().unwrap_or_default())
    }
}

/// What a publisher's list says of a file. Its key and title serve where the file gives no identity, as a scan doesn't.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub provenance: Provenance,
    pub key: Option<Key>,
    pub title: Option<String>,
}

/// A file, or one record of a file.
pub struct Unit {
    pub source: Source,
    pub format: Format,
    pub bytes: Vec<u8>,
}

/// Equal for two units that give the same documents and findings.
pub type Fingerprint = [u8; 32];

impl Unit {
    pub(crate) fn context<'a>(&'a self, input: &'a Input) -> Context<'a> {
        input.context(self.source.name.as_deref())
    }

    pub fn fingerprint(&self, input: &Input) -> Fingerprint {
        self.fingerprint_under(&Versions::current(), input)
    }

    /// As the release with these versions took it.
    pub fn fingerprint_under(&self, versions: &Versions, input: &Input) -> Fingerprint {
        let (versions, defaults) = ((versions.readers, &versions.citations, versions.frames), &input.defaults);
        let provenance = self.source.listing.as_ref().map(|listing| format!("{:?}", listing.provenance));
        // With a catalogue, a file's name can decide its metadata.
        let catalogue = input.catalogue.digest().map(|digest| (digest, &self.source.name));
        let models =
            ([&input.tagger, &input.roles].map(|model| model.as_ref().map(|(_, hash)| hash)), input.frame_method);
        let method = format!(
            "{versions:?} {defaults:?} {:?} {:?} {catalogue:?} {models:?}\n",
            self.format,
            self.context(input).key_in_file_name()
        );
        blake3::Hasher::new()
            .update(method.as_bytes())
            .update(input.act_names.table().as_bytes())
            .update(provenance.unwrap_or_default().as_bytes())
            .update(&self.bytes)
            .finalize()
            .into()
    }

    pub(crate) fn documents(&self, context: &Context<'_>) -> Result<Vec<Document>, ReadError> {
        let mut documents = jurigraph_readers::read(&self.bytes, self.format, context)?;
        let Some(Listing { provenance, key, title }) = &self.source.listing else { return Ok(documents) };
        for Document { metadata, .. } in &mut documents {
            metadata.provenance = Some(provenance.clone());
            if let Some(key) = key.clone().filter(|_| metadata.public_identity().is_none()) {
                metadata.set_publisher_id(key);
                metadata.title = title.clone().or(metadata.title.take());
            }
        }
        Ok(documents)
    }

    /// Only the metadata and the text of its bills.
    pub fn bills(&self, input: &Input) -> Result<Vec<Document>, ReadError> {
        jurigraph_readers::read_bills(&self.bytes, self.format, &self.context(input))
    }

    /// The identity of a file that holds no documents but is stored all the same.
    pub fn local_identity(&self) -> Key {
        Key::local(&self.source.collection, self.source.name.as_deref().unwrap_or("-"))
    }

    pub(crate) fn identity(&self, document: &Document) -> Key {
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
