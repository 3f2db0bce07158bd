//! Reading the single files that a command names.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use jurigraph_intake::{MOST_MEGABYTES, decode};

/// A whole file or standard input, with the file's name in any error.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    let file = if path == "-" {
        Ok(Box::new(std::io::stdin()) as Box<dyn Read>)
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    file.and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)).map_err(in_file(path))?;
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
