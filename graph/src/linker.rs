//! Decides which held work a mention leads to. The answer depends only on what the library holds now.

use std::rc::Rc;
use std::sync::Arc;

use jurigraph_document::{Kind, Mention, Metadata, Target, Version, distinctive_words};
use jurigraph_ontology::{ExpressionName, Key, path};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::library::{DocumentId, Snapshot, Work, WorkId};

#[derive(Clone, Debug)]
pub enum Link {
    Unresolved,
    /// Several works fit equally well.
    Ambiguous(Vec<Arc<Work>>),
    Linked {
        work: Arc<Work>,
        /// The nearest held provision, or all those of a range; empty for the work itself.
        paths: Vec<String>,
        /// The dated version that was in force, if it is held.
        version: Option<ExpressionName>,
    },
}

/// A wider range links only its ends.
const WIDEST_RANGE: usize = 100;

/// Every key whose arrival could change where these mentions lead.
pub fn cited_keys(mentions: &[Mention]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for mention in mentions.iter().filter(|mention| mention.kind.is_reference()) {
        let target = mention.targets.first();
        keys.extend(target.and_then(|target| target.key.of_unit(&target.path)));
        keys.extend(target.map(|target| target.key.clone()));
        keys.extend(mention.parallel.iter().cloned());
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

struct Candidate {
    work: Arc<Work>,
    keys: Vec<Key>,
}

pub struct Linker<'a> {
    library: &'a Snapshot<'a>,
    by_key: FxHashMap<Key, Rc<[Rc<Candidate>]>>,
    divisions: FxHashMap<WorkId, Vec<String>>,
    versions: FxHashMap<WorkId, Vec<(DocumentId, ExpressionName)>>,
}

/// What a key that fits, a key that doesn't, or a case name counts for. A date counts half.
const WEIGHT: i32 = 2;

impl<'a> Linker<'a> {
    pub fn new(library: &'a Snapshot<'a>) -> Self {
        Self { library, by_key: FxHashMap::default(), divisions: FxHashMap::default(), versions: FxHashMap::default() }
    }

    pub fn resolve(&mut self, mention: &Mention, text: &str, citing: &Metadata) -> Result<Link> {
        let Some(target) = mention.targets.first().filter(|_| mention.kind.is_reference()) else {
            return Ok(Link::Unresolved);
        };
        // A document that is just the cited section comes before the code that contains it.
        let mut keys = Vec::from_iter(target.key.of_unit(&target.path));
        let mut candidates = self.candidates(&keys)?;
        if candidates.is_empty() {
            keys = std::iter::once(&target.key).chain(&mention.parallel).cloned().collect();
            candidates = self.candidates(&keys)?;
            candidates.retain(|candidate| !is_ruled_out(mention, &keys, candidate));
            candidates = self.answering_for(target, candidates)?;
            // Of the readings of a title, the fullest that is held counts.
            let is_held = |key: &&Key| candidates.iter().any(|candidate| candidate.keys.contains(key));
            if let Some(fullest) = keys
                .iter()
                .filter(is_held)
                .max_by_key(|key| key.as_str().len())
                .filter(|_| keys.iter().all(Key::is_name))
            {
                keys = vec![fullest.clone()];
            }
        }

        let case_name = mention.case_name.map(|name| &text[name]);
        let score = |candidate: &Candidate| {
            key_score(&keys, &candidate.keys) + context_score(mention, case_name, citing, &candidate.work)
        };
        let scored: Vec<_> = candidates.iter().map(|candidate| (score(candidate), &candidate.work)).collect();
        let best = scored.iter().map(|&(score, _)| score).max().filter(|&best| best > 0);
        let mut works: Vec<_> =
            scored.iter().filter(|&&(score, _)| Some(score) == best).map(|&(_, work)| Arc::clone(work)).collect();
        if works.len() > 1 {
            return Ok(Link::Ambiguous(works));
        }
        let Some(work) = works.pop() else { return Ok(Link::Unresolved) };
        let mut paths =
            mention.targets.iter().map(|target| self.nearest_provision(&work, target)).collect::<Result<Vec<_>>>()?;
        paths.dedup();
        let holders = if paths[0].is_empty() { None } else { Some(self.library.holders(work.id, &paths[0])?) };
        let version = self.version_in_force(&work, mention, citing)?;
        let version = version.filter(|(document, _)| holders.as_ref().is_none_or(|holders| holders.contains(document)));
        if let ([first, last], Some(document)) =
            (&paths[..], version.as_ref().map(|(document, _)| document).or(holders.iter().flatten().last()))
        {
            let range = self.library.range(work.id, *document, first, last)?;
            if range.last() == Some(last) && range.len() <= WIDEST_RANGE {
                paths = range;
            }
        }
        Ok(Link::Linked { work, paths, version: version.map(|(_, name)| name) })
    }

    /// A file with part of an act has the act's keys, but answers only for its own sections, and after the whole act.
    fn answering_for(&self, target: &Target, candidates: Vec<Rc<Candidate>>) -> Result<Vec<Rc<Candidate>>> {
        let (portions, mut answering): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|candidate| {
            let identity = &candidate.work.identity;
            *identity != target.key && candidate.keys.iter().any(|key| identity.is_portion_of(key))
        });
        if portions.is_empty() || !answering.is_empty() || target.key.of_unit(&target.path).is_none() {
            return Ok(answering);
        }
        let unit = target.path.split('/').next().unwrap_or_default();
        for portion in portions {
            if self.library.has_provision(portion.work.id, unit)? {
                answering.push(portion);
            }
        }
        Ok(answering)
    }

    fn version_in_force(
        &mut self,
        work: &Work,
        mention: &Mention,
        citing: &Metadata,
    ) -> Result<Option<(DocumentId, ExpressionName)>> {
        let day = match mention.version {
            Version::On(day) => Some(day),
            Version::OfItsTime => citing.version.or(citing.date),
            Version::Unknown => None,
        };
        let Some(day) = day.filter(|_| work.kind == Kind::Statute).map(String::from) else { return Ok(None) };
        if !self.versions.contains_key(&work.id) {
            self.versions.insert(work.id, self.library.expressions(work.id)?);
        }
        let begun =
            self.versions[&work.id].iter().rev().filter(|(_, name)| !name.version.is_empty() && name.version <= day);
        Ok(begun.max_by_key(|(_, name)| (&name.version, name.language == citing.language.code())).cloned())
    }

    /// The works that have any of these keys, in the order of their identities.
    fn candidates(&mut self, keys: &[Key]) -> Result<Vec<Rc<Candidate>>> {
        let mut found = Vec::new();
        for key in keys {
            if !self.by_key.contains_key(key) {
                let candidate =
                    |work: Work| Ok(Rc::new(Candidate { keys: self.library.keys(work.id)?, work: work.into() }));
                let holders = self.library.works_with_key(key)?.into_iter().map(candidate).collect::<Result<_>>()?;
                self.by_key.insert(key.clone(), holders);
            }
            found.extend(self.by_key[key].iter().cloned());
        }
        found.sort_by(|one, other| one.work.identity.cmp(&other.work.identity));
        found.dedup_by_key(|candidate| candidate.work.id);
        Ok(found)
    }

    fn nearest_provision(&mut self, work: &Work, target: &Target) -> Result<String> {
        if target.path.is_empty() || !work.kind.has_provisions() {
            return Ok(String::new());
        }
        let mut held = String::new();
        for (step, number) in path::steps(&target.path) {
            // A citation seldom shows whether "(a)" is a paragraph or an item.
            let steps = match step {
                "para" => &["para", "point"][..],
                "point" => &["point", "para"],
                "sec" => &["sec", "art"],
                _ => &[step],
            };
            let deeper = |step: &&str| {
                let mut path = held.clone();
                path::push(&mut path, step, number);
                self.library.has_provision(work.id, &path).map(|is_held| is_held.then_some(path)).transpose()
            };
            match steps.iter().find_map(deeper).transpose()? {
                Some(path) => held = path,
                None => break,
            }
        }
        if !held.is_empty() || path::steps(&target.path).any(|(step, _)| path::is_unit(step)) {
            return Ok(held);
        }
        // A division is often cited without the chapter that it is in.
        if !self.divisions.contains_key(&work.id) {
            self.divisions.insert(work.id, self.library.division_paths(work.id)?);
        }
        let ending = format!("/{}", target.path);
        let mut fitting = self.divisions[&work.id].iter().filter(|path| path.ends_with(&ending));
        Ok(fitting.next().filter(|_| fitting.next().is_none()).cloned().unwrap_or_default())
    }
}

