//! Mentions of decisions: full citations, short forms, `supra` and `id.`

use super::authorities::AuthorityId;
use super::case_names::{self, CaseName};
use super::locators::{self, Run, page_word, pinpoints};
use super::{Antecedent, Scanner};
use crate::cursor::Cursor;
use crate::lexer::Class;

/// In tokens. Further on, an `id.` with no page to check it by is too often about something else.
const REACH_WITHOUT_PINPOINT: usize = 300;

/// Words before a citation that make it a later step of the case just cited.
const HISTORY: &[&str] = &[
    "aff",
    "affirmed",
    "affirming",
    "rev",
    "reversed",
    "reversing",
    "denied",
    "granted",
    "dismissed",
    "vacated",
    "modified",
];

impl<'a> Scanner<'a> {
    /// A run of full or short citations. `lead` is the decision that an `id.` or `supra` before it stands for.
    pub(super) fn case(&mut self, start: Cursor<'a>, lead: Option<AuthorityId>) -> Option<Cursor<'a>> {
        let (run, end) = locators::run(start)?;
        let written_name = case_names::before(start, self.citation_end);
        // `See 27 Wright 575` is a treatise, though Wright is a reporter too.
        let is_listed = start.back().is_any(&["see", "also"])
            || start.back().is_mark(';') && start.index() == self.citation_end + 1;
        let is_signalled = is_listed && start.text_to(end).contains('.');
        let is_named = written_name.is_some_and(CaseName::has_two_sides)
            || written_name.is_some()
                && start.back().is_mark(',')
                && run.locators[0].volume < 1000
                && !start.back().back().is_number();
        let is_alone = start.back().is_edge() && end.skip('.').is_edge();
        if run.needs_context() && !(is_named || is_signalled || is_alone || lead.is_some() || follows_history(start))
            || is_foreign(start)
        {
            return None;
        }

        let shortened = run
            .locators
            .iter()
            .take_while(|locator| locator.is_short() || lead.is_some())
            .filter(|locator| locator.is_short());
        let earlier = shortened.into_iter().find_map(|locator| self.authorities.by_page(locator, written_name));
        let name = written_name.or_else(|| self.authorities.name(lead?));
        match earlier.or_else(|| self.authorities.add(&run, name)) {
            Some(id) => self.cite_run(id, &run, follows_history(start)),
            None => self.antecedent = Antecedent::Unknown,
        }
        Some(end)
    }

    fn cite_run(&mut self, id: AuthorityId, run: &Run, is_history: bool) {
        for locator in &run.locators {
            let is_known_volume = self.authorities.place_in(id, locator).is_some();
            if locator.is_short() || locator.first_page.is_some() && is_known_volume {
                self.mentions.extend(self.authorities.mention(id, locator.span, Some(locator)));
            }
        }
        self.antecedent = match self.antecedent {
            Antecedent::Case { principal, .. } if is_history => Antecedent::Case { principal, history: Some(id) },
            _ => Antecedent::Case { principal: id, history: None },
        };
    }

    /// `Acme, supra, at 14`. The mention runs from `supra` to the pinpoint.
    pub(super) fn supra(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let after = start.next();
        // With a citation of its own, it needs no looking back.
        if run_after_court(after).is_some() {
            return None;
        }
        let after_note = after.abbreviation(&["note", "n"]).and_then(Cursor::number).map_or(after, |(_, after)| after);
        let (page, end) = optional_pinpoint(after_note);
        let id = case_names::before(start, self.citation_end).and_then(|name| self.authorities.by_name(name, page));
        Some(self.refer_back(id, start, end))
    }

    /// `Ames at 120` or `Ames, at 120`.
    pub(super) fn name_and_page(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let (page, end) = pinpoints(page_word(start)?).filter(|(_, end)| !end.is_word() && !end.is_mark(':'))?;
        let word = if start.back().is_mark(',') { start.back().back() } else { start.back() };
        if !word.is_capital() || word.is_any(&["ante", "post", "infra"]) || word.back().is_number() {
            return None;
        }
        let name = case_names::before(start, self.citation_end)?;
        let id = self.authorities.by_name(name, Some(page))?;
        Some(self.refer_back(Some(id), start, end))
    }

    pub(super) fn id(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        let after = start.next().mark('.').or(start.word(&["ibid"]))?;
        // In `11 id. 18` it stands for the name of a series.
        if start.back().is_number() && after.skip(',').is_number() {
            self.antecedent = Antecedent::Unknown;
            return None;
        }
        // Before a citation it stands for the case name, and the decision may be another in that case.
        if let Some(run) = run_after_court(after) {
            let lead = if let Antecedent::Case { principal, .. } = self.antecedent { Some(principal) } else { None };
            return self.case(run, lead);
        }
        let (principal, history) = match self.antecedent.clone() {
            Antecedent::Case { principal, history } => (principal, history),
            Antecedent::Act(target) => return self.id_of_act(start, after, target),
            Antecedent::Unknown => return None,
        };
        let (page, end) = match (optional_pinpoint(after), pinpoints(after.skip(','))) {
            ((None, _), Some((page, end))) if !after.starts_paragraph() => (Some(page), end),
            (found, _) => found,
        };
        let next = end.skip(',');
        let is_other_source = next.is_mark('§') || next.is_mark('¶') || next.is_any(&["at"]) && !next.is_capital();
        let is_near = start.index() - self.citation_end < REACH_WITHOUT_PINPOINT;
        let fits =
            |&id: &AuthorityId| page.map_or(is_near && !is_other_source, |page| self.authorities.has_page(id, page));
        let id = std::iter::once(principal).chain(history).find(fits);
        Some(self.refer_back(id, start, end))
    }

    /// Cites an earlier decision, and takes in a parallel pinpoint such as `, 42 S.Ct. at page 404`.
    fn refer_back(&mut self, id: Option<AuthorityId>, start: Cursor<'a>, end: Cursor<'a>) -> Cursor<'a> {
        let parallel = end.mark(',').and_then(locators::run);
        let is_own = |id, run: &Run| self.authorities.place_in(id, &run.locators[0]).is_some();
        // A page in a volume that the decision isn't in shows that another one is meant.
        let id =
            id.filter(|&id| parallel.as_ref().is_none_or(|(run, _)| is_own(id, run) || !run.locators[0].is_short()));
        let Some(id) = id else {
            self.antecedent = Antecedent::Unknown;
            return end;
        };
        let parallel = parallel.filter(|(run, _)| is_own(id, run));
        self.mentions.extend(self.authorities.mention(id, start.span_to(end), None));
        self.antecedent = Antecedent::Case { principal: id, history: None };
        parallel.map_or(end, |(run, after)| {
            self.cite_run(id, &run, false);
            after
        })
    }
}

