use std::borrow::Cow;
use std::ops::Range;

use jurigraph_ontology::Key;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::{Date, Span};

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
    /// The date that the text gives for the cited decision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// The court that the text gives for the cited decision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub court: Option<Key>,
    /// The cited decision is the one under review, and no authority.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_appealed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Version,
    /// What this is to the mention with that span.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relation: Option<(Relation, Span)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Which wording of an act is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Version {
    /// The one in force at the date of the citing document.
    #[default]
    OfItsTime,
    On(Date),
    /// Another one, which the text doesn't date.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// From a decision to its court.
    PublishedBy,
    /// From a short name, where it is introduced, to the full one.
    StandsFor,
    /// From an effectiveness phrase to its act.
    AppliesTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum MentionKind {
    Act,
    Decision,
    Institution,
    /// Says which wording of an act is meant.
    Effectiveness,
}

impl MentionKind {
    /// Whether it cites a work, and so can become a link.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Act | Self::Decision)
    }
}

/// Who made a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Publisher,
    /// An editor's correction.
    Editor,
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

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Self::Publisher => "publisher",
            Self::Editor => "editor",
            Self::Extractor(extractor) => extractor,
        }
    }
}

impl Mention {
    pub fn new(kind: MentionKind, span: Span, origin: Origin, targets: Vec<Target>) -> Self {
        Self {
            kind,
            span,
            origin,
            targets,
            parallel: Vec::new(),
            case_name: None,
            year: None,
            date: None,
            court: None,
            is_appealed: false,
            version: Version::OfItsTime,
            relation: None,
        }
    }

    /// Its relation, with the index of the other mention among these, which are in text order.
    pub fn related_in(&self, mentions: &[Self]) -> Option<(Relation, usize)> {
        let (relation, span) = self.relation?;
        Some((relation, mentions.binary_search_by_key(&span, |mention| mention.span).ok()?))
    }

    /// What names the mention with this span of code points, under its expression's IRI.
    pub fn fragment(span: &Range<usize>) -> String {
        format!("mention_{}-{}", span.start, span.end)
    }
}

impl Target {
    /// As far as the key shows it.
    pub fn kind(&self) -> MentionKind {
        if self.key.is_ecli() || self.key.reporter().is_some() || self.key.is_docket() {
            MentionKind::Decision
        } else {
            MentionKind::Act
        }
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
