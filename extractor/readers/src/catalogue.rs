//! The user's table of metadata: what it says about a document comes before what the document says.

use std::sync::atomic::{AtomicBool, Ordering};

use jurigraph_citations::keys_of;
use jurigraph_document::{Mention, Metadata};
use jurigraph_ontology::{Key, slug};
use rustc_hash::FxHashMap;

use crate::ReadError;
use crate::builder::one_line;
use crate::draft::Draft;
use crate::formats::record_fields;
use crate::table::{self, plain_name};

const FILE_COLUMNS: [&str; 4] = ["file", "filename", "path", "filepath"];
const KEY_COLUMNS: [&str; 2] = ["key", "id"];

#[derive(Default)]
pub struct Catalogue {
    rows: Vec<Row>,
    /// By file name, record id or key, in lower case.
    by_name: FxHashMap<String, usize>,
    /// The rows by the keys that their citations, titles and aliases give; `None` where two rows share one.
    by_citation: FxHashMap<String, Option<usize>>,
    digest: Option<blake3::Hash>,
}

pub struct Row {
    number: u64,
    fields: Draft,
    is_used: AtomicBool,
}

fn comparable(name: &str) -> String {
    one_line(name).replace('\\', "/").trim_start_matches("./").to_lowercase()
}

impl Catalogue {
    pub fn read(bytes: &[u8], extension: &str) -> Result<Self, ReadError> {
        let is_header = |row: &[String]| {
            row.len() > 1
                && row.iter().any(|cell| FILE_COLUMNS.iter().chain(&KEY_COLUMNS).any(|name| plain_name(cell) == *name))
        };
        let mut catalogue = Self::default();
        table::read_whole(bytes, extension, &is_header, "a column `file` or `key`", |number, record| {
            catalogue.add(number, record)
        })?;
        Ok(catalogue)
    }

    fn add(&mut self, number: u64, record: &str) -> Result<(), ReadError> {
        let cells: FxHashMap<String, String> = serde_json::from_str(record).unwrap_or_default();
        let cell = |names: &[&str]| {
            names.iter().find_map(|name| {
                cells.iter().find(|(column, value)| plain_name(column) == *name && !value.trim().is_empty())
            })
        };
        let (_, name) = cell(&FILE_COLUMNS)
            .or(cell(&KEY_COLUMNS))
            .ok_or_else(|| ReadError::Unsupported("it names no file or key".into()))?;
        let as_keys = keys_of(name, None).into_iter().take(1).map(|key| key.to_string());
        for name in as_keys.chain([name.clone()]).map(|name| comparable(&name)) {
            if let Some(other) = self.by_name.insert(name, self.rows.len()).and_then(|other| self.rows.get(other)) {
                return Err(ReadError::Unsupported(format!("it is about the same document as row {}", other.number)));
            }
        }
        self.digest = Some(blake3::keyed_hash(&self.digest.map_or([0; 32], Into::into), record.as_bytes()));
        let fields = record_fields(record)?;
        if fields.metadata.url.is_some() {
            let keys = fields
                .citations
                .iter()
                .chain([name])
                .flat_map(|citation| keys_of(citation, fields.metadata.jurisdiction.as_deref()));
            let names = fields.metadata.title.iter().chain(&fields.aliases).map(|name| slug(name));
            for cited_as in keys.map(|key| key.to_string()).chain(names) {
                let row = Some(self.rows.len());
                self.by_citation
                    .entry(cited_as)
                    .and_modify(|other| *other = row.filter(|_| *other == row))
                    .or_insert(row);
            }
        }
        self.rows.push(Row { number, fields, is_used: AtomicBool::new(false) });
        Ok(())
    }

    /// The same for two catalogues that say the same; `None` if it is empty.
    pub fn digest(&self) -> Option<blake3::Hash> {
        self.digest
    }

    fn row(&self, name: &str) -> Option<&Row> {
        let row = &self.rows[*self.by_name.get(&comparable(name))?];
        row.is_used.store(true, Ordering::Relaxed);
        Some(row)
    }

    /// By the record's id, or by the file's path or any end of that, with or without its extension.
    pub(crate) fn row_for_source(&self, file: Option<&str>, record_id: Option<&str>) -> Option<&Row> {
        let paths = std::iter::successors(file.filter(|_| !self.rows.is_empty()), |path| Some(path.split_once('/')?.1));
        let mut names =
            record_id.into_iter().chain(paths.clone()).chain(paths.filter_map(|path| Some(path.rsplit_once('.')?.0)));
        names.find_map(|name| self.row(name))
    }

    pub(crate) fn row_for_keys(&self, keys: &[Key]) -> Option<&Row> {
        keys.iter().filter(|_| !self.rows.is_empty()).find_map(|key| self.row(key.as_str()))
    }

    fn row_cited_as(&self, key: &Key) -> Option<&Metadata> {
        let cited_as = if key.is_name() { key.as_str().rsplit('/').next()? } else { key.as_str() };
        Some(&self.rows[(*self.by_citation.get(cited_as)?)?].fields.metadata)
    }

    /// The user's URL for the work that has these keys.
    pub fn url_for(&self, keys: &[Key]) -> Option<&str> {
        keys.iter().find_map(|key| self.row_cited_as(key)?.url.as_deref())
    }

    /// The same for a cited work, unless the citation has another date than the row.
    pub fn url_for_mention(&self, keys: &[Key], mention: &Mention) -> Option<&str> {
        let row = keys.iter().find_map(|key| self.row_cited_as(key))?;
        row.url.as_deref().filter(|_| mention.date.zip(row.date).is_none_or(|(cited, own)| !cited.contradicts(own)))
    }

    /// The numbers of the rows that no document has matched.
    pub fn unused_rows(&self) -> Vec<u64> {
        self.rows.iter().filter(|row| !row.is_used.load(Ordering::Relaxed)).map(|row| row.number).collect()
    }
}

impl Row {
    pub(crate) fn apply(&self, draft: &mut Draft) {
        let (given, metadata) = (&self.fields.metadata, &mut draft.metadata);
        draft.kind = self.fields.kind.or(draft.kind);
        draft.court_is_guessed &= given.court.is_none();
        draft.citations.extend_from_slice(&self.fields.citations);
        draft.aliases.extend_from_slice(&self.fields.aliases);
        (metadata.date, metadata.version) = (given.date.or(metadata.date), given.version.or(metadata.version));
        let texts = [
            (&given.title, &mut metadata.title),
            (&given.jurisdiction, &mut metadata.jurisdiction),
            (&given.court, &mut metadata.court),
            (&given.docket, &mut metadata.docket),
            (&given.url, &mut metadata.url),
        ];
        texts.into_iter().filter(|(given, _)| given.is_some()).for_each(|(given, own)| own.clone_from(given));
        if given.language.is_known() {
            metadata.language = given.language;
        }
        if !given.parties.is_empty() {
            metadata.parties.clone_from(&given.parties);
        }
    }
}
