//! Tidy tables. An id is what follows `/id/` in the IRI, so the tables join with each other and with the graph.

mod analyses;
mod formats;
mod texts;

use std::io::Write;

use strum::{Display, EnumString, VariantArray, VariantNames};

pub use self::formats::{Cell, Csv, Sink, spreadsheet_safe};
use self::formats::{Columns, Parquet};
use crate::error::Result;
use crate::library::{Snapshot, Work};

#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Table {
    Documents,
    Provisions,
    Mentions,
    Citations,
    Frames,
    Topics,
    Forecasts,
    Lineage,
}

#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Parquet,
}

type Rows = Vec<Vec<Cell>>;

/// A table's columns, and a work's rows in it.
struct Layout(Columns, fn(&Snapshot<'_>, &Work) -> Result<Rows>);

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::tables::Cell::from($cell)),*] };
}
use row;

impl Table {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    pub const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;

    /// Writes the rows in the order of the works' identities.
    pub fn write(self, library: &Snapshot<'_>, format: TableFormat, output: impl Write + Send) -> Result<()> {
        let Layout(columns, rows) = match self {
            Self::Documents => texts::DOCUMENTS,
            Self::Provisions => texts::PROVISIONS,
            Self::Mentions => texts::MENTIONS,
            Self::Citations => texts::CITATIONS,
            Self::Frames => texts::FRAMES,
            Self::Topics => analyses::TOPICS,
            Self::Forecasts => analyses::FORECASTS,
            Self::Lineage => analyses::LINEAGE,
        };
        let mut sink: Box<dyn Sink> = match format {
            TableFormat::Csv => Box::new(Csv::new(output, columns)?),
            TableFormat::Parquet => Box::new(Parquet::new(output, columns)?),
        };
        library.each_in_parallel(
            &library.column("SELECT id FROM works ORDER BY identity", [])?,
            |library, &work| rows(library, &library.work_by_id(work)?),
            |rows| Ok(rows.into_iter().try_for_each(|cells| sink.row(cells))?),
        )?;
        Ok(sink.finish()?)
    }
}
