//! The decisions that a document has cited so far, for its short forms to refer back to.

use jurigraph_document::{Mention, MentionKind, Span};
use jurigraph_ontology::Key;
use rustc_hash::FxHashMap;

use super::case_names::CaseName;
use super::locators::{Locator, Run};
use crate::ORIGIN;

pub type AuthorityId = usize;

struct Authority {
    /// Each with a first page.
    locators: Vec<Locator>,
    name: Option<CaseName>,
    year: Option<i16>,
}

/// No opinion is longer, bar a handful.
const MOST_PAGES: u32 = 220;

/// How many earlier decisions with the same volume or word are weighed. It keeps the time linear.
const MOST_CANDIDATES: usize = 32;

pub struct Authorities<'a> {
    text: &'a str,
    all: Vec<Authority>,
    by_volume: FxHashMap<(u32, &'static str), Vec<(u32, AuthorityId)>>,
    /// Filled only once a name is looked up, since most documents look up none.
    by_word: FxHashMap<String, Vec<AuthorityId>>,
    sides: Vec<[Vec<String>; 2]>,
}

impl<'a> Authorities<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            all: Vec::new(),
            by_volume: FxHashMap::default(),
            by_word: FxHashMap::default(),
            sides: Vec::new(),
        }
    }

    /// Notes a full citation. `None` if all its pages are blank.
    pub fn add(&mut self, run: &Run, name: Option<CaseName>) -> Option<AuthorityId> {
        let locators: Vec<_> = run.locators.iter().copied().filter(|locator| locator.first_page.is_some()).collect();
        locators.first()?;
        let id = self.all.len();
        for locator in &locators {
            let volume = self.by_volume.entry((locator.volume, locator.reporter.key)).or_default();
            volume.extend(locator.first_page.map(|page| (page, id)));
        }
        self.all.push(Authority { locators, name, year: run.year });
        Some(id)
    }

    pub fn name(&self, id: AuthorityId) -> Option<CaseName> {
        self.all[id].name
    }

    /// Whether the decision can have this page in one of its reporters.
    pub fn has_page(&self, id: AuthorityId, page: u32) -> bool {
        let first_pages = self.all[id].locators.iter().filter_map(|locator| locator.first_page);
        // A database's document number is no page, and its pinpoints count from 1.
        first_pages.into_iter().any(|first| (first..=first + MOST_PAGES).contains(&page) || first > 9999)
    }

    /// The decision's own place in the volume that `locator` points into.
    pub fn place_in(&self, id: AuthorityId, locator: &Locator) -> Option<&Locator> {
        self.all[id]
            .locators
            .iter()
            .find(|own| own.volume == locator.volume && own.reporter.key == locator.reporter.key)
    }

    /// The decision of a short form: the last to start before the pinpoint, unless the name says otherwise.
    pub fn by_page(&mut self, locator: &Locator, name: Option<CaseName>) -> Option<AuthorityId> {
        let page = locator.pinpoint?;
        let volume = self.by_volume.get(&(locator.volume, locator.reporter.key))?;
        let before = volume.iter().rev().take(MOST_CANDIDATES).filter(|&&(first, _)| first <= page || first > 9999);
        let &(_, id) = before.max()?;
        let is_other_case = name.filter(|name| name.has_two_sides()).zip(self.name(id)).is_some_and(|(name, own)| {
            let own = own.sides(self.text).concat();
            !name.sides(self.text).concat().iter().any(|word| own.contains(word))
        });
        (self.has_page(id, page) && !is_other_case).then_some(id)
    }

    /// The one earlier decision that goes by this name and has this page.
    pub fn by_name(&mut self, name: CaseName, page: Option<u32>) -> Option<AuthorityId> {
        self.index_names();
        let wanted = name.sides(self.text);
        let named = self.by_word.get(wanted[1].first().or(wanted[0].last())?)?;
        let scored =
            named.iter().rev().take(MOST_CANDIDATES).filter(|&&id| page.is_none_or(|page| self.has_page(id, page)));
        let scored: Vec<_> =
            scored.filter_map(|&id| Some((likeness(&wanted, name.has_two_sides(), &self.sides[id])?, id))).collect();
        let &(best, id) = scored.iter().max()?;
        scored.iter().all(|&(score, other)| score < best || self.is_same_decision(id, other)).then_some(id)
    }

    fn is_same_decision(&self, one: AuthorityId, other: AuthorityId) -> bool {
        let is_shared =
            |locator: &Locator| self.place_in(other, locator).is_some_and(|own| own.first_page == locator.first_page);
        self.all[one].locators.iter().any(is_shared)
    }

    fn index_names(&mut self) {
        for id in self.sides.len()..self.all.len() {
            let sides = self.name(id).map(|name| name.sides(self.text)).unwrap_or_default();
            for word in sides.iter().flatten() {
                self.by_word.entry(word.clone()).or_default().push(id);
            }
            self.sides.push(sides);
        }
    }

    /// A mention of the decision by its key in the volume of `locator`, or else by its first key.
    pub fn mention(&self, id: AuthorityId, span: Span, locator: Option<&Locator>) -> Option<Mention> {
        let authority = &self.all[id];
        let chosen = locator.and_then(|locator| self.place_in(id, locator)).unwrap_or(&authority.locators[0]);
        let others = authority.locators.iter().filter(|other| other.span != chosen.span).filter_map(Locator::key);
        let renumbered = authority.locators.iter().filter_map(|locator| {
            Some(Key::case("us", locator.reporter.volume_in_us_reports(locator.volume)?, "us", locator.first_page?))
        });
        Some(Mention {
            parallel: others.chain(renumbered).collect(),
            case_name: authority.name.map(|name| name.span),
            year: authority.year,
            ..Mention::new(MentionKind::Decision, span, ORIGIN, vec![chosen.key()?.into()])
        })
    }
}

/// How many words a short name shares with a full one; `None` if it can't stand for it.
fn likeness(short: &[Vec<String>; 2], has_two_sides: bool, full: &[Vec<String>; 2]) -> Option<usize> {
    let shared = |short: &[String], full: &[String]| short.iter().filter(|word| full.contains(word)).count();
    if has_two_sides {
        let side = |index: usize| {
            let count = shared(&short[index], &full[index]);
            (count > 0 || short[index].is_empty() && (index == 0 || full[index].is_empty())).then_some(count)
        };
        Some(side(0)? + side(1)?)
    } else {
        short[1].iter().all(|word| full.iter().any(|side| side.contains(word))).then_some(1)
    }
}
