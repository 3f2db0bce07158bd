//! A legal document as readers give it and extractors take it, and what is found in it.

mod bill;
mod date;
mod frame;
mod language;
mod mention;
pub mod numerals;
mod part;
mod span;
pub mod text;

pub use bill::{BillDetails, Print};
pub use date::{Date, DateError};
pub use frame::{Condition, Effect, Frame, FrameKind, Modality, Role};
use jurigraph_ontology::{ExpressionName, Key};
pub use language::Language;
pub use mention::{Mention, MentionKind, Origin, Relation, Target, Version, distinctive_words};
pub use part::{Part, PartKind, enclosing_parts, innermost_part, own_span};
use serde::{Deserialize, Serialize};
pub use span::{CodePoints, Span};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// One expression of a work: one plain text, with a tree of parts over it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub metadata: Metadata,
    pub text: String,
    /// In order of their start, a parent before its children.
    pub parts: Vec<Part>,
    /// The references that the publisher marked up, in text order.
    pub links: Vec<Mention>,
    /// What the reader could not make sense of, for the user to see.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Metadata {
    /// The `id` of the record that the document came as.
    pub record_id: Option<String>,
    /// The publisher's own id. It is also among `keys`.
    pub publisher_id: Option<Key>,
    /// Every key under which others cite the document.
    pub keys: Vec<Key>,
    pub kind: Kind,
    pub jurisdiction: Option<String>,
    pub language: Language,
    /// The source did not state the language, so a corrected text may turn out to have another.
    pub language_is_guessed: bool,
    pub title: Option<String>,
    /// When it was decided, signed or introduced.
    pub date: Option<Date>,
    /// From when this wording applies.
    pub version: Option<Date>,
    pub court: Option<String>,
    pub court_key: Option<Key>,
    pub docket: Option<String>,
    /// A treaty's parties.
    pub parties: Vec<String>,
    /// What became of a bill, in its source's words.
    pub outcome: Option<String>,
    /// What happened to a bill, earliest first.
    pub events: Vec<(Date, String)>,
    #[serde(skip_serializing_if = "BillDetails::is_empty")]
    pub bill: BillDetails,
    /// Where the user or the publisher has the document on the web.
    pub url: Option<String>,
    /// The pages, counted from 1, whose text a machine read from their image.
    pub ocr_pages: Vec<u32>,
    pub rendition: Rendition,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

/// Where a harvest got a document, and on which terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// As `harvest` names it.
    pub source: String,
    pub address: String,
    /// The IRI of the publisher's licence, if it states one.
    pub licence: Option<String>,
}

/// The form that a document came in, from the poorest to the richest. Of two twins, the richer one is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Rendition {
    Pdf,
    #[default]
    #[strum(serialize = "text")]
    Text,
    Rtf,
    Docx,
    Html,
    #[strum(serialize = "record")]
    Record,
    Xml,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    #[default]
    Decision,
    Statute,
    Bill,
    Treaty,
}

impl Kind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether its parts are provisions, which others cite and which have IRIs.
    pub fn has_provisions(self) -> bool {
        self != Self::Decision
    }
}

impl Metadata {
    pub fn add_key(&mut self, key: Key) {
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
    }

    pub fn set_publisher_id(&mut self, id: Key) {
        self.add_key(id.clone());
        self.publisher_id = Some(id);
    }

    /// The identity that the document has wherever it comes from: its ECLI, official number or publisher's id.
    pub fn public_identity(&self) -> Option<&Key> {
        let ecli = self.keys.iter().find(|key| key.is_ecli());
        let number = || self.keys.iter().find(|key| self.kind != Kind::Decision && key.is_official_number());
        ecli.or_else(number).or(self.publisher_id.as_ref())
    }

    pub fn expression(&self) -> ExpressionName {
        let version = self.version.map(|date| date.to_string()).unwrap_or_default();
        ExpressionName { language: self.language.code().into(), version }
    }
}
