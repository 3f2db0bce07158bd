//! Finds the act that a list of provisions belongs to.

use jurigraph_document::Span;
use jurigraph_ontology::Key;

use super::Scanner;
use crate::cursor::Cursor;
use crate::memory::{Act, Memory};
use crate::provisions::{self, Provision, path_of};
use crate::wording::Term;

impl<'a> Scanner<'a> {
    pub(super) fn provisions(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let mut members = provisions::list(at, self.wording)?;
        let list_end = members.last()?.end;
        members.iter_mut().for_each(self.style.adjust_provision);
        if self.own.as_ref().is_some_and(|own| own.is_heading(at.start())) {
            return Some(members[0].end);
        }
        // `section 5, of`, `§ 5 a. F. BGB`, `artikel 5 (oud) Sr`
        let before_act = crate::entities::without_effectiveness(list_end.skip(','), self.wording);
        let after_of = self.wording.pass(before_act, Term::Of);
        let name_start = after_of.unwrap_or(before_act);
        let name_start = self.wording.skip(name_start, Term::The);
        let is_near = !before_act.starts_paragraph() && !name_start.starts_paragraph();
        let this_act = || [before_act, name_start].into_iter().find_map(|at| self.wording.pass(at, Term::ThisAct));
        let own_end = this_act().filter(|_| self.own.is_some());
        let named = if own_end.is_none() && is_near {
            let same = self.same_act(before_act).or_else(|| self.same_act(name_start));
            same.or_else(|| self.act(name_start, true))
        } else {
            None
        };

        if (self.style.is_lookalike)(at, named.as_ref().map_or(list_end, |(_, end)| *end)) {
            return Some(named.map_or(list_end, |(_, end)| end));
        }
        if let Some((act, end)) = named {
            members.last_mut()?.end = end;
            self.emit(&members, |_, _| act.clone());
            if let Some(act) = act {
                members.iter().filter_map(unit_of).for_each(|unit| self.memory.note_unit(unit, Some(&act), at.start()));
                self.named(act, name_start.span_to(end), end);
                self.awaits_alias
                    .iter_mut()
                    .for_each(|(_, span, _)| *span = self.mentions[self.mentions.len() - 1].span);
            }
            return Some(end);
        }
        while members.pop_if(|member| member.is_doubtful && member.start.back().is_mark(',')).is_some() {}
        let end = own_end.unwrap_or(members.last()?.end);
        members.last_mut()?.end = end;
        let names_a_division = self.own.is_some() && self.own_division_follows(name_start);
        if own_end.is_none() && is_near && !names_a_division && (self.style.names_other_source)(list_end, after_of) {
            // A provision of a contract, or of an act that we can't name. Bare ones after it may be that source's too.
            for unit in members.iter().filter_map(unit_of).filter(|_| after_of.is_some()) {
                self.memory.note_unit(unit, None, at.start());
                self.memory.last = None;
            }
            if self.wording.language == "en" && unit_of(&members[0]).is_some() {
                self.emit(&members, |_, _| None);
            }
        } else if let Some(act) = self.list_heading.clone().filter(|_| own_end.is_none()) {
            self.emit(&members, |_, _| act.clone());
        } else if self.own.is_some() {
            self.own_provisions(&members, own_end.is_some());
        } else {
            self.inherit(&members);
        }
        Some(end)
    }

    fn own_division_follows(&self, at: Cursor<'a>) -> bool {
        at.is_any(&["this", "dit", "deze", "dieses", "dieser"])
            && matches!(self.wording.term(at.next()), Some((Term::Label(_), _)))
    }

    /// A bare section belongs to the act that it was cited with before, or else to one named in its paragraph.
    fn inherit(&mut self, members: &[Provision<'a>]) {
        let members: Vec<_> = members.iter().filter(|member| unit_of(member).is_some()).cloned().collect();
        let reach = if self.style.inherits_across_paragraphs { 0 } else { self.paragraph_start };
        self.emit(&members, |memory, member| memory.act_of_unit(&unit_of(member)?, member.start.start(), reach));
    }

    fn own_provisions(&mut self, members: &[Provision<'a>], is_stated: bool) {
        let Some(own) = &self.own else { return };
        if let Some(amended) = own.amended_at(members[0].start.start()).filter(|_| !is_stated).cloned() {
            let members: Vec<_> = members.iter().filter(|member| unit_of(member).is_some()).cloned().collect();
            return self.emit(&members, |_, _| amended.clone());
        }
        for (span, ends) in ranges(members) {
            let path = |member: &Provision<'_>| self.own.as_ref()?.path(&member.steps, span.start);
            if let Some(paths) = ends.iter().map(path).collect::<Option<Vec<_>>>() {
                self.push(span, Some(&Key::this_document().into()), paths);
            } else if !ends[0].steps[0].is_below_unit() {
                self.push(span, None, Vec::new());
            }
        }
    }

    fn emit(&mut self, members: &[Provision<'a>], act_of: impl Fn(&Memory, &Provision<'a>) -> Option<Act>) {
        for (span, ends) in ranges(members) {
            let act = act_of(&self.memory, &ends[0]);
            let path = |member: &Provision<'_>| match &member.steps[..] {
                // `artikel 162 van Boek 6` is `6:162`.
                [book, unit, rest @ ..] if book.name == "book" && unit.is_unit() => {
                    let unit = provisions::Step { name: unit.name, number: format!("{}:{}", book.number, unit.number) };
                    path_of(&[&[unit], rest].concat())
                }
                steps if steps[0].is_below_unit() => String::new(),
                steps => path_of(steps),
            };
            self.push(span, act.as_ref(), ends.iter().map(path).collect());
        }
    }
}

/// Each single member, or the two ends of a range.
fn ranges<'m, 'a>(members: &'m [Provision<'a>]) -> impl Iterator<Item = (Span, &'m [Provision<'a>])> {
    let groups = members.chunk_by(|one, next| next.ends_range && !one.ends_range);
    groups.map(|ends| (ends[0].start.span_to(ends[ends.len() - 1].end), ends))
}

fn unit_of(member: &Provision<'_>) -> Option<String> {
    let unit = member.steps.iter().position(|step| step.is_unit())?;
    Some(path_of(&member.steps[..=unit]))
}
