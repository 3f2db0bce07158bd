//! Titles whose end can't be seen, because they go on in lower case: `Wet arbeid vreemdelingen is van toepassing`.

use jurigraph_ontology::Key;

use super::is_listed;
use crate::cursor::{Cursor, Parsed};
use crate::memory::Act;

pub struct OpenTitle {
    pub country: &'static str,
    /// Words that a title has inside it but never ends with.
    pub joining: &'static str,
    /// Tells the words that no title has.
    pub stops: fn(&str) -> bool,
    /// Tells the words before which it probably ends.
    pub seems_verb: fn(&str) -> bool,
}

impl OpenTitle {
    /// The title ends at the first place where it could. The other such places give its other readings.
    pub fn read<'a>(&self, head: &str, rest: Cursor<'a>) -> Parsed<'a, Act> {
        let is_inside = |at: &Cursor<'_>| {
            let is_word = at.is_word() && !(self.stops)(at.text()) || at.is_mark('-') && at.is_glued();
            !at.starts_paragraph() && (is_word || at.year().is_some())
        };
        let is_joining = |at: Cursor<'_>| is_listed(at.text(), self.joining) || at.is_mark('-');
        if (self.seems_verb)(rest.text()) {
            return None;
        }
        let is_listed_alone = rest.backward().skip(1).take(2).any(|at| at.starts_paragraph());
        let (mut ends, mut likely) = (Vec::new(), None);
        for word in rest.onward().take(14).take_while(is_inside) {
            let next = word.next();
            let goes_on = is_inside(&next) && (next.is_capital() || next.is_number() || next.is_mark('-'));
            if !is_joining(word) && (!goes_on || word.is_number()) {
                ends.push(next);
                let is_pause = !is_inside(&next) || is_joining(next) || (self.seems_verb)(next.text());
                // A year, or the end of a line in a list of titles, shows where it ends.
                let is_sure = word.is_number() && ends.len() <= 3
                    || (next.starts_paragraph() || next.is_mark(':')) && is_listed_alone;
                likely = if is_sure { Some(next) } else { likely.or(is_pause.then_some(next)) };
            }
            if word.is_number() {
                break;
            }
        }
        let end = likely.or(ends.last().copied())?;
        let key = |end: Cursor<'_>| Key::name(self.country, &format!("{head} {}", rest.text_to(end)));
        // A shorter reading could be another act's whole title, so only longer ones are offered.
        let readings = ends.into_iter().filter(|other| other.index() > end.index()).map(key).collect();
        Some((Act { key: key(end), readings }, end))
    }
}
