//! What passes between a worker and its parent. A job is one line of JSON; the reply is frames of a tag, a length
//! and that many bytes: any number of `DATA`, then one `END`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{QueryError, Request};

pub const DATA: u8 = b'D';
/// Holds an [`End`] as JSON.
pub const END: u8 = b'E';

/// The exit status of a worker that passed its memory limit.
pub const OUT_OF_MEMORY: i32 = 86;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub store: PathBuf,
    pub checkpoint: PathBuf,
    pub services: Vec<String>,
    pub base_iri: String,
    pub memory_megabytes: u64,
    pub request: Request,
}

#[derive(Serialize, Deserialize)]
pub struct End {
    pub result: Result<Written, QueryError>,
    /// The worker has grown, and ending it is the sure way to give that memory back.
    pub should_retire: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Written {
    pub media_type: String,
    /// The same data always gives it again: the query asks for no time, random value or other endpoint.
    pub is_repeatable: bool,
}

pub fn write_frame(output: &mut impl Write, tag: u8, bytes: &[u8]) -> io::Result<()> {
    output.write_all(&[tag])?;
    output.write_all(&(bytes.len() as u64).to_be_bytes())?;
    output.write_all(bytes)
}

/// Makes each write a `DATA` frame.
pub struct DataFrames<W>(pub W);

impl<W: Write> Write for DataFrames<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_frame(&mut self.0, DATA, bytes).map(|()| bytes.len())
    }

    /// The `END` frame flushes.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
