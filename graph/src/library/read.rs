//! Works and documents as the library holds them.

use jurigraph_document::{CodePoints, Date, Frame, Kind, Mention, Metadata, Part, Span};
use jurigraph_ontology::{ExpressionName, Key, Name};
use rusqlite::{Row, params};

use super::Snapshot;
use super::contents::{unpack_json, unpack_start, unpack_text};
use crate::error::Result;
use crate::linker::Link;

pub type WorkId = i64;
pub type DocumentId = i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub id: WorkId,
    pub identity: Key,
    pub kind: Kind,
    pub title: Option<String>,
    pub date: Option<Date>,
    /// How many other works cite it.
    pub cited_by: u32,
    pub court: Option<Key>,
}

impl Work {
    pub fn name(&self) -> Name {
        Name::work(self.identity.clone())
    }
}

/// A document with its findings, and where each mention leads.
pub struct Held {
    pub name: Name,
    pub metadata: Metadata,
    pub text: String,
    pub parts: Vec<Part>,
    pub mentions: Vec<Mention>,
    /// One for each mention.
    pub links: Vec<Link>,
}

impl Held {
    /// Where the part or mention with this name is, or with no name the whole text.
    pub fn span_of(&self, fragment: Option<&str>) -> Option<Span> {
        let Some(fragment) = fragment else { return Some(Span::new(0, self.text.len())) };
        let offsets = CodePoints::new(&self.text);
        let part = self.parts.iter().find(|part| part.id == fragment).map(|part| part.span);
        let mut mentions = self.mentions.iter().map(|mention| mention.span);
        part.or_else(|| mentions.find(|&span| Mention::fragment(&offsets.of(span)) == fragment))
    }
}

/// Reads a row that starts with the columns of `works`.
pub(super) fn work(row: &Row<'_>) -> Result<Work> {
    Ok(Work {
        id: row.get(0)?,
        identity: Key::new(row.get::<_, String>(1)?),
        kind: row.get::<_, String>(2)?.parse().unwrap_or_default(),
        title: row.get(3)?,
        date: row.get::<_, Option<String>>(4)?.and_then(|date| date.parse().ok()),
        cited_by: row.get(5)?,
        court: row.get::<_, Option<String>>(6)?.map(Key::new),
    })
}

