//! Published states of the graph. Each is a folder that never changes, named for the last change that it has.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jurigraph_ontology::BaseIri;

use super::checksums::Checksums;
use crate::error::Result;
use crate::library::{Mark, Snapshot};
use crate::rdf::MAPPING_VERSION;

/// Readers hold this file's lock shared, and it takes the whole lock to delete the checkpoint.
const IN_USE: &str = "in-use";
const PREFIX: &str = "checkpoint-";

/// A checkpoint that stays on disk for as long as this value lives.
pub struct Checkpoint {
    pub(crate) folder: PathBuf,
    pub(crate) mark: Mark,
    pub base: BaseIri,
    _in_use: File,
}

impl Checkpoint {
    /// The number of the last change that it has.
    pub fn change(&self) -> i64 {
        self.mark.number
    }
}

#[derive(Clone)]
pub struct Checkpoints {
    folder: PathBuf,
}

fn name(mark: Mark) -> String {
    format!("{PREFIX}{MAPPING_VERSION}_{}_{}", mark.number, mark.stamp)
}

fn mark_of(checkpoint: &Path) -> Option<Mark> {
    let folder_name = checkpoint.file_name()?.to_str()?;
    let mut fields = folder_name.split('_').skip(1).map(str::parse);
    let mark = Mark { number: fields.next()?.ok()?, stamp: fields.next()?.ok()? };
    (name(mark) == folder_name).then_some(mark)
}

fn remove_if_present(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Checkpoints {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// An empty place, which only the holder of its lock may ask for.
    pub fn scratch(&self, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let folder = self.path(name);
        remove_if_present(&folder)?;
        Ok(folder)
    }

    /// Each checkpoint, with its mark if it is of this mapping and of this library's history up to now.
    fn all(&self, library: &Snapshot<'_>) -> Result<Vec<(PathBuf, Option<Mark>)>> {
        let entries: Vec<_> = fs::read_dir(&self.folder).into_iter().flatten().flatten().collect();
        let with_mark = |folder: PathBuf| match mark_of(&folder) {
            Some(mark) if library.has_mark(mark)? => Ok((folder, Some(mark))),
            _ => Ok((folder, None)),
        };
        entries
            .iter()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
            .map(|entry| with_mark(entry.path()))
            .collect()
    }

    pub fn latest(&self, library: &Snapshot<'_>) -> Result<Option<Checkpoint>> {
        let marked = self.all(library)?.into_iter().filter_map(|(folder, mark)| Some((folder, mark?)));
        let Some((folder, mark)) = marked.max_by_key(|(_, mark)| mark.number) else { return Ok(None) };
        // It may be swept between the listing and the lock.
        let in_use = File::open(folder.join(IN_USE))
            .ok()
            .filter(|file| file.lock_shared().is_ok() && folder.join(IN_USE).exists());
        let base = library.base_iri()?;
        Ok(in_use.map(|in_use| Checkpoint { folder, mark, base, _in_use: in_use }))
    }

    /// Publishes by way of the empty place `draft`. `earlier` are the checksums of the checkpoint that the graph was
    /// made from. No sweep takes the new one while the result lives.
    pub fn publish(
        &self,
        graph: &oxigraph::store::Store,
        draft: &Path,
        mark: Mark,
        earlier: &Checksums,
    ) -> Result<File> {
        graph.flush()?;
        graph.backup(draft)?;
        earlier.write_for_successor(draft)?;
        let in_use = File::create(draft.join(IN_USE))?;
        in_use.sync_all()?;
        in_use.lock_shared()?;
        fs::rename(draft, self.scratch(&name(mark))?)?;
        File::open(&self.folder)?.sync_all()?;
        Ok(in_use)
    }

    pub fn has_any_before(&self, library: &Snapshot<'_>, change: i64) -> Result<bool> {
        Ok(self.all(library)?.iter().any(|(_, mark)| mark.is_none_or(|mark| mark.number < change)))
    }

    pub fn sweep(&self, library: &Snapshot<'_>) -> Result<()> {
        // The listing comes before the snapshot's first read, so it has no checkpoint that is newer than that.
        let all = self.all(library)?;
        let latest = all.iter().filter_map(|(_, mark)| Some(mark.as_ref()?.number)).max();
        for (folder, _) in all.iter().filter(|(_, mark)| mark.is_none_or(|mark| Some(mark.number) < latest)) {
            match File::open(folder.join(IN_USE)) {
                Ok(in_use) if in_use.try_lock().is_err() => continue,
                Ok(_in_use) => fs::remove_file(folder.join(IN_USE)).unwrap_or_default(),
                Err(_) => {}
            }
            remove_if_present(folder)?;
        }
        Ok(())
    }
}
