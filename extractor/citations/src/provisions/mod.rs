//! Lists and ranges of provisions, in any language that has a [`Wording`].

mod numbers;

use jurigraph_document::numerals::from_roman;
use jurigraph_ontology::path;

use self::numbers::{bracketed, item_number, letter, lettered, number, roman};
use crate::cursor::{Cursor, Parsed};
use crate::dates;
use crate::wording::{Term, Wording};

/// One member of a list.
#[derive(Clone)]
pub struct Provision<'a> {
    pub start: Cursor<'a>,
    pub end: Cursor<'a>,
    pub steps: Vec<Step>,
    /// It is the far end of a range that starts at the member before it.
    pub ends_range: bool,
    /// It is a number alone after a label in the singular, which may be no provision at all.
    pub is_doubtful: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: &'static str,
    pub number: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    None,
    Comma,
    And,
    To,
}

/// Longer lists are cut here, which keeps the time linear.
const MOST_MEMBERS: usize = 100;
const MOST_STEPS: usize = 10;

impl Provision<'_> {
    /// Canada names a provision after its last step: `paragraph 5(1)(a)` is in section 5.
    pub fn start_at_section(&mut self) {
        if let [first, second, ..] = &mut self.steps[..]
            && first.is_below_unit()
            && first.is_numeric()
            && !self.start.next().is_mark('(')
        {
            (first.name, second.name) = ("sec", if second.is_numeric() { "para" } else { "point" });
        }
    }
}

impl Step {
    /// Smaller for what contains more.
    pub fn rank(&self) -> u8 {
        match self.name {
            "book" => 0,
            "sched" | "order" => 1,
            "part" | "chap" | "title" | "div" | "subdiv" => 2,
            "art" | "sec" | "recital" => 3,
            "para" => 4,
            _ => 5,
        }
    }

    pub fn is_unit(&self) -> bool {
        self.rank() == 3
    }

    pub fn is_below_unit(&self) -> bool {
        self.rank() > 3
    }

    fn is_numeric(&self) -> bool {
        self.number.starts_with(|character: char| character.is_ascii_digit())
    }

    /// Numbered and lettered items are levels of their own.
    fn is_level_of(&self, other: &Self) -> bool {
        let shape = |step: &Self| if step.is_numeric() { 0 } else { step.number.len().min(2) };
        self.is_unit() && other.is_unit()
            || self.name == other.name && (self.name != "point" || shape(self) == shape(other))
    }
}

/// An article is not cited by the chapter that it is in.
pub fn path_of(steps: &[Step]) -> String {
    let (mut path, has_unit) = (String::new(), steps.iter().any(|step| step.rank() >= 3));
    let cited = steps.iter().filter(|step| !has_unit || !matches!(step.rank(), 0 | 2));
    cited.for_each(|step| path::push(&mut path, step.name, &step.number));
    path
}

/// The list that starts here, also where it runs outward: `paragraphs 2 and 3 of Schedule 1`.
pub fn list<'a>(at: Cursor<'a>, wording: &Wording) -> Option<Vec<Provision<'a>>> {
    let mut members = inward(at, wording)?;
    for _ in 0..4 {
        let last = members.last()?;
        let outer =
            wording.pass(last.end.skip(','), Term::Of).and_then(|at| inward(wording.skip(at, Term::The), wording));
        let Some(mut outer) = outer.filter(|outer| outer[0].steps[0].rank() < last.steps[0].rank()) else { break };
        let (first, rank) = (outer.remove(0), last.steps[0].rank());
        for member in members.iter_mut().filter(|member| member.steps[0].rank() >= rank) {
            member.steps.splice(0..0, first.steps.iter().cloned());
            member.is_doubtful = false;
        }
        members.last_mut()?.end = first.end;
        members.extend(outer);
    }
    Some(members)
}

