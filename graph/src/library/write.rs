//! Storing and replacing documents.

use std::collections::BTreeSet;
use std::path::Path;

use jurigraph_document::{Document, Mention, Metadata, Rendition};
use jurigraph_intake::{Extraction, Fingerprint, Source};
use jurigraph_ontology::{Key, Name};
use rusqlite::params;

use super::{Batch, DocumentId, Prepared, Snapshot, WorkId};
use crate::analyses::ANALYSES;
use crate::error::Result;
use crate::linker::cited_keys;

pub enum Verdict {
    Added(DocumentId),
    Replaced(DocumentId),
    Unchanged(DocumentId),
    /// The library has the same expression in a richer form, which it keeps.
    Twin(DocumentId, Rendition),
    /// This ingest already gave another document the same identity.
    Duplicate(DocumentId),
    /// A local document with this identity came from another place, or from unnamed standard input.
    FromElsewhere(Option<String>),
}

/// What decides a local document's identity, besides its content.
fn source_name(source: &Source) -> String {
    format!("{}/{}", source.collection, source.name.as_deref().unwrap_or_default())
}

/// The collection and the name, which may be empty, that [`source_name`] joined.
pub(super) fn split_source_name(stored: &str) -> (&str, &str) {
    stored.split_once('/').unwrap_or_default()
}

