//! CSV, TSV and xlsx as people save them: any separator, any letter case, empty rows, and titles above the header.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::ops::ControlFlow;

use calamine::{DataRef, Reader, Xlsx};
use jurigraph_document::Date;

use crate::builder::normalized;
use crate::formats::check_unpacked_size;
use crate::{Format, ReadError, decode};

/// The header is among this many rows, and within this many bytes.
const MOST_TITLE_ROWS: usize = 30;
const SAMPLE_BYTES: u64 = 1 << 16;

/// Takes a row's number, and the row as a JSON object under the header's names.
pub type Take<'a> = &'a mut dyn FnMut(u64, Result<String, ReadError>) -> ControlFlow<()>;

/// Tells the header from the rows above it.
pub type IsHeader<'a> = &'a dyn Fn(&[String]) -> bool;

struct Rows<'a> {
    is_header: IsHeader<'a>,
    header: Option<Vec<String>>,
    take: Take<'a>,
}

fn malformed(cause: impl ToString) -> ReadError {
    ReadError::Malformed { format: "table data", cause: cause.to_string() }
}

impl Rows<'_> {
    fn add(&mut self, number: u64, cells: Vec<String>) -> ControlFlow<()> {
        let is_blank = |cells: &[String]| cells.iter().all(|cell| cell.trim().is_empty());
        let Some(header) = &self.header else {
            self.header = (self.is_header)(&cells).then_some(cells);
            return ControlFlow::Continue(());
        };
        // Files that were pasted together repeat their header.
        if is_blank(&cells) || cells == *header {
            return ControlFlow::Continue(());
        }
        if !is_blank(cells.get(header.len()..).unwrap_or_default()) {
            return (self.take)(
                number,
                Err(malformed("the row has more cells than the header; put quotes around a text with separators")),
            );
        }
        let values = cells
            .iter()
            .map(|cell| normalized(cell).trim().replace("\r\n", "\n"))
            .chain(std::iter::repeat(String::new()));
        let record: serde_json::Map<_, _> = header.iter().cloned().zip(values.map(Into::into)).collect();
        (self.take)(number, Ok(serde_json::Value::from(record).to_string()))
    }
}

/// `Full Text`, `full_text` and `fullText` are one name.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Reads a table of settings, in which any bad row is an error. `wanted` says what its header has.
pub(crate) fn read_whole(
    bytes: &[u8],
    extension: &str,
    is_header: IsHeader<'_>,
    wanted: &str,
    mut add: impl FnMut(u64, &str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut result = Ok(());
    let mut take = |number, record: Result<String, ReadError>| {
        result = record.and_then(|record| add(number, &record)).map_err(|cause| ReadError::Row(number, cause.into()));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let has_header = match Format::detect(extension, bytes) {
        Format::Xlsx => read_xlsx(bytes, is_header, &mut take)?,
        _ => read_csv(decode::text(bytes)?.as_bytes(), is_header, &mut take)?,
    };
    if has_header { result } else { Err(ReadError::Unsupported(format!("it has no header with {wanted}"))) }
}

/// A row's number, and its cells by their columns' plain names.
pub type Row = (u64, BTreeMap<String, String>);

/// The rows of a table that has the `required` column.
pub fn read_rows(bytes: &[u8], extension: &str, required: &str) -> Result<Vec<Row>, ReadError> {
    let mut rows = Vec::new();
    let add = |number, record: &str| {
        let cells: BTreeMap<String, String> = serde_json::from_str(record).unwrap_or_default();
        rows.push((number, cells.into_iter().map(|(column, cell)| (plain_name(&column), cell)).collect()));
        Ok(())
    };
    read_whole(
        bytes,
        extension,
        &|row| row.len() > 1 && row.iter().any(|cell| plain_name(cell) == plain_name(required)),
        &format!("a column `{required}`"),
        add,
    )?;
    Ok(rows)
}

/// Streams the rows. Gives `false` if no row is a header.
pub fn read_csv(mut file: impl Read, is_header: IsHeader<'_>, take: Take<'_>) -> Result<bool, ReadError> {
    /// It ends up inside the last cell if a quotation never closes.
    const END: &str = "\n\u{1}";
    let mut sample = Vec::new();
    (&mut file).take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    let parser = |separator: u8| {
        let mut parser = csv::ReaderBuilder::new();
        parser.delimiter(separator).has_headers(false).flexible(true);
        parser
    };
    let lossy =
        |row: csv::ByteRecord| row.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect::<Vec<_>>();
    let header_width = |&separator: &u8| {
        let mut rows =
            parser(separator).from_reader(&sample[..]).into_byte_records().flatten().take(MOST_TITLE_ROWS).map(lossy);
        Some((rows.find(|row| is_header(row))?.len(), separator))
    };
    let Some((_, separator)) = b"|\t;,".iter().filter_map(header_width).max_by_key(|&(width, _)| width) else {
        return Ok(false);
    };

    let mut rows = Rows { is_header, header: None, take };
    for row in parser(separator).from_reader(sample.chain(file).chain(END.as_bytes())).into_byte_records() {
        let row = row.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => malformed(format!("{other:?}")),
        })?;
        let number = row.position().map_or(0, csv::Position::line);
        let flow = match row.as_slice() {
            b"\x01" => break,
            bytes if bytes.ends_with(END.as_bytes()) => {
                (rows.take)(number, Err(ReadError::Truncated("a quoted cell never ends".into())))
            }
            bytes => {
                let encoding = decode::encoding_of(bytes);
                rows.add(number, row.iter().map(|cell| encoding.decode_without_bom_handling(cell).0.into()).collect())
            }
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(true)
}

/// Takes the rows of every sheet that has a header. Gives `false` if none has.
pub fn read_xlsx(bytes: &[u8], is_header: IsHeader<'_>, take: Take<'_>) -> Result<bool, ReadError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(malformed)?;
    let (mut rows, mut has_header) = (Rows { is_header, header: None, take }, false);
    for sheet in workbook.sheet_names() {
        // Cell by cell, because one far-off cell would make a whole sheet take gigabytes.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&sheet) else { continue };
        let (mut number, mut row) = (0, Vec::new());
        loop {
            let cell = cells.next_cell().map_err(malformed)?;
            if cell.as_ref().is_none_or(|cell| cell.get_position().0 != number)
                && rows.add(u64::from(number) + 1, std::mem::take(&mut row)).is_break()
            {
                return Ok(true);
            }
            let Some(cell) = cell else { break };
            let (at, column) = cell.get_position();
            if column < 1000 {
                row.resize(row.len().max(column as usize + 1), String::new());
                (number, row[column as usize]) = (at, cell_text(cell.get_value()));
            }
        }
        has_header |= rows.header.take().is_some();
    }
    Ok(has_header)
}

fn cell_text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Date::new(year as i16, Some(month as i8), Some(day as i8)).map(String::from).unwrap_or_default()
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