/// A docket number is shared by courts and by the decisions in one case, and a title by an act and its successor.
fn is_ruled_out(mention: &Mention, cited: &[Key], Candidate { work, keys }: &Candidate) -> bool {
    let shared = || cited.iter().filter(|key| keys.contains(key));
    let has_other =
        |is_kind: fn(&Key) -> bool| is_kind(&work.identity) && cited.iter().any(is_kind) && !shared().any(is_kind);
    // One court's key may give its seat, and the other not.
    let is_other_court = |(one, other): (&Key, &Key)| {
        !one.as_str().starts_with(other.as_str()) && !other.as_str().starts_with(one.as_str())
    };
    let has_other_date = mention.date.zip(work.date).is_some_and(|(cited, held)| cited.contradicts(held));
    shared().all(Key::is_docket)
        && (has_other_date
            || mention.court.as_ref().zip(work.court.as_ref()).is_some_and(is_other_court)
            || has_other(Key::is_ecli))
        || shared().all(Key::is_name) && has_other(Key::is_official_number)
}

/// Orders share reporter pages, and pages get misprinted. So a parallel citation counts against a work
/// that stands elsewhere in that reporter.
fn key_score(cited: &[Key], held: &[Key]) -> i32 {
    let score = |key: &Key| {
        if held.contains(key) {
            WEIGHT
        } else if key.reporter().is_some() && held.iter().any(|own| own.reporter() == key.reporter()) {
            -WEIGHT
        } else {
            0
        }
    };
    cited.iter().map(score).sum()
}

