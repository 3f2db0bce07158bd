//! Takedowns: a work leaves the library, and a record without its words keeps it from coming back.

use jurigraph_citations::keys_of;
use jurigraph_document::Metadata;
use jurigraph_intake::Extraction;
use jurigraph_ontology::{Key, Name};
use oxigraph::model::NamedNode;
use rusqlite::params;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

use super::{Batch, Library, Snapshot, Work};
use crate::error::{Result, StoreError};

/// A shorter text, such as "Affirmed.", may well be another document's too.
const SHORTEST_TELLING_TEXT: usize = 200;

/// Who took a work down. A publisher may publish again what it deleted, but not what the operator removed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Remover {
    Operator,
    Publisher,
}

#[derive(Debug, Serialize)]
pub struct Removal {
    pub identity: Key,
    pub remover: Remover,
    /// In UTC.
    pub removed_at: String,
}

/// Recognises a document that comes back under another file name or collection.
fn content_key(metadata: &Metadata, text: &str) -> Option<Key> {
    let content = (text.len() >= SHORTEST_TELLING_TEXT).then_some((&metadata.record_id, &metadata.keys, text))?;
    Some(Key::new(format!("content/{}", blake3::hash(&serde_json::to_vec(&content).ok()?))))
}

impl Snapshot<'_> {
    /// Whether this identity or key is that of a removed work, and of none that is held.
    pub fn is_removed(&self, key: &Key) -> Result<bool> {
        let sql = "SELECT 1 FROM removed_keys WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM keys WHERE key = ?1)";
        Ok(self.value::<bool>(sql, [key.as_str()])?.is_some())
    }

    /// Who removed the work with this identity, if anyone did.
    pub fn remover_of(&self, identity: &Key) -> Result<Option<Remover>> {
        let remover = self.value::<String>("SELECT remover FROM removals WHERE identity = ?", [identity.as_str()])?;
        Ok(remover.and_then(|remover| remover.parse().ok()))
    }

    /// Oldest first.
    pub fn removals(&self) -> Result<Vec<Removal>> {
        let sql = "SELECT identity, remover, datetime(removed_at, 'unixepoch') FROM removals ORDER BY 3, 1";
        self.rows(sql, [], |row| {
            let (identity, remover, removed_at): (String, String, String) = row.try_into()?;
            let remover = remover.parse().unwrap_or(Remover::Operator);
            Ok(Removal { identity: Key::new(identity), remover, removed_at })
        })
    }

    fn removed_with_key(&self, key: &Key) -> Result<Vec<Key>> {
        let identities = self.column::<String>("SELECT identity FROM removed_keys WHERE key = ?", [key.as_str()])?;
        Ok(identities.into_iter().map(Key::new).collect())
    }

    /// The removed work that this document would bring back.
    pub(crate) fn removed_as(&self, Extraction { identity, document, .. }: &Extraction) -> Result<Option<Key>> {
        if self.value::<bool>("SELECT 1 FROM removals", [])?.is_none() || self.work(identity)?.is_some() {
            return Ok(None);
        }
        let mut found = self.removed_with_key(identity)?;
        for key in document.metadata.keys.iter().filter(|key| !identity.is_portion_of(key)) {
            found.extend(self.remover_of(key)?.map(|_| key.clone()));
        }
        if let Some(key) = content_key(&document.metadata, &document.text) {
            found.extend(self.removed_with_key(&key)?);
        }
        Ok(found.into_iter().next())
    }

    /// The identity of the one work or RDF file, held or removed, that a key, an IRI or a citation names.
    pub fn identity_named(&self, written: &str) -> Result<Key> {
        let (base, written) = (self.base_iri()?.to_string(), written.trim());
        let relative = written.strip_prefix(&base).and_then(|path| path.split_once('/'));
        let name = Name::parse(relative.map_or(written, |(_, name)| name));
        let whole = name.iter().filter(|name| name.expression.is_none() && name.fragment.is_none());
        let keys = whole.map(|name| name.work.clone()).chain(keys_of(written, None));
        for key in std::iter::once(Key::new(written)).chain(keys) {
            let sql = "SELECT 1 FROM works WHERE identity = ?1 UNION ALL SELECT 1 FROM rdf_files WHERE identity = ?1
                       UNION ALL SELECT 1 FROM removals WHERE identity = ?1";
            if self.value::<bool>(sql, [key.as_str()])?.is_some() {
                return Ok(key);
            }
            // The removed ones count, so that a repeated call can't take down a second work with the same key.
            let mut identities = self.removed_with_key(&key)?;
            identities.extend(self.works_with_key(&key)?.into_iter().map(|work| work.identity));
            if identities.len() > 1 {
                return Err(super::browse::fits_several(written, &identities));
            } else if let Some(identity) = identities.pop() {
                return Ok(identity);
            }
        }
        Err(match name.map(|name| self.work(&name.work)).transpose()?.flatten() {
            Some(work) => StoreError::Request(format!(
                "{written} is only a version or a part of a work; name the whole work, {}",
                work.identity
            )),
            None => StoreError::NotHeld(written.into()),
        })
    }
}

