//! Cuts a file into units: itself, or each of its records.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use jurigraph_readers::{Format, ReadError};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Cause, Source, Unit};

const MOST_MEGABYTES: usize = 256;

pub struct Item {
    pub label: String,
    pub unit: Result<Unit, Cause>,
}

impl Item {
    pub fn failed(label: String, cause: impl Into<Cause>) -> Self {
        Self { label, unit: Err(cause.into()) }
    }
}

type Take<'a> = &'a mut dyn FnMut(Item) -> ControlFlow<()>;

pub fn split(source: Source, file: &mut dyn Read, take: Take<'_>) -> ControlFlow<()> {
    // Records are told apart by bytes, so UTF-16 has to become UTF-8 first. Other encodings pass through.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut splitter = Splitter { source, reader: BufReader::with_capacity(1 << 16, decoded), take };
    splitter.run().unwrap_or_else(|cause| (splitter.take)(Item::failed(splitter.source.label, cause)))
}

struct Splitter<'a, R> {
    source: Source,
    reader: R,
    take: Take<'a>,
}

impl<R: BufRead> Splitter<'_, R> {
    fn run(&mut self) -> Result<ControlFlow<()>, Cause> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            if !self.add_line(&mut bytes)? {
                return Err(ReadError::Empty.into());
            }
        }
        let name = self.source.name.as_deref().unwrap_or_default();
        let extension =
            Path::new(name).extension().and_then(|extension| extension.to_str()).unwrap_or_default().to_lowercase();
        let first_line = bytes.trim_ascii();
        let is_record = first_line.starts_with(b"{")
            && first_line.ends_with(b"}")
            && Format::detect(&extension, first_line)? == Format::Json;
        let is_lines = matches!(&*extension, "jsonl" | "ndjson") && !matches!(first_line, b"{" | [b'[', ..]);
        // A pipe's first record is not held back to see whether a second follows.
        if is_lines || is_record && (self.source.name.is_none() || !self.reader.fill_buf()?.is_empty()) {
            return self.lines(bytes);
        }

        (&mut self.reader).take(room(&bytes)).read_to_end(&mut bytes)?;
        check_size(&bytes)?;
        let format = Format::detect(&extension, &bytes)?;
        Ok(match (format == Format::Json).then(|| json_list(&bytes)).flatten() {
            Some(records) if records.is_empty() => return Err(ReadError::NoText.into()),
            Some(records) => records.iter().zip(1..).try_for_each(|(record, number)| {
                self.give(format!("{}, record {number}", self.source.label), format, record.get().into())
            }),
            None => self.give(self.source.label.clone(), format, bytes),
        })
    }

    fn lines(&mut self, mut bytes: Vec<u8>) -> Result<ControlFlow<()>, Cause> {
        let mut number = bytes.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count() + 1;
        loop {
            let record = bytes.trim_ascii();
            if !record.is_empty()
                && self.give(format!("{}, line {number}", self.source.label), Format::Json, record.into()).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            bytes.clear();
            number += 1;
            match self.add_line(&mut bytes) {
                Ok(true) => {}
                Ok(false) => return Ok(ControlFlow::Continue(())),
                Err(cause @ Cause::Read(_)) => {
                    if bytes.last() != Some(&b'\n') {
                        self.reader.skip_until(b'\n')?;
                    }
                    bytes.clear();
                    if (self.take)(Item::failed(format!("{}, line {number}", self.source.label), cause)).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Err(cause) => return Err(cause),
            }
        }
    }

    /// Gives `false` at the end of the file.
    fn add_line(&mut self, bytes: &mut Vec<u8>) -> Result<bool, Cause> {
        let length = (&mut self.reader).take(room(bytes)).read_until(b'\n', bytes)?;
        check_size(bytes)?;
        Ok(length > 0)
    }

    fn give(&mut self, label: String, format: Format, bytes: Vec<u8>) -> ControlFlow<()> {
        (self.take)(Item { label, unit: Ok(Unit { source: self.source.clone(), format, bytes }) })
    }
}

/// One byte more than the limit allows, so that passing it shows.
fn room(bytes: &[u8]) -> u64 {
    ((MOST_MEGABYTES << 20) + 1).saturating_sub(bytes.len()) as u64
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if room(bytes) == 0 { Err(ReadError::Limit(format!("{MOST_MEGABYTES} MB for one document"))) } else { Ok(()) }
}

/// The entries of a JSON array, or of a page of an API's `results`.
fn json_list(bytes: &[u8]) -> Option<Vec<&RawValue>> {
    #[derive(Deserialize)]
    struct Page<'a> {
        #[serde(borrow)]
        results: Vec<&'a RawValue>,
    }
    let start = &bytes[..bytes.len().min(1000)];
    if bytes.trim_ascii_start().starts_with(b"[") {
        serde_json::from_slice(bytes).ok()
    } else if start.windows(9).any(|window| window == b"\"results\"") {
        serde_json::from_slice::<Page<'_>>(bytes).ok().map(|page| page.results)
    } else {
        None
    }
}
