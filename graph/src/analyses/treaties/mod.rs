//! Treaties in the library: their clauses, where those came from, and how treaties and parties compare.

mod compare;
mod describe;
mod held;
mod lineage;
mod profiles;
mod rows;

use jurigraph_document::Kind;
use jurigraph_ontology::{Key, Name};
use jurigraph_treaties::{Party, clauses, issues, parties_of};
use rusqlite::params;

pub use self::compare::{AlignedClauses, Comparison, DraftRequest, Matrix, Side};
pub use self::held::{Selection, TreatyName};
pub use self::profiles::{Neighbour, PartyPractice, Profile};
pub use self::rows::{ClauseLineage, ClauseRow, PartyRow, Relative, TreatyRow, TreatyView};
use super::{Analysis, rounded};
use crate::error::Result;
use crate::library::{Batch, DocumentId, Library, Snapshot, Work, WorkId};
use crate::rdf::Mapping;

pub(super) struct Treaties;

/// The key of the scheme of issues.
const SCHEME: &str = "issues";

pub fn issue_key(id: &str) -> Key {
    Key::new(format!("{SCHEME}/{id}"))
}

pub fn party_key(code: &str) -> Key {
    Key::new(format!("party/{code}"))
}

fn scheme_keys() -> impl Iterator<Item = Key> {
    [Key::new(SCHEME)].into_iter().chain(issues::scheme().iter().map(|issue| issue_key(issue.id)))
}

impl Analysis for Treaties {
    fn refresh(&self, batch: &Batch<'_>, changed: &[WorkId]) -> Result<()> {
        changed.iter().try_for_each(|&work| batch.renew_treaty(work))?;
        batch.trace_queued_languages()
    }

    fn forget(&self, batch: &Batch<'_>, _work: WorkId, document: DocumentId) -> Result<()> {
        batch.forget_treaty(document)
    }

    fn describe_work(&self, library: &Snapshot<'_>, work: &Work, mapping: &mut Mapping<'_>) -> Result<()> {
        if work.kind == Kind::Treaty { describe::treaty(library, work, mapping) } else { Ok(()) }
    }

    fn resources(&self, library: &Snapshot<'_>) -> Result<Vec<Key>> {
        let parties = library.column::<String>("SELECT DISTINCT code FROM parties ORDER BY code", [])?;
        let has_treaties = library.has_treaties()?;
        Ok(scheme_keys().filter(|_| has_treaties).chain(parties.iter().map(|code| party_key(code))).collect())
    }

    fn describe_resource(&self, library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()> {
        describe::resource(library, key, mapping)
    }
}

impl Batch<'_> {
    /// Cuts a work into clauses, unless the tables have it as it is.
    fn renew_treaty(&self, id: WorkId) -> Result<()> {
        let is_treaty =
            self.view.value::<bool>("SELECT 1 FROM works WHERE id = ? AND kind = 'treaty'", [id])?.is_some();
        let sql = "SELECT id, min(version) FROM documents WHERE work = ? GROUP BY language ORDER BY language != 'en', language";
        let mut wanted: Vec<DocumentId> = if is_treaty { self.view.column(sql, [id])? } else { Vec::new() };
        let metadata: Vec<_> = wanted.iter().map(|&document| self.view.metadata(document)).collect::<Result<_>>()?;
        let work = is_treaty.then(|| self.view.work_by_id(id)).transpose()?;
        let (date, parties) = (work.as_ref().and_then(|work| work.date), parties_of(&metadata));
        for held in self.view.treaties_of(id)? {
            if wanted.contains(&held.document) && held.name.date == date && held.parties == parties {
                wanted.retain(|&document| document != held.document);
            } else {
                self.forget_treaty(held.document)?;
            }
        }
        work.iter()
            .try_for_each(|work| wanted.iter().try_for_each(|&document| self.add_treaty(work, document, &parties)))
    }

    fn add_treaty(&self, work: &Work, document: DocumentId, parties: &[Party]) -> Result<()> {
        let metadata = self.view.metadata(document)?;
        let language = metadata.language.code();
        self.execute(
            "INSERT INTO treaties (document, work, language, date, parties) VALUES (?, ?, ?, ?, ?)",
            params![document, work.id, language, work.date.map(String::from), serde_json::to_string(parties)?],
        )?;
        for clause in clauses(&metadata, &self.view.text(document)?, &self.view.parts(document)?) {
            let issues = clause.issues.iter().map(|issue| issue.id).collect::<Vec<_>>().join(" ");
            self.execute(
                "INSERT INTO clauses (document, path, number, heading, chapter, is_investment, issues) VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![document, clause.path, clause.number, clause.heading, clause.chapter, clause.is_investment, issues],
            )?;
            self.execute("INSERT INTO clause_texts VALUES (last_insert_rowid(), ?)", [clause.text])?;
        }
        self.execute("INSERT OR IGNORE INTO lineage_queue VALUES (?)", [language])?;
        self.log(&Name::work(work.identity.clone()))
    }

    /// Deletes a treaty's clauses, and whatever leads to them from other treaties.
    fn forget_treaty(&self, document: DocumentId) -> Result<()> {
        let Some(treaty) = self.view.treaties_where("document = ?", [document])?.pop() else { return Ok(()) };
        let own = "(SELECT id FROM clauses WHERE document = ?1)";
        let mut changed: Vec<DocumentId> = self.view.column(
            &format!(
                "UPDATE clauses SET earlier = NULL, similarity = NULL, earliest = NULL, is_stale = 1
                 WHERE earlier IN {own} OR earliest IN {own} RETURNING document"
            ),
            [document],
        )?;
        let sql = "UPDATE treaties SET profile = NULL WHERE instr(profile, json_quote(?)) RETURNING document";
        changed.extend(self.view.column::<DocumentId>(sql, [treaty.name.treaty.as_str()])?);
        changed.push(document);
        changed.sort_unstable();
        changed.dedup();
        for other in changed {
            self.view.treaties_where("document = ?", [other])?.iter().try_for_each(|other| self.log(&other.owner()))?;
        }
        self.execute(&format!("DELETE FROM clause_texts WHERE clause IN {own}"), [document])?;
        self.execute("DELETE FROM clauses WHERE document = ?", [document])?;
        self.execute("DELETE FROM treaties WHERE document = ?", [document])?;
        self.execute("INSERT OR IGNORE INTO lineage_queue VALUES (?)", [treaty.language]).map(drop)
    }

    fn trace_queued_languages(&self) -> Result<()> {
        let languages: Vec<String> = self.view.column("DELETE FROM lineage_queue RETURNING language", [])?;
        languages.iter().try_for_each(|language| self.trace_lineage(language))?;
        // The scheme is in the graph while any treaty is.
        scheme_keys().filter(|_| !languages.is_empty()).try_for_each(|key| self.log(&Name::work(key)))
    }
}

impl Library {
    /// Compares every clause and treaty afresh. Each ingest keeps the lineage right, so this changes nothing.
    pub fn retrace_lineage(&mut self) -> Result<()> {
        self.write(|batch| {
            batch.execute("UPDATE clauses SET is_stale = 1", [])?;
            batch.execute("UPDATE treaties SET similarities = NULL", [])?;
            batch.execute("INSERT OR IGNORE INTO lineage_queue SELECT language FROM treaties", [])?;
            batch.trace_queued_languages()
        })
    }
}
