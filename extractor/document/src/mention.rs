use std::borrow::Cow;
use std::ops::Range;

use jurigraph_ontology::Key;
use serde::{Deserialize, Serialize};

use crate::Span;

/// Words that refer to a work or a provision. It says nothing about what a store holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub kind: MentionKind,
    pub span: Span,
    pub origin: Origin,
    /// One target, or the two ends of a range in one work.
    pub targets: Vec<Target>,
    /// Other keys that the text gives for the same work, as a parallel citation does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parallel: Vec<Key>,
    /// Where the text names the cited case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case_name: Option<Span>,
    /// The year that the text gives for the cited work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub year: Option<i16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MentionKind {
    Act,
    Decision,
}

/// Who made a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Publisher,
    /// An extractor's name and version: `citations/1`.
    Extractor(Cow<'static, str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub key: Key,
    /// The cited provision's path; empty for the whole work.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
}

impl Mention {
    pub fn new(kind: MentionKind, span: Span, origin: Origin, targets: Vec<Target>) -> Self {
        Self { kind, span, origin, targets, parallel: Vec::new(), case_name: None, year: None }
    }

    /// What names the mention with this span of code points, under its expression's IRI.
    pub fn fragment(span: &Range<usize>) -> String {
        format!("mention_{}-{}", span.start, span.end)
    }
}

impl From<Key> for Target {
    fn from(key: Key) -> Self {
        Self { key, path: String::new() }
    }
}

/// The words of a case name that can tell it from others, in lower case.
pub fn distinctive_words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|character: char| !character.is_alphabetic()).filter(|word| word.len() > 2);
    words.map(str::to_lowercase).filter(|word| {
        !matches!(
            word.as_str(),
            "and"
                | "the"
                | "for"
                | "parte"
                | "rel"
                | "inc"
                | "ltd"
                | "llc"
                | "corp"
                | "corporation"
                | "company"
                | "united"
                | "states"
                | "state"
                | "people"
                | "commonwealth"
                | "commissioner"
                | "case"
                | "cases"
        )
    })
}