fn courts<'a>(metadata: &'a Metadata, mentions: &'a [Mention]) -> BTreeSet<&'a Key> {
    let named =
        mentions.iter().flat_map(|mention| &mention.targets).map(|target| &target.key).filter(|key| key.is_court());
    named.chain(&metadata.court_key).collect()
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
        let (identity, metadata) = (&self.settle_identity(&new.extraction)?, &new.extraction.document.metadata);
        let expression = metadata.expression();
        let sql = "SELECT documents.id, language, place, fingerprint FROM documents JOIN works ON works.id = work
                   WHERE identity = ? AND version = ? ORDER BY language != ?";
        let earlier = self.view.rows(sql, [identity.as_str(), &expression.version, &expression.language], |row| {
            Ok(Earlier { id: row.get(0)?, language: row.get(1)?, place: row.get(2)?, fingerprint: row.get(3)? })
        })?;
        let is_same_place = |place: &Option<String>| place.is_some() && *place == new.source.place;
        let mut replaced = None;
        for old in earlier {
            if old.language == expression.language
                && (old.fingerprint == new.fingerprint || self.gives_the_same(old.id, new)?)
            {
                self.refresh_source(&old, new)?;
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
        if let Some(old) = replaced {
            let rendition = self.view.metadata(old)?.rendition;
            let is_twin = rendition != metadata.rendition && !identity.is_local();
            if is_twin && rendition > metadata.rendition {
                return Ok(Verdict::Twin(old, rendition));
            } else if !is_twin && is_from_this_ingest(old) {
                return Ok(Verdict::Duplicate(old));
            }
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
        let document = self.put(work, identity, replaced, new)?;
        Ok(if replaced.is_some() { Verdict::Replaced(document) } else { Verdict::Added(document) })
    }

    /// Stores what was made again from a document's original, unless the document has gone meanwhile.
    pub(super) fn renew(&self, old: DocumentId, new: &Prepared) -> Result<()> {
        let Some(work) = self.work_of(old)? else { return Ok(()) };
        let document = if self.gives_the_same(old, new)? {
            self.refresh_recipe(old, new)?;
            old
        } else {
            self.put(work.id, &work.identity, Some(old), new)?
        };
        // The linker may have changed too.
        let Extraction { document: read, mentions, .. } = &new.extraction;
        self.link(&mut self.linker(), document, &read.text, mentions)
    }

    fn put(&self, work: WorkId, identity: &Key, replaced: Option<DocumentId>, new: &Prepared) -> Result<DocumentId> {
        let Document { metadata, text, .. } = &new.extraction.document;
        if let Some(old) = replaced {
            if self.view.metadata(old)?.title != metadata.title || self.view.text(old)? != *text {
                self.forget_shared_original(old)?;
                self.schedule_purge()?;
            }
            self.delete(work, identity, old)?;
        }
        let document = self.insert(work, new)?;
        self.describe_work(work, identity)?;
        self.log(&Name::expression(identity.clone(), metadata.expression()))?;
        Ok(document)
    }

    /// The EU's HTML gives a decision's CELEX number but not its ECLI. Both forms are one work, under the ECLI.
    fn settle_identity(&self, new: &Extraction) -> Result<Key> {
        let Some(shared) = new.document.metadata.keys.iter().find(|key| key.as_str().starts_with("eu/celex/6")) else {
            return Ok(new.identity.clone());
        };
        let holders = self.view.works_with_key(shared)?;
        if new.identity.is_ecli()
            && holders.iter().any(|work| work.identity == *shared)
            && self.view.work(&new.identity)?.is_none()
        {
            self.execute("UPDATE works SET identity = ? WHERE identity = ?", [new.identity.as_str(), shared.as_str()])?;
            self.log_everything()?;
        }
        let held = holders
            .into_iter()
            .map(|work| work.identity)
            .find(|identity| identity.is_ecli() && !new.identity.is_ecli());
        Ok(held.unwrap_or_else(|| new.identity.clone()))
    }

    /// Whether other bytes gave the same document, as after a change of encoding or of the metadata of others.
    fn gives_the_same(&self, old: DocumentId, new: &Prepared) -> Result<bool> {
        let sql = "SELECT 1 FROM documents JOIN contents ON document = id
                   WHERE id = ? AND metadata = ? AND text = ? AND parts = ? AND contents.mentions = ? AND frames = ?";
        let metadata = serde_json::to_string(&new.extraction.document.metadata)?;
        Ok(self
            .view
            .value::<bool>(sql, params![old, metadata, new.text, new.parts, new.mentions, new.frames])?
            .is_some())
    }

    /// A file that turns up unchanged while its old place is gone has moved, and may be replaced from there.
    fn refresh_source(&self, old: &Earlier, new: &Prepared) -> Result<()> {
        let has_moved =
            old.place.as_deref().is_some_and(|place| !Path::new(place).exists()) && new.source.name.is_some();
        if has_moved || old.place == new.source.place {
            let values = params![new.source.place, source_name(&new.source), old.id];
            self.execute("UPDATE documents SET place = ?, source_name = ? WHERE id = ?", values)?;
            self.refresh_recipe(old.id, new)?;
            self.execute("UPDATE originals SET bytes = ? WHERE document = ?", params![new.original, old.id])?;
        }
        Ok(())
    }

    fn refresh_recipe(&self, document: DocumentId, new: &Prepared) -> Result<()> {
        let sql = "UPDATE documents SET fingerprint = ?, recipe = ?, documents_in_unit = ? WHERE id = ?";
        self.execute(sql, params![new.fingerprint, self.recipe_id(new)?, new.documents_in_unit as i64, document])
            .map(drop)
    }

    fn recipe_id(&self, new: &Prepared) -> Result<Option<i64>> {
        self.execute("INSERT OR IGNORE INTO recipes (recipe) VALUES (?)", [&new.recipe])?;
        self.view.value("SELECT id FROM recipes WHERE recipe = ?", [&new.recipe])
    }

    fn insert(&self, work: WorkId, new: &Prepared) -> Result<DocumentId> {
        let (document, mentions) = (
            &new.extraction.document,
            new.extraction.mentions.iter().filter(|mention| mention.kind.is_reference()).count() as i64,
        );
        let expression = document.metadata.expression();
        self.execute(
            "INSERT INTO documents (work, language, version, metadata, place, source_name, fingerprint, documents_in_unit, mentions, recipe)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                work,
                expression.language,
                expression.version,
                serde_json::to_string(&document.metadata)?,
                new.source.place,
                source_name(&new.source),
                new.fingerprint,
                new.documents_in_unit as i64,
                mentions,
                self.recipe_id(new)?
            ],
        )?;
        let id = self.view.transaction.last_insert_rowid();
        self.execute(
            "INSERT INTO contents VALUES (?, ?, ?, ?, ?)",
            params![id, new.mentions, new.text, new.parts, new.frames],
        )?;
        self.execute("INSERT INTO originals VALUES (?, ?)", params![id, new.original])?;
        for key in &new.cited_keys {
            self.execute("INSERT INTO cited_keys VALUES (?, ?)", params![key.as_str(), id])?;
        }
        for (part, position) in document.parts.iter().zip(0..).filter(|_| document.metadata.kind.has_provisions()) {
            self.execute("INSERT OR IGNORE INTO provisions VALUES (?, ?, ?, ?)", params![work, part.id, id, position])?;
        }
        for court in courts(&document.metadata, &new.extraction.mentions) {
            if !self.view.has_court(court)? {
                self.log(&Name::work(court.clone()))?;
            }
            self.execute("INSERT INTO courts VALUES (?, ?)", params![court.as_str(), id])?;
        }
        Ok(id)
    }

    /// The other documents of the same file have this one's words in their original.
    pub(super) fn forget_shared_original(&self, document: DocumentId) -> Result<()> {
        let sql = "UPDATE originals SET bytes = x'' WHERE document IN (SELECT id FROM documents
                   WHERE fingerprint = (SELECT fingerprint FROM documents WHERE id = ? AND documents_in_unit > 1))";
        self.execute(sql, [document]).map(drop)
    }

    pub(super) fn delete(&self, work: WorkId, identity: &Key, old: DocumentId) -> Result<()> {
        let metadata = self.view.metadata(old)?;
        self.log(&Name::expression(identity.clone(), metadata.expression()))?;
        ANALYSES.iter().try_for_each(|analysis| analysis.forget(self, work, old))?;
        let found = self.view.found_mentions(old)?;
        for court in courts(&metadata, &found) {
            self.execute("DELETE FROM courts WHERE key = ? AND document = ?", params![court.as_str(), old])?;
            self.log(&Name::work(court.clone()))?;
        }
        for key in cited_keys(&[self.view.mentions(old)?, found].concat()) {
            self.execute("DELETE FROM cited_keys WHERE key = ? AND document = ?", params![key.as_str(), old])?;
        }
        for table in ["contents", "originals", "links", "relink_queue"] {
            self.execute(&format!("DELETE FROM {table} WHERE document = ?"), [old])?;
        }
        self.execute("DELETE FROM provisions WHERE work = ? AND document = ?", [work, old])?;
        self.execute("DELETE FROM documents WHERE id = ?", [old])?;
        Ok(())
    }

    /// Gives the work its latest document's kind and title, and all its documents' keys.
    fn describe_work(&self, work: WorkId, identity: &Key) -> Result<()> {
        let before = (self.view.work_by_id(work)?, self.view.keys(work)?);
        self.execute("DELETE FROM keys WHERE work = ?", [work])?;
        let documents = self.view.expressions(work)?.into_iter().map(|(document, _)| self.view.metadata(document));
        let documents: Vec<Metadata> = documents.collect::<Result<_>>()?;
        for key in documents.iter().flat_map(|metadata| &metadata.keys).chain([identity]) {
            self.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", params![key.as_str(), work])?;
        }
        // A bill's later prints don't say when it was introduced.
        let date = documents.iter().filter_map(|metadata| metadata.date).min_by_key(|date| (!date.is_day(), *date));
        let title = documents.iter().find_map(|metadata| metadata.title.as_deref());
        let values = params![
            documents[0].kind.to_string(),
            title,
            date.map(String::from),
            documents[0].court_key.as_ref().map(Key::as_str),
            work
        ];
        self.execute("UPDATE works SET kind = ?, title = ?, date = ?, court = ? WHERE id = ?", values)?;
        self.log(&Name::work(identity.clone()))?;

        let after = (self.view.work_by_id(work)?, self.view.keys(work)?);
        if before != after || after.0.kind.has_provisions() {
            self.queue_those_citing(&[before.1, after.1].concat())?;
        }
        Ok(())
    }
}
