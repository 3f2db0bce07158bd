//! The pass over the tokens that all grammars but the American one share.
//!
//! It reads provisions, finds the act that they belong to, and leaves the national forms to a [`Style`].

use jurigraph_document::{Document, Mention, MentionKind, Relation, Span, Target};
use jurigraph_ontology::Key;

use crate::ORIGIN;
use crate::aliases::{self, Alias};
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;
use crate::memory::{Act, Memory};
use crate::names::{self, Named, Names};
use crate::national::{Style, eu};
use crate::own_provisions::OwnProvisions;
use crate::phrases::Phrases;
use crate::provisions::{self, Provision, path_of};
use crate::wording::{Term, Wording};

pub struct Scanner<'a> {
    style: &'static Style,
    pub wording: &'static Wording,
    pub memory: Memory,
    pub mentions: Vec<Mention>,
    tables: [&'a Phrases<Named>; 2],
    year: Option<i16>,
    own: Option<OwnProvisions<'a>>,
    paragraph_start: usize,
    /// The act that heads a list of its provisions: `Gemeentewet: artikel 49`.
    list_heading: Option<Option<Act>>,
    /// The act whose short name may still follow, its mention, and the token after that.
    awaits_alias: Option<(Act, Span, usize)>,
}

/// How many tokens of title and source may stand between an act and its short name.
const ALIAS_REACH: usize = 60;

pub fn find<'a>(
    first: Cursor<'a>,
    document: &'a Document,
    style: &'static Style,
    wording: &'static Wording,
    own_names: &'a Names,
) -> Vec<Mention> {
    let mut scanner = Scanner {
        style,
        wording,
        memory: Memory::new(wording),
        mentions: Vec::new(),
        tables: [own_names.phrases(wording), Names::acts().phrases(wording)],
        year: document.metadata.version.or(document.metadata.date).map(|date| date.year()),
        own: document.metadata.kind.has_provisions().then(|| OwnProvisions::new(document)),
        paragraph_start: 0,
        list_heading: None,
        awaits_alias: None,
    };
    let mut at = first;
    while !at.is_edge() {
        if at.starts_paragraph() {
            scanner.paragraph_start = at.start();
            scanner.awaits_alias.take_if(|_| !at.is_mark('('));
            scanner.list_heading.take_if(|_| at.is_capital());
        }
        at = scanner.reference(at).unwrap_or_else(|| at.next());
    }
    scanner.mentions
}

impl<'a> Scanner<'a> {
    fn reference(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        match at.class() {
            Class::Mark('(' | '[') => self.alias_in_brackets(at).or_else(|| self.decision(at)),
            Class::Mark(',') => self.alias_in_brackets(at),
            Class::Mark('§') => self.provisions(at),
            Class::Mark(_) | Class::Edge => None,
            Class::Number => self.decision(at).or_else(|| self.act_alone(at)).or_else(|| self.provisions(at)),
            Class::Lower | Class::Capital => {
                if let Some(own) = &mut self.own {
                    own.pass(at, self.wording, self.memory.last.as_ref());
                }
                self.decision(at).or_else(|| self.provisions(at)).or_else(|| self.act_alone(at))
            }
        }
    }

    fn decision(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let (mention, end) = eu::decision(at, self).or_else(|| (self.style.decision)(at, self))?;
        self.mentions.push(mention);
        self.awaits_alias = None;
        Some(end)
    }

