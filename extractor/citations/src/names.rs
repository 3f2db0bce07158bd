//! The acts and courts that are known by name: the shipped tables, and the user's own.

use std::sync::OnceLock;

use jurigraph_ontology::Key;
use rustc_hash::FxHashSet;

use crate::cursor::Cursor;
use crate::memory::Act;
use crate::phrases::Phrases;
use crate::wording::{WORDINGS, Wording, index_of};

const ACTS: &str = include_str!("../tables/acts.tsv");
const COURTS: &str = include_str!("../tables/courts.tsv");

#[derive(Clone, Debug)]
pub struct Named {
    pub key: Key,
    /// The key of its first name, by which a store may hold it without its number.
    pub title: Key,
    /// Marked `?` in a table. An act's name then counts only after a provision, and a court's only with its place.
    pub is_incomplete: bool,
    /// The last year in which the name meant this act.
    pub until: Option<i16>,
}

/// Names for each language, built when first used.
#[derive(Default)]
pub struct Names {
    /// Lines of key, language, names joined by `|`, and an optional last year, with tabs between them.
    table: String,
    /// Of the names that were added.
    keys: FxHashSet<Key>,
    by_language: [OnceLock<Phrases<Named>>; WORDINGS.len()],
}

impl Names {
    pub(crate) fn acts() -> &'static Self {
        static NAMES: OnceLock<Names> = OnceLock::new();
        NAMES.get_or_init(|| Self { table: ACTS.into(), ..Self::default() })
    }

    pub(crate) fn courts() -> &'static Self {
        static NAMES: OnceLock<Names> = OnceLock::new();
        NAMES.get_or_init(|| Self { table: COURTS.into(), ..Self::default() })
    }

    /// Teaches a name for an act, in every language.
    pub fn add(&mut self, key: &Key, name: &str) {
        let name = name.replace(|character: char| character.is_control() || character == '|', " ");
        if name.contains(char::is_alphanumeric) {
            self.table.push_str(&format!("{key}\t*\t{}\n", name.trim().trim_start_matches('?')));
            self.keys.insert(key.clone());
            self.by_language = Default::default();
        }
    }

    pub(crate) fn has_key(&self, key: &Key) -> bool {
        self.keys.contains(key)
    }

    /// All that it holds, as text.
    pub fn table(&self) -> &str {
        &self.table
    }

    pub(crate) fn phrases(&self, wording: &Wording) -> &Phrases<Named> {
        self.by_language[index_of(wording.language)].get_or_init(|| {
            let mut phrases = Phrases::new(wording.stemmer);
            for row in self.rows().filter(|row| row[1] == wording.language || row[1] == "*") {
                let title = Key::name(
                    &row[0][..row[0].find('/').unwrap_or_default()],
                    row[2].split('|').next().unwrap_or_default(),
                );
                for name in row[2].split('|') {
                    let until = row.get(3).and_then(|year| year.parse().ok());
                    let named = Named {
                        key: Key::new(row[0]),
                        title: title.clone(),
                        is_incomplete: name.starts_with('?'),
                        until,
                    };
                    phrases.meanings_mut(name.trim_start_matches('?')).push(named);
                }
            }
            phrases
        })
    }

    fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        self.table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
    }

    /// The first name of the row whose key this one starts with, and the rest of the key.
    pub(crate) fn name_of<'a>(&self, key: &'a Key) -> Option<(&str, &'a str)> {
        let fitting = self.rows().filter_map(|row| {
            Some((row[2].split('|').next()?.trim_start_matches('?'), key.as_str().strip_prefix(row[0])?))
        });
        fitting.min_by_key(|(_, rest)| rest.len())
    }
}

/// What the name here means in a text of this jurisdiction and year. European names hold everywhere.
pub fn look_up<'n, 'a>(
    names: &'n Phrases<Named>,
    at: Cursor<'a>,
    country: &str,
    year: Option<i16>,
) -> Option<(&'n Named, Cursor<'a>)> {
    let (meanings, end) = names.longest(at)?;
    let is_current = |named: &&Named| named.until.is_none_or(|until| year.is_some_and(|year| year <= until));
    let of = |country: &str| {
        meanings.iter().filter(is_current).find(|named| named.key.as_str().split('/').next() == Some(country))
    };
    Some((of(country).or_else(|| of("eu")).or_else(|| of("coe"))?, end))
}

impl From<&Named> for Act {
    fn from(named: &Named) -> Self {
        Self {
            key: named.key.clone(),
            readings: (named.title != named.key && named.until.is_none())
                .then(|| named.title.clone())
                .into_iter()
                .collect(),
        }
    }
}
