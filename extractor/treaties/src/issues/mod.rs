//! The scheme of issues, after UNCTAD's mapping of investment agreements. `tables/issues.txt` has it, with its rules.

mod rules;

use std::sync::LazyLock;

use jurigraph_ontology::slug;
use serde::{Serialize, Serializer};

pub use self::rules::{classify, named_by};

/// The treaties in which an issue is looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Investment,
    Trade,
    Both,
}

/// An issue area, or an issue within one. It serializes as its id.
#[derive(Debug)]
pub struct Issue {
    pub id: &'static str,
    pub label: &'static str,
    /// The id of its area, unless it is one.
    pub area: Option<&'static str>,
    pub field: Field,
    /// Its place in the customary order of a treaty.
    pub rank: usize,
    /// Each rule's kind and phrases.
    rules: Vec<(&'static str, &'static str)>,
}

impl PartialEq for Issue {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Serialize for Issue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}

static SCHEME: LazyLock<Vec<Issue>> = LazyLock::new(|| {
    let mut scheme: Vec<Issue> = Vec::new();
    for line in
        include_str!("../../tables/issues.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some((rule, issue)) = line.strip_prefix("  ").zip(scheme.last_mut()) {
            issue.rules.extend(rule.split_once(": "));
        } else if let [id, area, field, label] = line.split(" | ").collect::<Vec<_>>()[..] {
            let field = match field {
                "investment" => Field::Investment,
                "trade" => Field::Trade,
                _ => Field::Both,
            };
            let area = Some(area).filter(|area| *area != "-");
            scheme.push(Issue { id, label, area, field, rank: scheme.len(), rules: Vec::new() });
        }
    }
    scheme
});

/// The areas, and then the issues in their customary order.
pub fn scheme() -> &'static [Issue] {
    &SCHEME
}

pub fn by_id(id: &str) -> Option<&'static Issue> {
    scheme().iter().find(|issue| issue.id == id)
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is no issue; `jurigraph treaties issues` lists them")]
pub struct UnknownIssue(String);

/// The issues that a user means by ids, labels or customary headings. An area stands for all of its issues.
pub fn meant_by(names: &[String]) -> Result<Vec<&'static Issue>, UnknownIssue> {
    let mut meant = Vec::new();
    for name in names.iter().filter(|name| !name.trim().is_empty()) {
        let exact = scheme().iter().find(|issue| [issue.id, &slug(issue.label)].contains(&&*slug(name)));
        let found = exact.or_else(|| named_by(name, true)).ok_or_else(|| UnknownIssue(name.clone()))?;
        meant
            .extend(scheme().iter().filter(|issue| issue.area.is_some_and(|area| area == found.id || *issue == found)));
    }
    Ok(meant)
}
