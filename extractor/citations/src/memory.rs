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

struct Meaning {
    /// None if it could be either of two acts.
    act: Option<Act>,
    needs_provision: bool,
    is_declared: bool,
}

pub struct Memory {
    aliases: Phrases<Meaning>,
    /// The act that each section was last cited with.
    by_unit: FxHashMap<String, Act>,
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

    pub fn note_unit(&mut self, unit: String, act: &Act) {
        self.steps.insert(act.key.clone(), if unit.contains("art_") { "art" } else { "sec" });
        self.by_unit.insert(unit, act.clone());
    }

    pub fn step_of(&self, act: &Act) -> Option<&'static str> {
        self.steps.get(&act.key).copied()
    }

    pub fn act_of_unit(&self, unit: &str) -> Option<&Act> {
        self.by_unit.get(unit)
    }
}
