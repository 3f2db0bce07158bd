//! Unpacks zip, tar, gz, xz, bz2 and zst as a stream. Nothing is written to disk, so no entry's path is ever used.

use std::cell::Cell;
use std::io::{self, BufRead, Cursor, Read, Seek};

use jurigraph_readers::ReadError;

use crate::Source;
use crate::files::is_clutter;
use crate::split::{Flow, Splitter, read_whole};

const MOST_DEPTH: usize = 4;

/// Legal text packs to a thirtieth at best, and a bomb to a thousandth or less.
const MOST_RATIO: u64 = 300;
const FREE_MEGABYTES: u64 = 64;

/// How much a file may unpack to, by how much of it has been read.
#[derive(Default)]
pub struct Budget {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Budget {
    pub fn packed(&self) -> u64 {
        self.packed.get()
    }

    pub fn is_spent(&self) -> bool {
        self.unpacked.get() > (FREE_MEGABYTES << 20) + MOST_RATIO * self.packed.get()
    }

    pub fn count_packed<R>(&self, inner: R) -> Counted<'_, R> {
        Counted { inner, count: &self.packed, budget: self }
    }

    fn count_unpacked<R>(&self, inner: R) -> Counted<'_, R> {
        Counted { inner, count: &self.unpacked, budget: self }
    }
}

pub struct Counted<'a, R> {
    inner: R,
    count: &'a Cell<u64>,
    budget: &'a Budget,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.budget.is_spent() {
            return Err(io::Error::other(ReadError::Limit(format!(
                "unpacking to {MOST_RATIO} times its size, plus {FREE_MEGABYTES} MB"
            ))));
        }
        let length = self.inner.read(buffer)?;
        self.count.set(self.count.get() + length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Zip,
    Tar,
    Gzip,
    Xz,
    Bzip2,
    Zstd,
}

impl Packing {
    /// Word and Excel files are zips too, but not archives of documents.
    pub fn detect(extension: &str, start: &[u8]) -> Option<Self> {
        let is_office =
            matches!(extension, "docx" | "xlsx" | "xlsm") || start.get(30..49) == Some(b"[Content_Types].xml");
        Some(match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] if !is_office => Self::Zip,
            [0x1F, 0x8B, ..] => Self::Gzip,
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Self::Xz,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Self::Bzip2,
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Self::Zstd,
            _ if start.get(257..262) == Some(b"ustar") => Self::Tar,
            _ => return None,
        })
    }
}

impl Source {
    fn entry(&self, path: &str) -> Self {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./").trim_start_matches('/');
        // An archive that was named on the command line stands for a folder.
        let name =
            self.name.as_ref().filter(|_| !self.is_given).map_or(path.into(), |archive| format!("{archive}/{path}"));
        Self {
            label: format!("{}/{path}", self.label),
            name: Some(name),
            is_given: false,
            depth: self.depth + 1,
            ..self.clone()
        }
    }

    fn unpacked(&self) -> Self {
        let without_suffix = |name: &String| match name.rsplit_once('.') {
            Some((stem, "gz" | "xz" | "bz2" | "zst")) => stem.into(),
            _ => name.clone(),
        };
        Self { name: self.name.as_ref().map(without_suffix), depth: self.depth + 1, ..self.clone() }
    }
}

fn is_wanted(path: &str) -> bool {
    !path.split('/').filter(|segment| !matches!(*segment, "." | "..")).any(is_clutter)
}

impl Splitter<'_> {
    pub fn unpack(&mut self, packing: Packing, source: &Source, file: &mut dyn BufRead) -> Result<Flow, ReadError> {
        if source.depth >= 2 * MOST_DEPTH {
            return Err(ReadError::Limit(format!("{MOST_DEPTH} archives inside one another")));
        }
        let decoder: Box<dyn Read + '_> = match packing {
            // A zip has its index at the end.
            Packing::Zip => return self.unzip(source, Cursor::new(read_whole(file)?)),
            Packing::Tar => return self.untar(source, file),
            Packing::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
            Packing::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
            Packing::Zstd => Box::new(zstd::Decoder::with_buffer(file)?),
            Packing::Xz => {
                let stream = liblzma::stream::Stream::new_stream_decoder(256 << 20, liblzma::stream::CONCATENATED);
                Box::new(liblzma::bufread::XzDecoder::new_stream(file, stream.map_err(io::Error::other)?))
            }
        };
        let budget = self.budget;
        self.try_split(&source.unpacked(), &mut budget.count_unpacked(decoder))
    }

    fn untar(&mut self, source: &Source, file: &mut dyn BufRead) -> Result<Flow, ReadError> {
        for entry in tar::Archive::new(file).entries()? {
            let mut entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            if entry.header().entry_type().is_file() && is_wanted(&path) {
                let mut whole = Whole { left: entry.size(), inner: &mut entry, has_failed: false };
                let flow = self.split(&source.entry(&path), &mut whole);
                // The stream is broken from here on, and the entry's failure has said why.
                if flow.is_break() || whole.has_failed {
                    return Ok(flow);
                }
            }
        }
        Ok(Flow::Continue(()))
    }

    pub fn unzip(&mut self, source: &Source, file: impl Read + Seek) -> Result<Flow, ReadError> {
        let damaged = |error: zip::result::ZipError| ReadError::Malformed {
            format: "zip data",
            cause: format!("it is truncated or damaged ({error})"),
        };
        let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
        let budget = self.budget;
        for index in 0..archive.len() {
            let path = archive.by_index_raw(index).map_err(damaged)?.name().map_err(damaged)?.into_owned();
            if path.ends_with('/') || !is_wanted(&path) {
                continue;
            }
            let flow = match archive.by_index(index) {
                Ok(entry) => self.split(&source.entry(&path), &mut budget.count_unpacked(entry)),
                Err(error) => self.fail(source.entry(&path).label, ReadError::Unsupported(error.to_string())),
            };
            if flow.is_break() || budget.is_spent() {
                return Ok(flow);
            }
        }
        Ok(Flow::Continue(()))
    }
}

/// A tar entry that fails if the archive ends before it does.
struct Whole<R> {
    inner: R,
    left: u64,
    has_failed: bool,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = match self.inner.read(buffer) {
            Ok(0) if self.left > 0 && !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            other => other.inspect(|&length| self.left -= length as u64),
        };
        self.has_failed |= result.is_err();
        result
    }
}
