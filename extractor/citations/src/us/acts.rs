//! Mentions of codes, session laws, named acts and the Constitution, and of sections that refer back to them.

use jurigraph_document::{Kind, Mention, MentionKind, Span, Target};
use jurigraph_ontology::{Key, path};
use rustc_hash::FxHashMap;

use super::locators::{page_word, pinpoints};
use super::sections::{self, Entry};
use super::{Antecedent, Scanner, codes, constitution, named_acts};
use crate::ORIGIN;
use crate::cursor::{Cursor, Parsed};

/// What a document has said about acts so far.
#[derive(Default)]
pub struct CitedActs<'a> {
    /// In a statute or a bill, a bare section is one of its own.
    cites_own_sections: bool,
    /// The act that each section number was cited with; `None` once it was cited with two.
    by_section: FxHashMap<String, Option<Key>>,
    aliases: FxHashMap<&'a str, Key>,
    last_named: Option<Key>,
    /// The last act whose section was cited, in this paragraph.
    in_paragraph: Option<Key>,
    /// An act and its place in the code number their sections differently, so a bare one could be either's.
    paragraph_has_several: bool,
    last_with_section: Option<Key>,
}

impl CitedActs<'_> {
    pub fn new(kind: Kind) -> Self {
        Self { cites_own_sections: kind.has_provisions(), ..Self::default() }
    }

    pub fn start_paragraph(&mut self) {
        (self.in_paragraph, self.paragraph_has_several) = (None, false);
    }

    fn note_in_paragraph(&mut self, key: &Key) {
        let is_code = |key: &Key| !key.is_name() && !key.is_official_number();
        self.paragraph_has_several |=
            self.in_paragraph.as_ref().is_some_and(|other| other != key && !(is_code(key) && is_code(other)));
        self.in_paragraph = Some(key.clone());
    }

    /// `restates` says that the citation only repeats the one before it, as a code does an act's section.
    fn note_section(&mut self, number: &str, key: Option<&Key>, restates: bool) {
        match self.by_section.get_mut(number) {
            Some(known) if known.as_ref() != key && !restates => *known = None,
            Some(_) => {}
            None => drop(self.by_section.insert(number.into(), key.cloned())),
        }
    }
}

impl<'a> Scanner<'a> {
    fn cite_act(&mut self, key: &Key, span: Span, paths: Vec<String>) {
        let mut targets: Vec<_> = paths.into_iter().map(|path| Target { key: key.clone(), path }).collect();
        if targets.is_empty() {
            targets.push(key.clone().into());
        }
        self.antecedent = Antecedent::Act(targets[0].clone());
        self.mentions.push(Mention::new(MentionKind::Act, span, ORIGIN, targets));
    }

