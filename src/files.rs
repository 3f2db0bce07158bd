//! Reading and writing the single files that a command names. Every error has the file's name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use jurigraph_intake::{MOST_MEGABYTES, decode};
use tempfile::NamedTempFile;

pub fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> anyhow::Error {
    move |error| anyhow!("{}: {error}", path.display())
}

/// A file, or for `-` standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(in_file(path))?) })
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    open(path)?.take(most as u64 + 1).read_to_end(&mut bytes).map_err(in_file(path))?;
    ensure!(bytes.len() <= most, "{}: it is past the limit of {MOST_MEGABYTES} MB", path.display());
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?).map_err(in_file(path))?.into())
}

/// Training can give a model that is past the limit of a document, so only a stream has that limit.
pub fn read_model<T, E: Display>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Result<T> {
    let bytes = if path.is_file() { fs::read(path).map_err(in_file(path))? } else { read_bytes(path)? };
    parse(&bytes).map_err(in_file(path))
}

/// A file that is yet to be written. Made before long work, it shows a wrong path at once, and an earlier file stays
/// until the new one is whole.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn of(path: &Path) -> Result<Self> {
        ensure!(path.is_file() || !path.exists(), "{}: it is not a regular file; give a file's name", path.display());
        let folder = std::path::absolute(path).map_err(in_file(path))?.with_file_name("");
        // Unlike a usual temporary file, this one gets the permissions of any new file.
        let file = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft)).map_err(in_file(path))?;
        Ok(Self { file, path: path.into() })
    }

    pub fn write(mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(in_file(&self.path))?;
        self.file.persist(&self.path).map(drop).map_err(in_file(&self.path))
    }
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::of(path)?.write(bytes)
}
