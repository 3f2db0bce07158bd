//! The names under which local files were stored. A file keeps its name when it comes again by way of another folder,
//! since a second copy would make every citation of it ambiguous.

use jurigraph_intake::{Input, Source};
use rustc_hash::FxHashMap;

use super::Snapshot;
use super::write::split_source_name;
use crate::error::Result;

/// Collections and names, by the place and the last step of the name, which tells an archive's files apart.
#[derive(Default)]
pub struct Places(FxHashMap<(String, String), Vec<(String, String)>>);

fn last_step(name: &str) -> String {
    name.rsplit('/').next().unwrap_or_default().into()
}

impl Places {
    /// None count if the user names the collection.
    pub fn for_input(input: &Input, library: &Snapshot<'_>) -> Result<Self> {
        let mut places = Self::default();
        if input.collection.is_none() && !input.paths.is_empty() {
            let sql = "SELECT DISTINCT place, source_name FROM works CROSS JOIN documents ON work = works.id
                       WHERE identity GLOB 'local/*' AND place NOT NULL";
            for (place, source) in library.rows(sql, [], |row| Ok(<(String, String)>::try_from(row)?))? {
                let (collection, name) = split_source_name(&source);
                places.0.entry((place, last_step(name))).or_default().push((collection.into(), name.into()));
            }
        }
        Ok(places)
    }

    pub fn keep_earlier_name(&self, source: &mut Source, input: &Input) {
        let Source { place: Some(place), collection, name: Some(name), .. } = source else { return };
        let earlier = self.0.get(&(place.clone(), last_step(name))).map_or(&[][..], Vec::as_slice);
        let ends_with = |long: &str, short: &str| format!("/{long}").ends_with(&format!("/{short}"));
        // A metadata table finds a file by the end of its name, so that must not get shorter.
        let has_table = input.catalogue.digest().is_some();
        let mut fitting = earlier.iter().filter(|(_, old)| ends_with(old, name) || !has_table && ends_with(name, old));
        if earlier.iter().all(|(old, _)| old != collection)
            && let (Some(only), None) = (fitting.next(), fitting.next())
        {
            (*collection, *name) = only.clone();
        }
    }
}