    /// One mention an entry. Together they cover `start` to `end`, so the outer ones include the act's name.
    fn cite_entries(
        &mut self,
        key: &Key,
        step: &str,
        mut entries: Vec<Entry<'a>>,
        start: Cursor<'a>,
        end: Cursor<'a>,
    ) -> Cursor<'a> {
        let (whole, last) = (start.span_to(end), entries.len() - 1);
        entries[0].span.start = whole.start;
        entries[last].span.end = whole.end;
        let restates = start.index() <= self.citation_end + 2 && !start.back().is_mark(';');
        for entry in entries {
            if step == "sec" {
                self.acts.note_section(&entry.first.number, Some(key), restates);
            }
            self.cite_act(key, entry.span, entry.paths(step));
        }
        self.acts.note_in_paragraph(key);
        if !restates || self.acts.last_with_section.as_ref().is_none_or(|last| !last.is_name()) {
            self.acts.last_with_section = Some(key.clone());
        }
        end
    }

    /// A code, a gazette or a public law.
    pub(super) fn numbered_act(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        if let Some((key, after)) = codes::title(start) {
            if let Some(((step, entries), end)) = codes::provisions(after) {
                return Some(self.cite_entries(&key, step, entries, start, end));
            }
            self.cite_act(&key, start.span_to(after), Vec::new());
            return Some(after);
        }
        if let Some((key, end)) = codes::gazette(start) {
            self.cite_act(&key, start.span_to(end), Vec::new());
            return Some(end);
        }
        let (key, after) = codes::public_law(start)?;
        let first = self.mentions.len();
        let end = self.with_optional_sections(&key, start, after);
        // The Statutes at Large citation after a public law's number is the same act's.
        let gazette_start = end.skip(',');
        let Some((gazette, end)) = codes::gazette(gazette_start) else { return Some(end) };
        self.mentions[first..].iter_mut().for_each(|mention| mention.parallel.push(gazette.clone()));
        let mention = Mention::new(MentionKind::Act, gazette_start.span_to(end), ORIGIN, vec![gazette.into()]);
        self.mentions.push(Mention { parallel: vec![key], ..mention });
        Some(end)
    }

    fn with_optional_sections(&mut self, key: &Key, start: Cursor<'a>, after: Cursor<'a>) -> Cursor<'a> {
        if let Some((entries, end)) = sections_after_name(after) {
            return self.cite_entries(key, "sec", entries, start, end);
        }
        self.cite_act(key, start.span_to(after), Vec::new());
        self.acts.note_in_paragraph(key);
        after
    }

    pub(super) fn named_act(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        if let Some((key, after)) = named_acts::federal_rules(start) {
            let (entries, end) = sections::list(after, false)?;
            return Some(self.cite_entries(&key, "sec", entries, start, end));
        }
        if let Some((entries, after)) =
            start.word(&["rule", "rules"]).and_then(|at| sections::list(at, start.text().ends_with('s')))
        {
            let (key, end) = named_acts::federal_rules(after.skip(',').skip_word(&["of"]).skip_word(&["the"]))?;
            return Some(self.cite_entries(&key, "sec", entries, start, end));
        }
        if let Some(key) = self.acts.aliases.get(start.text()).filter(|_| start.text() != "Act").cloned() {
            let (entries, end) = sections_after_name(start.next())?;
            return Some(self.cite_entries(&key, "sec", entries, start, end));
        }
        let (act, after) = named_acts::name(start)?;
        if !act.stands_alone {
            let (entries, end) = sections_after_name(after)?;
            return Some(self.cite_entries(&act.key, "sec", entries, start, end));
        }
        // A name in passing is not what a later `id.` means.
        let antecedent = self.antecedent.clone();
        let end = self.with_optional_sections(&act.key, start, after);
        if end.index() == after.index() {
            self.antecedent = antecedent;
        }
        self.note_name(act.key, after);
        Some(end)
    }

    fn note_name(&mut self, key: Key, after: Cursor<'a>) {
        if let Some((alias, _)) = named_acts::alias(after) {
            self.acts.aliases.insert(alias, key.clone());
        }
        self.acts.last_named = Some(key);
    }

    pub(super) fn constitution(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let (provisions, end) = constitution::citation(start)?;
        let is_in_passing = !start.text_to(end).contains("Const.");
        let antecedent = self.antecedent.clone();
        for (span, path) in provisions {
            self.cite_act(&Key::new("us/constitution"), span, vec![path]);
        }
        if is_in_passing {
            self.antecedent = antecedent;
        }
        Some(end)
    }

    /// `section 1983 of title 42, United States Code`, `§ 7 of the Clayton Act`, or a section alone.
    pub(super) fn section_first(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let (mut entries, mut after) = sections::marked_list(start)?;
        while let Some((more, end)) = sections::separator(after).and_then(sections::marked_list) {
            entries.extend(more);
            after = end;
        }
        if let Some((key, end)) = self.owner_after(after) {
            return Some(self.cite_entries(&key, "sec", entries, start, end));
        }
        let has_other_owner = after.skip(',').is_any(&["of", "thereof"]) || has_owner_before(start, self.citation_end);
        if has_other_owner || self.acts.cites_own_sections {
            entries.iter().for_each(|entry| self.acts.note_section(&entry.first.number, None, false));
            self.antecedent = Antecedent::Unknown;
            return Some(after);
        }
        for entry in entries {
            match self.owner_of_bare(&entry, start, after) {
                Some(key) => self.cite_act(&key, entry.span, entry.paths("sec")),
                None => self.antecedent = Antecedent::Unknown,
            }
        }
        Some(after)
    }

    /// The act in `of the Clayton Act`, `of that Act` or `, Revenue Act of 1928`.
    fn owner_after(&mut self, after: Cursor<'a>) -> Parsed<'a, Key> {
        let of = after.skip(',').word(&["of"]);
        let name = of.map(|at| at.skip_word(&["the"])).or(after.mark(','))?;
        let has_no_sections = |end: Cursor<'a>| of.is_some() || codes::provisions(end).is_none();
        if let Some(found) = codes::title(name).or(codes::public_law(name)) {
            return has_no_sections(found.1).then_some(found);
        }
        if let Some((act, end)) = named_acts::name(name).filter(|&(_, end)| has_no_sections(end)) {
            self.note_name(act.key.clone(), end);
            return Some((act.key, end));
        }
        if let Some(end) = of?.word(&["that", "said"]).and_then(|at| at.word(&["act"])) {
            return Some((
                self.acts.last_named.clone().filter(|key| Some(key) == self.acts.in_paragraph.as_ref())?,
                end,
            ));
        }
        Some((self.acts.aliases.get(name.text()).filter(|_| !name.next().is_any(&["of"]))?.clone(), name.next()))
    }

    fn owner_of_bare(&self, entry: &Entry<'a>, start: Cursor<'a>, after: Cursor<'a>) -> Option<Key> {
        let acts = &self.acts;
        // In `section 1103, 42 U.S.C. § 1303` the first number is the act's own, not the code's.
        let is_restated = codes::starts_here(after.skip(',').skip('('));
        if let Some(known) = acts.by_section.get(&entry.first.number) {
            // Every act has a section 2, so a low number must also follow its act.
            let is_near = |key: &Key| entry.first.number.len() > 2 || Some(key) == acts.last_with_section.as_ref();
            return known.clone().filter(|key| is_near(key) && (key.is_name() || !is_restated));
        }
        let Antecedent::Act(last) = &self.antecedent else { return None };
        let continues_list = start.index() <= self.citation_end + 2;
        let is_clear = continues_list || start.is_mark('§') && !acts.paragraph_has_several;
        (is_clear && !is_restated && Some(&last.key) == acts.in_paragraph.as_ref()).then(|| last.key.clone())
    }

    /// `Id. § 1988(b)`, `id., at 243` or a plain `id.`
    pub(super) fn id_of_act(&mut self, start: Cursor<'a>, after: Cursor<'a>, last: Target) -> Option<Cursor<'a>> {
        let is_gazette = ["us/stat/", "us/fr/"].iter().any(|series| last.key.as_str().starts_with(series));
        let next = after.skip(',');
        let has_sections = !is_gazette && last.key.as_str() != "us/constitution";
        if let Some((entries, end)) = sections::marked_list(next.skip_word(&["at"])).filter(|_| has_sections) {
            // After both an act and its place in the code, only a number of the same size is surely the code's.
            let digits = |number: &str| number.bytes().take_while(u8::is_ascii_digit).count();
            let previous = path::steps(&last.path).next().map(|(_, number)| digits(number));
            if self.acts.paragraph_has_several
                && !last.key.is_name()
                && previous.is_some_and(|size| size != digits(&entries[0].first.number))
            {
                self.antecedent = Antecedent::Unknown;
                return Some(end);
            }
            return Some(self.cite_entries(&last.key, "sec", entries, start, end));
        }
        let end = match page_word(next).and_then(pinpoints) {
            Some((_, end)) if is_gazette => end,
            None if !next.is_number()
                && !next.is_mark('§')
                && !next.is_mark('¶')
                && !next.is_any(&["at", "art", "amend"]) =>
            {
                after
            }
            _ => {
                self.antecedent = Antecedent::Unknown;
                return None;
            }
        };
        self.cite_act(&last.key, start.span_to(end), vec![last.path]);
        Some(end)
    }
}