    pub fn country(&self) -> &'static str {
        self.style.country
    }

    /// The act that the user's table or ours has under the name that starts here.
    pub fn listed(&self, at: Cursor<'a>) -> Option<(&'a Named, Cursor<'a>)> {
        let (users, ours) =
            (self.tables[0].first(at), names::look_up(self.tables[1], at, self.style.country, self.year));
        ours.into_iter().chain(users).max_by_key(|(_, end)| end.index())
    }

    /// The act that is named here; none inside if the name is that of two acts.
    fn act(&mut self, at: Cursor<'a>, follows_provision: bool) -> Parsed<'a, Option<Act>> {
        let numbered = eu::act(at, self).or_else(|| (self.style.numbered_act)(at, self, follows_provision));
        if let Some((key, end)) = numbered {
            return Some((Some(key.into()), end));
        }
        let is_name = at.is_capital() || at.is_number() || self.wording.language == "cs";
        let listed = self.listed(at).filter(|(named, _)| follows_provision || is_name && !named.is_incomplete);
        let known = listed.map(|(named, end)| (Some(named.into()), end));
        let alias = self.memory.alias(at, follows_provision).filter(|_| follows_provision || is_name);
        let known = known.into_iter().chain(alias).max_by_key(|(_, end)| end.index());
        (self.style.titled_act)(at, self, follows_provision, known.as_ref().map(|(_, end)| *end))
            .map(|(act, end)| (Some(act), end))
            .or(known)
    }

    fn act_alone(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let (act, end) = self
            .act(at, false)
            .or_else(|| self.same_act(at).filter(|_| self.wording.language == "en" && !at.is_any(&["thereof"])))?;
        if (self.style.is_lookalike)(at, end) {
            return Some(end);
        }
        let span = at.span_to(end);
        self.push(span, act.as_ref(), vec![String::new()]);
        if at.starts_paragraph() && (end.starts_paragraph() || end.is_mark(':') || end.is_mark(',')) {
            self.list_heading = Some(act.clone());
        }
        if let Some(act) = act {
            if let Some(alias) = aliases::defined_before(at, self.wording) {
                self.declare(alias, &act, span);
            }
            self.named(act, span, end);
        }
        Some(end)
    }

    fn named(&mut self, act: Act, span: Span, end: Cursor<'a>) {
        // `de Wet` is the only act that a decision, or a regulation's preamble, has named.
        if self.style.country == "nl" && self.own.as_ref().is_none_or(|own| own.is_before_articles(span.start)) {
            let name = end.at_offset(span.start).skip_word(&["Algemene"]).text().to_lowercase();
            ["wet", "besluit"]
                .into_iter()
                .filter(|noun| name.ends_with(noun) && span.end - span.start > noun.len())
                .for_each(|noun| self.memory.imply(noun, &act, true));
        }
        self.awaits_alias = Some((act.clone(), span, end.index()));
        self.memory.last = Some((act, span.start));
    }

    fn same_act(&self, at: Cursor<'a>) -> Parsed<'a, Option<Act>> {
        // In a decision, `this Act` is the one just named.
        let this_act =
            || self.wording.pass(at, Term::ThisAct).filter(|_| self.own.is_none() && self.wording.language != "en");
        let end = self.wording.pass(at, Term::SameAct).or_else(this_act)?;
        let is_european = eu::letter(end.back().text()).is_some() && !end.back().is_capital();
        let fits = |act: &Act| !is_european || act.key.as_str().starts_with("eu/") || self.wording.language != "en";
        let last = self.memory.last.as_ref().filter(|(act, start)| at.start() - start < 2000 && fits(act));
        (last.is_some() || !is_european).then(|| (last.map(|(act, _)| act.clone()), end))
    }

    fn alias_in_brackets(&mut self, open: Cursor<'a>) -> Option<Cursor<'a>> {
        let (act, span, after) =
            self.awaits_alias.as_ref().filter(|(.., after)| open.index() <= after + ALIAS_REACH)?;
        let (alias, is_announced) = aliases::in_brackets(open, self.wording)?;
        let (act, span, after) = (act.clone(), *span, *after);
        let is_adjacent = open.index() <= after + 1;
        let is_listed = self.listed(alias.start).is_some_and(|(_, end)| end.index() == alias.end.index());
        let between = &open.source()[span.end.min(open.start())..open.start()];
        let is_title = || {
            between.starts_with([',', ' '])
                && ["zákon", " o ", "of the European", "of 1", "of 2", "Europ", "Stb", "BGBl", "ABl"]
                    .iter()
                    .any(|word| between.contains(word))
        };
        // The end of a Dutch title is a guess.
        let ends_title = act.key.is_name()
            && !act.readings.is_empty()
            && !between.contains(['.', ',', ';'])
            && alias.fits_an_act(self.wording);
        let fits = is_adjacent && (!open.is_mark(',') || alias.fits_an_act(self.wording))
            || ends_title
            || is_announced && alias.fits_an_act(self.wording) && is_title();
        // An abbreviation in brackets that names another act is a reference of its own.
        if !fits || !is_announced && is_listed && !act.key.is_name() && self.listed(alias.start)?.0.key != act.key {
            return None;
        }
        // `Bundeskindergeldgesetz (BKGG)`: the abbreviation is what gives a German act its key.
        let abbreviated =
            (self.style.country == "de" && act.key.is_name()).then(|| self.act(alias.start, true)).flatten();
        let act = abbreviated.and_then(|(act, _)| act).unwrap_or(act);
        self.declare(alias, &act, span);
        self.memory.last = Some((act, span.start));
        self.awaits_alias = None;
        Some(alias.end)
    }

    fn declare(&mut self, alias: Alias<'a>, act: &Act, stands_for: Span) {
        self.memory.declare(alias.start.text_to(alias.end), act, alias.is_common_word());
        self.push(alias.start.span_to(alias.end), Some(act), vec![String::new()]);
        self.mentions
            .last_mut()
            .into_iter()
            .for_each(|mention| mention.relation = Some((Relation::StandsFor, stands_for)));
    }

    fn push(&mut self, span: Span, act: Option<&Act>, paths: Vec<String>) {
        let targets = act.map(|act| {
            paths.into_iter().map(|path| (self.style.adjust)(Target { key: act.key.clone(), path })).collect()
        });
        let mut mention = Mention::new(MentionKind::Act, span, ORIGIN, targets.unwrap_or_default());
        mention.parallel = act.map(|act| act.readings.clone()).unwrap_or_default();
        self.mentions.push(mention);
    }

    fn provisions(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let mut members = provisions::list(at, self.wording)?;
        let list_end = members.last()?.end;
        if self.style.country == "ca" {
            members.iter_mut().for_each(Provision::start_at_section);
        }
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