fn optional_pinpoint(start: Cursor<'_>) -> (Option<u32>, Cursor<'_>) {
    page_word(start.skip(',')).and_then(pinpoints).map_or((None, start), |(page, end)| (Some(page), end))
}

/// Where a run starts, right here or after a court and year such as `, 8 Cir., 1937,` or `(D.C.)`.
fn run_after_court(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let is_court = |at: Cursor<'_>| match at.class() {
        Class::Capital => at.next().is_mark('.') && !at.is_any(&["see", "cf", "id"]),
        Class::Number => at.year().is_some() || at.next().is_any(&["cir"]),
        class => matches!(class, Class::Mark(',' | '.' | '(' | ')')),
    };
    let mut ahead = start.onward().take(16).take_while(|at| !at.starts_paragraph() && !start.is_mark('.'));
    ahead.find(|&at| !is_court(at) || locators::run(at).is_some()).filter(|&first| locators::run(first).is_some())
}

fn follows_history(start: Cursor<'_>) -> bool {
    let before = std::iter::successors(Some(start.back()), |at| Some(at.back())).take(7);
    before.take_while(|at| !at.is_number() && !at.is_mark(';')).any(|at| !at.is_capital() && at.is_any(HISTORY))
}

/// `[1932] 1 K.B. 5` is a Commonwealth citation, whose volume means nothing without its year.
fn is_foreign(start: Cursor<'_>) -> bool {
    start.back().is_mark(']') && start.back().back().year().is_some()
}
