//! The treaties and clauses in the tables, and which of them a user means.

use std::collections::BTreeSet;

use jurigraph_document::{Date, Language};
use jurigraph_ontology::{Key, Name};
use jurigraph_treaties::{Clause, Party, Treaty, by_last_day, issues};
use rusqlite::{Params, Row, params};
use serde::{Deserialize, Serialize};

use super::Profile;
use crate::error::{Result, StoreError};
use crate::library::{DocumentId, Snapshot, WorkId};

/// Which texts are compared.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Selection {
    /// Without one, the language that the treaties in question share: English if they share several.
    pub language: Option<Language>,
    /// Words of a chapter's heading. `investment` also takes whole investment treaties. Without any, or with `all`,
    /// whole treaties.
    pub chapter: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TreatyName {
    pub treaty: Key,
    pub title: Option<String>,
    pub date: Option<Date>,
}

/// A treaty in one language.
pub(super) struct HeldTreaty {
    pub document: DocumentId,
    pub name: TreatyName,
    pub language: String,
    pub parties: Vec<Party>,
    /// JSON, until it is needed.
    pub profile: Option<String>,
}

impl HeldTreaty {
    pub fn owner(&self) -> Name {
        Name::work(self.name.treaty.clone())
    }

    pub fn has_party(&self, code: &str) -> bool {
        self.parties.iter().any(|party| party.code == code)
    }

    pub fn profile(&self) -> Result<Profile> {
        Ok(self.profile.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }
}

/// Reads an identity, a title and a date from three columns.
pub(super) fn treaty_name(row: &Row<'_>, first: usize) -> Result<Option<TreatyName>> {
    let (title, date) =
        (row.get(first + 1)?, row.get::<_, Option<String>>(first + 2)?.and_then(|date| date.parse().ok()));
    Ok(row.get::<_, Option<String>>(first)?.map(|identity| TreatyName { treaty: Key::new(identity), title, date }))
}

pub(super) fn refusal(message: impl ToString) -> StoreError {
    StoreError::Request(message.to_string())
}

impl Selection {
    /// Of the languages that would do. `subject` says whose they are.
    pub(super) fn language_among(&self, available: &BTreeSet<&str>, subject: &str) -> Result<String> {
        let listed = available.iter().copied().collect::<Vec<_>>().join(", ");
        let only = available.first().filter(|_| available.len() == 1);
        match self.language.map(Language::code) {
            Some(wanted) if available.contains(wanted) => Ok(wanted.into()),
            Some(wanted) => Err(refusal(format!("{subject}: there is no text in {wanted}, only in {listed}"))),
            None => available.get("en").or(only).map(|language| language.to_string()).ok_or_else(|| {
                refusal(format!(
                    "{subject}: the texts are in a mix of languages ({listed}); choose one with --language"
                ))
            }),
        }
    }
}

impl Snapshot<'_> {
    pub fn has_treaties(&self) -> Result<bool> {
        Ok(self.value::<bool>("SELECT 1 FROM treaties", [])?.is_some())
    }

    /// In order of date, identity and language. The undated come last.
    pub(super) fn treaties_where(&self, condition: &str, values: impl Params) -> Result<Vec<HeldTreaty>> {
        let sql = format!(
            "SELECT identity, title, treaties.date, document, language, parties, profile
             FROM treaties JOIN works ON id = work WHERE {condition} ORDER BY identity, language != 'en', language"
        );
        let mut treaties = self.rows(&sql, values, |row| {
            Ok(HeldTreaty {
                name: treaty_name(row, 0)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?,
                document: row.get(3)?,
                language: row.get(4)?,
                parties: serde_json::from_str(&row.get::<_, String>(5)?)?,
                profile: row.get(6)?,
            })
        })?;
        treaties.sort_by_key(|treaty| (treaty.name.date.is_none(), treaty.name.date.map(by_last_day)));
        Ok(treaties)
    }

    pub(super) fn treaties_of(&self, work: WorkId) -> Result<Vec<HeldTreaty>> {
        self.treaties_where("work = ?", [work])
    }

    pub(super) fn treaties_in(&self, language: &str) -> Result<Vec<HeldTreaty>> {
        self.treaties_where("language = ?", [language])
    }

