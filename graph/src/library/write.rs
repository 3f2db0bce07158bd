//! Storing and replacing documents.

use std::io;
use std::path::Path;

use jurigraph_intake::{Extraction, Fingerprint, Source, Unit};
use jurigraph_ontology::{Key, Name};
use rusqlite::params;

use super::contents::{pack, pack_json};
use super::{Batch, DocumentId, Snapshot, WorkId};
use crate::error::Result;
use crate::linker::cited_keys;

/// A document with its packing done, which needs no lock and so runs on any thread.
pub struct Prepared {
    pub extraction: Extraction,
    source: Source,
    fingerprint: Fingerprint,
    documents_in_unit: usize,
    cited_keys: Vec<Key>,
    text: Vec<u8>,
    parts: Vec<u8>,
    mentions: Vec<u8>,
    original: Vec<u8>,
}

impl Prepared {
    pub fn new(
        extraction: Extraction,
        unit: &Unit,
        fingerprint: Fingerprint,
        documents_in_unit: usize,
    ) -> io::Result<Self> {
        Ok(Self {
            source: unit.source.clone(),
            fingerprint,
            documents_in_unit,
            cited_keys: cited_keys(&extraction.mentions),
            text: pack(extraction.document.text.as_bytes())?,
            parts: pack_json(&extraction.document.parts)?,
            mentions: pack_json(&extraction.mentions)?,
            original: pack(&unit.bytes)?,
            extraction,
        })
    }

    pub fn size(&self) -> usize {
        self.extraction.document.text.len() + self.original.len() + 200 * self.extraction.mentions.len()
    }
}

pub enum Verdict {
    Added(DocumentId),
    Replaced(DocumentId),
    Unchanged(DocumentId),
    /// This ingest already gave another document the same identity.
    Duplicate(DocumentId),
    /// A local document with this identity came from another place, or from unnamed standard input.
    FromElsewhere(Option<String>),
}

/// What decides a local document's identity, besides its content.
fn source_name(source: &Source) -> String {
    format!("{}/{}", source.collection, source.name.as_deref().unwrap_or_default())
}

struct Earlier {
    id: DocumentId,
    language: String,
    place: Option<String>,
    fingerprint: Fingerprint,
}

impl Snapshot<'_> {
    /// The documents that this very unit gave before, if the library still has them all.
    pub(crate) fn unchanged(&self, source: &Source, fingerprint: &Fingerprint) -> Result<Option<Vec<DocumentId>>> {
        let sql = "SELECT documents.id, documents_in_unit FROM documents JOIN works ON works.id = work
                   WHERE fingerprint = ? AND (identity NOT GLOB 'local/*' OR place IS ? AND source_name = ?)";
        let values = params![fingerprint, source.place, source_name(source)];
        let found = self.rows(sql, values, |row| Ok((row.get::<_, DocumentId>(0)?, row.get::<_, u32>(1)?)))?;
        let is_whole = found.first().is_some_and(|&(_, expected)| found.len() == expected as usize);
        Ok(is_whole.then(|| found.into_iter().map(|(document, _)| document).collect()))
    }
}

