//! Prints rows for people, spreadsheets or programs.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use comfy_table::{Table, presets};
use jurigraph_graph::tables::spreadsheet_safe;
use serde::Serialize;
use serde_json::Value;

use crate::progress::printable;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Tsv,
    /// Has every field, also those that a table leaves out
    Json,
}

#[derive(Args)]
pub struct Printing {
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

pub fn json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

impl Printing {
    /// A line above or below a table. Other formats have none.
    pub fn remark(&self, line: &str) -> Result<()> {
        if self.format == Format::Table {
            writeln!(io::stdout(), "{}", printable(line))?;
        }
        Ok(())
    }

    /// These fields of each row. `left.number` is a field of a field.
    pub fn rows(&self, columns: &[&str], rows: &[impl Serialize]) -> Result<()> {
        if self.format == Format::Json {
            return json(&rows);
        }
        let cells = |row| -> Result<Vec<String>> {
            let row = serde_json::to_value(row)?;
            let cell = |column: &&str| match column.split('.').fold(&row, |value, field| &value[field]) {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                value if value.is_f64() && self.format == Format::Table => {
                    format!("{:.3}", value.as_f64().unwrap_or(0.0))
                }
                value => value.to_string(),
            };
            Ok(columns.iter().map(cell).collect())
        };
        let header: Vec<_> = columns.iter().map(|column| column.replace('.', "_")).collect();
        self.cells(header, rows.iter().map(cells))
    }

    pub fn cells(&self, header: Vec<String>, rows: impl Iterator<Item = Result<Vec<String>>>) -> Result<()> {
        let mut rows = [Ok(header)].into_iter().chain(rows);
        if self.format == Format::Table {
            let mut table = Table::new();
            rows.try_for_each(|row| row.map(|row| _ = table.add_row(row.iter().map(|cell| printable(cell)))))?;
            table.load_preset(presets::NOTHING).column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
            return Ok(writeln!(io::stdout(), "{}", table.trim_fmt())?);
        }
        let separator = if self.format == Format::Csv { b',' } else { b'\t' };
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).buffer_capacity(1 << 16).from_writer(io::stdout().lock());
        for row in rows {
            let written = writer.write_record(row?.iter().map(|cell| spreadsheet_safe(cell).into_owned()));
            // A closed pipe must stay an I/O error, which ends the program quietly.
            written.map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(cause) => cause,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        Ok(writer.flush()?)
    }
}
