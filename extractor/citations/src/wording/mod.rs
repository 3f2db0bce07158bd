//! The words that each language has around its references.

mod cs;
mod de;
mod en;
mod nl;

use std::sync::LazyLock;

use crate::cursor::{Cursor, Parsed};
use crate::phrases::{Phrases, Stemmer, UNINFLECTED};

/// Each is built when it is first used. The first stands in for the languages that have none.
pub static WORDINGS: [(&str, LazyLock<Wording>); 4] = [
    ("en", LazyLock::new(en::wording)),
    ("cs", LazyLock::new(cs::wording)),
    ("de", LazyLock::new(de::wording)),
    ("nl", LazyLock::new(nl::wording)),
];

/// A language's place in [`WORDINGS`].
pub fn index_of(language: &str) -> usize {
    WORDINGS.iter().position(|(code, _)| *code == language).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// Names a level of an act, by its step in a path.
    Label(&'static str),
    /// The same in the plural.
    Labels(&'static str),
    Ordinal(usize),
    And,
    To,
    /// Stands between a provision and its act.
    Of,
    The,
    /// Belongs to a provision without narrowing it.
    Filler,
    /// Starts like [`Term::Of`], but leads to no act.
    Idiom,
    /// The act that was named last.
    SameAct,
    ThisAct,
}

/// Words that say something about a reference near them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Introduces a short name.
    Hereinafter,
    /// Makes a short name that of an act.
    ActNoun,
    /// Opens an effectiveness phrase.
    AsWorded,
    /// A whole effectiveness phrase that means the text now in force.
    AsAmended,
    /// A whole effectiveness phrase that means an earlier text.
    Formerly,
    /// Makes the date after it the first on which the text no longer applied.
    Before,
    /// Closes an effectiveness phrase after its date.
    WordedEnd,
    Against,
    /// The provisions that follow are another act's.
    IsAmended,
}

pub struct Wording {
    pub language: &'static str,
    pub stemmer: Stemmer,
    terms: Phrases<Term>,
    cues: Phrases<Cue>,
}

impl Wording {
    pub fn of(language: &str) -> &'static Self {
        &WORDINGS[index_of(language)].1
    }

    /// Each term, cue and ordinal has its forms joined by `|`. The ordinals are in order, from the first.
    fn new(
        language: &'static str,
        stemmer: Stemmer,
        terms: &[(Term, &str)],
        ordinals: &[&str],
        cues: &[(Cue, &str)],
    ) -> Self {
        let mut terms = terms.to_vec();
        terms.extend(ordinals.iter().enumerate().map(|(index, &forms)| (Term::Ordinal(index + 1), forms)));
        Self { language, stemmer, terms: Phrases::of(UNINFLECTED, &terms), cues: Phrases::of(stemmer, cues) }
    }

    pub fn term<'a>(&self, at: Cursor<'a>) -> Parsed<'a, Term> {
        self.terms.first(at).map(|(term, after)| (*term, after))
    }

    pub fn pass<'a>(&self, at: Cursor<'a>, term: Term) -> Option<Cursor<'a>> {
        self.terms.longest(at).filter(|(terms, _)| terms.contains(&term)).map(|(_, after)| after)
    }

    pub fn skip<'a>(&self, at: Cursor<'a>, term: Term) -> Cursor<'a> {
        self.pass(at, term).unwrap_or(at)
    }

    pub fn cue<'a>(&self, at: Cursor<'a>, cue: Cue) -> Option<Cursor<'a>> {
        self.cues.longest(at).filter(|(cues, _)| cues.contains(&cue)).map(|(_, after)| after)
    }
}
