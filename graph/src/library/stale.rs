//! Findings that an older reader or extractor made, and making them again.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jurigraph_document::{Document, Mention};
use jurigraph_intake::{Extraction, Fingerprint, Input, Recipe, Source, Unit, Versions};
use jurigraph_ontology::Key;
use rayon::prelude::*;
use rusqlite::params;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::contents::{pack, unpack};
use super::write::split_source_name;
use super::{Batch, DocumentId, Library, Prepared, Snapshot};
use crate::error::Result;
use crate::linker::{Link, Linker};
use crate::projection::Progress;

/// So many documents are read, made again and committed together.
const BATCH: usize = 64;

#[derive(Debug, Default, Serialize)]
pub struct Renewal {
    pub stale: usize,
    pub links_gained: Vec<ChangedLink>,
    pub links_lost: Vec<ChangedLink>,
    /// The documents that keep their old findings, with the cause.
    pub failures: Vec<(Key, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ChangedLink {
    pub document: Key,
    pub words: String,
    /// An identity, with `#` and the path of a provision.
    pub target: String,
}

/// A recipe and the options that it stands for, or why those can't be had.
type Options = Result<Arc<(Recipe, Input)>, String>;

struct Stale {
    id: DocumentId,
    unit: Unit,
    held: Extraction,
    fingerprint: Fingerprint,
    documents_in_unit: usize,
    /// `None` for a document of format 1.
    options: Option<Options>,
}

impl Snapshot<'_> {
    /// The documents that another version of a reader or an extractor made.
    pub fn stale_documents(&self) -> Result<Vec<DocumentId>> {
        let sql = "SELECT id FROM documents WHERE iif(recipe IS NULL, ?1,
                   recipe IN (SELECT id FROM recipes WHERE recipes.recipe -> 'versions' != ?2))";
        let current = Versions::current();
        self.column(sql, params![current != Versions::of_format_1(), serde_json::to_string(&current)?])
    }

    fn options(&self, recipe: i64) -> Result<Options> {
        let json = self.value::<String>("SELECT recipe FROM recipes WHERE id = ?", [recipe])?;
        let recipe: Recipe = serde_json::from_str(&json.unwrap_or_default())?;
        let mut with_bytes = recipe.clone();
        for file in with_bytes.aids.values_mut() {
            let Some(packed) = self.value::<Vec<u8>>("SELECT bytes FROM recipe_files WHERE hash = ?", [&file.hash])?
            else {
                return Ok(Err(
                    "it was extracted elsewhere, with a table or model that the store lacks; ingest its file again"
                        .into(),
                ));
            };
            file.bytes = unpack(&packed)?;
        }
        Ok(with_bytes.input().map(|input| Arc::new((recipe, input))))
    }

    /// `None` if it has been replaced or removed meanwhile.
    fn stale(&self, id: DocumentId, known: &mut FxHashMap<i64, Options>) -> Result<Option<Stale>> {
        type Row = (String, Option<String>, String, Fingerprint, u32, Option<i64>, Vec<u8>);
        let sql = "SELECT identity, place, source_name, fingerprint, documents_in_unit, recipe, bytes
                   FROM documents JOIN works ON works.id = work JOIN originals ON document = documents.id WHERE documents.id = ?";
        let Some(row) = self.rows(sql, [id], |row| Ok(Row::try_from(row)?))?.pop() else { return Ok(None) };
        let (identity, place, source_name, fingerprint, documents_in_unit, recipe, original) = row;
        let (collection, name) = split_source_name(&source_name);
        let name = (!name.is_empty()).then(|| name.into());
        let source = Source::new(identity.clone(), place, collection.into(), name);
        let document = Document {
            metadata: self.metadata(id)?,
            text: self.text(id)?,
            parts: self.parts(id)?,
            ..Document::default()
        };
        let held = Extraction {
            identity: Key::new(identity),
            document,
            mentions: self.found_mentions(id)?,
            frames: self.frames(id)?,
        };
        let unit = Unit::of_original(source, if original.is_empty() { original } else { unpack(&original)? }, &held);
        if let Some(recipe) = recipe.filter(|recipe| !known.contains_key(recipe)) {
            known.insert(recipe, self.options(recipe)?);
        }
        let options = recipe.map(|recipe| known[&recipe].clone());
        Ok(Some(Stale { id, unit, held, fingerprint, documents_in_unit: documents_in_unit as usize, options }))
    }

