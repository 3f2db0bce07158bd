//! What the commands, the API and the tables read of treaties, clauses and parties.

use jurigraph_document::Language;
use jurigraph_ontology::Key;
use jurigraph_treaties::difference::{Run, difference};
use jurigraph_treaties::{FAMILY, Party, by_last_day, issues};
use rusqlite::{Params, params};
use serde::Serialize;

use super::held::{HeldTreaty, Selection, TreatyName, treaty_name};
use super::{Profile, rounded};
use crate::error::{Result, StoreError};
use crate::library::{Snapshot, WorkId};

/// A treaty in one language, as a row of a table.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TreatyRow {
    pub treaty: String,
    pub language: String,
    pub title: Option<String>,
    pub date: Option<String>,
    /// Their codes, with spaces between them.
    pub parties: String,
    pub closest_earlier: Option<String>,
    pub similarity: Option<f64>,
    pub closer_to: Option<String>,
    pub novelty: Option<f64>,
}

/// A clause with its issues and lineage, as a row of a table. An undated treaty's clauses have no lineage.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ClauseRow {
    pub treaty: String,
    pub language: String,
    pub date: Option<String>,
    /// The provision's path, or empty if the clause is the whole text.
    pub clause: String,
    pub number: Option<String>,
    pub heading: Option<String>,
    pub chapter: Option<String>,
    pub area: Option<&'static str>,
    pub issue: Option<String>,
    /// Their ids, with spaces between them.
    pub further_issues: String,
    pub earlier_treaty: Option<String>,
    pub earlier_clause: Option<String>,
    pub earlier_date: Option<String>,
    pub similarity: Option<f64>,
    pub is_new: Option<bool>,
    /// The first of its family, which is itself if it is new.
    pub earliest_treaty: Option<String>,
    pub earliest_clause: Option<String>,
    pub earliest_date: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PartyRow {
    pub code: String,
    pub name: String,
    pub language: String,
    pub treaties: u32,
    /// The mean similarity of its treaties to each other, if it has two or more.
    pub consistency: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct TreatyView {
    #[serde(flatten)]
    pub name: TreatyName,
    pub language: String,
    pub parties: Vec<Party>,
    #[serde(flatten)]
    pub profile: Profile,
    pub clauses: Vec<ClauseRow>,
}

/// A clause in a family.
#[derive(Debug, Serialize)]
pub struct Relative {
    #[serde(flatten)]
    pub name: TreatyName,
    pub clause: String,
    pub heading: Option<String>,
    /// Its own closest earlier clause, unless it is the first of the family.
    pub earlier: Option<(Key, String)>,
    pub similarity: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct ClauseLineage {
    #[serde(flatten)]
    pub row: ClauseRow,
    /// From the closest earlier text to this one.
    pub difference: Vec<Run>,
    /// In date order, with the clause itself.
    pub family: Vec<Relative>,
}

/// A clause `c` with its closest earlier one `e`, each with its treaty `?t` and work `?w`.
const CLAUSES: &str = "clauses c CROSS JOIN treaties ct ON ct.document = c.document CROSS JOIN works cw ON cw.id = ct.work
    LEFT JOIN clauses e ON e.id = c.earlier LEFT JOIN treaties et ON et.document = e.document LEFT JOIN works ew ON ew.id = et.work";

impl TreatyRow {
    fn new(held: &HeldTreaty) -> Result<Self> {
        let Profile { closest_earlier, closer_to, novelty, .. } = held.profile()?;
        Ok(Self {
            treaty: held.name.treaty.to_string(),
            language: held.language.clone(),
            title: held.name.title.clone(),
            date: held.name.date.map(String::from),
            parties: held.parties.iter().map(|party| &*party.code).collect::<Vec<_>>().join(" "),
            similarity: closest_earlier.as_ref().map(|earlier| earlier.similarity),
            closest_earlier: closest_earlier.map(|earlier| earlier.treaty.to_string()),
            closer_to,
            novelty,
        })
    }
}

impl Snapshot<'_> {
    /// Each row with the text of its closest earlier clause, if `with_earlier`.
    pub(super) fn clauses_where(
        &self,
        condition: &str,
        values: impl Params,
        with_earlier: bool,
    ) -> Result<Vec<(ClauseRow, Option<String>)>> {
        let earlier_text =
            if with_earlier { "(SELECT text FROM clause_texts WHERE clause = c.earlier)" } else { "NULL" };
        let sql = format!(
            "SELECT cw.identity, ct.language, ct.date, c.path, c.number, c.heading, c.chapter, c.issues, ew.identity, e.path,
                    et.date, c.similarity, c.earliest = c.id, fw.identity, f.path, ft.date, text, {earlier_text}
             FROM {CLAUSES} CROSS JOIN clause_texts ON clause = c.id LEFT JOIN clauses f ON f.id = c.earliest
             LEFT JOIN treaties ft ON ft.document = f.document LEFT JOIN works fw ON fw.id = ft.work
             WHERE {condition} ORDER BY c.id"
        );
        self.rows(&sql, values, |row| {
            let ids: String = row.get(7)?;
            let (main, further) = ids.split_once(' ').unwrap_or((&ids, ""));
            let clause = ClauseRow {
                treaty: row.get(0)?,
                language: row.get(1)?,
                date: row.get(2)?,
                clause: row.get(3)?,
                number: row.get(4)?,
                heading: row.get(5)?,
                chapter: row.get(6)?,
                area: issues::by_id(main).and_then(|issue| issue.area),
                issue: (!main.is_empty()).then(|| main.into()),
                further_issues: further.into(),
                earlier_treaty: row.get(8)?,
                earlier_clause: row.get(9)?,
                earlier_date: row.get(10)?,
                similarity: row.get::<_, Option<f64>>(11)?.map(rounded::<6>),
                is_new: row.get(12)?,
                earliest_treaty: row.get(13)?,
                earliest_clause: row.get(14)?,
                earliest_date: row.get(15)?,
                text: row.get(16)?,
            };
            Ok((clause, row.get(17)?))
        })
    }

    fn clauses_of(&self, treaties: &[HeldTreaty]) -> Result<Vec<ClauseRow>> {
        let mut rows = Vec::new();
        for treaty in treaties {
            rows.extend(
                self.clauses_where("c.document = ?", [treaty.document], false)?.into_iter().map(|(row, _)| row),
            );
        }
        Ok(rows)
    }

    /// A work's clauses in each of its languages; none if it is no treaty.
    pub fn clause_rows(&self, work: WorkId) -> Result<Vec<ClauseRow>> {
        self.clauses_of(&self.treaties_of(work)?)
    }

    /// The clauses of all treaties, or of those in one language, in date order.
    pub fn all_clause_rows(&self, language: Option<Language>) -> Result<Vec<ClauseRow>> {
        self.clauses_of(&self.treaties_where("language = coalesce(?, language)", [language.map(Language::code)])?)
    }

    /// All treaties, or those of one party by its code or name, in date order.
    pub fn treaties(&self, party: Option<&str>) -> Result<Vec<TreatyRow>> {
        let party = party.map(|written| self.party_named(written)).transpose()?;
        let held = self.treaties_where("1", [])?;
        held.iter()
            .filter(|treaty| party.iter().all(|party| treaty.has_party(&party.code)))
            .map(TreatyRow::new)
            .collect()
    }

    pub(super) fn parties_where(&self, condition: &str, values: impl Params) -> Result<Vec<PartyRow>> {
        let sql = format!(
            "SELECT code, name, language, treaties, consistency FROM parties WHERE {condition}
             ORDER BY treaties DESC, code, language != 'en', language"
        );
        self.rows(&sql, values, |row| {
            let (code, name, language, treaties, consistency) = row.try_into()?;
            Ok(PartyRow { code, name, language, treaties, consistency })
        })
    }

    /// A row for each party and language, those with the most treaties first.
    pub fn parties(&self) -> Result<Vec<PartyRow>> {
        self.parties_where("1", [])
    }

    /// The treaty that a key, an IRI or a whole title names. Of `selection` only the language counts.
    pub fn treaty(&self, treaty: &str, selection: &Selection) -> Result<TreatyView> {
        let held = self.treaty_named(treaty, selection)?;
        let (profile, clauses) = (held.profile()?, self.clauses_of(std::slice::from_ref(&held))?);
        Ok(TreatyView { name: held.name, language: held.language, parties: held.parties, profile, clauses })
    }

    /// One clause, by its path or its number. Of `selection` only the language counts.
    pub fn clause_lineage(&self, treaty: &str, clause: &str, selection: &Selection) -> Result<ClauseLineage> {
        let document = self.treaty_named(treaty, selection)?.document;
        let sql = "SELECT id FROM clauses WHERE document = ?1 AND ?2 IN (path, number) ORDER BY path != ?2, id";
        let id: Option<i64> = self.value(sql, params![document, clause])?;
        let found = self.clauses_where("c.id = ?", [id], true)?.pop();
        let (row, earlier_text) = found.ok_or_else(|| StoreError::NotHeld(format!("{treaty}#{clause}")))?;

        let sql = format!(
            "SELECT cw.identity, cw.title, ct.date, c.path, c.heading, ew.identity, e.path, c.similarity FROM {CLAUSES}
             WHERE c.earliest = (SELECT earliest FROM clauses WHERE id = ?) ORDER BY cw.identity, c.id"
        );
        let mut family = self.rows(&sql, [id], |row| {
            let similarity = row.get::<_, Option<f64>>(7)?.filter(|&similarity| similarity >= FAMILY);
            let earlier =
                row.get::<_, Option<String>>(5)?.map(Key::new).zip(row.get(6)?).filter(|_| similarity.is_some());
            let name = treaty_name(row, 0)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
            Ok(Relative {
                name,
                clause: row.get(3)?,
                heading: row.get(4)?,
                earlier,
                similarity: similarity.map(rounded::<6>),
            })
        })?;
        family.sort_by_key(|relative| relative.name.date.map(by_last_day));
        let difference = earlier_text.map(|earlier| difference(&earlier, &row.text)).unwrap_or_default();
        Ok(ClauseLineage { row, difference, family })
    }
}
