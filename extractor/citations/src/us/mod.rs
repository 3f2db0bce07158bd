//! References as courts and legislatures in the United States write them.
//!
//! One pass over the tokens tries the forms that can start at each. What was cited before is kept, so that
//! `id.`, `supra`, short forms and bare sections can refer back. In doubt they give no mention.

mod acts;
mod authorities;
mod case_names;
mod cases;
mod codes;
mod constitution;
mod locators;
mod named_acts;
mod reporters;
mod sections;

use jurigraph_document::{Document, Mention, PartKind, Target};
use jurigraph_ontology::Key;

use self::acts::CitedActs;
use self::authorities::{Authorities, AuthorityId};

use crate::cursor::Cursor;
use crate::lexer::Class;

/// Whether a key is sure to come from the American way of citing.
pub fn is_telling(key: &Key) -> bool {
    let national = ["us", "sct", "led", "f2d", "f3d", "f4th", "fsupp", "fsupp2d", "fsupp3d", "wl"];
    let regional = ["a", "p", "ne", "nw", "se", "sw", "so"];
    match key.reporter() {
        Some(reporter) => {
            national.contains(&reporter) || regional.contains(&reporter.trim_end_matches(['2', '3', 'd']))
        }
        None => !key.is_name() && key.as_str() != "us/constitution",
    }
}

/// What an `id.` would refer to.
#[derive(Clone, Default)]
enum Antecedent {
    /// Nothing yet, or a source that we don't link, such as the record or a treatise.
    #[default]
    Unknown,
    Case {
        principal: AuthorityId,
        /// The decision in a trailing `aff'd` or `cert. denied`.
        history: Option<AuthorityId>,
    },
    Act(Target),
}

struct Scanner<'a> {
    mentions: Vec<Mention>,
    authorities: Authorities<'a>,
    acts: CitedActs<'a>,
    antecedent: Antecedent,
    /// The token after the last citation, or after a parenthetical attached to it.
    citation_end: usize,
    /// For each open bracket that is attached to a citation, the antecedent to go back to when it closes.
    brackets: Vec<Option<Antecedent>>,
}

pub fn find(first: Cursor<'_>, document: &Document) -> Vec<Mention> {
    let mut scanner = Scanner {
        mentions: Vec::new(),
        authorities: Authorities::new(first.source()),
        acts: CitedActs::new(document.metadata.kind),
        antecedent: Antecedent::Unknown,
        citation_end: 0,
        brackets: Vec::new(),
    };
    // An `id.` in the first footnote refers to where its mark stands, not to the end of the opinion.
    let mut notes_start =
        document.parts.iter().find(|part| part.kind == PartKind::Footnote).map(|part| part.span.start);
    let mut at = first;
    while !at.is_edge() {
        if at.starts_paragraph() {
            scanner.brackets.clear();
            scanner.acts.start_paragraph();
            if notes_start.take_if(|start| *start <= at.start()).is_some() {
                scanner.antecedent = Antecedent::Unknown;
            }
        }
        at = match scanner.citation(at) {
            Some(end) => {
                scanner.citation_end = end.index();
                end
            }
            None => {
                scanner.pass(at);
                at.next()
            }
        };
    }
    scanner.mentions
}

impl<'a> Scanner<'a> {
    /// Takes the citation that starts here, if one does.
    fn citation(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        match at.class() {
            Class::Number => self.numbered_act(at).or_else(|| self.case(at, None)).or_else(|| self.constitution(at)),
            Class::Mark('§') => self.section_first(at),
            Class::Lower | Class::Capital => match at.text() {
                "id" | "Id" | "ibid" | "Ibid" | "ID" => self.id(at),
                "supra" | "Supra" => self.supra(at),
                "at" | "page" | "pages" => self.case(at, None).or_else(|| self.name_and_page(at)),
                "section" | "sections" | "sec" | "secs" | "Section" | "Sections" | "Sec" | "Secs" => {
                    self.section_first(at)
                }
                "title" => self.numbered_act(at),
                "article" | "art" | "federal" | "first" | "fourth" | "fifth" | "sixth" | "eighth" | "fourteenth" => {
                    self.constitution(at)
                }
                _ if at.is_capital() => {
                    self.constitution(at).or_else(|| self.numbered_act(at)).or_else(|| self.named_act(at))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Notes a token that is in no citation of ours.
    fn pass(&mut self, at: Cursor<'a>) {
        match at.class() {
            Class::Mark('(') => {
                let is_attached = at.index() == self.citation_end;
                self.brackets.push(is_attached.then(|| self.antecedent.clone()));
            }
            Class::Mark(')') => {
                if let Some(Some(antecedent)) = self.brackets.pop() {
                    self.antecedent = antecedent;
                    self.citation_end = at.index() + 1;
                }
            }
            Class::Number if cites_other_source(at) => self.antecedent = Antecedent::Unknown,
            _ => {}
        }
    }
}

/// Whether this number looks like a place in some source: `¶ 4`, `Tr. 12`, `Brief at 5`, `Rev. 701`, `(1950)`.
fn cites_other_source(number: Cursor<'_>) -> bool {
    let is_date = |word: Cursor<'_>| {
        word.is_any(&["in", "on", "by"]) || jurigraph_document::Date::month_named(word.text()).is_some()
    };
    let before = number.back();
    match before.class() {
        Class::Mark('¶' | '§') => true,
        Class::Mark('(') => number.year().is_some(),
        Class::Mark('.') => {
            let word = before.back();
            word.is_any(&["p", "pp", "c", "ch", "ed", "vol", "art"])
                || word.is_capital() && word.text().len() <= 6 && !is_date(word)
        }
        Class::Capital => !number.starts_paragraph() && !is_date(before),
        Class::Lower => {
            before.is_any(&["page", "pages", "note"]) || before.is_any(&["at"]) && before.back().class() != Class::Lower
        }
        _ => false,
    }
}