    /// Where these mentions of a document lead, with its corrections in place.
    fn links_from(&self, linker: &mut Linker<'_>, id: DocumentId, from: &Extraction) -> Result<BTreeSet<ChangedLink>> {
        let Extraction { identity, document, mentions, .. } = from;
        // A correction's place is only known in the text that is held.
        let corrected = if self.text(id)? == document.text { self.corrected(id, mentions)? } else { None };
        let mut links = BTreeSet::new();
        for mention @ Mention { span, .. } in corrected.as_ref().unwrap_or(mentions) {
            if let Link::Linked { work, paths, .. } = linker.resolve(mention, &document.text, &document.metadata)? {
                links.extend(paths.iter().map(|path| ChangedLink {
                    document: identity.clone(),
                    words: document.text[*span].into(),
                    target: format!("{}#{path}", work.identity).trim_end_matches('#').into(),
                }));
            }
        }
        Ok(links)
    }
}

impl Stale {
    /// Format 1 kept no options, but its fingerprint tells whether a guess at them is right.
    fn guess_options(&self) -> Options {
        let fitting = Recipe::candidates_of_format_1(&self.held.document.metadata).into_iter().find_map(|recipe| {
            let input = recipe.input().ok()?;
            (self.unit.fingerprint_under(&recipe.versions, &input) == self.fingerprint)
                .then(|| Arc::new((recipe, input)))
        });
        fitting.ok_or_else(|| "it was made with options that the store didn't record; ingest its file again".into())
    }

    fn remake(self) -> Result<Prepared, String> {
        let options = self.options.clone().unwrap_or_else(|| self.guess_options())?;
        let (recipe, input) = &*options;
        let extraction = self.unit.remake(self.held, recipe, input).map_err(|error| error.to_string())?;
        let fingerprint = if recipe.has_catalogue { self.fingerprint } else { self.unit.fingerprint(input) };
        let mut renewed = recipe.clone();
        renewed.versions = Versions::current();
        let mut prepared = Prepared::new(extraction, &self.unit, fingerprint, &renewed, self.documents_in_unit)
            .map_err(|error| error.to_string())?;
        if self.unit.bytes.is_empty() {
            prepared.forget_original();
        }
        Ok(prepared)
    }
}

impl Batch<'_> {
    /// Keeps the tables and models that an ingest is given, for making its findings again.
    pub(crate) fn keep_aids(&self, input: &Input) -> Result<()> {
        input.aids.values().try_for_each(|file| {
            self.execute("INSERT OR IGNORE INTO recipe_files VALUES (?, ?)", params![file.hash, pack(&file.bytes)?])
                .map(drop)
        })
    }
}

impl Library {
    /// Makes stale findings again, on the current thread pool. A dry run stores nothing, and lists the links that
    /// would be gained and lost. The projections follow when they next catch up.
    pub fn renew_findings(&mut self, is_dry_run: bool, progress: Progress<'_>) -> Result<Renewal> {
        let (documents, mut known) = (self.snapshot()?.stale_documents()?, FxHashMap::default());
        let mut renewal = Renewal { stale: documents.len(), ..Renewal::default() };
        for (done, documents) in documents.chunks(BATCH).enumerate() {
            progress(done * BATCH, renewal.stale);
            let library = self.snapshot()?;
            let stale = documents.iter().filter_map(|&id| library.stale(id, &mut known).transpose());
            let remake = |stale: Stale| {
                let (id, identity) = (stale.id, stale.held.identity.clone());
                let remade = catch_unwind(AssertUnwindSafe(|| stale.remake()));
                let remade = remade.unwrap_or_else(|_| Err("a fault in Jurigraph stopped it from being read".into()));
                remade.map(|prepared| (id, prepared)).map_err(|cause| (identity, cause))
            };
            let results: Vec<_> = stale.collect::<Result<Vec<_>>>()?.into_par_iter().map(remake).collect();
            let mut remade = Vec::new();
            for result in results {
                result.map_or_else(|failure| renewal.failures.push(failure), |made| remade.push(made));
            }
            if is_dry_run {
                let mut linker = Linker::new(&library);
                for (id, new) in &remade {
                    let Some(old) = library.stale(*id, &mut known)? else { continue };
                    let before = library.links_from(&mut linker, *id, &old.held)?;
                    let after = library.links_from(&mut linker, *id, &new.extraction)?;
                    renewal.links_gained.extend(after.difference(&before).cloned());
                    renewal.links_lost.extend(before.difference(&after).cloned());
                }
            } else {
                drop(library);
                self.write(|batch| remade.iter().try_for_each(|(id, new)| batch.renew(*id, new)))?;
            }
        }
        Ok(renewal)
    }
}
