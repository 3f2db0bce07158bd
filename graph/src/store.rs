use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Result, StoreError};
use crate::library::Library;

/// A store's folder. `library.sqlite` is the truth; everything under `graph/` can be made again from it.
#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

pub(crate) const LIBRARY: &str = "library.sqlite";

fn in_folder(folder: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", folder.display()))
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        if !folder.join(LIBRARY).exists() {
            return Err(StoreError::Missing(folder.into()));
        }
        let store = Self { folder: folder.canonicalize()? };
        // Processes that start at once must not both set up the library.
        let setting_up = store.lock_file("setup.lock")?;
        setting_up.lock()?;
        Library::set_up(&store.folder.join(LIBRARY))?;
        Ok(store)
    }

    pub fn open_or_create(folder: &Path) -> Result<Self> {
        Self::make_folder(folder)?;
        // The graph's folder gets cleared, so it must not be one of the user's.
        if folder.join("graph").exists() && !folder.join(LIBRARY).exists() && !folder.join("setup.lock").exists() {
            return Err(StoreError::Occupied(folder.into()));
        }
        // Closing a file drops the process's SQLite locks on it, so an existing library is never opened here.
        if let Err(error) = File::create_new(folder.join(LIBRARY))
            && error.kind() != io::ErrorKind::AlreadyExists
        {
            return Err(in_folder(folder, &error).into());
        }
        Self::open(folder)
    }

    pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder).map_err(|error| in_folder(folder, &error))
    }

    /// The library of a store or a backup, which is not opened.
    pub fn library_in(folder: &Path) -> PathBuf {
        folder.join(LIBRARY)
    }

    /// A new connection to the library.
    pub fn library(&self) -> Result<Library> {
        Library::open(&self.folder.join(LIBRARY))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A file in the store for processes to take turns by.
    pub fn lock_file(&self, name: &str) -> io::Result<File> {
        File::options().create(true).append(true).open(self.folder.join(name))
    }
}
