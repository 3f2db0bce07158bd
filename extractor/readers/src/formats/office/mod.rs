//! Word processors' formats.

mod docx;
mod numbering;
mod rtf;

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

pub use self::docx::read as read_docx;
pub use self::rtf::read as read_rtf;
use crate::{MOST_MEGABYTES, ReadError};

/// A DOCX or xlsx file, which is a zip of XML files.
struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::Malformed {
        format: "Office Open XML",
        cause: format!("it is truncated or damaged ({})", cause.to_string()),
    }
}

fn too_large() -> ReadError {
    ReadError::Limit(format!("{MOST_MEGABYTES} MB for one document when unpacked"))
}

impl<'a> Package<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// Empty if the package lacks it.
    fn text(&mut self, name: &str) -> Result<String, ReadError> {
        let Ok(file) = self.0.by_name(name) else { return Ok(String::new()) };
        let (limit, mut bytes) = ((MOST_MEGABYTES as u64) << 20, Vec::new());
        if file.size() > limit || file.take(limit + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > limit {
            return Err(too_large());
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

/// Unpacks a package to nowhere, for a library that would otherwise unpack any amount into memory.
pub fn check_unpacked_size(bytes: &[u8]) -> Result<(), ReadError> {
    let (Package(mut archive), mut room) = (Package::open(bytes)?, (MOST_MEGABYTES as u64) << 20);
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room + 1), &mut io::sink())
            .map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
