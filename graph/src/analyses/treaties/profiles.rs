//! How whole treaties compare: each one's nearest, its parties' earlier practice, and each party's consistency.

use std::collections::BTreeMap;

use jurigraph_ontology::{Key, Name};
use jurigraph_treaties::similarity::{GramSet, table};
use jurigraph_treaties::{Party, is_earlier, mean};
use rusqlite::params;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::held::HeldTreaty;
use super::{party_key, rounded};
use crate::error::Result;
use crate::library::{Batch, Snapshot};

const MOST_NEIGHBOURS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The most similar treaties of any date, the closest first.
    pub nearest: Vec<Neighbour>,
    pub closest_earlier: Option<Neighbour>,
    /// For each party that has earlier treaties, the closest first.
    pub practice: Vec<PartyPractice>,
    /// The party whose earlier practice is closer than any other's, of two or more.
    pub closer_to: Option<String>,
    /// The share of its text that is in new clauses.
    pub novelty: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub treaty: Key,
    pub similarity: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyPractice {
    /// Its code.
    pub party: String,
    /// How many earlier treaties it has, and the mean similarity to them.
    pub treaties: usize,
    pub similarity: f64,
}

pub(super) struct Measured {
    pub set: GramSet,
    pub novelty: Option<f64>,
}

impl Profile {
    /// Of `treaties[own]`, which has these similarities to them.
    pub(super) fn new(treaties: &[&HeldTreaty], own: usize, similarities: &[f32], novelty: Option<f64>) -> Self {
        let is_before = |other: usize| {
            treaties[other].name.date.zip(treaties[own].name.date).is_some_and(|(a, b)| is_earlier(a, b))
        };
        let mut others: Vec<_> =
            (0..treaties.len()).filter(|&other| other != own && similarities[other] > 0.0).collect();
        others.sort_by(|&one, &other| similarities[other].total_cmp(&similarities[one]));
        let neighbour = |&other: &usize| Neighbour {
            treaty: treaties[other].name.treaty.clone(),
            similarity: rounded::<6>(similarities[other].into()),
        };
        let practice = |party: &Party| {
            let earlier =
                (0..treaties.len()).filter(|&other| is_before(other) && treaties[other].has_party(&party.code));
            let earlier: Vec<f64> = earlier.map(|other| similarities[other].into()).collect();
            let similarity = rounded::<6>(mean(earlier.iter().copied())?);
            Some(PartyPractice { party: party.code.clone(), treaties: earlier.len(), similarity })
        };
        let mut practice: Vec<_> = treaties[own].parties.iter().filter_map(practice).collect();
        practice.sort_by(|one, other| other.similarity.total_cmp(&one.similarity));
        Self {
            nearest: others.iter().take(MOST_NEIGHBOURS).map(neighbour).collect(),
            closest_earlier: others.iter().find(|&&other| is_before(other)).map(neighbour),
            closer_to: practice
                .first_chunk()
                .filter(|[a, b]| a.similarity > b.similarity)
                .map(|[a, _]| a.party.clone()),
            practice,
            novelty: novelty.map(rounded::<6>),
        }
    }
}

impl Snapshot<'_> {
    /// The stored similarity of each of these whole treaties to each.
    pub(super) fn stored_similarities(&self, treaties: &[&HeldTreaty]) -> Result<Vec<Vec<f32>>> {
        let places: FxHashMap<_, _> =
            treaties.iter().enumerate().map(|(place, treaty)| (treaty.document as u32, place)).collect();
        let mut matrix = vec![vec![0.0; treaties.len()]; treaties.len()];
        for (one, treaty) in treaties.iter().enumerate() {
            let sql = "SELECT similarities FROM treaties WHERE document = ? AND similarities NOT NULL";
            let bytes: Vec<u8> = self.value(sql, [treaty.document])?.unwrap_or_default();
            for &[document, similarity] in bytes.as_chunks::<4>().0.as_chunks::<2>().0 {
                if let Some(&other) = places.get(&u32::from_le_bytes(document)) {
                    matrix[one][other] = f32::from_le_bytes(similarity);
                    matrix[other][one] = matrix[one][other];
                }
            }
        }
        Ok(matrix)
    }
}

impl Batch<'_> {
    /// `treaties` are all that the language has.
    pub(super) fn renew_profiles(
        &self,
        language: &str,
        treaties: &[HeldTreaty],
        measured: Vec<Measured>,
    ) -> Result<()> {
        let (sets, novelties): (Vec<_>, Vec<_>) =
            measured.into_iter().map(|treaty| (treaty.set, treaty.novelty)).unzip();
        let unmeasured: Vec<i64> =
            self.view.column("SELECT document FROM treaties WHERE similarities IS NULL ORDER BY 1", [])?;
        let new: Vec<_> =
            (0..treaties.len()).filter(|&index| unmeasured.binary_search(&treaties[index].document).is_ok()).collect();
        let new_sets: Vec<_> = new.iter().map(|&index| sets[index].clone()).collect();
        for (index, row) in new.into_iter().zip(table(&new_sets, &sets)) {
            let entry = |(other, similarity): (&HeldTreaty, f64)| {
                [(other.document as u32).to_le_bytes(), (similarity as f32).to_le_bytes()]
            };
            let bytes: Vec<u8> = treaties.iter().zip(row).flat_map(entry).flatten().collect();
            self.execute(
                "UPDATE treaties SET similarities = ? WHERE document = ?",
                params![bytes, treaties[index].document],
            )?;
        }

        let treaties: Vec<_> = treaties.iter().collect();
        let matrix = self.view.stored_similarities(&treaties)?;
        for (index, treaty) in treaties.iter().enumerate() {
            let profile = serde_json::to_string(&Profile::new(&treaties, index, &matrix[index], novelties[index]))?;
            if treaty.profile.as_ref() != Some(&profile) {
                self.execute("UPDATE treaties SET profile = ? WHERE document = ?", params![profile, treaty.document])?;
                self.log(&treaty.owner())?;
            }
        }
        self.renew_parties(language, &treaties, &matrix)
    }

    fn renew_parties(&self, language: &str, treaties: &[&HeldTreaty], matrix: &[Vec<f32>]) -> Result<()> {
        let mut parties = BTreeMap::<&str, (&str, Vec<usize>)>::new();
        for (index, treaty) in treaties.iter().enumerate() {
            for party in &treaty.parties {
                parties.entry(&party.code).or_insert((&party.name, Vec::new())).1.push(index);
            }
        }
        let former: Vec<String> =
            self.view.column("DELETE FROM parties WHERE language = ? RETURNING code", [language])?;
        for (code, (name, own)) in &parties {
            let pairs = own
                .iter()
                .enumerate()
                .flat_map(|(place, &one)| own[..place].iter().map(move |&other| matrix[one][other].into()));
            let values = params![code, language, name, own.len() as i64, mean(pairs).map(rounded::<6>)];
            self.execute("INSERT INTO parties VALUES (?, ?, ?, ?, ?)", values)?;
        }
        former
            .iter()
            .map(String::as_str)
            .chain(parties.into_keys())
            .try_for_each(|code| self.log(&Name::work(party_key(code))))
    }
}