impl Snapshot<'_> {
    pub fn work(&self, identity: &Key) -> Result<Option<Work>> {
        Ok(self.rows("SELECT * FROM works WHERE identity = ?", [identity.as_str()], work)?.pop())
    }

    pub fn work_by_id(&self, id: WorkId) -> Result<Work> {
        let found = self.rows("SELECT * FROM works WHERE id = ?", [id], work)?.pop();
        Ok(found.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    /// The works that are known by this key, in the order of their identities.
    pub fn works_with_key(&self, key: &Key) -> Result<Vec<Work>> {
        let mut works =
            self.rows("SELECT works.* FROM keys JOIN works ON id = work WHERE key = ?", [key.as_str()], work)?;
        works.sort_by(|one, other| one.identity.cmp(&other.identity));
        Ok(works)
    }

    pub fn keys(&self, work: WorkId) -> Result<Vec<Key>> {
        Ok(self
            .column::<String>("SELECT key FROM keys WHERE work = ? ORDER BY key", [work])?
            .into_iter()
            .map(Key::new)
            .collect())
    }

    /// A work's documents, latest version first.
    pub fn expressions(&self, work: WorkId) -> Result<Vec<(DocumentId, ExpressionName)>> {
        self.rows(
            "SELECT id, language, version FROM documents WHERE work = ? ORDER BY version DESC, language != 'en', language",
            [work],
            |row| Ok((row.get(0)?, ExpressionName { language: row.get(1)?, version: row.get(2)? })),
        )
    }

    /// The document that a name leads to: the one that it gives, or else the latest that has its provision.
    pub fn document_for(&self, work: WorkId, name: &Name) -> Result<Option<DocumentId>> {
        let mut expressions = self.expressions(work)?;
        if let Some(wanted) = &name.expression {
            expressions.retain(|(_, expression)| expression == wanted);
        } else if let Some(path) = &name.fragment {
            let holders = self.holders(work, path)?;
            expressions.sort_by_key(|(document, _)| !holders.contains(document));
        }
        Ok(expressions.first().map(|&(document, _)| document))
    }

    pub fn metadata(&self, document: DocumentId) -> Result<Metadata> {
        let json = self.value::<String>("SELECT metadata FROM documents WHERE id = ?", [document])?;
        Ok(serde_json::from_str(&json.unwrap_or_default())?)
    }

    fn packed(&self, sql: &str, document: DocumentId) -> Result<Vec<u8>> {
        Ok(self.value(sql, [document])?.unwrap_or_default())
    }

    pub fn text(&self, document: DocumentId) -> Result<String> {
        unpack_text(&self.packed("SELECT text FROM contents WHERE document = ?", document)?)
    }

    /// At least about so many bytes of it.
    pub fn text_start(&self, document: DocumentId, bytes: usize) -> Result<String> {
        unpack_start(&self.packed("SELECT text FROM contents WHERE document = ?", document)?, bytes)
    }

    pub fn parts(&self, document: DocumentId) -> Result<Vec<Part>> {
        unpack_json(&self.packed("SELECT parts FROM contents WHERE document = ?", document)?)
    }

    pub(crate) fn mentions(&self, document: DocumentId) -> Result<Vec<Mention>> {
        let found = self.found_mentions(document)?;
        Ok(self.corrected(document, &found)?.unwrap_or(found))
    }

    /// As the extractors gave them.
    pub(super) fn found_mentions(&self, document: DocumentId) -> Result<Vec<Mention>> {
        unpack_json(&self.packed("SELECT mentions FROM contents WHERE document = ?", document)?)
    }

    pub fn frames(&self, document: DocumentId) -> Result<Vec<Frame>> {
        unpack_json(&self.packed("SELECT frames FROM contents WHERE document = ?", document)?)
    }

    pub fn held(&self, work: &Work, document: DocumentId) -> Result<Held> {
        let (metadata, mentions) = (self.metadata(document)?, self.mentions(document)?);
        Ok(Held {
            name: Name::expression(work.identity.clone(), metadata.expression()),
            text: self.text(document)?,
            parts: self.parts(document)?,
            links: self.links(document, mentions.len())?,
            metadata,
            mentions,
        })
    }

    pub fn has_provision(&self, work: WorkId, path: &str) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM provisions WHERE work = ? AND path = ?", params![work, path])?.is_some())
    }

    /// The documents that have this provision.
    pub(crate) fn holders(&self, work: WorkId, path: &str) -> Result<Vec<DocumentId>> {
        self.column("SELECT document FROM provisions WHERE work = ? AND path = ?", params![work, path])
    }

    /// The provisions from one to the other that are at their level, as a document orders them.
    pub(crate) fn range(&self, work: WorkId, document: DocumentId, first: &str, last: &str) -> Result<Vec<String>> {
        let level = first.rsplit_once('_').map_or(first, |(level, _)| level);
        let sql = "WITH ends AS (SELECT position, path FROM provisions WHERE work = ?1 AND document = ?2 AND path IN (?3, ?4))
                   SELECT path FROM provisions WHERE work = ?1 AND document = ?2 AND path > ?5 || '_' AND path < ?5 || '`'
                   AND instr(substr(path, length(?5)), '/') = 0
                   AND position BETWEEN (SELECT position FROM ends WHERE path = ?3) AND (SELECT position FROM ends WHERE path = ?4)
                   ORDER BY position";
        self.column(sql, params![work, document, first, last, level])
    }

    pub fn has_court(&self, key: &Key) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM courts WHERE key = ?", [key.as_str()])?.is_some())
    }

    /// The paths of a work's chapters and other divisions.
    pub(crate) fn division_paths(&self, work: WorkId) -> Result<Vec<String>> {
        self.column(
            "SELECT DISTINCT path FROM provisions WHERE work = ? AND path NOT GLOB 'art_*' AND path NOT GLOB 'sec_*'",
            [work],
        )
    }
}