fn inward<'a>(start: Cursor<'a>, wording: &Wording) -> Option<Vec<Provision<'a>>> {
    let (step, end) = labelled(start, wording).or_else(|| unlabelled(start, wording))?;
    let mut is_plural = matches!(wording.term(start), Some((Term::Labels(_), _))) || !step.is_unit() && step.rank() < 3;
    let mut members = vec![Provision { start, end, steps: vec![step], ends_range: false, is_doubtful: false }];
    while members.len() < MOST_MEMBERS {
        let current = members.last_mut()?;
        let (joint, at) = joint(current, wording);
        if at.starts_paragraph() || current.steps.len() == MOST_STEPS {
            break;
        }
        let (step, end, is_bare) = if let Some((step, end)) = labelled(at, wording) {
            is_plural = if step.is_unit() { matches!(wording.term(at), Some((Term::Labels(_), _))) } else { is_plural };
            (step, end, false)
        } else if let Some((step, end)) = deeper(at, &current.steps, wording).filter(|_| joint == Joint::None) {
            current.steps.push(step);
            (current.end, current.is_doubtful) = (end, false);
            continue;
        } else if let Some((step, end)) = sibling(at, current, is_plural, wording).filter(|_| joint != Joint::None) {
            (step, end, true)
        } else {
            break;
        };
        // `paragraph 9 Schedule 16`
        if step.name == "sched" && matches!(joint, Joint::None | Joint::Comma) && current.steps[0].is_below_unit() {
            current.steps.insert(0, step);
            current.end = end;
            continue;
        }
        let same_level = current.steps.iter().rposition(|own| own.is_level_of(&step));
        let outer_level = current.steps.iter().position(|own| own.rank() > step.rank());
        let leaves_division = step.is_unit() && matches!(joint, Joint::And | Joint::To) && same_level.is_none();
        match same_level.or(outer_level).or(leaves_division.then_some(0)) {
            Some(_) if joint == Joint::None && step.is_unit() => break,
            Some(level) => {
                let is_doubtful = is_bare && !is_plural && step.is_unit();
                let steps = current.steps[..level].iter().cloned().chain([step]).collect();
                members.push(Provision { start: at, end, steps, ends_range: joint == Joint::To, is_doubtful });
            }
            None => {
                current.steps.push(step);
                (current.end, current.is_doubtful) = (end, false);
            }
        }
    }
    Some(members)
}

/// Passes what stands between two numbers. A filler becomes part of the member.
fn joint<'a>(member: &mut Provision<'a>, wording: &Wording) -> (Joint, Cursor<'a>) {
    if let Some(after) = wording.pass(member.end.skip(','), Term::Filler) {
        member.end = after;
    }
    // A gloss in brackets doesn't end a list: `7.5 (toets) en 7.6`.
    let gloss = member
        .end
        .mark('(')
        .filter(|at| at.is_word() && at.text().len() > 3)
        .and_then(|at| at.onward().take(16).find(|at| at.is_mark(')')));
    let after_gloss = gloss
        .map(|close| close.next().skip(','))
        .map(|at| wording.skip(at, Term::And))
        .filter(|at| at.is_number() && !at.back().is_mark(')'));
    if let Some(at) = after_gloss {
        return (Joint::And, at);
    }
    // A point is a common slip for the comma.
    let is_slip = member.end.is_mark('.')
        && matches!(wording.term(member.end.next()), Some((Term::Ordinal(_), _)))
        && !member.end.next().is_capital();
    let at = if is_slip { member.end.next() } else { member.end.skip(',') };
    let is_letter = at.next().is_mark(')') && at.is_word();
    match wording.term(at) {
        Some((Term::And, after)) if !is_letter => (Joint::And, after),
        _ if let Some(after) = wording.pass(at, Term::To) => (Joint::To, after),
        _ if member.end.is_mark(',') => (Joint::Comma, at),
        _ if at.is_mark('-') && at.is_glued() == at.next().is_glued() => (Joint::To, at.next()),
        _ => (Joint::None, at),
    }
}

/// `odst. 2`, `věta druhá`, or `eerste` in `eerste en tweede lid`.
fn labelled<'a>(at: Cursor<'a>, wording: &Wording) -> Parsed<'a, Step> {
    let (name, after) = match wording.term(at)? {
        (Term::Label(name) | Term::Labels(name), after) => (name, after),
        (Term::Ordinal(number), after) => return before_label(number, after, wording),
        _ => return None,
    };
    // The `s` of `Smith's 5 sons` is no label, and neither is that of `S4C` or `S.I.`
    if at.text().len() == 1
        && (at.is_capital() && at.next().is_glued() && at.next().is_number()
            || at.text() == "R" && !at.next().is_mark('.')
            || !after.is_number() && at.is_word()
            || at.is_glued() && at.back().is_mark('\'')
            || at.back().is_mark('.') && at.is_glued())
    {
        return None;
    }
    let after = if wording.language == "en" && after.next().class() != crate::lexer::Class::Lower {
        after.skip('-')
    } else {
        after
    };
    if let Some((Term::Ordinal(number), end)) =
        wording.term(after).filter(|_| wording.language == "cs" || at.text() == "ten")
    {
        return Some((Step { name, number: number.to_string() }, end));
    }
    let mut step = Step { name, number: String::new() };
    let (number, end) = match step.rank() {
        _ if after.starts_paragraph() => None,
        0..=3 => number(after, wording).or_else(|| lettered(after, wording)).or_else(|| roman(after)),
        _ => bracketed(after).or_else(|| item_number(after)).or_else(|| letter(after).filter(|_| name == "point")),
    }?;
    step.number = number;
    if name == "para" && !step.is_numeric() || name == "subpara" && after.is_mark('(') {
        step.name = "point";
    }
    // `Regulation 2016/679` and `Order 2019` are acts.
    let is_act = end.is_mark('/') && end.next().is_number() && step.name == "art" && !at.is_any(&["article", "art"])
        || after.year().is_some_and(|(year, _)| year > 1800) && wording.language == "en" && name != "sec";
    (!is_act).then_some((step, end))
}

