use std::collections::BTreeMap;

use jurigraph_ontology::Key;
use serde::{Deserialize, Serialize};

/// What a source says of a bill besides its dates, events and outcome. Stores of format 1 have none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BillDetails {
    /// Only as the source or the user states it.
    pub legislature: Option<String>,
    /// The official title, where the document goes by a shorter one.
    pub long_title: Option<String>,
    /// What was known at introduction. All values are strings, so that a table gives the same as JSON.
    pub facts: BTreeMap<String, Vec<String>>,
    pub print: Option<Print>,
    /// The act that it became.
    pub became: Option<Key>,
    pub session_has_ended: bool,
}

/// Which of a bill's texts a document is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Print {
    Introduced,
    Later,
    /// Enrolled or assented to.
    Enacted,
}

impl BillDetails {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether this is how R, pandas, a spreadsheet or a person writes that there is no value.
    pub fn is_gap(value: &str) -> bool {
        ["", "NA", "N/A", "#N/A", "NaN", "null", "None", "unknown"].iter().any(|gap| gap.eq_ignore_ascii_case(value))
    }

    /// A fact without values is left out.
    pub fn add_fact(&mut self, name: &str, values: impl IntoIterator<Item: ToString>) {
        let values = values.into_iter().map(|value| value.to_string().trim().to_owned());
        let values: Vec<_> = values.filter(|value| !Self::is_gap(value)).collect();
        if !values.is_empty() {
            self.facts.insert(name.into(), values);
        }
    }

    /// From a number such as `119-21`.
    pub fn public_law(number: &str) -> Option<Key> {
        let (congress, number) = number.split_once(['-', '–'])?;
        numbered("us/pl", congress, number)
    }

    pub fn statute_of_canada(year: &str, chapter: &str) -> Option<Key> {
        numbered("ca/sc", year, chapter)
    }
}

fn numbered(series: &str, first: &str, second: &str) -> Option<Key> {
    let number = |written: &str| written.trim().parse::<u32>().ok().filter(|&number| number > 0);
    Some(Key::new(format!("{series}/{}/{}", number(first)?, number(second)?)))
}
