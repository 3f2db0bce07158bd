//! Cuts a file into units: itself, or each of its records, rows or entries.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::ControlFlow;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use jurigraph_readers::{Format, MOST_MEGABYTES, ReadError, encoding_of, is_text_field, json_list, table};

use crate::archives::{Budget, Packing};
use crate::{Cause, Source, Unit};

const MOST_BYTES: u64 = (MOST_MEGABYTES as u64) << 20;

/// The format and the encoding are told from this much.
const SAMPLE_BYTES: u64 = 1 << 16;

pub type Flow = ControlFlow<()>;

pub struct Item {
    pub label: String,
    /// How many bytes of the user's file were read for it.
    pub progress: u64,
    pub unit: Result<Unit, Cause>,
}

/// Splits one of the user's files.
pub struct Splitter<'a> {
    pub budget: &'a Budget,
    reported: u64,
    take: &'a mut dyn FnMut(Item) -> Flow,
}

fn too_large() -> ReadError {
    ReadError::Limit(format!("{MOST_MEGABYTES} MB for one document"))
}

pub fn read_whole(file: &mut dyn BufRead) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    if file.fill_buf()?.is_empty() { Ok(bytes) } else { Err(too_large()) }
}

impl<'a> Splitter<'a> {
    pub fn new(budget: &'a Budget, take: &'a mut dyn FnMut(Item) -> Flow) -> Self {
        Self { budget, reported: 0, take }
    }

    fn hand_over(&mut self, label: String, unit: Result<Unit, Cause>) -> Flow {
        let progress = self.budget.packed() - std::mem::replace(&mut self.reported, self.budget.packed());
        (self.take)(Item { label, progress, unit })
    }

