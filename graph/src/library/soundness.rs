//! What must hold in any library.

use super::Snapshot;
use crate::error::Result;

/// A fault, and a query for the rows that have it.
const RULES: [(&str, &str); 7] = [
    (
        "works without a document",
        "SELECT 1 FROM works WHERE NOT EXISTS (SELECT 1 FROM documents WHERE work = works.id)",
    ),
    ("documents without a work", "SELECT 1 FROM documents WHERE work NOT IN (SELECT id FROM works)"),
    ("texts without a document", "SELECT 1 FROM contents WHERE document NOT IN (SELECT id FROM documents)"),
    ("documents without their original", "SELECT 1 FROM documents WHERE id NOT IN (SELECT document FROM originals)"),
    (
        "works that their identity doesn't lead to",
        "SELECT 1 FROM works WHERE NOT EXISTS (SELECT 1 FROM keys WHERE key = identity AND work = works.id)",
    ),
    (
        "links from or to what is not held",
        "SELECT 1 FROM links WHERE work NOT IN (SELECT id FROM works) OR document NOT IN (SELECT id FROM documents)",
    ),
    (
        "works with a wrong count of citations",
        "SELECT 1 FROM works WHERE cited_by != (SELECT count(*) FROM citations WHERE cited = works.id)",
    ),
];

impl Snapshot<'_> {
    pub(crate) fn faults(&self) -> Vec<String> {
        self.find_faults().unwrap_or_else(|error| vec![error.to_string()])
    }

    fn find_faults(&self) -> Result<Vec<String>> {
        let mut faults = self.column::<String>("PRAGMA integrity_check", [])?;
        faults.retain(|line| line != "ok");
        if !faults.is_empty() {
            return Ok(faults);
        }
        for (fault, rows) in RULES {
            let count = self.value::<i64>(&format!("SELECT count(*) FROM ({rows})"), [])?.filter(|&count| count > 0);
            faults.extend(count.map(|count| format!("the library has {count} {fault}")));
        }
        let documents = self.rows("SELECT id, work FROM documents", [], |row| Ok(row.try_into()?))?;
        let fault = |library: &Snapshot<'_>, &(document, work)| {
            let Ok(work) = library.work_by_id(work) else { return Ok(None) };
            let error = library.held(&work, document).and_then(|_| library.frames(document)).err();
            Ok(error.map(|error| format!("{} can't be read: {error}", work.identity)))
        };
        faults.extend(self.in_parallel(&documents, fault, |faults| {
            faults.filter_map(Result::transpose).collect::<Result<Vec<_>>>()
        })?);
        Ok(faults)
    }
}
