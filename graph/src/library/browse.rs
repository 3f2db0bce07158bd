//! Lists and counts for people to browse.

use std::collections::BTreeMap;
use std::ops::Range;

use jurigraph_document::Kind;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::read::work;
use super::{DocumentId, FORMAT, Snapshot, Work, WorkId};
use crate::error::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Cited,
    Newest,
}

/// A work that cites another, and the provisions that it cites there.
pub struct Citing {
    pub work: Work,
    pub paths: Vec<String>,
}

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
    pub fn works(&self, kind: Option<Kind>, order: Order, range: Range<u32>) -> Result<Vec<Work>> {
        let sql = match order {
            Order::Cited => {
                "SELECT * FROM works WHERE ?1 IS NULL OR kind = ?1 ORDER BY cited_by DESC, identity LIMIT ?2 OFFSET ?3"
            }
            Order::Newest => {
                "SELECT * FROM works WHERE ?1 IS NULL OR kind = ?1 ORDER BY date DESC, identity LIMIT ?2 OFFSET ?3"
            }
        };
        self.rows(sql, params![kind.map(<&str>::from), range.end - range.start, range.start], work)
    }

    pub fn works_by_kind(&self) -> Result<BTreeMap<String, i64>> {
        Ok(self
            .rows("SELECT kind, count(*) FROM works GROUP BY kind", [], |row| Ok(row.try_into()?))?
            .into_iter()
            .collect())
    }

    /// Newest first.
    pub fn cited_by(&self, cited: WorkId, range: Range<u32>) -> Result<Vec<Citing>> {
        let sql = "SELECT works.* FROM citations JOIN works ON id = citing WHERE cited = ? ORDER BY date DESC, identity LIMIT ? OFFSET ?";
        let works = self.rows(sql, params![cited, range.end - range.start, range.start], work)?;
        let with_paths = |work: Work| {
            let sql = "SELECT DISTINCT path FROM documents JOIN links ON document = id
                       WHERE documents.work = ? AND links.work = ? AND path != '' LIMIT 6";
            Ok(Citing { paths: self.column(sql, [work.id, cited])?, work })
        };
        works.into_iter().map(with_paths).collect()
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
