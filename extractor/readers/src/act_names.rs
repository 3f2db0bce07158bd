//! The user's table of names for acts.

use jurigraph_citations::{Names, keys_of};

use crate::{ReadError, table};

const NAME_COLUMNS: [&str; 6] = ["name", "names", "title", "abbreviation", "alias", "aliases"];

/// Each row has a `key`, which may be written as a citation, and names with `|` or `;` between them.
pub fn read_act_names(bytes: &[u8], extension: &str) -> Result<Names, ReadError> {
    let mut names = Names::default();
    for (number, cells) in table::read_rows(bytes, extension, "key")? {
        let error = |field, cause| ReadError::Row(number, ReadError::Field { field, cause }.into());
        let key = keys_of(&cells["key"], None)
            .pop()
            .ok_or_else(|| error("key", format!("{:?} is neither a key nor a citation", cells["key"])))?;
        let given = NAME_COLUMNS.iter().filter_map(|column| cells.get(*column)).flat_map(|cell| cell.split(['|', ';']));
        let mut given = given.filter(|name| !name.trim().is_empty()).peekable();
        given.peek().ok_or_else(|| error("name", "it is missing".into()))?;
        given.for_each(|name| names.add(&key, name));
    }
    Ok(names)
}