    /// The language versions of the treaty that a key, an IRI or a whole title names.
    pub(super) fn versions_named(&self, written: &str) -> Result<Vec<HeldTreaty>> {
        let versions = match self.identity_named(written) {
            Ok(identity) => self.treaties_where("identity = ?", [identity.as_str()])?,
            Err(StoreError::NotHeld(_)) => self.treaties_where("title = ? COLLATE NOCASE", [written.trim()])?,
            Err(error) => return Err(error),
        };
        let identities: BTreeSet<_> = versions.iter().map(|version| version.name.treaty.to_string()).collect();
        match identities.len() {
            0 => Err(StoreError::NotHeld(format!("{written} that is a treaty"))),
            1 => Ok(versions),
            _ => Err(refusal(format!(
                "{written} fits several treaties; name one of {}",
                Vec::from_iter(identities).join(", ")
            ))),
        }
    }

    pub(super) fn treaty_named(&self, written: &str, selection: &Selection) -> Result<HeldTreaty> {
        let mut versions = self.versions_named(written)?;
        if selection.language.is_some() {
            let language =
                selection.language_among(&versions.iter().map(|version| &*version.language).collect(), written)?;
            versions.retain(|version| version.language == language);
        }
        Ok(versions.swap_remove(0))
    }

    /// Takes a country's code or name, or the name of another party that some held treaty has.
    pub(super) fn party_named(&self, written: &str) -> Result<Party> {
        let party = Party::named(written);
        match self.value::<String>("SELECT min(name) FROM parties WHERE code = ? GROUP BY code", [&party.code])? {
            Some(name) => Ok(Party { name, ..party }),
            None if party.is_country() => Ok(party),
            None => Err(refusal(format!(
                "{written:?} is an unknown country, and no party to any treaty in the store; give a name such as Peru, \
                 or an ISO code such as PER or PE"
            ))),
        }
    }

    /// A treaty with the clauses that are selected.
    pub(super) fn selected(&self, held: &HeldTreaty, selection: &Selection) -> Result<Treaty> {
        let chapter = selection.chapter.as_deref().map(|words| words.trim().to_lowercase());
        let sql = "SELECT path, number, heading, chapter, is_investment, issues, text
                   FROM clauses CROSS JOIN clause_texts ON clause = id WHERE document = ?1 AND CASE coalesce(?2, 'all')
                   WHEN 'all' THEN 1 WHEN 'investment' THEN is_investment ELSE instr(lower(chapter), ?2) END ORDER BY id";
        let clauses = self.rows(sql, params![held.document, chapter], |row| {
            let (path, number, heading, chapter, is_investment, ids, text): (_, _, _, _, _, String, _) =
                row.try_into()?;
            let issues = ids.split(' ').filter_map(issues::by_id).collect();
            Ok(Clause { path, number, heading, chapter, is_investment, issues, text })
        })?;
        let TreatyName { treaty: key, title, date } = held.name.clone();
        Ok(Treaty { key, title, date, parties: held.parties.clone(), clauses })
    }

    /// The first `most` of the treaties that have any of the selected clauses, with those.
    pub(super) fn all_selected<'a>(
        &self,
        held: impl IntoIterator<Item = &'a HeldTreaty>,
        selection: &Selection,
        most: usize,
    ) -> Result<Vec<Treaty>> {
        let treaties = held.into_iter().map(|held| self.selected(held, selection));
        treaties.filter(|treaty| !treaty.as_ref().is_ok_and(|treaty| treaty.clauses.is_empty())).take(most).collect()
    }

    /// All treaties in one language, the one that is selected or else English or the only one.
    pub(super) fn treaties_for(&self, selection: &Selection) -> Result<(String, Vec<HeldTreaty>)> {
        let languages: Vec<String> = self.column("SELECT DISTINCT language FROM treaties", [])?;
        if languages.is_empty() {
            return Err(refusal("the store holds no treaties; ingest some first"));
        }
        let language =
            selection.language_among(&languages.iter().map(String::as_str).collect(), "the store's treaties")?;
        Ok((language.clone(), self.treaties_in(&language)?))
    }

    /// The language, and every treaty in it with its selected clauses, in date order.
    pub fn treaty_corpus(&self, selection: &Selection) -> Result<(String, Vec<Treaty>)> {
        let (language, held) = self.treaties_for(selection)?;
        Ok((language, self.all_selected(&held, selection, usize::MAX)?))
    }
}