impl Batch<'_> {
    /// Stores a document, without its links. `is_from_this_ingest` tells which held documents must not be replaced.
    pub fn store(&self, new: &Prepared, is_from_this_ingest: impl Fn(DocumentId) -> bool) -> Result<Verdict> {
        let (identity, metadata) = (&new.extraction.identity, &new.extraction.document.metadata);
        let expression = metadata.expression();
        let sql = "SELECT documents.id, language, place, fingerprint FROM documents JOIN works ON works.id = work
                   WHERE identity = ? AND version = ? ORDER BY language != ?";
        let earlier = self.view.rows(sql, [identity.as_str(), &expression.version, &expression.language], |row| {
            Ok(Earlier { id: row.get(0)?, language: row.get(1)?, place: row.get(2)?, fingerprint: row.get(3)? })
        })?;
        let is_same_place = |place: &Option<String>| place.is_some() && *place == new.source.place;
        let mut replaced = None;
        for old in earlier {
            if old.language == expression.language && old.fingerprint == new.fingerprint {
                self.follow_move(&old, &new.source)?;
                return Ok(Verdict::Unchanged(old.id));
            } else if old.language == expression.language {
                replaced = Some(old.id);
                break;
            } else if is_same_place(&old.place)
                && !is_from_this_ingest(old.id)
                && self.view.metadata(old.id)?.language_is_guessed
            {
                replaced = Some(old.id);
            }
        }
        if let Some(old) = replaced.filter(|&old| is_from_this_ingest(old)) {
            return Ok(Verdict::Duplicate(old));
        }
        if identity.is_local() {
            let places = self.view.column(
                "SELECT place FROM documents JOIN works ON works.id = work WHERE identity = ?",
                [identity.as_str()],
            )?;
            let is_unnamed_sibling =
                |place: &Option<String>| replaced.is_none() && place.is_none() && new.source.place.is_none();
            if let Some(place) = places.into_iter().find(|place| !is_same_place(place) && !is_unnamed_sibling(place)) {
                return Ok(Verdict::FromElsewhere(place));
            }
        }

        self.execute("INSERT OR IGNORE INTO works (identity, kind) VALUES (?, '')", [identity.as_str()])?;
        let work = self.view.value("SELECT id FROM works WHERE identity = ?", [identity.as_str()])?.unwrap_or_default();
        if let Some(old) = replaced {
            self.delete(work, old, new)?;
        }
        let document = self.insert(work, new)?;
        self.describe_work(work, identity)?;
        self.log(&Name::expression(identity.clone(), expression))?;
        Ok(if replaced.is_some() { Verdict::Replaced(document) } else { Verdict::Added(document) })
    }

    /// A file that turns up unchanged while its old place is gone has moved, and may be replaced from there.
    fn follow_move(&self, old: &Earlier, source: &Source) -> Result<()> {
        if old.place.as_deref().is_some_and(|place| !Path::new(place).exists()) && source.name.is_some() {
            self.execute(
                "UPDATE documents SET place = ?, source_name = ? WHERE id = ?",
                params![source.place, source_name(source), old.id],
            )?;
        }
        Ok(())
    }

    fn insert(&self, work: WorkId, new: &Prepared) -> Result<DocumentId> {
        let (document, mentions) = (&new.extraction.document, new.extraction.mentions.len() as i64);
        let expression = document.metadata.expression();
        self.execute(
            "INSERT INTO documents (work, language, version, metadata, place, source_name, fingerprint, documents_in_unit, mentions)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                work,
                expression.language,
                expression.version,
                serde_json::to_string(&document.metadata)?,
                new.source.place,
                source_name(&new.source),
                new.fingerprint,
                new.documents_in_unit as i64,
                mentions
            ],
        )?;
        let id = self.view.transaction.last_insert_rowid();
        self.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", params![id, new.mentions, new.text, new.parts])?;
        self.execute("INSERT INTO originals VALUES (?, ?)", params![id, new.original])?;
        for key in &new.cited_keys {
            self.execute("INSERT INTO cited_keys VALUES (?, ?)", params![key.as_str(), id])?;
        }
        for part in document.parts.iter().filter(|_| document.metadata.kind.has_provisions()) {
            self.execute("INSERT OR IGNORE INTO provisions VALUES (?, ?, ?)", params![work, part.id, id])?;
        }
        Ok(id)
    }

    fn delete(&self, work: WorkId, old: DocumentId, new: &Prepared) -> Result<()> {
        let (metadata, document) = (self.view.metadata(old)?, &new.extraction.document);
        if metadata.title != document.metadata.title || self.view.text(old)? != document.text {
            self.schedule_purge()?;
        }
        self.log(&Name::expression(new.extraction.identity.clone(), metadata.expression()))?;
        for key in cited_keys(&self.view.mentions(old)?) {
            self.execute("DELETE FROM cited_keys WHERE key = ? AND document = ?", params![key.as_str(), old])?;
        }
        for table in ["contents", "originals", "links", "relink_queue"] {
            self.execute(&format!("DELETE FROM {table} WHERE document = ?"), [old])?;
        }
        self.execute("DELETE FROM provisions WHERE work = ? AND document = ?", [work, old])?;
        self.execute("DELETE FROM documents WHERE id = ?", [old])?;
        Ok(())
    }

    /// Gives the work its latest document's description and all its documents' keys.
    fn describe_work(&self, work: WorkId, identity: &Key) -> Result<()> {
        let before = (self.view.work_by_id(work)?, self.view.keys(work)?);
        self.execute("DELETE FROM keys WHERE work = ?", [work])?;
        for (position, (document, _)) in self.view.expressions(work)?.into_iter().enumerate() {
            let metadata = self.view.metadata(document)?;
            for key in metadata.keys.iter().chain([identity]) {
                self.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", params![key.as_str(), work])?;
            }
            if position == 0 {
                let values = params![metadata.kind.to_string(), metadata.title, metadata.date.map(String::from), work];
                self.execute("UPDATE works SET kind = ?, title = ?, date = ? WHERE id = ?", values)?;
            }
        }
        self.log(&Name::work(identity.clone()))?;

        let after = (self.view.work_by_id(work)?, self.view.keys(work)?);
        if before != after || after.0.kind.has_provisions() {
            for key in before.1.iter().chain(&after.1) {
                self.execute(
                    "INSERT OR IGNORE INTO relink_queue SELECT document FROM cited_keys WHERE key = ?",
                    [key.as_str()],
                )?;
            }
        }
        Ok(())
    }
}
