//! The documents that topics are found in: each work's latest in a language.

use jurigraph_document::{Kind, Mention};
use jurigraph_ontology::Key;
use jurigraph_topics::text::{Passage, Reader};
use rayon::prelude::*;
use rusqlite::{Row, params};

use crate::error::Result;
use crate::library::contents::{unpack_json, unpack_text};
use crate::library::{DocumentId, Snapshot, WorkId};

/// This many documents are in memory at once.
pub const CHUNK: usize = 128;

const LATEST: &str = "SELECT work, identity, documents.id, metadata ->> 'kind', max(version)
                      FROM documents JOIN works ON works.id = work WHERE language = ?1";

pub struct Text {
    pub work: WorkId,
    pub identity: Key,
    pub document: DocumentId,
    kind: Kind,
}

fn text(row: &Row<'_>) -> Result<Text> {
    let kind = row.get::<_, String>(3)?.parse().unwrap_or_default();
    Ok(Text { work: row.get(0)?, identity: Key::new(row.get::<_, String>(1)?), document: row.get(2)?, kind })
}

/// In an order that looks random, and depends only on their identities.
pub fn all(library: &Snapshot<'_>, language: &str) -> Result<Vec<Text>> {
    let mut texts = library.rows(&format!("{LATEST} GROUP BY work"), [language], text)?;
    texts.sort_by_cached_key(|text| *blake3::hash(text.identity.as_str().as_bytes()).as_bytes());
    Ok(texts)
}

pub fn of_work(library: &Snapshot<'_>, language: &str, work: WorkId) -> Result<Option<Text>> {
    Ok(library.rows(&format!("{LATEST} AND work = ?2 GROUP BY work"), params![language, work], text)?.pop())
}

/// Applies `work` to each text and its passages, in parallel. The mentions that are left out are the extractors'
/// own, so that a correction changes no weight.
pub fn map<T: Send>(
    library: &Snapshot<'_>,
    reader: &Reader,
    texts: &[Text],
    work: impl Fn(&str, Vec<Passage>) -> T + Sync,
) -> Result<Vec<T>> {
    let mut packed: Vec<(Vec<u8>, Vec<u8>)> = Vec::new();
    for text in texts {
        let sql = "SELECT text, mentions FROM contents WHERE document = ?";
        packed.extend(library.rows(sql, [text.document], |row| Ok(row.try_into()?))?);
    }
    let read = |((words, mentions), text): (&(Vec<u8>, Vec<u8>), &Text)| {
        let (words, mentions) = (unpack_text(words)?, unpack_json::<Vec<Mention>>(mentions)?);
        Ok(work(&words, reader.passages(&words, &mentions, text.kind)))
    };
    packed.par_iter().zip(texts).with_max_len(1).map(read).collect()
}
