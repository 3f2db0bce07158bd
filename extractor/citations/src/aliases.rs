//! Short names that a document gives to an act or a court.

use crate::cursor::Cursor;
use crate::lexer::Class;
use crate::national::eu::COMMUNITIES;
use crate::wording::{Cue, Term, Wording};

/// The words of a short name, from `start` up to `end`.
#[derive(Clone, Copy)]
pub struct Alias<'a> {
    pub start: Cursor<'a>,
    pub end: Cursor<'a>,
}

const LONGEST: usize = 10;

fn is_quote(at: Cursor<'_>) -> bool {
    matches!(at.class(), Class::Mark('"' | '\''))
}

/// `(dále jen „stavební zákon“)`, `(hierna: de wet)`, `("the 2010 Act")` or `(EStG)`, from its opening bracket or comma.
/// The flag tells whether it is announced as a name, by a word or by quotation marks.
pub fn in_brackets<'a>(open: Cursor<'a>, wording: &Wording) -> Option<(Alias<'a>, bool)> {
    let first = open.next();
    let after_cue =
        wording.cue(first.skip_word(&["here", "im"]), Cue::Hereinafter).or(wording.cue(first, Cue::Hereinafter));
    if !matches!(open.class(), Class::Mark('(' | '[')) && (!open.is_mark(',') || after_cue.is_none()) {
        return None;
    }
    // `verder onder meer: de Rtb`
    let colon = |at: Cursor<'a>| at.onward().take(5).find(|at| !at.is_word()).filter(|at| at.is_mark(':'));
    let after_cue = after_cue.map(|at| colon(at).unwrap_or(at));
    let at = wording.skip(after_cue.unwrap_or(first).skip(':').skip(',').skip(','), Term::The);
    let start = wording.skip(if is_quote(at) { at.next() } else { at }, Term::The);
    let end = start
        .onward()
        .take(LONGEST + 1)
        .find(|at| is_quote(*at) || matches!(at.class(), Class::Mark(')' | ']' | ',' | ';')))?;
    let is_announced = after_cue.is_some() || is_quote(at);
    let alias = Alias { start, end };
    (end.index() > start.index() && (is_announced || alias.is_abbreviation() && end.is_mark(')')))
        .then_some((alias, is_announced))
}

/// `wet: de` or `“the 2010 Act” means the`, which stand before the act in a list of definitions.
pub fn defined_before<'a>(act: Cursor<'a>, wording: &Wording) -> Option<Alias<'a>> {
    let before = if wording.pass(act.back(), Term::The).is_some() { act.back().back() } else { act.back() };
    let end = if before.is_mark(':') {
        before
    } else {
        Some(before.back()).filter(|at| is_quote(*at) && before.is_any(&["means"]))?
    };
    let opens = |at: &Cursor<'_>| at.starts_paragraph() || !at.back().is_word() && !at.back().is_number();
    let start = wording.skip(end.back().backward().take(4).find(opens)?, Term::The);
    let alias = Alias { start, end };
    (start.index() < end.index() && !start.is_any(&["hierna", "zie"]) && alias.fits_an_act(wording)).then_some(alias)
}

impl Alias<'_> {
    fn is_abbreviation(self) -> bool {
        let (text, words) = (self.start.text_to(self.end), self.end.index() - self.start.index());
        let is_one_word = self.start.is_capital() && (words == 1 || words == 2 && self.end.back().year().is_some());
        let capitals = text.chars().filter(|character| character.is_uppercase()).count();
        is_one_word
            && text.len() > 1
            && !self.start.is_any(COMMUNITIES)
            && (capitals > 1 || self.start.text().len() <= 4)
            || text.matches('.').count() > 1 && !text.contains(char::is_numeric)
    }

    /// Whether it could be an act's name rather than a party's.
    pub fn fits_an_act(self, wording: &Wording) -> bool {
        self.is_abbreviation() || self.start.up_to(self.end).any(|word| wording.cue(word, Cue::ActNoun).is_some())
    }

    /// Whether it is an everyday word, such as `wet`, which names the act only after a provision.
    pub fn is_common_word(self) -> bool {
        self.end.index() == self.start.index() + 1
            && self.start.class() == Class::Lower
            && self.start.text().chars().skip(1).all(char::is_lowercase)
    }
}
