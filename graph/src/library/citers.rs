//! Who cites a work or a provision, and which keys lead nowhere. The linker keeps both up.

use std::collections::{BTreeMap, BTreeSet};

use jurigraph_document::{Mention, Span};
use rusqlite::params;

use super::read::work;
use super::{Batch, DocumentId, Snapshot, Work, WorkId};
use crate::error::Result;
use crate::linker::Link;

/// A work that cites another, and where it first does.
pub struct Citer {
    pub work: Work,
    pub document: DocumentId,
    pub span: Span,
}

impl Citer {
    /// Where a list goes on after this one.
    pub fn place(&self) -> (String, WorkId) {
        (self.work.date.map(String::from).unwrap_or_default(), self.work.id)
    }
}

impl Snapshot<'_> {
    /// Those that cite the provision or anything inside it, or with an empty path the work. Newest first.
    pub fn citers(&self, cited: WorkId, path: &str, after: Option<(String, WorkId)>, limit: u32) -> Result<Vec<Citer>> {
        let sql = "SELECT works.*, document, start, end FROM (
                     SELECT citing, date, max(document) AS document, start, end FROM citers
                     WHERE cited = ? AND path = ? AND (date, citing) < (?, ?)
                     GROUP BY date, citing ORDER BY date DESC, citing DESC LIMIT ?
                   ) AS page JOIN works ON id = citing ORDER BY page.date DESC, citing DESC";
        let (date, citing) = after.unwrap_or_else(|| ("~".into(), 0));
        self.rows(sql, params![cited, path, date, citing, limit], |row| {
            let span = Span::new(row.get::<_, u32>("start")? as usize, row.get::<_, u32>("end")? as usize);
            Ok(Citer { work: work(row)?, document: row.get("document")?, span })
        })
    }

    /// How many of those there are from each year; the undated ones come first, under no year.
    pub fn citers_by_year(&self, cited: WorkId, path: &str) -> Result<BTreeMap<Option<i16>, u32>> {
        let sql = "SELECT date, count(*) FROM (SELECT DISTINCT date, citing FROM citers WHERE cited = ? AND path = ?) GROUP BY date";
        let mut years = BTreeMap::new();
        self.rows(sql, params![cited, path], |row| {
            let year = row.get::<_, String>(0)?.get(..4).and_then(|year| year.parse().ok());
            *years.entry(year).or_default() += row.get::<_, u32>(1)?;
            Ok(())
        })?;
        Ok(years)
    }

    /// How many other works cite each provision that any does.
    pub fn citers_by_provision(&self, cited: WorkId) -> Result<BTreeMap<String, u32>> {
        let sql = "SELECT path, count(*) FROM (SELECT DISTINCT path, date, citing FROM citers WHERE cited = ? AND path > '') GROUP BY path";
        Ok(self.rows(sql, [cited], |row| Ok(row.try_into()?))?.into_iter().collect())
    }
}

impl Batch<'_> {
    pub(super) fn note_citations(
        &self,
        citing: &Work,
        document: DocumentId,
        mentions: &[Mention],
        links: &[Link],
    ) -> Result<()> {
        let (mut cited, mut unresolved) = (BTreeMap::new(), BTreeSet::new());
        for (mention, link) in mentions.iter().zip(links).filter(|(mention, _)| mention.kind.is_reference()) {
            match link {
                Link::Linked { work, paths, .. } if work.id != citing.id => {
                    for path in paths {
                        for end in path.match_indices('/').map(|(end, _)| end).chain([0, path.len()]) {
                            cited
                                .entry((work.id, path[..end].to_owned()))
                                .or_insert((mention.span.start as u32, mention.span.end as u32));
                        }
                    }
                }
                Link::Unresolved => unresolved.extend(mention.targets.first().map(|target| target.key.as_str())),
                _ => {}
            }
        }

        let sql = "SELECT cited, path, start, end FROM citers WHERE document = ?";
        for (work, path, start, end) in
            self.view.rows(sql, [document], |row| Ok(<(WorkId, String, u32, u32)>::try_from(row)?))?
        {
            let place = (work, path.clone());
            if cited.get(&place) == Some(&(start, end)) {
                cited.remove(&place);
            } else {
                self.execute(
                    "DELETE FROM citers WHERE document = ? AND cited = ? AND path = ?",
                    params![document, work, path],
                )?;
            }
        }
        let date = citing.date.map(String::from).unwrap_or_default();
        for ((work, path), (start, end)) in cited {
            self.execute(
                "INSERT INTO citers VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![work, path, date, citing.id, document, start, end],
            )?;
        }

        let earlier = self
            .view
            .column::<String>("SELECT key FROM unresolved WHERE work = ? AND document = ?", [citing.id, document])?;
        for key in earlier.iter().filter(|key| !unresolved.remove(key.as_str())) {
            self.execute(
                "DELETE FROM unresolved WHERE work = ? AND key = ? AND document = ?",
                params![citing.id, key, document],
            )?;
        }
        for key in unresolved {
            self.execute("INSERT INTO unresolved VALUES (?, ?, ?)", params![citing.id, key, document])?;
        }
        Ok(())
    }
}
