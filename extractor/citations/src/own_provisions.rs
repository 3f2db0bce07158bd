//! A statute's references to its own provisions.

use jurigraph_document::{Document, Part, PartKind, enclosing_parts};
use rustc_hash::FxHashSet;

use crate::cursor::Cursor;
use crate::memory::Act;
use crate::provisions::{Step, path_of};
use crate::wording::{Cue, Wording};

pub struct OwnProvisions<'a> {
    parts: &'a [Part],
    paths: FxHashSet<&'a str>,
    /// The start of the present article if it amends another act, and that act if it was named.
    amending: Option<(usize, Option<Act>)>,
    /// The end of the article that was last searched for amending words.
    searched_to: usize,
    first_article: usize,
}

impl<'a> OwnProvisions<'a> {
    pub fn new(document: &'a Document) -> Self {
        let paths = document.parts.iter().map(|part| part.id.as_str()).collect();
        let first_article =
            document.parts.iter().find(|part| !part.kind.is_grouping()).map_or(0, |part| part.span.start);
        Self { parts: &document.parts, paths, first_article, amending: None, searched_to: 0 }
    }

    /// On entering an article, looks ahead for words that make it an amendment. Then notes which act it amends.
    pub fn pass(&mut self, at: Cursor<'_>, wording: &Wording, last_act: Option<&(Act, usize)>) {
        if at.start() >= self.searched_to {
            let is_unit =
                |part: &&Part| matches!(part.kind, PartKind::Article | PartKind::Section | PartKind::Schedule);
            let unit = enclosing_parts(self.parts, at.start()).find(is_unit);
            self.searched_to = unit.map_or(at.start() + 1, |unit| unit.span.end);
            let mut words = at.onward().take_while(|word| word.start() < self.searched_to);
            self.amending = words.any(|word| wording.cue(word, Cue::IsAmended).is_some()).then_some((at.start(), None));
        } else if let (Some((start, amended @ None)), Some((act, named_at))) = (&mut self.amending, last_act)
            && named_at >= start
            && wording.cue(at, Cue::IsAmended).is_some()
        {
            *amended = Some(act.clone());
        }
    }

    pub fn amended_at(&self, offset: usize) -> Option<&Option<Act>> {
        self.amending.as_ref().filter(|_| offset < self.searched_to).map(|(_, act)| act)
    }

    pub fn is_before_articles(&self, offset: usize) -> bool {
        offset < self.first_article
    }

    pub fn is_heading(&self, offset: usize) -> bool {
        enclosing_parts(self.parts, offset)
            .any(|part| part.span.start == offset && part.number.is_some() && !part.kind.is_run_in())
    }

    /// The path of what the steps name when read at `offset`, if the document has it.
    pub fn path(&self, steps: &[Step], offset: usize) -> Option<String> {
        let (whole, first) = (path_of(steps), steps.first()?);
        if !first.is_below_unit() {
            let outermost = whole.split('/').next()?;
            let ending = format!("/{outermost}");
            let is_nested = || {
                !first.is_unit()
                    && self.parts.iter().take(5000).any(|part| part.kind.is_grouping() && part.id.ends_with(&ending))
            };
            return (self.paths.contains(outermost) || is_nested()).then_some(whole);
        }
        // `(a)` is a paragraph in one act and an item in the next.
        let rest = whole.split_once('_')?.1;
        let names = if first.name == "point" {
            ["point", "para"]
        } else {
            [first.name, if first.name == "para" { "point" } else { first.name }]
        };
        let bases = enclosing_parts(self.parts, offset).filter(|part| !part.kind.is_grouping());
        let mut paths = bases.flat_map(|base| names.map(|name| format!("{}/{name}_", base.id)));
        paths.find(|start| self.paths.contains(&*format!("{start}{}", first.number))).map(|start| start + rest)
    }
}
