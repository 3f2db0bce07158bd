//! Compares the projections with the library.

use std::num::NonZero;

use oxigraph::model::Quad;
use oxigraph::store::Store as Oxigraph;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::checksums::Checksums;
use super::{Checkpoint, Progress};
use crate::error::Result;
use crate::library::{Owner, Snapshot};
use crate::store::Store;
use crate::{rdf, search};

#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub documents: usize,
    pub triples: usize,
    /// How many changes the graph lacked at first. That is no fault: it catches up before it is compared.
    pub changes_behind: i64,
    /// Only a backup mends these.
    pub library_faults: Vec<String>,
    /// A rebuild mends these.
    pub projection_faults: Vec<String>,
}

impl Store {
    /// Reads everything that the store holds.
    pub fn check(&self, threads: NonZero<usize>, progress: Progress<'_>) -> Result<Checked> {
        let mut library = self.library()?;
        let mut checked = Checked { library_faults: library.snapshot()?.faults(), ..Checked::default() };
        if !checked.library_faults.is_empty() {
            return Ok(checked);
        }
        checked.changes_behind = self.graph(threads)?.changes_behind()?;
        loop {
            let checkpoint = match self.graph(threads)?.catch_up(progress) {
                Ok(checkpoint) => checkpoint,
                Err(error) => return Ok(Checked { projection_faults: vec![error.to_string()], ..checked }),
            };
            let snapshot = library.snapshot()?;
            let of_search =
                search::upkeep::faults(self, &snapshot).unwrap_or_else(|error| Some(vec![error.to_string()]));
            // Otherwise someone has written meanwhile.
            if let Some(faults) = of_search
                && snapshot.latest_mark()? == checkpoint.mark
            {
                (checked.documents, checked.projection_faults) = (snapshot.document_count()?, faults);
                if let Err(error) = compare_graph(&snapshot, &checkpoint, &mut checked, progress) {
                    checked.projection_faults.push(error.to_string());
                }
                return Ok(checked);
            }
        }
    }
}

fn compare_graph(
    library: &Snapshot<'_>,
    checkpoint: &Checkpoint,
    checked: &mut Checked,
    progress: Progress<'_>,
) -> Result<()> {
    checked.projection_faults.extend(Checksums::read(&checkpoint.folder)?.faults(&checkpoint.folder));
    let (graph, base, owners) = (Oxigraph::open_read_only(&checkpoint.folder)?, library.base_iri()?, library.owners()?);
    let compare = |library: &Snapshot<'_>, owner| {
        let quads = as_stored(owner, rdf::quads_of(library, &base, owner)?)?;
        let held = quads.iter().map(|quad| graph.contains(quad).map(usize::from)).sum::<Result<usize, _>>()?;
        Ok((owner, quads.len(), held))
    };
    let (mut done, mut found) = (0, 0);
    library.each_in_parallel(&owners, compare, |(owner, wanted, held)| {
        progress(done, owners.len());
        if held < wanted {
            checked.projection_faults.push(format!("the graph lacks {} triples of {owner}", wanted - held));
        }
        (done, found, checked.triples) = (done + 1, found + held, checked.triples + wanted);
        Ok(())
    })?;
    let extra = graph.len()?.saturating_sub(found);
    if extra > 0 {
        checked.projection_faults.push(format!("the graph has {extra} triples that the library doesn't give"));
    }
    Ok(())
}

/// Each once. Oxigraph takes the user's `007` and `7` for one number.
fn as_stored(owner: &Owner, quads: Vec<Quad>) -> Result<Vec<Quad>> {
    if let Owner::Ours(_) = owner {
        return Ok(quads.into_iter().collect::<FxHashSet<_>>().into_iter().collect());
    }
    let graph = Oxigraph::new()?;
    graph.extend(quads)?;
    Ok(graph.iter().collect::<Result<_, _>>()?)
}
