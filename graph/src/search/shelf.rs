//! Every work's authority, date and facets, in memory.

use std::collections::BTreeMap;

use jurigraph_ontology::Key;
use rustc_hash::FxHashMap;
use strum::{IntoStaticStr, VariantArray};

use crate::error::Result;
use crate::library::{Snapshot, WorkId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Facet {
    Kind,
    Jurisdiction,
    Court,
    Year,
    Topic,
}

impl Facet {
    pub const ALL: &[Self] = Self::VARIANTS;
}

pub struct FacetCount {
    pub facet: Facet,
    /// A court and a topic are given by their keys.
    pub value: String,
    pub label: String,
    pub works: usize,
}

pub struct Entry {
    pub identity: Key,
    pub cited_by: u32,
    /// The date's digits as one number; zero if it has none.
    pub day: u32,
    values: Vec<usize>,
}

#[derive(Default)]
pub struct Shelf {
    /// In the order of their identities.
    pub entries: Vec<Entry>,
    places: FxHashMap<WorkId, usize>,
    /// Each facet value's number.
    values: BTreeMap<(Facet, String), usize>,
    /// By those numbers.
    labels: Vec<String>,
}

impl Shelf {
    pub fn read(library: &Snapshot<'_>) -> Result<Self> {
        let mut shelf = Self::default();
        let sql =
            "SELECT id, identity, cited_by, CAST(substr(replace(date, '-', '') || '0000', 1, 8) AS INTEGER), kind,
                   (SELECT metadata ->> 'jurisdiction' FROM documents WHERE work = works.id ORDER BY version DESC),
                   court, substr(date, 1, 4) FROM works ORDER BY identity";
        library.rows(sql, [], |row| {
            let (work, identity, day) =
                (row.get(0)?, Key::new(row.get::<_, String>(1)?), row.get::<_, Option<u32>>(3)?);
            shelf.places.insert(work, shelf.entries.len());
            shelf.entries.push(Entry { identity, cited_by: row.get(2)?, day: day.unwrap_or(0), values: Vec::new() });
            for (facet, column) in [Facet::Kind, Facet::Jurisdiction, Facet::Court, Facet::Year].into_iter().zip(4..) {
                row.get::<_, Option<String>>(column)?.into_iter().for_each(|value| shelf.tag(work, facet, value, None));
            }
            Ok(())
        })?;
        let sql = "SELECT work, 'topic/' || topics.language || '/' || number, coalesce(editor_label, label) FROM topics
                   CROSS JOIN topic_weights ON (topic_weights.language, topic, is_main) = (topics.language, number, 1)";
        library.rows(sql, [], |row| {
            shelf.tag(row.get(0)?, Facet::Topic, row.get(1)?, row.get(2)?);
            Ok(())
        })?;
        Ok(shelf)
    }

    fn tag(&mut self, work: WorkId, facet: Facet, value: String, label: Option<String>) {
        let number = *self.values.entry((facet, value)).or_insert_with_key(|(_, value)| {
            let label = match facet {
                Facet::Court => jurigraph_citations::court_name(&Key::new(value)),
                Facet::Jurisdiction => Some(value.to_uppercase()),
                _ => label,
            };
            self.labels.push(label.unwrap_or_else(|| value.clone()));
            self.labels.len() - 1
        });
        self.place_of(work).into_iter().for_each(|place| self.entries[place].values.push(number));
    }

    pub fn place_of(&self, work: WorkId) -> Option<usize> {
        self.places.get(&work).copied()
    }

    /// Keeps the works that pass every filter, and counts their facets.
    pub fn narrow(&self, scored: &mut Vec<(usize, f64)>, filters: &[(Facet, String)]) -> Vec<FacetCount> {
        for filter in filters {
            let wanted = self.values.get(filter);
            scored.retain(|&(place, _)| wanted.is_some_and(|wanted| self.entries[place].values.contains(wanted)));
        }
        let mut counts = vec![0; self.values.len()];
        scored.iter().flat_map(|&(place, _)| &self.entries[place].values).for_each(|&value| counts[value] += 1);
        let present = self.values.iter().filter(|&(_, &number)| counts[number] > 0);
        let mut facets: Vec<_> = present
            .map(|((facet, value), &number)| FacetCount {
                facet: *facet,
                value: value.clone(),
                label: self.labels[number].clone(),
                works: counts[number],
            })
            .collect();
        facets.sort_by_key(|count| (count.facet, std::cmp::Reverse(count.works)));
        facets
    }
}