impl Batch<'_> {
    /// Gives whether the library held it.
    pub(crate) fn remove(&self, identity: &Key, remover: Remover) -> Result<bool> {
        let sql = "INSERT INTO removals VALUES (?1, ?2, unixepoch())
                   ON CONFLICT DO UPDATE SET remover = ?2 WHERE ?2 = 'operator'";
        self.execute(sql, [identity.as_str(), remover.into()])?;
        self.remember(identity, identity)?;

        let graphs: Vec<String> =
            self.view.column("DELETE FROM user_graphs WHERE file = ? RETURNING graph", [identity.as_str()])?;
        graphs.into_iter().try_for_each(|graph| self.log(&NamedNode::new_unchecked(graph)))?;
        let mut was_held = self.execute("DELETE FROM rdf_files WHERE identity = ?", [identity.as_str()])? > 0;
        if let Some(work) = self.view.work(identity)? {
            self.remove_work(&work)?;
            was_held = true;
        }
        if was_held {
            self.note_removal()?;
        }
        Ok(was_held)
    }

    fn remember(&self, key: &Key, identity: &Key) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO removed_keys VALUES (?, ?)", [key.as_str(), identity.as_str()]).map(drop)
    }

    fn remove_work(&self, work: &Work) -> Result<()> {
        let (identity, keys) = (&work.identity, self.view.keys(work.id)?);
        for key in keys.iter().filter(|key| !key.is_name() && !identity.is_portion_of(key)) {
            self.remember(key, identity)?;
        }
        for (document, _) in self.view.expressions(work.id)? {
            if let Some(key) = content_key(&self.view.metadata(document)?, &self.view.text(document)?) {
                self.remember(&key, identity)?;
            }
            self.forget_shared_original(document)?;
            self.delete(work.id, identity, document)?;
        }
        self.update_citations(work)?;
        self.execute("DELETE FROM corrections WHERE work = ?", [work.id])?;
        self.execute("DELETE FROM keys WHERE work = ?", [work.id])?;
        self.queue_those_citing(&keys)?;
        // No reader may meet a link to a work that is gone, so these can't wait in the queue.
        let sql = "SELECT document FROM relink_queue
                   WHERE EXISTS (SELECT 1 FROM links WHERE links.document = relink_queue.document AND work = ?)";
        self.relink(self.view.column(sql, [work.id])?)?;
        self.execute("DELETE FROM works WHERE id = ?", [work.id])?;
        self.queue_for_analysis(work.id)?;
        self.log(&Name::work(identity.clone()))
    }
}

impl Library {
    /// Takes down a work or an RDF file, by the identity that [`Snapshot::identity_named`] gives. Gives whether it
    /// was held. The library hides it at once, the projections when they next catch up, and a purge is scheduled.
    pub fn remove(&mut self, identity: &Key, remover: Remover) -> Result<bool> {
        self.write(|batch| batch.remove(identity, remover))
    }

    /// Lets a removed work be stored again. Gives whether `remover` could lift its removal.
    pub fn readmit(&mut self, identity: &Key, remover: Remover) -> Result<bool> {
        self.write(|batch| {
            let sql = "DELETE FROM removals WHERE identity = ?1 AND (remover = ?2 OR ?2 = 'operator')";
            let is_lifted = batch.execute(sql, params![identity.as_str(), <&str>::from(remover)])? > 0;
            if is_lifted {
                batch.execute("DELETE FROM removed_keys WHERE identity = ?", [identity.as_str()])?;
            }
            Ok(is_lifted)
        })
    }
}
