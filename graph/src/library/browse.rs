//! Lists and counts for people to browse.

use std::collections::BTreeMap;

use jurigraph_citations::keys_of;
use jurigraph_ontology::{Key, Name};
use rusqlite::{Row, params};
use serde::Serialize;

use super::{DocumentId, FORMAT, Snapshot, Work};
use crate::error::{Result, StoreError};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LinkCounts {
    pub mentions: i64,
    pub linked: i64,
    pub ambiguous: i64,
    pub unresolved: i64,
}

#[derive(Debug, Serialize)]
pub struct Status {
    pub format: i32,
    pub base_iri: String,
    pub works: i64,
    pub works_by_kind: BTreeMap<String, i64>,
    pub documents: usize,
    #[serde(flatten)]
    pub links: LinkCounts,
    pub citations: i64,
    /// When replaced text will have been purged from the graph's files, in UTC.
    pub purge_due: Option<String>,
}

fn link_counts(row: &Row<'_>) -> Result<LinkCounts> {
    let count = |column| Ok::<_, rusqlite::Error>(row.get::<_, Option<i64>>(column)?.unwrap_or(0));
    let (mentions, linked, ambiguous) = (count(0)?, count(1)?, count(2)?);
    Ok(LinkCounts { mentions, linked, ambiguous, unresolved: mentions - linked - ambiguous })
}

impl Snapshot<'_> {
    /// The works that a name, any of a work's keys or a citation leads to.
    pub fn works_named(&self, written: &str) -> Result<(Name, Vec<Work>)> {
        let name = Name::parse(written).unwrap_or_else(|| Name::work(Key::new(written)));
        let mut works = self.works_known_as(&name.work)?;
        if works.is_empty() {
            for key in keys_of(written, None) {
                works = if works.is_empty() { self.works_with_key(&key)? } else { works };
            }
        }
        Ok((name, works))
    }

    /// The work with this identity, or else those that have it as a key.
    pub fn works_known_as(&self, key: &Key) -> Result<Vec<Work>> {
        self.work(key)?.map_or_else(|| self.works_with_key(key), |work| Ok(vec![work]))
    }

    pub fn identities_of(&self, documents: &[DocumentId]) -> Result<Vec<Key>> {
        let sql = "SELECT DISTINCT identity FROM documents JOIN works ON works.id = work WHERE documents.id IN (SELECT value FROM json_each(?)) ORDER BY 1";
        Ok(self.column::<String>(sql, [serde_json::to_string(documents)?])?.into_iter().map(Key::new).collect())
    }

    /// The entries of the change log after `number`, each with the work, expression or other owner of ours that it names.
    pub fn changes_after(&self, number: i64, limit: u32) -> Result<Vec<(i64, Name)>> {
        let sql = "SELECT number, owner FROM changes WHERE number > ? AND owner NOT GLOB '<*' ORDER BY number LIMIT ?";
        let changes = self.rows(sql, params![number, limit], |row| {
            Ok(Name::parse(&row.get::<_, String>(1)?).map(|name| (row.get(0), name)))
        })?;
        changes.into_iter().flatten().map(|(number, name)| Ok((number?, name))).collect()
    }

    /// The number of the latest change.
    pub fn latest_change(&self) -> Result<i64> {
        Ok(self.latest_mark()?.number)
    }

    pub fn works_by_kind(&self) -> Result<BTreeMap<String, i64>> {
        Ok(self
            .rows("SELECT kind, count(*) FROM works GROUP BY kind", [], |row| Ok(row.try_into()?))?
            .into_iter()
            .collect())
    }

    pub(crate) fn link_counts(&self, documents: impl Iterator<Item = DocumentId>) -> Result<LinkCounts> {
        let sql = "SELECT sum(mentions), sum(linked), sum(ambiguous) FROM documents WHERE id IN (SELECT value FROM json_each(?))";
        Ok(self
            .rows(sql, [serde_json::to_string(&documents.collect::<Vec<_>>())?], link_counts)?
            .pop()
            .unwrap_or_default())
    }

    pub fn status(&self) -> Result<Status> {
        let works_by_kind = self.works_by_kind()?;
        Ok(Status {
            format: FORMAT,
            base_iri: self.base_iri()?.to_string(),
            works: works_by_kind.values().sum(),
            works_by_kind,
            documents: self.document_count()?,
            links: self
                .rows("SELECT sum(mentions), sum(linked), sum(ambiguous) FROM documents", [], link_counts)?
                .pop()
                .unwrap_or_default(),
            citations: self.value("SELECT coalesce(sum(cited_by), 0) FROM works", [])?.unwrap_or(0),
            purge_due: self.value("SELECT datetime(value, 'unixepoch') FROM settings WHERE name = 'purge_at'", [])?,
        })
    }
}

pub fn not_one_work(written: &str, works: &[Work]) -> StoreError {
    if works.len() < 2 {
        return StoreError::Request(format!("the store has no document {written}"));
    }
    fits_several(written, works.iter().map(|work| &work.identity))
}

pub(super) fn fits_several<'a>(written: &str, identities: impl IntoIterator<Item = &'a Key>) -> StoreError {
    let identities: Vec<_> = identities.into_iter().map(Key::as_str).collect();
    StoreError::Request(format!("{written} fits several works; name one of {}", identities.join(", ")))
}
