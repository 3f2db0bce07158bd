//! What harvests remember between runs.

use rusqlite::params;
use serde::Serialize;

use super::{Library, Snapshot};
use crate::error::Result;

/// One of a publisher's files, in the state in which a harvest last met it.
pub struct HarvestedFile {
    pub file: String,
    pub stamp: String,
    /// What the next run needs to try again, if the file could not be had.
    pub retry: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct HarvestStatus {
    pub name: String,
    /// When a run last reached the end of the publisher's list, in UTC.
    pub completed_at: Option<String>,
}

impl Snapshot<'_> {
    pub fn harvest_cursor(&self, name: &str) -> Result<Option<String>> {
        Ok(self.value("SELECT cursor FROM harvests WHERE name = ?", [name])?.flatten())
    }

    pub fn has_harvested(&self, source: &str, file: &str, stamp: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM harvested WHERE source = ? AND file = ? AND stamp = ?";
        Ok(self.value::<bool>(sql, [source, file, stamp])?.is_some())
    }

    pub fn harvest_retries(&self, source: &str) -> Result<Vec<String>> {
        self.column("SELECT retry FROM harvested WHERE source = ? AND retry IS NOT NULL", [source])
    }

    pub fn harvests(&self) -> Result<Vec<HarvestStatus>> {
        self.rows("SELECT name, datetime(completed_at, 'unixepoch') FROM harvests ORDER BY name", [], |row| {
            Ok(HarvestStatus { name: row.get(0)?, completed_at: row.get(1)? })
        })
    }
}

impl Library {
    /// Call it once the files are stored, so that a kill can make a harvest repeat work but never skip any.
    pub fn record_harvest(
        &mut self,
        source: &str,
        files: &[HarvestedFile],
        name: &str,
        cursor: Option<&str>,
    ) -> Result<()> {
        self.write(|batch| {
            for HarvestedFile { file, stamp, retry } in files {
                batch.execute(
                    "INSERT OR REPLACE INTO harvested VALUES (?, ?, ?, ?)",
                    params![source, file, stamp, retry],
                )?;
            }
            let sql =
                "INSERT INTO harvests VALUES (?1, ?2, NULL) ON CONFLICT DO UPDATE SET cursor = coalesce(?2, cursor)";
            batch.execute(sql, params![name, cursor]).map(drop)
        })
    }

    pub fn complete_harvest(&mut self, name: &str) -> Result<()> {
        self.write(|batch| {
            batch.execute("UPDATE harvests SET completed_at = unixepoch() WHERE name = ?", [name]).map(drop)
        })
    }
}