/// The Dutch `bedoeld in 4.38, eerste lid`, where the paragraph shows that the number is an article's.
fn unlabelled<'a>(at: Cursor<'a>, wording: &Wording) -> Parsed<'a, Step> {
    let (number, end) = (wording.language == "nl" && !at.is_glued()).then(|| number(at, wording))??;
    let (next, _) = labelled(end.mark(',')?, wording)?;
    (next.name == "para").then_some((Step { name: "art", number }, end))
}

fn before_label<'a>(number: usize, after: Cursor<'a>, wording: &Wording) -> Parsed<'a, Step> {
    let mut at = after;
    for passed in 0..24 {
        match wording.term(at.skip(','))? {
            (Term::Label(name), end) => {
                let step = Step { name, number: number.to_string() };
                let is_numbered_too = end.is_number() && wording.language != "nl";
                return (step.is_below_unit() && !is_numbered_too)
                    .then_some((step, if passed == 0 { end } else { after }));
            }
            (Term::Ordinal(_) | Term::And | Term::To, next) => at = next,
            _ => return None,
        }
    }
    None
}

/// A level that has no label: `(2)` in `13(2)`, or `II 1` in the German `§ 823 II 1`.
fn deeper<'a>(at: Cursor<'a>, steps: &[Step], wording: &Wording) -> Parsed<'a, Step> {
    let last = steps.last()?;
    if let Some((number, end)) = bracketed(at).filter(|_| last.rank() >= 3) {
        let is_paragraph = last.is_unit() && number.starts_with(|character: char| character.is_ascii_digit());
        return Some((Step { name: if is_paragraph { "para" } else { "point" }, number }, end));
    }
    match (wording.language, last.name) {
        ("de", "sec" | "art") => roman(at).and_then(|(numeral, end)| {
            Some((Step { name: "para", number: from_roman(&numeral).filter(|&number| number < 10)?.to_string() }, end))
        }),
        ("de", "para") if roman(at.back()).is_some() && at.is_number() => {
            item_number(at).map(|(number, end)| (Step { name: "sent", number }, end))
        }
        // `2. Alt.`
        ("de", _) if at.is_number() && at.next().is_mark('.') => {
            before_label(at.number()?.0 as usize, at.next().next(), wording)
        }
        _ => None,
    }
}

/// A number or letter after a comma or conjunction, at the level that it most likely continues.
fn sibling<'a>(at: Cursor<'a>, member: &Provision<'a>, is_plural: bool, wording: &Wording) -> Parsed<'a, Step> {
    let last = member.steps.last()?;
    if let Some((number, end)) = bracketed(at) {
        let step = Step { name: "point", number };
        let level =
            member.steps.iter().rev().find(|own| own.is_below_unit() && own.is_numeric() == step.is_numeric())?;
        return Some((Step { name: level.name, ..step }, end));
    }
    if !at.is_number() {
        let (number, end) =
            if last.is_below_unit() { letter(at) } else { lettered(at, wording).or_else(|| roman(at)) }?;
        let is_closed_alike = end.back().is_mark(')') == member.end.back().is_mark(')');
        return (!last.is_numeric() && is_closed_alike).then_some((Step { name: last.name, number }, end));
    }
    let (written, end) = number(at, wording)?;
    if dates::starting_at(at).is_some() || end.is_mark('%') || end.is_mark('/') && wording.language != "en" {
        return None;
    }
    let value = |step: &Step| step.number.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
    let inner = member.steps.iter().rev().find(|own| own.is_numeric())?;
    let outer = member.steps.iter().rev().find(|own| !own.is_below_unit());
    let cited = at.number()?.0;
    let has_own_paragraph = matches!(wording.term(end.skip(',')), Some((Term::Label("para") | Term::Ordinal(_), _)))
        && inner.name == "para"
        || end.is_mark('(') && end.is_glued()
        || wording.pass(end, Term::Label("para")).is_some();
    let continues_inner =
        value(inner).is_some_and(|previous| cited > previous && cited <= previous + if is_plural { 3 } else { 30 });
    let follows_bracket = member.end.back().is_mark(')') && wording.language == "en";
    let is_ordinal_before = matches!(wording.term(member.end.back()), Some((Term::Label(_), _)));
    let is_outer = has_own_paragraph
        || written.contains([':', '.'])
        || follows_bracket
        || is_ordinal_before
        || !continues_inner && (is_plural || cited > 20);
    match outer.filter(|_| is_outer || !inner.is_below_unit()) {
        Some(outer) => Some((Step { name: outer.name, number: written }, end)),
        None => item_number(at).map(|(number, end)| (Step { name: inner.name, number }, end)),
    }
}
