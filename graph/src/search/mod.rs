//! Full-text search and faceted lists of works.
//!
//! The tantivy index holds only words. What changes without the text, such as how often a work is cited and what its
//! topics are, is read from the library into a [`Shelf`], so that a new citation indexes nothing again.

mod index;
mod question;
mod shelf;
mod snippet;
pub(crate) mod upkeep;
mod words;

use std::fmt;
use std::str::FromStr;

use jurigraph_ontology::Key;
use serde::Deserialize;
use tantivy::query::{EnableScoring, Query};
use tantivy::{ReloadPolicy, Searcher};

use self::index::Fields;
pub(crate) use self::index::{LOCK, catch_up, is_present};
pub use self::question::Question;
use self::shelf::Shelf;
pub use self::shelf::{Facet, FacetCount};
pub use self::snippet::Highlighter;
use crate::error::{Result, StoreError};
use crate::library::{Snapshot, WorkId};
use crate::store::Store;

/// A work that 1,000 others cite scores about twice as high as an uncited one with the same words.
const AUTHORITY: f64 = 0.15;
/// Above any score of words.
const CITED_BY_QUESTION: f64 = 1e6;

/// The index and the works at one moment.
pub struct Search {
    searcher: Searcher,
    /// Of the languages that the index has words in.
    fields: Vec<Fields>,
    shelf: Shelf,
    /// For each segment, where on the shelf each of its documents is.
    places: Vec<Vec<Option<usize>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Without words it is the same as `Cited`.
    #[default]
    Relevance,
    Cited,
    Newest,
}

#[derive(Default)]
pub struct Selection {
    pub question: Question,
    pub filters: Vec<(Facet, String)>,
    pub order: Order,
    pub after: Option<Hit>,
    pub limit: usize,
}

/// It displays as a cursor, from which a later page starts.
#[derive(Clone, Debug)]
pub struct Hit {
    pub rank: f64,
    pub identity: Key,
}

pub struct Found {
    pub total: usize,
    pub hits: Vec<Hit>,
    pub has_more: bool,
    /// Over all that was found, the most frequent first.
    pub facets: Vec<FacetCount>,
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.rank, self.identity)
    }
}

impl FromStr for Hit {
    type Err = ();

    fn from_str(cursor: &str) -> Result<Self, ()> {
        let (rank, identity) = cursor.split_once('_').ok_or(())?;
        Ok(Self { rank: rank.parse().map_err(drop)?, identity: Key::new(identity) })
    }
}

impl Search {
    /// The index must have caught up once.
    pub fn open(store: &Store, library: &Snapshot<'_>) -> Result<Self> {
        let index = index::open(store)?;
        let searcher = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
        let (shelf, mut places) = (Shelf::read(library)?, Vec::new());
        for segment in searcher.segment_readers() {
            let works = segment.fast_fields().i64(index::WORK)?;
            let place = |document| shelf.place_of(works.first(document).filter(|_| !segment.is_deleted(document))?);
            places.push((0..segment.max_doc()).map(place).collect());
        }
        let has_words = |field| {
            let mut indexes = searcher.segment_readers().iter().flat_map(|segment| segment.inverted_index(field));
            indexes.any(|index| index.total_num_tokens() > 0)
        };
        let mut fields = Fields::all(&index.schema())?;
        fields.retain(|fields| has_words(fields.text) || has_words(fields.title));
        Ok(Self { searcher, fields, shelf, places })
    }

    pub fn find(&self, Selection { question, filters, order, after, limit }: &Selection) -> Result<Found> {
        let mut scored = self.scored(question)?;
        let facets = self.shelf.narrow(&mut scored, filters);
        for (place, score) in &mut scored {
            let entry = &self.shelf.entries[*place];
            *score = match order {
                Order::Relevance if !question.is_empty() => {
                    *score * (1.0 + AUTHORITY * f64::from(entry.cited_by).ln_1p())
                }
                Order::Relevance | Order::Cited => entry.cited_by.into(),
                Order::Newest => entry.day.into(),
            };
        }
        let total = scored.len();
        if let Some(last) = after {
            let next = self.shelf.entries.partition_point(|entry| entry.identity <= last.identity);
            scored.retain(|&(place, rank)| rank < last.rank || rank == last.rank && place >= next);
        }
        let best_first = |one: &(usize, f64), other: &(usize, f64)| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0));
        let has_more = scored.len() > *limit;
        if has_more {
            scored.select_nth_unstable_by(*limit, best_first);
            scored.truncate(*limit);
        }
        scored.sort_unstable_by(best_first);
        let hit = |(place, rank): (usize, f64)| Hit { rank, identity: self.shelf.entries[place].identity.clone() };
        Ok(Found { total, hits: scored.into_iter().map(hit).collect(), has_more, facets })
    }

    /// The places of the works that fit, with the score of their words.
    fn scored(&self, question: &Question) -> Result<Vec<(usize, f64)>> {
        if question.is_empty() {
            return Ok((0..self.shelf.entries.len()).map(|place| (place, 0.0)).collect());
        }
        let cited: Vec<_> =
            question.cited.iter().filter_map(|&(work, _): &(WorkId, _)| self.shelf.place_of(work)).collect();
        let mut scored: Vec<_> = cited.iter().map(|&place| (place, CITED_BY_QUESTION)).collect();
        let weight = question.to_query(&self.fields).weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        for (segment, places) in self.searcher.segment_readers().iter().zip(&self.places) {
            weight.for_each(segment, &mut |document, score| {
                let place = places[document as usize].filter(|place| !cited.contains(place));
                scored.extend(place.map(|place| (place, f64::from(score))));
            })?;
        }
        Ok(scored)
    }
}

impl From<tantivy::TantivyError> for StoreError {
    fn from(error: tantivy::TantivyError) -> Self {
        std::io::Error::other(format!("the search index failed: {error}")).into()
    }
}
