//! The forms that are particular to one jurisdiction.

mod case_reports;
mod cz;
mod de;
mod de_decisions;
mod english_titles;
pub mod eu;
mod nl;
mod open_titles;

use jurigraph_document::{Mention, MentionKind, Span, Target};
use jurigraph_ontology::Key;

use crate::ORIGIN;
use crate::cursor::{Cursor, Parsed};
use crate::memory::Act;
use crate::provisions::Provision;
use crate::scanner::Scanner;
use crate::wording::Wording;

/// How one jurisdiction cites. The flag that the act forms get tells whether a provision stands just before.
pub struct Style {
    /// The first segment of its keys.
    pub country: &'static str,
    /// The code of its wording, and of the language that its documents usually have. Empty if it is each document's own.
    pub language: &'static str,
    /// The citation of a decision that starts here.
    pub decision: for<'a> fn(Cursor<'a>, &Scanner<'a>) -> Parsed<'a, Mention>,
    /// An act by its official number, which comes before any name.
    pub numbered_act: for<'a> fn(Cursor<'a>, &mut Scanner<'a>, bool) -> Parsed<'a, Key>,
    /// An act by a title that is in no table. It is told where a known name that starts there ends.
    pub titled_act: for<'a> fn(Cursor<'a>, &mut Scanner<'a>, bool, Option<Cursor<'a>>) -> Parsed<'a, Act>,
    /// Whether the words after a provision, or after its `of`, name something that is no known act.
    pub names_other_source: fn(Cursor<'_>, Option<Cursor<'_>>) -> bool,
    /// Whether the words between these positions only look like a reference, as the title of a commentary does.
    pub is_lookalike: fn(Cursor<'_>, Cursor<'_>) -> bool,
    /// Corrects a provision's steps before its act is looked for.
    pub adjust_provision: fn(&mut Provision<'_>),
    /// Corrects a target when its act is known.
    pub adjust: fn(Target) -> Target,
    /// The noun by which a text may go on to call the act that it names at this span. The cursor is any in that text.
    pub short_noun: fn(Cursor<'_>, Span) -> Option<&'static str>,
    /// Whether a section without an act may belong to one that an earlier paragraph named.
    pub inherits_across_paragraphs: bool,
    /// Whether an abbreviation in brackets after a title gives the act its key: `Bundeskindergeldgesetz (BKGG)`.
    pub keys_by_abbreviation: bool,
    /// Whether `Regulation 44/2001`, without `(EC)`, is a European one.
    pub has_european_regulations: bool,
    /// Whether others can cite a decision by this docket number, which has a digit.
    pub is_citable_docket: fn(&str) -> bool,
    /// Whether citing this key shows that a text in English, which is given too, is from here.
    pub is_telling: Option<fn(&Key, &str) -> bool>,
}

/// For a text of any other place, where only European references are found.
pub const ELSEWHERE: Style = Style {
    country: "",
    language: "",
    decision: |_, _| None,
    numbered_act: |_, _, _| None,
    titled_act: |_, _, _, _| None,
    names_other_source: |end, after_of| after_of.is_some() && !end.is_any(&["to"]) || end.is_capital(),
    is_lookalike: |start, end| end.text() == "Bench" || start.back().text() == "ex",
    adjust_provision: |_| (),
    adjust: |target| target,
    short_noun: |_, _| None,
    inherits_across_paragraphs: false,
    keys_by_abbreviation: false,
    has_european_regulations: false,
    is_citable_docket: |_| false,
    is_telling: None,
};

/// The United States have a scanner of their own.
pub static STYLES: &[Style] =
    &[eu::STYLE, cz::STYLE, de::STYLE, nl::STYLE, english_titles::UK, english_titles::INDIA, english_titles::CANADA];

pub fn style_of(country: &str) -> &'static Style {
    STYLES.iter().find(|style| style.country == country).unwrap_or(&ELSEWHERE)
}

impl Style {
    /// Its own, or else that of the document's language.
    pub fn wording(&self, language: &str) -> &'static Wording {
        Wording::of(if self.language.is_empty() { language } else { self.language })
    }
}

fn decision(span: Span, key: Option<Key>) -> Mention {
    Mention::new(MentionKind::Decision, span, ORIGIN, key.into_iter().map(Target::from).collect())
}

/// `116/2008` or `16/13`: the position after a serial number and its year.
fn serial_and_year(at: Cursor<'_>) -> Option<Cursor<'_>> {
    let year = at.number()?.1.mark('/')?;
    (year.is_number() && year.text().len() == 2 || year.year().is_some()).then(|| year.next())
}

pub fn is_listed(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

#[cfg(test)]
mod tests {
    use jurigraph_document::Document;

    use super::*;
    use crate::{Names, lexer, scanner};

    #[test]
    fn a_style_is_all_that_a_jurisdiction_needs() {
        static LILLIPUT: Style = Style {
            country: "zz",
            language: "en",
            numbered_act: |at, _, _| {
                let (number, end) = at.word(&["Edict"])?.number()?;
                Some((Key::new(format!("zz/edict/{number}")), end))
            },
            ..ELSEWHERE
        };
        let document = Document { text: "See sections 4 and 5(2) of Edict 9.".into(), ..Document::default() };
        let (tokens, names) = (lexer::tokenize(&document.text), Names::default());
        let mentions = scanner::find(Cursor::first(&tokens), &document, &LILLIPUT, LILLIPUT.wording(""), &names);
        let targets = mentions.iter().flat_map(|mention| &mention.targets);
        let found: Vec<_> = targets.map(|target| format!("{}#{}", target.key, target.path)).collect();
        assert_eq!(found, ["zz/edict/9#sec_4", "zz/edict/9#sec_5/para_2"]);
    }

    #[test]
    fn each_style_has_its_own_country_and_a_listed_wording() {
        for style in STYLES {
            assert!(std::ptr::eq(style_of(style.country), style), "{}", style.country);
            assert!(style.language.is_empty() || style.wording("").language == style.language, "{}", style.country);
        }
    }
}
