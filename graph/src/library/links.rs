//! The linker's results in the library, and the citation edges that follow from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use jurigraph_document::Mention;
use jurigraph_ontology::{ExpressionName, Key, Name};
use rusqlite::params;
use rustc_hash::FxHashMap;

use super::read::work;
use super::{Batch, DocumentId, Library, Snapshot, Work, WorkId};
use crate::error::Result;
use crate::linker::{Link, Linker, cited_keys};

/// A row of `links`: mention, position, work, path, expression, and whether it is ambiguous and under appeal.
type LinkRow = (u32, u32, WorkId, String, String, bool, bool);

fn rows_of(mentions: &[Mention], links: &[Link]) -> Vec<LinkRow> {
    let mut rows = Vec::new();
    for ((mention, link), index) in mentions.iter().zip(links).zip(0..) {
        match link {
            Link::Unresolved => {}
            Link::Ambiguous(works) => rows.extend(
                works
                    .iter()
                    .zip(0..)
                    .map(|(work, position)| (index, position, work.id, String::new(), String::new(), true, false)),
            ),
            Link::Linked { work, paths, version } => {
                let version = version.as_ref().map(ToString::to_string).unwrap_or_default();
                rows.extend(paths.iter().zip(0..).map(|(path, position)| {
                    (index, position, work.id, path.clone(), version.clone(), false, mention.is_appealed)
                }));
            }
        }
    }
    rows
}

impl Snapshot<'_> {
    fn link_rows(&self, document: DocumentId) -> Result<Vec<LinkRow>> {
        let sql = "SELECT mention, position, work, path, expression, is_ambiguous, is_appealed FROM links
                   WHERE document = ? ORDER BY mention, position";
        self.rows(sql, [document], |row| Ok(row.try_into()?))
    }

    pub(crate) fn links(&self, document: DocumentId, mentions: usize) -> Result<Vec<Link>> {
        let mut links = vec![Link::Unresolved; mentions];
        let mut works: FxHashMap<WorkId, Arc<Work>> = FxHashMap::default();
        for (mention, _, id, path, expression, is_ambiguous, _) in self.link_rows(document)? {
            let work = match works.get(&id) {
                Some(work) => Arc::clone(work),
                None => Arc::clone(works.entry(id).or_insert(self.work_by_id(id)?.into())),
            };
            match &mut links[mention as usize] {
                Link::Ambiguous(candidates) => candidates.push(work),
                Link::Linked { paths, .. } => paths.push(path),
                link if is_ambiguous => *link = Link::Ambiguous(vec![work]),
                link => {
                    let version = expression.split_once('@').map(|(language, version)| ExpressionName {
                        language: language.into(),
                        version: version.into(),
                    });
                    *link = Link::Linked { work, paths: vec![path], version };
                }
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

    /// The held decisions that a decision is the appeal from.
    pub fn reviewed(&self, citing: WorkId) -> Result<Vec<Work>> {
        let sql = "SELECT DISTINCT works.* FROM documents JOIN links ON document = documents.id JOIN works ON works.id = links.work
                   WHERE documents.work = ?1 AND is_appealed AND links.work != ?1 ORDER BY identity";
        self.rows(sql, [citing], work)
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
        self.execute("DELETE FROM relink_queue WHERE document = ?", [document])?;
        let Some(citing) = self.work_of(document)? else { return Ok(()) };
        let (metadata, corrected) = (self.view.metadata(document)?, self.view.corrected(document, mentions)?);
        for key in corrected.iter().flat_map(|mentions| cited_keys(mentions)) {
            self.execute("INSERT OR IGNORE INTO cited_keys VALUES (?, ?)", params![key.as_str(), document])?;
        }
        let mentions = corrected.as_deref().unwrap_or(mentions);
        let links =
            mentions.iter().map(|mention| linker.resolve(mention, text, &metadata)).collect::<Result<Vec<_>>>()?;
        let references = mentions.iter().filter(|mention| mention.kind.is_reference()).count() as i64;
        let linked = links.iter().filter(|link| matches!(link, Link::Linked { .. })).count() as i64;
        let ambiguous = links.iter().filter(|link| matches!(link, Link::Ambiguous(_))).count() as i64;
        self.execute(
            "UPDATE documents SET mentions = ?, linked = ?, ambiguous = ? WHERE id = ?",
            [references, linked, ambiguous, document],
        )?;

        self.note_citations(&citing, document, mentions, &links)?;
        let rows = rows_of(mentions, &links);
        if rows != self.view.link_rows(document)? {
            self.execute("DELETE FROM links WHERE document = ?", [document])?;
            for (mention, position, work, path, expression, is_ambiguous, is_appealed) in rows {
                self.execute(
                    "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    params![document, mention, position, work, path, expression, is_ambiguous, is_appealed],
                )?;
            }
            self.log_document(document)?;
        }
        self.queue_for_analysis(citing.id)?;
        self.update_citations(&citing)
    }

    pub(super) fn relink(&self, documents: Vec<DocumentId>) -> Result<()> {
        let mut linker = self.linker();
        documents.into_iter().try_for_each(|document| {
            self.link(&mut linker, document, &self.view.text(document)?, &self.view.found_mentions(document)?)
        })
    }

    pub(super) fn queue_those_citing(&self, keys: &[Key]) -> Result<()> {
        // The key of a correction that was undone outlasts its document.
        let sql = "INSERT OR IGNORE INTO relink_queue SELECT id FROM cited_keys JOIN documents ON id = document WHERE key = ?";
        keys.iter().try_for_each(|key| self.execute(sql, [key.as_str()]).map(drop))
    }

    pub(super) fn work_of(&self, document: DocumentId) -> Result<Option<Work>> {
        Ok(self
            .view
            .rows(
                "SELECT works.* FROM documents JOIN works ON works.id = work WHERE documents.id = ?",
                [document],
                work,
            )?
            .pop())
    }

    pub(super) fn log_document(&self, document: DocumentId) -> Result<()> {
        let Some(work) = self.work_of(document)? else { return Ok(()) };
        self.log(&Name::expression(work.identity.clone(), self.view.metadata(document)?.expression()))?;
        // What a decision reviews is among the work's own triples.
        if work.kind.has_provisions() { Ok(()) } else { self.log(&Name::work(work.identity)) }
    }

    /// A work cites what any of its documents links to, other than itself.
    pub(super) fn update_citations(&self, citing: &Work) -> Result<()> {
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
    pub(crate) fn relink(&mut self) -> Result<()> {
        while self.snapshot()?.awaits_relinking()? {
            self.write(|batch| batch.relink(batch.view.column("SELECT document FROM relink_queue LIMIT 1000", [])?))?;
        }
        Ok(())
    }
}
