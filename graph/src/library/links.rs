//! The linker's results in the library, and the citation edges that follow from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use jurigraph_document::Mention;
use jurigraph_ontology::Name;
use rusqlite::params;
use rustc_hash::FxHashMap;

use super::read::work;
use super::{Batch, DocumentId, Library, Snapshot, Work, WorkId};
use crate::error::Result;
use crate::linker::{Link, Linker};

/// A row of `links`: mention, position, work, path and whether it is ambiguous.
type LinkRow = (u32, u32, WorkId, String, bool);

fn rows_of(links: &[Link]) -> Vec<LinkRow> {
    let rows = links.iter().zip(0..).flat_map(|(link, mention)| {
        let ends: Vec<_> = match link {
            Link::Unresolved => Vec::new(),
            Link::Ambiguous(candidates) => candidates.iter().map(|work| (work.id, String::new(), true)).collect(),
            Link::Linked(work, paths) => paths.iter().map(|path| (work.id, path.clone(), false)).collect(),
        };
        ends.into_iter()
            .zip(0..)
            .map(move |((work, path, is_ambiguous), position)| (mention, position, work, path, is_ambiguous))
    });
    rows.collect()
}

impl Snapshot<'_> {
    fn link_rows(&self, document: DocumentId) -> Result<Vec<LinkRow>> {
        let sql = "SELECT mention, position, work, path, is_ambiguous FROM links WHERE document = ? ORDER BY mention, position";
        self.rows(sql, [document], |row| Ok(row.try_into()?))
    }

    pub(super) fn links(&self, document: DocumentId, mentions: usize) -> Result<Vec<Link>> {
        let mut links = vec![Link::Unresolved; mentions];
        let mut works: FxHashMap<WorkId, Arc<Work>> = FxHashMap::default();
        for (mention, _, id, path, is_ambiguous) in self.link_rows(document)? {
            let work = match works.get(&id) {
                Some(work) => Arc::clone(work),
                None => Arc::clone(works.entry(id).or_insert(self.work_by_id(id)?.into())),
            };
            match &mut links[mention as usize] {
                Link::Ambiguous(candidates) => candidates.push(work),
                Link::Linked(_, paths) => paths.push(path),
                link if is_ambiguous => *link = Link::Ambiguous(vec![work]),
                link => *link = Link::Linked(work, vec![path]),
            }
        }
        Ok(links)
    }

    /// The held works that a work cites.
    pub fn authorities(&self, citing: WorkId) -> Result<Vec<Work>> {
        self.rows(
            "SELECT works.* FROM citations JOIN works ON id = cited WHERE citing = ? ORDER BY identity",
            [citing],
            work,
        )
    }

    pub(crate) fn awaits_relinking(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM relink_queue", [])?.is_some())
    }
}

impl Batch<'_> {
    /// It caches what it looks up, so make it after the batch's documents are stored.
    pub fn linker(&self) -> Linker<'_> {
        Linker::new(&self.view)
    }

    pub fn link(&self, linker: &mut Linker<'_>, document: DocumentId, text: &str, mentions: &[Mention]) -> Result<()> {
        let sql = "SELECT works.* FROM documents JOIN works ON works.id = work WHERE documents.id = ?";
        let Some(citing) = self.view.rows(sql, [document], work)?.pop() else { return Ok(()) };
        let metadata = self.view.metadata(document)?;
        let links =
            mentions.iter().map(|mention| linker.resolve(mention, text, &metadata)).collect::<Result<Vec<_>>>()?;
        self.execute("DELETE FROM relink_queue WHERE document = ?", [document])?;

        let rows = rows_of(&links);
        if rows != self.view.link_rows(document)? {
            self.execute("DELETE FROM links WHERE document = ?", [document])?;
            for (mention, position, work, path, is_ambiguous) in rows {
                self.execute(
                    "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)",
                    params![document, mention, position, work, path, is_ambiguous],
                )?;
            }
            let linked = links.iter().filter(|link| matches!(link, Link::Linked(..))).count() as i64;
            let ambiguous = links.iter().filter(|link| matches!(link, Link::Ambiguous(_))).count() as i64;
            self.execute("UPDATE documents SET linked = ?, ambiguous = ? WHERE id = ?", [linked, ambiguous, document])?;
            self.log(&Name::expression(citing.identity.clone(), metadata.expression()))?;
        }
        self.update_citations(&citing)
    }

    /// A work cites what any of its documents links to, other than itself.
    fn update_citations(&self, citing: &Work) -> Result<()> {
        let sql = "SELECT links.work FROM documents JOIN links ON document = id
                   WHERE documents.work = ?1 AND NOT is_ambiguous AND links.work != ?1";
        let now: BTreeSet<WorkId> = self.view.column(sql, [citing.id])?.into_iter().collect();
        let before: BTreeSet<WorkId> =
            self.view.column("SELECT cited FROM citations WHERE citing = ?", [citing.id])?.into_iter().collect();
        for &cited in now.symmetric_difference(&before) {
            let (sql, step) = if now.contains(&cited) {
                ("INSERT INTO citations VALUES (?, ?)", 1)
            } else {
                ("DELETE FROM citations WHERE cited = ? AND citing = ?", -1)
            };
            self.execute(sql, [cited, citing.id])?;
            self.execute("UPDATE works SET cited_by = cited_by + ? WHERE id = ?", [step, cited])?;
            self.log(&Name::work(self.view.work_by_id(cited)?.identity))?;
        }
        if now != before {
            self.log(&Name::work(citing.identity.clone()))?;
        }
        Ok(())
    }
}

impl Library {
    /// Links again the documents that cite works which have arrived or changed since they were linked.
    pub fn relink(&mut self) -> Result<()> {
        while self.snapshot()?.awaits_relinking()? {
            self.write(|batch| {
                let mut linker = batch.linker();
                for document in batch.view.column("SELECT document FROM relink_queue LIMIT 1000", [])? {
                    batch.link(&mut linker, document, &batch.view.text(document)?, &batch.view.mentions(document)?)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
