//! The user's table of names for acts.

use jurigraph_citations::{Names, keys_of};
use rustc_hash::FxHashMap;

use crate::{ReadError, table};

const NAME_COLUMNS: [&str; 6] = ["name", "names", "title", "abbreviation", "alias", "aliases"];

/// Each row has a `key`, which may be written as a citation, and names with `|` or `;` between them.
pub fn read_act_names(bytes: &[u8], extension: &str) -> Result<Names, ReadError> {
    let is_header = |row: &[String]| row.len() > 1 && row.iter().any(|cell| table::plain(cell) == "key");
    let mut names = Names::default();
    let add = |_, record: &str| {
        let cells: std::collections::BTreeMap<String, String> = serde_json::from_str(record).unwrap_or_default();
        let cells: FxHashMap<_, _> = cells.iter().map(|(column, cell)| (table::plain(column), cell)).collect();
        let key = keys_of(cells["key"], None).pop();
        let key = key.ok_or_else(|| ReadError::Field {
            field: "key",
            cause: format!("{:?} is neither a key nor a citation", cells["key"]),
        })?;
        let mut given = NAME_COLUMNS
            .iter()
            .filter_map(|column| cells.get(*column))
            .flat_map(|cell| cell.split(['|', ';']))
            .filter(|name| !name.trim().is_empty())
            .peekable();
        given.peek().ok_or(ReadError::Field { field: "name", cause: "it is missing".into() })?;
        given.for_each(|name| names.add(&key, name));
        Ok(())
    };
    table::read_whole(bytes, extension, is_header, "the columns `key` and `name`", add)?;
    Ok(names)
}
