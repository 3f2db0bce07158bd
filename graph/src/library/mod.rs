//! The library: the SQLite database that is the store's only source of truth.

mod backup;
mod base_iri;
mod browse;
mod changes;
mod citers;
pub(crate) mod contents;
mod corrections;
mod graph_store;
mod harvests;
mod interpretations;
mod links;
mod parallel;
mod places;
mod prepared;
mod read;
mod removals;
mod soundness;
mod stale;
mod user_graphs;
mod write;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use rustc_hash::FxHashSet;

pub use self::browse::{LinkCounts, Status, not_one_work};
pub use self::changes::{Mark, Owner};
pub use self::citers::Citer;
pub use self::corrections::{Change, Occurrence};
pub use self::harvests::{HarvestStatus, HarvestedFile};
pub use self::places::Places;
pub use self::prepared::Prepared;
pub use self::read::{DocumentId, Held, Work, WorkId};
pub use self::removals::{Removal, Remover};
pub use self::stale::{ChangedLink, Renewal};
pub use self::user_graphs::RdfFile;
pub use self::write::Verdict;
use crate::error::{Result, StoreError};

/// Migration `n` takes a library from format `n` to `n + 1`.
const MIGRATIONS: &[&[&[&str]]] = &[
    &[&[include_str!("schema.sql")]],
    &[crate::analyses::SCHEMA, &[include_str!("operations.sql"), include_str!("citers.sql")]],
];
const FORMAT: i32 = MIGRATIONS.len() as i32;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"JGph");

/// A writer waits this long for another one's batch.
pub(crate) const PATIENCE: Duration = Duration::from_secs(600);

pub struct Library {
    connection: Connection,
}

/// The library as it was at one moment, whatever is written meanwhile.
pub struct Snapshot<'a> {
    transaction: Transaction<'a>,
}

/// Changes that all happen or all don't.
pub(crate) struct Batch<'a> {
    pub view: Snapshot<'a>,
    /// The owners that it has logged.
    logged: RefCell<FxHashSet<String>>,
}

impl Library {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let connection =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(64);
        // secure_delete overwrites what is deleted, so replaced text doesn't linger in free pages. With temporary data in
        // files, each insert that fires a trigger would write several pages there.
        connection
            .execute_batch("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 8192; PRAGMA temp_store = MEMORY")
            .map_err(|error| match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => StoreError::Foreign(path.into()),
                _ => error.into(),
            })?;
        Ok(Self { connection })
    }

    /// Brings an empty or older library to the current format.
    pub(crate) fn set_up(path: &Path) -> Result<()> {
        let mut library = Self::open(path)?;
        let pragma = |name| library.connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let (found, application, is_blank) =
            (pragma("user_version")?, pragma("application_id")?, pragma("schema_version")? == 0);
        if application != APPLICATION_ID && !is_blank {
            return Err(StoreError::Foreign(path.into()));
        } else if found > FORMAT {
            return Err(StoreError::NewerFormat { found, known: FORMAT });
        }
        // A backup has no write-ahead log.
        library.connection.execute_batch("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")?;
        if found < FORMAT {
            let transaction = library.connection.transaction()?;
            MIGRATIONS[found as usize..]
                .concat()
                .concat()
                .into_iter()
                .try_for_each(|migration| transaction.execute_batch(migration))?;
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            transaction.pragma_update(None, "user_version", FORMAT)?;
            transaction.commit()?;
        }
        Ok(())
    }

    pub fn snapshot(&mut self) -> Result<Snapshot<'_>> {
        Ok(Snapshot { transaction: self.connection.transaction()? })
    }

    pub(crate) fn write<T>(&mut self, changes: impl FnOnce(&Batch<'_>) -> Result<T>) -> Result<T> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let batch = Batch { view: Snapshot { transaction }, logged: RefCell::default() };
        let result = changes(&batch)?;
        batch.view.transaction.commit()?;
        Ok(result)
    }

    /// Writes the whole file anew. `secure_delete` misses the copies that rows leave when they move between pages.
    pub(crate) fn vacuum(&self) -> Result<()> {
        // The keys of corrections that were undone outlast their documents.
        let sql = "DELETE FROM cited_keys WHERE document NOT IN (SELECT id FROM documents); VACUUM";
        // The new file is temporary data at first, and too large for memory.
        self.connection.pragma_update(None, "temp_store", "FILE")?;
        self.connection.execute_batch(sql)?;
        Ok(self.connection.pragma_update(None, "temp_store", "MEMORY")?)
    }

    pub(crate) fn set_cache_megabytes(&self, megabytes: i32) -> Result<()> {
        Ok(self.connection.pragma_update(None, "cache_size", -megabytes << 10)?)
    }

    /// Empties the write-ahead log, which holds old pages. Gives `false` if a reader still needs them.
    pub(crate) fn empty_log(&self) -> Result<bool> {
        self.connection.busy_timeout(Duration::from_secs(2))?;
        let is_blocked = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
        self.connection.busy_timeout(PATIENCE)?;
        Ok(!is_blocked?)
    }
}

impl Snapshot<'_> {
    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.transaction.prepare_cached(sql)?.query_and_then(values, read)?.collect()
    }

    pub(crate) fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.rows(sql, values, |row| Ok(row.get(0)?))
    }

    pub(crate) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.transaction.prepare_cached(sql)?.query_row(values, |row| row.get(0)).optional()?)
    }
}

impl Batch<'_> {
    pub(crate) fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.view.transaction.prepare_cached(sql)?.execute(values)?)
    }
}
