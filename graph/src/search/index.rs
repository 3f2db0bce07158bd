//! The tantivy index, which follows the library's change log. It has one entry a work, with the latest text in each
//! of its languages, and stores no text.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use jurigraph_ontology::Key;
use tantivy::collector::Count;
use tantivy::query::TermQuery;
use tantivy::schema::{FAST, Field, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions};
use tantivy::store::Compressor;
use tantivy::{Document, Index, IndexSettings, IndexWriter, ReloadPolicy, Searcher, TantivyDocument, Term};

use super::words::{LANGUAGES, Terms, language_index};
use crate::error::Result;
use crate::library::{Mark, Owner, Snapshot, Work};
use crate::store::Store;

/// Raise it when the same library gives other terms, so that every index is rebuilt.
const VERSION: u32 = 1;

pub const LOCK: &str = "search.lock";
pub const WORK: &str = "work";
const IDENTITY: &str = "identity";
/// Differs when the work's documents do. The log also names works of which only the links changed.
const EDITION: &str = "edition";

const BYTES_PER_THREAD: usize = 48 << 20;
const MOST_THREADS: usize = 4;
/// tantivy would queue 10,000 texts, however long.
const MOST_QUEUED: usize = 64;

/// An entry that is counted for as long as tantivy holds it.
struct Queued {
    entry: TantivyDocument,
    _place: Arc<()>,
}

impl Document for Queued {
    type Value<'a> = <TantivyDocument as Document>::Value<'a>;
    type FieldsValuesIter<'a> = <TantivyDocument as Document>::FieldsValuesIter<'a>;

    fn iter_fields_and_values(&self) -> Self::FieldsValuesIter<'_> {
        self.entry.iter_fields_and_values()
    }
}

pub struct Fields {
    pub language: usize,
    pub title: Field,
    pub text: Field,
}

impl Fields {
    pub fn all(schema: &Schema) -> tantivy::Result<Vec<Self>> {
        let fields = |(language, (code, _)): (usize, &(&str, _))| {
            Ok(Self { language, title: schema.get_field(&format!("title_{code}"))?, text: schema.get_field(code)? })
        };
        LANGUAGES.iter().enumerate().map(fields).collect()
    }
}

pub fn folder(store: &Store) -> PathBuf {
    store.folder().join("search")
}

pub fn is_present(store: &Store) -> bool {
    folder(store).join("meta.json").exists()
}

pub fn open(store: &Store) -> tantivy::Result<Index> {
    Index::open_in_dir(folder(store))
}

