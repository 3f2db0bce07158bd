//! The most cited decisions, and the most cited works that are not held. Ranking them in SPARQL would take a pass over
//! every decision or mention.

use jurigraph_ontology::terms::{dcterms, jg};
use jurigraph_ontology::{Key, Name};
use oxigraph::model::Literal;
use oxigraph::model::vocab::{rdf, rdfs};
use rusqlite::params;

use super::Analysis;
use crate::error::Result;
use crate::library::{Batch, Snapshot, WorkId};
use crate::rdf::Mapping;

const LISTED: u32 = 100;
const DECISIONS: &str = "list/decisions";
const MISSING: &str = "list/missing";

pub(super) struct Rankings;

impl Snapshot<'_> {
    /// Each key with the number of works that cite it, the most cited first.
    pub fn most_missed(&self) -> Result<Vec<(String, u32)>> {
        self.rows("SELECT key, cited_by FROM most_missed ORDER BY rank", [], |row| Ok(row.try_into()?))
    }

    /// How one of the documents that cite this key writes it.
    pub fn spelling_of(&self, key: &str) -> Result<Option<String>> {
        let Some(document) =
            self.value("SELECT document FROM cited_keys JOIN documents ON id = document WHERE key = ?", [key])?
        else {
            return Ok(None);
        };
        let (text, mut mentions) = (self.text(document)?, self.mentions(document)?.into_iter());
        let first = mentions.find(|mention| mention.targets.first().is_some_and(|target| target.key.as_str() == key));
        Ok(first.map(|mention| text[mention.span].into()))
    }
}

impl Analysis for Rankings {
    fn refresh(&self, batch: &Batch<'_>, _: &[WorkId]) -> Result<()> {
        batch.log(&Name::work(Key::new(DECISIONS)))?;
        let sql = "SELECT key, cited_by FROM (SELECT * FROM missing ORDER BY cited_by DESC, key LIMIT 2 * ?1)
                   WHERE key NOT IN (SELECT key FROM keys) ORDER BY cited_by DESC, key LIMIT ?1";
        let list: Vec<(String, u32)> = batch.view.rows(sql, [LISTED], |row| Ok(row.try_into()?))?;
        if list != batch.view.most_missed()? {
            batch.execute("DELETE FROM most_missed", [])?;
            for ((key, cited_by), rank) in list.iter().zip(1..) {
                batch.execute("INSERT INTO most_missed VALUES (?, ?, ?)", params![rank, key, cited_by])?;
            }
            batch.log(&Name::work(Key::new(MISSING)))?;
        }
        Ok(())
    }

    fn resources(&self, _: &Snapshot<'_>) -> Result<Vec<Key>> {
        Ok(vec![Key::new(DECISIONS), Key::new(MISSING)])
    }

    fn describe_resource(&self, library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()> {
        let missed = if key.as_str() == MISSING { library.most_missed()? } else { Vec::new() };
        let list = mapping.work_iri(key);
        if key.as_str() == DECISIONS {
            let sql = "SELECT identity FROM works WHERE kind = 'decision' ORDER BY cited_by DESC, identity LIMIT ?";
            let decisions: Vec<_> = library
                .column::<String>(sql, [LISTED])?
                .into_iter()
                .map(|identity| mapping.work_iri(&Key::new(identity)))
                .collect();
            mapping.add_each(&list, rdfs::LABEL, decisions.first().map(|_| Literal::from("The most cited decisions")));
            mapping.add_each(&list, jg::MOST_CITED, decisions);
        }
        mapping.add_each(&list, rdfs::LABEL, missed.first().map(|_| Literal::from("The most cited missing works")));
        for (key, cited_by) in missed {
            let work = Name::mint_under(&list, &key);
            mapping.add(&work, rdf::TYPE, jg::MISSING_WORK);
            mapping.add(&work, dcterms::IS_PART_OF, list.clone());
            mapping.add(&work, jg::MISSING_KEY, Literal::from(key));
            mapping.add(&work, jg::MISSED_BY_COUNT, Literal::from(cited_by));
        }
        Ok(())
    }
}
