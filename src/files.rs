//! Reading and writing the single files that a command names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use jurigraph_intake::{MOST_MEGABYTES, decode};
use tempfile::NamedTempFile;

/// A file, or for `-` standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// An earlier file stays until the new one is whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        io::Result::Ok(file.persist(path)?)
    };
    write().map(drop).map_err(in_file(path))
}

/// A whole file or standard input, with the file's name in any error.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)).map_err(in_file(path))?;
    if bytes.len() > most {
        bail!("{}: it is past the limit of {MOST_MEGABYTES} MB", path.display());
    }
    Ok(bytes)
}

pub fn in_file<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> anyhow::Error {
    move |error| anyhow!("{}: {error}", path.display())
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?).map_err(in_file(path))?.into())
}

/// A file to `persist` under this name. Made before long work, it shows a wrong path at once, and an earlier file
/// stays until the new one is whole.
pub fn draft_of(path: &Path) -> Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft)).map_err(in_file(path))
}
