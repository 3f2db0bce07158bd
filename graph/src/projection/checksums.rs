//! A checkpoint's list of its tables with their hashes. Reading those files takes a small part of the time that
//! Oxigraph needs to validate them triple by triple.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

const LIST: &str = "checksums.json";

#[derive(Default)]
pub struct Checksums(BTreeMap<String, String>);

/// The names of the files that hold a database's triples and strings. None changes once it is written.
pub fn tables(database: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(database)?.flatten().filter_map(|file| file.file_name().into_string().ok());
    Ok(names.filter(|name| name.ends_with(".sst")).collect())
}

fn hash(file: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(file)?)?.finalize().to_string())
}

impl Checksums {
    pub fn read(checkpoint: &Path) -> io::Result<Self> {
        Ok(Self(serde_json::from_slice(&fs::read(checkpoint.join(LIST))?)?))
    }

    /// Writes the list of a checkpoint that was made from this one. Only its new tables are read.
    pub fn write_for_successor(&self, checkpoint: &Path) -> io::Result<()> {
        let entry = |name: String| {
            let hash = self.0.get(&name).cloned().map_or_else(|| hash(&checkpoint.join(&name)), Ok)?;
            Ok((name, hash))
        };
        let hashes: BTreeMap<_, _> = tables(checkpoint)?.into_par_iter().map(entry).collect::<io::Result<_>>()?;
        let mut list = File::create(checkpoint.join(LIST))?;
        list.write_all(&serde_json::to_vec(&hashes)?)?;
        list.sync_all()
    }

    pub fn faults(&self, checkpoint: &Path) -> Vec<String> {
        let damaged =
            self.0.par_iter().filter(|(name, wanted)| !hash(&checkpoint.join(name)).is_ok_and(|hash| hash == **wanted));
        damaged.map(|(name, _)| format!("the graph's file {name} is damaged")).collect()
    }
}
