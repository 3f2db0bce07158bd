//! What a document has said about acts so far.

use jurigraph_ontology::Key;
use rustc_hash::FxHashMap;

use crate::cursor::{Cursor, Parsed};
use crate::phrases::Phrases;
use crate::wording::Wording;

/// An act as some words name it.
#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    pub key: Key,
    /// Where the end of a title is unsure, the keys of its other readings.
    pub readings: Vec<Key>,
}

impl From<Key> for Act {
    fn from(key: Key) -> Self {
        Self { key, readings: Vec::new() }
    }
}

const NEARBY_BYTES: usize = 3000;

struct Meaning {
    /// None if it could be either of two acts.
    act: Option<Act>,
    needs_provision: bool,
    is_declared: bool,
}

pub struct Memory {
    aliases: Phrases<Meaning>,
    /// The act that each section was last cited with, none if that is unknown, and the offset of that.
    by_unit: FxHashMap<String, (Option<Act>, usize)>,
    /// Whether each act is cited by article or by section.
    steps: FxHashMap<Key, &'static str>,
    /// The act that was named last, and the offset of that.
    pub last: Option<(Act, usize)>,
}

impl Memory {
    pub fn new(wording: &Wording) -> Self {
        Self {
            aliases: Phrases::new(wording.stemmer),
            by_unit: FxHashMap::default(),
            steps: FxHashMap::default(),
            last: None,
        }
    }

    pub fn declare(&mut self, alias: &str, act: &Act, needs_provision: bool) {
        *self.aliases.meanings_mut(alias) =
            vec![Meaning { act: Some(act.clone()), needs_provision, is_declared: true }];
    }

    /// Notes a name that readers would understand without being told, such as `the 2010 Act`.
    pub fn imply(&mut self, alias: &str, act: &Act, needs_provision: bool) {
        let meanings = self.aliases.meanings_mut(alias);
        match meanings.first_mut() {
            None => meanings.push(Meaning { act: Some(act.clone()), needs_provision, is_declared: false }),
            Some(known) if !known.is_declared && known.act.as_ref() != Some(act) => known.act = None,
            Some(_) => {}
        }
    }

    pub fn alias<'a>(&self, at: Cursor<'a>, follows_provision: bool) -> Parsed<'a, Option<Act>> {
        let (meaning, end) = self.aliases.first(at)?;
        (follows_provision || !meaning.needs_provision).then(|| (meaning.act.clone(), end))
    }

    pub fn note_unit(&mut self, unit: String, act: Option<&Act>, offset: usize) {
        self.steps.extend(act.map(|act| (act.key.clone(), if unit.contains("art_") { "art" } else { "sec" })));
        self.by_unit.insert(unit, (act.cloned(), offset));
    }

    /// The act of a section that is cited without one: the act that it was cited with, or else the last one named since `earliest`.
    pub fn act_of_unit(&self, unit: &str, offset: usize, earliest: usize) -> Option<Act> {
        let nearby = self
            .last
            .as_ref()
            .filter(|(act, start)| *start >= earliest && offset - start < NEARBY_BYTES && self.can_have(act, unit));
        match self.by_unit.get(unit) {
            // Most acts have a section with a short number, so an old citation says little about it.
            Some((act, start)) if unit.len() > "sec_1".len() || offset - start < 4 * NEARBY_BYTES => act.clone(),
            Some((earlier, _)) => nearby.map(|(act, _)| act.clone()).filter(|act| Some(act) == earlier.as_ref()),
            None => nearby.map(|(act, _)| act.clone()),
        }
    }

    /// An act that is cited by article has no sections, and the other way round.
    fn can_have(&self, act: &Act, unit: &str) -> bool {
        let by_article = act.key.as_str().starts_with("eu/") || act.key.as_str().starts_with("nl/");
        self.steps.get(&act.key).map_or(unit.starts_with("art") == by_article, |step| unit.starts_with(step))
    }
}
