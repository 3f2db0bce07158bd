//! Prints results for people, spreadsheets or programs: a summary with [`Reporting`], and rows with [`Printing`].

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use comfy_table::{ColumnConstraint, ContentArrangement, Row, Table, presets};
use jurigraph_graph::tables::{Cell, Csv, Sink};
use serde::Serialize;
use serde_json::Value;
use terminal_size::{Width, terminal_size_of};

/// Prose is not wrapped to fewer characters than this.
const LEAST_PROSE: usize = 24;

/// Without the control characters, which would reach the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// The rows in aligned columns. On a terminal, prose wraps to fit.
pub fn table(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> String {
    let mut table = Table::new();
    for row in rows {
        table.add_row(row.into_iter().map(|cell| printable(cell.as_ref())));
    }
    table.load_preset(presets::NOTHING).column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    if let Some((Width(width), _)) = terminal_size_of(io::stdout()) {
        fit(&mut table, width);
    }
    table.trim_fmt()
}

/// No word is broken, so that a key or an IRI can be copied.
fn fit(table: &mut Table, width: u16) {
    let least_width = |index| {
        let words = table.column_cells_iter(index).flatten().map(|cell| {
            let text = cell.content();
            text.split(' ').map(|word| word.chars().count()).fold(text.chars().count().min(LEAST_PROSE), usize::max)
        });
        let with_padding = u16::try_from(words.max().unwrap_or(0) + 2).unwrap_or(u16::MAX);
        ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(with_padding))
    };
    let constraints: Vec<_> = (0..table.row(0).map_or(0, Row::cell_count)).map(least_width).collect();
    table.set_constraints(constraints).set_width(width).set_content_arrangement(ContentArrangement::Dynamic);
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Report {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
}

#[derive(Args)]
pub struct Reporting {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

impl Reporting {
    /// Prints the words, or the value as JSON.
    pub fn print(&self, value: &impl Serialize, words: &str) -> Result<()> {
        if self.format == Report::Json { json(value) } else { Ok(writeln!(io::stdout(), "{words}")?) }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    #[value(alias = "text")]
    Table,
    Csv,
    Tsv,
    /// Has every field, also those that a table leaves out
    Json,
}

#[derive(Args)]
pub struct Printing {
    /// How to print the result
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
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
        let cells = |row| {
            let row = serde_json::to_value(row).expect("a row has only named fields");
            let cell = |column: &&str| match column.split('.').fold(&row, |value, field| &value[field]) {
                Value::Null => Cell::Empty,
                Value::String(text) => text.into(),
                Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Cell::Integer),
                other => other.to_string().into(),
            };
            columns.iter().map(cell).collect()
        };
        self.cells(columns.iter().map(|column| column.replace('.', "_")), rows.iter().map(cells))
    }

    /// As a table, CSV or TSV.
    pub fn cells(
        &self,
        header: impl IntoIterator<Item: Into<Cell>>,
        rows: impl Iterator<Item = Vec<Cell>>,
    ) -> Result<()> {
        let mut rows = [header.into_iter().map(Into::into).collect()].into_iter().chain(rows);
        if self.format == Format::Table {
            let shown = |cell| match cell {
                Cell::Number(number) => format!("{number:.3}"),
                other => other.into_text(),
            };
            return Ok(writeln!(io::stdout(), "{}", table(rows.map(|row| row.into_iter().map(shown))))?);
        }
        let mut csv = Csv::separated_by(if self.format == Format::Csv { b',' } else { b'\t' }, io::stdout().lock());
        rows.try_for_each(|row| csv.row(row))?;
        Ok(csv.finish()?)
    }
}
