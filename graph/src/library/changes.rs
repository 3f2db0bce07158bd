//! The change log that projections follow, and the purge that starts them afresh.

use std::fmt;

use jurigraph_ontology::{ExpressionName, Key, Name};
use oxigraph::model::NamedNode;

use super::{Batch, Snapshot};
use crate::analyses::ANALYSES;
use crate::error::Result;

/// Replaced text waits this long for a purge, so that one rebuild serves half a day's replacements.
const PURGE_DELAY_SECONDS: i64 = 12 * 3600;

/// A point in one library's history. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub number: i64,
    pub stamp: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PurgeCall(Option<i64>);

/// Whose triples are replaced together.
pub enum Owner {
    /// A work or an expression.
    Ours(Name),
    /// One of the user's named graphs.
    Graph(NamedNode),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ours(name) => name.fmt(f),
            Self::Graph(graph) => graph.fmt(f),
        }
    }
}

impl Snapshot<'_> {
    pub(crate) fn latest_mark(&self) -> Result<Mark> {
        let sql = "SELECT number, stamp FROM changes ORDER BY number DESC LIMIT 1";
        Ok(self.rows(sql, [], |row| Ok(Mark { number: row.get(0)?, stamp: row.get(1)? }))?.pop().unwrap_or_default())
    }

    pub(crate) fn has_mark(&self, mark: Mark) -> Result<bool> {
        Ok(self.value("SELECT stamp FROM changes WHERE number = ?", [mark.number])?.unwrap_or(0) == mark.stamp)
    }

    /// Those whose triples changed after `mark`; `None` if a purge calls for a fresh start.
    pub(crate) fn changed_since(&self, mark: Mark) -> Result<Option<Vec<Owner>>> {
        let owners =
            self.column::<Option<String>>("SELECT DISTINCT owner FROM changes WHERE number > ?", [mark.number])?;
        let parse =
            |owner: String| owner.parse().ok().map(Owner::Graph).or_else(|| Name::parse(&owner).map(Owner::Ours));
        Ok(owners.into_iter().map(|owner| parse(owner?)).collect())
    }

    pub(crate) fn owners(&self) -> Result<Vec<Owner>> {
        let sql = "SELECT identity, NULL, NULL FROM works UNION ALL SELECT DISTINCT key, NULL, NULL FROM courts
                   UNION ALL SELECT identity, language, version FROM works JOIN documents ON work = works.id
                   ORDER BY 1, 2, 3";
        let mut owners = self.rows(sql, [], |row| {
            let (work, language, version): (String, Option<String>, Option<String>) = row.try_into()?;
            let expression = language.zip(version).map(|(language, version)| ExpressionName { language, version });
            Ok(Owner::Ours(Name { work: Key::new(work), expression, fragment: None }))
        })?;
        for analysis in ANALYSES {
            owners.extend(analysis.resources(self)?.into_iter().map(|key| Owner::Ours(Name::work(key))));
        }
        let graphs = self.column::<String>("SELECT DISTINCT graph FROM user_graphs ORDER BY graph", [])?;
        owners.extend(graphs.into_iter().map(NamedNode::new_unchecked).map(Owner::Graph));
        Ok(owners)
    }

    pub(crate) fn document_count(&self) -> Result<usize> {
        Ok(self.value::<u32>("SELECT count(*) FROM documents", [])?.unwrap_or(0) as usize)
    }

    /// The number of the last change that removed something.
    pub(crate) fn latest_removal(&self) -> Result<i64> {
        Ok(self.value("SELECT value FROM settings WHERE name = 'removal'", [])?.unwrap_or(0))
    }

    /// The latest call for a purge, if one is scheduled. Format 1 didn't tell its calls apart.
    pub(crate) fn awaited_purge(&self) -> Result<Option<PurgeCall>> {
        let sql = "SELECT (SELECT value FROM settings WHERE name = 'purge_call') FROM settings WHERE name = 'purge_at'";
        Ok(self.value(sql, [])?.map(PurgeCall))
    }

    pub(crate) fn is_purge_due(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM settings WHERE name = 'purge_at' AND value <= unixepoch()", [])?.is_some())
    }
}

impl Batch<'_> {
    /// `owner` is a [`Name`] or a graph's `NamedNode`.
    pub(crate) fn log(&self, owner: &impl ToString) -> Result<()> {
        let owner = owner.to_string();
        if !self.logged.borrow().contains(&owner) {
            self.execute("INSERT INTO changes (owner) VALUES (?)", [&owner])?;
            self.logged.borrow_mut().insert(owner);
        }
        Ok(())
    }

    /// Makes every projection start afresh.
    pub(crate) fn log_everything(&self) -> Result<()> {
        self.execute("INSERT INTO changes (owner) VALUES (NULL)", []).map(drop)
    }

    pub(super) fn schedule_purge(&self) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO settings VALUES ('purge_at', unixepoch() + ?)", [PURGE_DELAY_SECONDS])?;
        self.execute("INSERT OR REPLACE INTO settings VALUES ('purge_call', random())", []).map(drop)
    }

    /// Ends the purge that began with this call, and schedules another if there has been a call since.
    pub(crate) fn finish_purge(&self, call: PurgeCall) -> Result<()> {
        let is_latest = self.view.awaited_purge()? == Some(call);
        self.execute("DELETE FROM settings WHERE name IN ('purge_at', 'purge_call')", [])?;
        if is_latest { Ok(()) } else { self.schedule_purge() }
    }

    /// Projections take a removal without the delay that they allow an ingest.
    pub(super) fn note_removal(&self) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO settings SELECT 'removal', max(number) FROM changes", [])?;
        self.schedule_purge()
    }
}
