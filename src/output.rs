//! Prints rows for people, spreadsheets or programs.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use comfy_table::{Table, presets};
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

/// One line of CSV or TSV.
pub fn separated(output: &mut impl Write, format: Format, cells: &[impl AsRef<str>]) -> io::Result<()> {
    for (index, cell) in cells.iter().enumerate() {
        let cell = printable(cell.as_ref());
        output.write_all(if index == 0 {
            b""
        } else if format == Format::Csv {
            b","
        } else {
            b"\t"
        })?;
        if format == Format::Csv && cell.contains([',', '"']) {
            write!(output, "\"{}\"", cell.replace('"', "\"\""))?;
        } else {
            output.write_all(cell.as_bytes())?;
        }
    }
    output.write_all(b"\n")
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
                Value::String(text) => printable(text),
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
        let mut output = BufWriter::new(io::stdout().lock());
        if self.format == Format::Table {
            let mut table = Table::new();
            table.load_preset(presets::NOTHING).set_header(header).add_rows(rows.collect::<Result<Vec<_>>>()?);
            table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
            writeln!(output, "{}", table.trim_fmt())?;
        } else {
            for row in [Ok(header)].into_iter().chain(rows) {
                separated(&mut output, self.format, &row?)?;
            }
        }
        Ok(output.flush()?)
    }
}