    pub fn fail(&mut self, label: String, cause: ReadError) -> Flow {
        let cause = match cause {
            ReadError::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                ReadError::Truncated("the archive ends too soon".into())
            }
            other => other,
        };
        self.hand_over(label, Err(cause.into()))
    }

    fn give(&mut self, source: &Source, position: Option<String>, format: Format, bytes: Vec<u8>) -> Flow {
        let label = position.map_or(source.label.clone(), |position| format!("{}, {position}", source.label));
        self.hand_over(label, Ok(Unit { source: source.clone(), format, bytes }))
    }

    pub fn split(&mut self, source: &Source, file: &mut dyn Read) -> Flow {
        self.try_split(source, file).unwrap_or_else(|cause| self.fail(source.label.clone(), cause))
    }

    pub fn try_split(&mut self, source: &Source, file: &mut dyn Read) -> Result<Flow, ReadError> {
        let mut file = BufReader::with_capacity(SAMPLE_BYTES as usize, file);
        // A pipe's first record is not held back until more follow.
        let is_piped_json = source.name.is_none() && file.fill_buf()?.starts_with(b"{");
        let mut sample = Vec::new();
        if is_piped_json {
            (&mut file).take(SAMPLE_BYTES).read_until(b'\n', &mut sample)?;
        } else {
            (&mut file).take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        }
        let extension = source.extension();
        if sample.trim_ascii().is_empty() && file.fill_buf()?.is_empty() {
            return Err(ReadError::Empty);
        } else if let Some(packing) = Packing::detect(&extension, &sample) {
            return self.unpack(packing, source, &mut Cursor::new(sample).chain(file));
        }

        let format = Format::detect(&extension, &sample);
        // Records are told apart by bytes, and one record is too short to tell its encoding by.
        let encoding = matches!(format, Format::Json | Format::Csv).then(|| encoding_of(&sample));
        let mut whole = Cursor::new(sample).chain(file);
        let mut decoded;
        let file: &mut dyn BufRead = if let Some(encoding) = encoding {
            // What starts as UTF-8 is passed on as it is, so that a bad byte costs only its record.
            let decoder = DecodeReaderBytesBuilder::new()
                .encoding((encoding != UTF_8).then_some(encoding))
                .bom_override(true)
                .utf8_passthru(true)
                .strip_bom(true)
                .build(whole);
            decoded = BufReader::with_capacity(SAMPLE_BYTES as usize, decoder);
            &mut decoded
        } else {
            &mut whole
        };
        match format {
            Format::Json => self.json(source, matches!(&*extension, "jsonl" | "ndjson"), file),
            Format::Csv | Format::Xlsx => self.rows(source, format, file),
            _ => Ok(self.give(source, None, format, read_whole(file)?)),
        }
    }

    fn json(&mut self, source: &Source, is_named_lines: bool, file: &mut dyn BufRead) -> Result<Flow, ReadError> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() && add_line(file, &mut bytes)? {}
        let first_line = bytes.trim_ascii();
        let is_record = first_line.starts_with(b"{") && first_line.ends_with(b"}");
        let is_lines = is_named_lines && !matches!(first_line, b"{" | [b'[', ..]);
        if is_lines || is_record && (source.name.is_none() || !file.fill_buf()?.trim_ascii().is_empty()) {
            return self.lines(source, bytes, file);
        }
        if !file.fill_buf()?.is_empty() {
            bytes = read_whole(&mut Cursor::new(bytes).chain(file))?;
        }
        Ok(match json_list(&bytes) {
            Some(records) if records.is_empty() => return Err(ReadError::NoText),
            Some(records) => records.iter().zip(1..).try_for_each(|(record, number)| {
                self.give(source, Some(format!("record {number}")), Format::Json, record.get().into())
            }),
            None => self.give(source, None, Format::Json, bytes),
        })
    }

    fn lines(&mut self, source: &Source, mut bytes: Vec<u8>, file: &mut dyn BufRead) -> Result<Flow, ReadError> {
        let mut number = bytes.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count() + 1;
        loop {
            let record = bytes.trim_ascii();
            if !record.is_empty()
                && self.give(source, Some(format!("line {number}")), Format::Json, record.into()).is_break()
            {
                return Ok(Flow::Break(()));
            }
            bytes.clear();
            number += 1;
            match add_line(file, &mut bytes) {
                Ok(true) => {}
                Ok(false) => return Ok(Flow::Continue(())),
                Err(cause @ ReadError::Limit(_)) => {
                    file.skip_until(b'\n')?;
                    bytes = Vec::new();
                    if self.fail(format!("{}, line {number}", source.label), cause).is_break() {
                        return Ok(Flow::Break(()));
                    }
                }
                Err(cause) => return Err(cause),
            }
        }
    }

    fn rows(&mut self, source: &Source, format: Format, file: &mut dyn BufRead) -> Result<Flow, ReadError> {
        let (mut flow, row_bytes) = (Flow::Continue(()), Cell::new(0));
        let mut take = |number, record: Result<String, ReadError>| {
            row_bytes.set(0);
            flow = match record {
                Ok(record) => self.give(source, Some(format!("row {number}")), Format::Json, record.into()),
                Err(cause) => self.fail(format!("{}, row {number}", source.label), cause),
            };
            flow
        };
        let is_header = |row: &[String]| row.iter().any(|cell| is_text_field(cell));
        let has_header = match format {
            Format::Xlsx => table::read_xlsx(&read_whole(file)?, &is_header, &mut take)?,
            _ => table::read_csv(RowLimit { inner: file, row_bytes: &row_bytes }, &is_header, &mut take)?,
        };
        const HINT: &str = "the table has no column `text`; if it describes other files, give it with --metadata";
        match has_header {
            true => Ok(flow),
            false if source.is_given => Err(ReadError::Unsupported(HINT.into())),
            false => Err(ReadError::NoDocument(HINT)),
        }
    }
}

/// Gives `false` at the end of the file.
fn add_line(file: &mut dyn BufRead, bytes: &mut Vec<u8>) -> Result<bool, ReadError> {
    let length = file.take(MOST_BYTES - bytes.len() as u64).read_until(b'\n', bytes)?;
    if bytes.len() as u64 == MOST_BYTES { Err(too_large()) } else { Ok(length > 0) }
}

/// Fails once too much has been read since the last row ended.
struct RowLimit<'a, R> {
    inner: R,
    row_bytes: &'a Cell<u64>,
}

impl<R: Read> Read for RowLimit<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.row_bytes.set(self.row_bytes.get() + length as u64);
        if self.row_bytes.get() > MOST_BYTES { Err(io::Error::other(too_large())) } else { Ok(length) }
    }
}