pub fn create(folder: &Path) -> Result<Index> {
    let mut schema = Schema::builder();
    schema.add_i64_field(WORK, FAST);
    schema.add_text_field(IDENTITY, STRING);
    schema.add_text_field(EDITION, STRING);
    for (code, _) in LANGUAGES {
        let indexing = TextFieldIndexing::default().set_index_option(IndexRecordOption::WithFreqsAndPositions);
        let options = TextOptions::default().set_indexing_options(indexing.set_tokenizer(code));
        schema.add_text_field(&format!("title_{code}"), options.clone());
        schema.add_text_field(code, options);
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    let settings = IndexSettings { docstore_compression: Compressor::None, ..IndexSettings::default() };
    Ok(Index::builder().schema(schema.build()).settings(settings).create_in_dir(folder)?)
}

/// The index with the last change that it has, unless it is absent, damaged or of another version.
pub fn open_sound(store: &Store) -> Option<(Index, Mark)> {
    let index = open(store).ok()?;
    let metas = index.load_metas().ok()?;
    let (version, number, stamp): (u32, _, _) = serde_json::from_str(&metas.payload?).ok()?;
    let is_whole =
        index.searchable_segments().ok()?.iter().all(|segment| tantivy::SegmentReader::open(segment).is_ok());
    (version == VERSION && is_whole).then_some((index, Mark { number, stamp }))
}

/// Gives the index every change that the library has now. It waits if another process is doing so.
pub fn catch_up(store: &Store, threads: NonZero<usize>) -> Result<()> {
    let mut library = store.library()?;
    let latest = library.snapshot()?.latest_mark()?;
    if open_sound(store).is_some_and(|(_, mark)| mark == latest) {
        return Ok(());
    }
    let lock = store.lock_file(LOCK)?;
    lock.lock()?;
    let library = library.snapshot()?;
    let (index, changed) = match open_sound(store) {
        Some((_, mark)) if mark == library.latest_mark()? => return Ok(()),
        Some((index, mark)) if library.has_mark(mark)? => (index, library.changed_since(mark)?),
        Some((index, _)) => (index, None),
        None => (create(&folder(store))?, None),
    };
    update(&index, &library, changed, threads.get())
}

/// With no list of changes it starts afresh, and leaves no file of the earlier state.
pub fn update(index: &Index, library: &Snapshot<'_>, changed: Option<Vec<Owner>>, threads: usize) -> Result<()> {
    for (language, (code, _)) in LANGUAGES.into_iter().enumerate() {
        index.tokenizers().register(code, Terms::new(language));
    }
    let (schema, is_fresh) = (index.schema(), changed.is_none());
    let (fields, work_field) = (Fields::all(&schema)?, schema.get_field(WORK)?);
    let (identity_field, edition_field) = (schema.get_field(IDENTITY)?, schema.get_field(EDITION)?);
    let work_of = |owner| if let Owner::Ours(name) = owner { Some(name.work) } else { None };
    let identities: BTreeSet<Key> =
        changed.map_or_else(|| library.owners(), Ok)?.into_iter().filter_map(work_of).collect();

    let earlier = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
    // Each thread leaves a segment of its own, so a few changes get one.
    let threads = threads.min(MOST_THREADS).min(identities.len() / 200 + 1);
    let mut writer: IndexWriter<Queued> = index.writer_with_num_threads(threads, threads * BYTES_PER_THREAD)?;
    // A killed writer may have left a list of deletions under the very name that this one will give its own.
    writer.garbage_collect_files().wait()?;
    if is_fresh {
        writer.delete_all_documents()?;
    }
    let queued = Arc::new(());
    for identity in identities {
        let work = library.work(&identity)?;
        let edition = work.as_ref().map(|work| edition_of(library, work)).transpose()?.unwrap_or_default();
        if !is_fresh {
            if has_edition(&earlier, &edition)? {
                continue;
            }
            writer.delete_term(Term::from_field_text(identity_field, identity.as_str()));
        }
        let Some(work) = work else { continue };
        let mut entry = texts_of(library, &work, &fields)?;
        entry.add_i64(work_field, work.id);
        entry.add_text(identity_field, identity.as_str());
        entry.add_text(edition_field, edition);
        // The wait is bounded, because a writer that has failed takes no more and says so only when it is given one.
        for _ in (0..1000).take_while(|_| Arc::strong_count(&queued) > MOST_QUEUED) {
            thread::sleep(Duration::from_millis(1));
        }
        writer.add_document(Queued { entry, _place: Arc::clone(&queued) })?;
    }
    let (Mark { number, stamp }, mut commit) = (library.latest_mark()?, writer.prepare_commit()?);
    commit.set_payload(&serde_json::to_string(&(VERSION, number, stamp))?);
    commit.commit()?;
    Ok(writer.wait_merging_threads()?)
}

pub fn has_edition(searcher: &Searcher, edition: &str) -> Result<bool> {
    let term = Term::from_field_text(searcher.schema().get_field(EDITION)?, edition);
    Ok(searcher.search(&TermQuery::new(term, IndexRecordOption::Basic), &Count)? > 0)
}

pub fn edition_of(library: &Snapshot<'_>, work: &Work) -> Result<String> {
    let documents: Vec<_> = library.expressions(work.id)?.into_iter().map(|(document, _)| document).collect();
    Ok(blake3::hash(&serde_json::to_vec(&(work.id, &work.identity, documents))?).to_hex()[..24].into())
}

fn texts_of(library: &Snapshot<'_>, work: &Work, fields: &[Fields]) -> Result<TantivyDocument> {
    let (mut entry, mut languages) = (TantivyDocument::new(), BTreeSet::new());
    for (document, expression) in library.expressions(work.id)? {
        let fields = &fields[language_index(&expression.language)];
        if languages.insert(expression.language) {
            let title = library.metadata(document)?.title.or_else(|| work.title.clone());
            entry.add_text(fields.title, title.unwrap_or_default());
            entry.add_text(fields.text, library.text(document)?);
        }
    }
    Ok(entry)
}
