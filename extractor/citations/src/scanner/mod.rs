//! The pass over the tokens that all grammars but the American one share.
//!
//! It reads provisions, finds the act that they belong to, and leaves the national forms to a [`Style`].

mod provisions;

use jurigraph_document::{Document, Kind, Mention, MentionKind, Relation, Span, Target};

use crate::ORIGIN;
use crate::aliases::{self, Alias};
use crate::cursor::{Cursor, Parsed};
use crate::lexer::Class;
use crate::memory::{Act, Memory};
use crate::names::{self, Named, Names};
use crate::national::{Style, eu};
use crate::own_provisions::OwnProvisions;
use crate::phrases::Phrases;
use crate::wording::{Term, Wording};

pub struct Scanner<'a> {
    pub style: &'static Style,
    pub wording: &'static Wording,
    pub memory: Memory,
    pub mentions: Vec<Mention>,
    tables: [&'a Phrases<Named>; 2],
    year: Option<i16>,
    is_treaty: bool,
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
        is_treaty: document.metadata.kind == Kind::Treaty,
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
        let has_alias = alias.is_some();
        let known = known.into_iter().chain(alias).max_by_key(|(_, end)| end.index());
        let titled = (self.style.titled_act)(at, self, follows_provision, known.as_ref().map(|(_, end)| *end));
        let (act, end) = titled.map(|(act, end)| (Some(act), end)).or(known)?;
        Some((act.filter(|act| has_alias || !self.could_be_any_partys(act, at, end)), end))
    }

    /// A treaty's `de grondwet` need not be that of the country which published it.
    fn could_be_any_partys(&self, act: &Act, at: Cursor<'a>, end: Cursor<'a>) -> bool {
        self.is_treaty
            && end.index() == at.index() + 1
            && at.text().chars().skip(1).all(char::is_lowercase)
            && act.key.jurisdiction().is_some_and(|country| country != "eu")
            && self.tables[0].first(at).is_none()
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
        if self.own.as_ref().is_none_or(|own| own.is_before_articles(span.start))
            && let Some(noun) = (self.style.short_noun)(end, span)
        {
            self.memory.imply(noun, &act, true);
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
        // `čl. 65 Ústavy (dále jen „ústavní žaloba“)` names what the provision is about.
        let is_provision =
            |last: &Mention| last.span == span && last.targets.iter().any(|target| !target.path.is_empty());
        if alias.start.class() == Class::Lower
            && self.mentions.last().is_some_and(is_provision)
            && !alias.fits_an_act(self.wording)
        {
            return None;
        }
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
        let abbreviated =
            (self.style.keys_by_abbreviation && act.key.is_name()).then(|| self.act(alias.start, true)).flatten();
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
}
