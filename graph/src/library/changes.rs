//! The change log that projections follow, and the purge that starts them afresh.

use jurigraph_ontology::{ExpressionName, Key, Name};

use super::{Batch, Library, Snapshot};
use crate::error::Result;

/// Replaced text waits this long for a purge, so that one rebuild serves half a day's replacements.
const PURGE_DELAY_SECONDS: i64 = 12 * 3600;

/// A point in one library's history. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub number: i64,
    pub stamp: i64,
}

impl Snapshot<'_> {
    pub(crate) fn latest_mark(&self) -> Result<Mark> {
        let sql = "SELECT number, stamp FROM changes ORDER BY number DESC LIMIT 1";
        Ok(self.rows(sql, [], |row| Ok(Mark { number: row.get(0)?, stamp: row.get(1)? }))?.pop().unwrap_or_default())
    }

    pub(crate) fn has_mark(&self, mark: Mark) -> Result<bool> {
        Ok(self.value("SELECT stamp FROM changes WHERE number = ?", [mark.number])?.unwrap_or(0) == mark.stamp)
    }

    /// The works and expressions whose triples changed after `mark`; `None` if a purge calls for a fresh start.
    pub(crate) fn changed_since(&self, mark: Mark) -> Result<Option<Vec<Name>>> {
        let owners =
            self.column::<Option<String>>("SELECT DISTINCT owner FROM changes WHERE number > ?", [mark.number])?;
        Ok(owners.into_iter().map(|owner| Name::parse(&owner?)).collect())
    }

    /// Every work and expression.
    pub(crate) fn owners(&self) -> Result<Vec<Name>> {
        let sql = "SELECT identity, NULL, NULL FROM works
                   UNION ALL SELECT identity, language, version FROM works JOIN documents ON work = works.id
                   ORDER BY 1, 2, 3";
        self.rows(sql, [], |row| {
            let (work, language, version): (String, Option<String>, Option<String>) = row.try_into()?;
            let expression = language.zip(version).map(|(language, version)| ExpressionName { language, version });
            Ok(Name { work: Key::new(work), expression, fragment: None })
        })
    }

    pub(crate) fn document_count(&self) -> Result<usize> {
        Ok(self.value::<u32>("SELECT count(*) FROM documents", [])?.unwrap_or(0) as usize)
    }

    pub(crate) fn is_purge_due(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM settings WHERE name = 'purge_at' AND value <= unixepoch()", [])?.is_some())
    }
}

impl Batch<'_> {
    pub(super) fn log(&self, owner: &Name) -> Result<()> {
        self.execute("INSERT INTO changes (owner) VALUES (?)", [owner.to_string()]).map(drop)
    }

    pub(super) fn schedule_purge(&self) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO settings VALUES ('purge_at', unixepoch() + ?)", [PURGE_DELAY_SECONDS])
            .map(drop)
    }
}

impl Library {
    /// RocksDB keeps removed strings, so a purge makes every projection start afresh.
    pub(crate) fn purge_if_due(&mut self) -> Result<()> {
        if self.snapshot()?.is_purge_due()? {
            let is_log_empty = self.empty_log()?;
            self.write(|batch| {
                batch.execute("DELETE FROM settings WHERE name = 'purge_at'", [])?;
                if !is_log_empty {
                    batch.schedule_purge()?;
                }
                batch.execute("INSERT INTO changes (owner) VALUES (NULL)", [])
            })?;
        }
        Ok(())
    }
}
