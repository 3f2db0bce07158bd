//! Backups. One is a store's folder with only the library in it.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::{Library, PATIENCE};
use crate::error::{Result, StoreError};
use crate::ingest::INGEST_LOCK;
use crate::projection::ASIDE;
use crate::store::{LIBRARY, Store};

/// Copies one state of a library, without its free pages, whatever is written meanwhile.
fn copy(library: &Path, copy: &Path) -> Result<()> {
    let name = copy.to_str().ok_or_else(|| StoreError::Request(format!("{} is not UTF-8", copy.display())))?;
    let connection = Connection::open_with_flags(library, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute("VACUUM INTO ?", [name])?;
    Ok(File::open(copy)?.sync_all()?)
}

impl Store {
    /// Gives how many documents the backup has. `folder` gets its library only once that is whole.
    pub fn back_up(&self, folder: &Path) -> Result<usize> {
        let folder = std::path::absolute(folder)?;
        let is_inside = folder.ancestors().any(|outer| outer.canonicalize().is_ok_and(|outer| outer == self.folder()));
        if is_inside {
            return Err(StoreError::Request("a backup can't be inside its store; name a folder elsewhere".into()));
        } else if folder.join(LIBRARY).exists() {
            let message = format!("{} has a store or a backup already; name a new folder", folder.display());
            return Err(StoreError::Request(message));
        }
        Self::make_folder(&folder)?;
        let draft = tempfile::Builder::new().prefix(".unfinished-backup-").tempdir_in(&folder)?;
        let file = draft.path().join(LIBRARY);
        copy(&self.folder().join(LIBRARY), &file)?;
        let documents = Library::open(&file)?.snapshot()?.document_count()?;
        fs::rename(file, folder.join(LIBRARY))?;
        File::open(&folder)?.sync_all()?;
        Ok(documents)
    }

    /// Makes the library what the backup has, all at once, but for what was removed since. Gives how many works
    /// that leaves out. The projections follow when they next catch up, and what is lost awaits a purge.
    pub fn restore(&self, backup: &Path, may_replace: bool) -> Result<usize> {
        if backup.canonicalize()? == self.folder() {
            return Err(StoreError::Request("the backup is the store itself; name another with --store".into()));
        }
        let (_rebuilding, ingesting) = (self.lock_rebuilding()?, self.lock_file(INGEST_LOCK)?);
        ingesting.lock()?;
        let mut live = self.library()?;
        let is_blank = live.snapshot()?.latest_mark()?.number == 0;
        if !is_blank && !may_replace {
            let message = "holds documents; restore into a new folder with --store, or give them up with --replace";
            return Err(StoreError::Request(format!("{} {message}", self.folder().display())));
        }

        let folder = self.checkpoints().scratch(ASIDE)?;
        fs::create_dir(&folder)?;
        let result = restore_through(&folder.join(LIBRARY), &backup.join(LIBRARY), &mut live);
        fs::remove_dir_all(folder)?;
        result
    }
}

fn restore_through(draft: &Path, backup: &Path, live: &mut Library) -> Result<usize> {
    copy(backup, draft).map_err(|error| StoreError::BadBackup(backup.into(), error.into()))?;
    Library::set_up(draft).map_err(|error| StoreError::BadBackup(backup.into(), error.into()))?;
    let (mut restored, now) = (Library::open(draft)?, live.snapshot()?);
    let left_out = restored.write(|batch| {
        let latest = now.latest_mark()?.number;
        if latest > 0 {
            // Whoever follows the change log must not meet a number twice.
            batch.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'changes'", [latest])?;
            batch.log_everything()?;
            batch.schedule_purge()?;
        }
        let removals = now.removals()?;
        removals.iter().map(|removal| batch.remove(&removal.identity, removal.remover).map(usize::from)).sum()
    })?;
    drop(now);
    match Backup::new(&restored.connection, &mut live.connection)?.step(-1)? {
        StepResult::Done => Ok(left_out),
        _ => Err(std::io::Error::other("another process keeps the library locked").into()),
    }
}
