//! Rows to CSV or Parquet.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

const ROWS_PER_GROUP: usize = 50_000;

#[derive(Clone, Copy)]
pub enum Type {
    Text,
    Integer,
    Number,
}

pub type Columns = &'static [(&'static str, Type)];

pub enum Cell {
    Empty,
    Text(String),
    Integer(i64),
    Number(f64),
}

impl Cell {
    pub fn into_text(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text,
            Self::Integer(integer) => integer.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }
}

macro_rules! cell_from {
    ($($source:ty => $variant:ident by $convert:expr),*) => {
        $(impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                Self::$variant($convert(value))
            }
        })*
    };
}

cell_from!(String => Text by String::from, &str => Text by String::from, &String => Text by String::from,
    jurigraph_document::Date => Text by String::from, &jurigraph_ontology::Name => Text by ToString::to_string,
    i16 => Integer by i64::from, u32 => Integer by i64::from, usize => Integer by |count| count as i64, f64 => Number by f64::from);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The text with an apostrophe wherever a spreadsheet could see a formula start. One that is set to split cells at
/// semicolons or tabs ignores our quotes, so those count as starts too, and so does a new line.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    let is_formula = |cell: &str| cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let cells = || text.split_inclusive([';', '\t', '\r', '\n']);
    // Most cells are names, in which a quick pass finds no place where a formula could start.
    let has_break = text.bytes().fold(false, |found, byte| found | matches!(byte, b';' | b'\t' | b'\r' | b'\n'));
    if !is_formula(text) && (!has_break || !cells().any(is_formula)) {
        return text.into();
    }
    cells().flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect::<String>().into()
}

pub trait Sink {
    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()>;
    fn finish(&mut self) -> io::Result<()>;
}

pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(output: W, columns: Columns) -> io::Result<Self> {
        let mut csv = Self::separated_by(b',', output);
        csv.row(columns.iter().map(|&(name, _)| name.into()).collect())?;
        Ok(csv)
    }

    /// It has no header yet.
    pub fn separated_by(separator: u8, output: W) -> Self {
        Self(csv::WriterBuilder::new().delimiter(separator).buffer_capacity(1 << 16).from_writer(output))
    }
}

impl<W: Write> Sink for Csv<W> {
    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        let field = |cell| match cell {
            Cell::Text(text) => spreadsheet_safe(&text).into(),
            other => other.into_text(),
        };
        // A closed pipe must stay an I/O error of its kind.
        self.0.write_record(cells.into_iter().map(field)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn finish(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Parquet<W: Write + Send> {
    writer: SerializedFileWriter<W>,
    /// Each column's waiting cells.
    waiting: Vec<Vec<Cell>>,
}

impl<W: Write + Send> Parquet<W> {
    pub fn new(output: W, columns: Columns) -> io::Result<Self> {
        let field = |&(name, kind): &(&str, Type)| match kind {
            Type::Text => format!("optional binary {name} (STRING);"),
            Type::Integer => format!("optional int64 {name};"),
            Type::Number => format!("optional double {name};"),
        };
        let schema =
            parse_message_type(&format!("message table {{ {} }}", columns.iter().map(field).collect::<String>()))?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let writer = SerializedFileWriter::new(output, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { writer, waiting: columns.iter().map(|_| Vec::new()).collect() })
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let (mut group, mut waiting) = (self.writer.next_row_group()?, self.waiting.iter_mut());
        while let Some((mut column, cells)) = group.next_column()?.zip(waiting.next()) {
            let levels: Vec<_> = cells.iter().map(|cell| i16::from(!matches!(cell, Cell::Empty))).collect();
            let (mut texts, mut integers, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
            for cell in cells.drain(..) {
                match cell {
                    Cell::Empty => {}
                    Cell::Text(text) => texts.push(ByteArray::from(text.into_bytes())),
                    Cell::Integer(integer) => integers.push(integer),
                    Cell::Number(number) => numbers.push(number),
                }
            }
            match column.untyped() {
                ColumnWriter::ByteArrayColumnWriter(column) => column.write_batch(&texts, Some(&levels), None)?,
                ColumnWriter::Int64ColumnWriter(column) => column.write_batch(&integers, Some(&levels), None)?,
                ColumnWriter::DoubleColumnWriter(column) => column.write_batch(&numbers, Some(&levels), None)?,
                _ => unreachable!("the schema has only these types"),
            };
            column.close()?;
        }
        group.close().map(drop)
    }
}

impl<W: Write + Send> Sink for Parquet<W> {
    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        self.waiting.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        if self.waiting[0].len() == ROWS_PER_GROUP { Ok(self.write_group()?) } else { Ok(()) }
    }

    fn finish(&mut self) -> io::Result<()> {
        if !self.waiting[0].is_empty() {
            self.write_group()?;
        }
        self.writer.finish()?;
        self.writer.inner_mut().flush()
    }
}