fn context_score(mention: &Mention, case_name: Option<&str>, citing: &Metadata, work: &Work) -> i32 {
    let year = work.date.map(|date| date.year()).filter(|_| work.kind == Kind::Decision);
    let has_other_year = mention.year.zip(year).is_some_and(|(cited, held)| (cited - held).abs() > 1);
    let is_from_the_future = citing
        .date
        .zip(year)
        .is_some_and(|(citing_date, held)| citing.kind == Kind::Decision && held > citing_date.year() + 1);
    let name_score = case_name.zip(work.title.as_deref()).map_or(0, |(name, title)| name_score(name, title));
    name_score - i32::from(has_other_year) - i32::from(is_from_the_future)
}

fn name_score(case_name: &str, title: &str) -> i32 {
    let (cited, held): (Vec<_>, Vec<_>) = (distinctive_words(case_name).collect(), distinctive_words(title).collect());
    // Names are abbreviated freely: Pac. for Pacific.
    let is_held =
        |word: &&String| held.iter().any(|own| own.starts_with(word.as_str()) || word.starts_with(own.as_str()));
    let has_two_sides = |name: &str| name.split_whitespace().any(|word| matches!(word, "v." | "v" | "vs." | "V."));
    match cited.iter().filter(is_held).count() {
        0 if has_two_sides(case_name) && has_two_sides(title) && !cited.is_empty() && !held.is_empty() => -WEIGHT,
        0 => 0,
        shared if shared == cited.len() || shared > 1 => WEIGHT + 1,
        _ => 1,
    }
}