/// The `, c. 647, § 1` after an act's name, unless those sections turn out to be another's.
fn sections_after_name(after: Cursor<'_>) -> Parsed<'_, Vec<Entry<'_>>> {
    let division = after.skip(',').abbreviation(&["c", "ch", "chap", "tit", "title"]).filter(|at| !at.is_edge());
    let marker = division.map_or(after, Cursor::next).skip(',');
    let is_new_sentence = marker.is_capital() && (marker.back().is_mark('.') || marker.starts_paragraph());
    sections::marked_list(marker).filter(|(_, end)| !is_new_sentence && !end.skip(',').is_any(&["of"]))
}

/// `Restatement of Torts § 5` or `c. 647, § 1`: something that we don't know stands right before the section.
fn has_owner_before(start: Cursor<'_>, citation_end: usize) -> bool {
    let mut before = start.back();
    if before.is_mark(',') {
        before = before.back();
    }
    let is_abbreviation =
        before.is_mark('.') && before.back().is_capital() && before.back().text().len() <= 5 && !start.is_capital();
    let is_name = before.is_capital() && !before.is_any(super::case_names::OPENERS)
        || is_abbreviation && !before.back().is_any(&["cf"]);
    before.index() >= citation_end
        && !start.starts_paragraph()
        && (is_name || before.is_number() || before.is_mark(')'))
}
