//! Making the index again to one side, and comparing it with the library.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use tantivy::{Index, ReloadPolicy};

use super::index::{self, has_edition};
use crate::error::Result;
use crate::library::{Mark, Owner, Snapshot};
use crate::store::Store;

/// A new index, which takes the place of the store's when it is whole.
pub struct Draft<'a> {
    index: Index,
    /// A folder for it, and then for the one that it replaces.
    aside: &'a Path,
    mark: Mark,
}

impl<'a> Draft<'a> {
    pub fn build(store: &Store, aside: &'a Path, threads: NonZero<usize>) -> Result<Self> {
        let (index, mut library) = (index::create(&aside.join("search"))?, store.library()?);
        let library = library.snapshot()?;
        index::update(&index, &library, None, threads.get())?;
        Ok(Self { index, aside, mark: library.latest_mark()? })
    }

    /// The last change that it has.
    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// The caller holds the index's lock. `changed` is who changed after [`Self::mark`].
    pub fn take_over(self, store: &Store, library: &Snapshot<'_>, changed: Vec<Owner>) -> Result<()> {
        index::update(&self.index, library, Some(changed), 1)?;
        if index::folder(store).exists() {
            fs::rename(index::folder(store), self.aside.join("old-search"))?;
        }
        Ok(fs::rename(self.aside.join("search"), index::folder(store))?)
    }
}

/// `None` if the index is not at the same change as the library.
pub fn faults(store: &Store, library: &Snapshot<'_>) -> Result<Option<Vec<String>>> {
    let lock = store.lock_file(index::LOCK)?;
    lock.lock_shared()?;
    let latest = library.latest_mark()?;
    let Some((index, _)) = index::open_sound(store).filter(|(_, mark)| *mark == latest) else { return Ok(None) };
    let damaged = index.validate_checksum()?.into_iter();
    let mut faults: Vec<_> =
        damaged.map(|file| format!("the search index's file {} is damaged", file.display())).collect();
    if faults.is_empty() {
        let (searcher, mut found) =
            (index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher(), 0);
        for work in library.column("SELECT id FROM works", [])? {
            let work = library.work_by_id(work)?;
            match has_edition(&searcher, &index::edition_of(library, &work)?)? {
                true => found += 1,
                false => faults.push(format!("the search index lacks the text of {}", work.identity)),
            }
        }
        let extra = searcher.num_docs().saturating_sub(found);
        faults.extend((extra > 0).then(|| format!("the search index has {extra} texts that the library doesn't")));
    }
    Ok(Some(faults))
}
