use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::Span;

/// A draft of a Flint frame: who may or must do what, to what, towards whom, under which conditions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub kind: FrameKind,
    pub modality: Option<Modality>,
    /// The sentence. For an item of a list it starts at the lead-in.
    pub span: Span,
    pub action: Role,
    pub actor: Role,
    pub object: Role,
    pub recipient: Role,
    pub precondition: Option<Condition>,
    pub effect: Option<Effect>,
    /// The method that drafted it, with its version.
    pub origin: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FrameKind {
    #[default]
    Act,
    /// An obligation or a prohibition.
    Duty,
    /// A definition, or another statement in which nobody acts.
    Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Modality {
    May,
    Must,
    MustNot,
    NeedNot,
}

/// What the act does to its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Creates,
    Terminates,
}

/// Without a label it is unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Role {
    /// Its words in the sentence, which need not be together.
    pub spans: Vec<Span>,
    /// What it stands for: a verb's infinitive, or the agent that a term or pronoun means.
    pub label: Option<String>,
    /// The sentence doesn't say it.
    pub is_inferred: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Fact(Role),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
}

impl Frame {
    pub fn roles(&self) -> [(&'static str, &Role); 4] {
        [("action", &self.action), ("actor", &self.actor), ("object", &self.object), ("recipient", &self.recipient)]
    }

    /// Its action and object in a few words.
    pub fn title(&self) -> String {
        let labels = [&self.action, &self.object].into_iter().filter_map(|role| role.label.as_deref());
        labels.flat_map(str::split_whitespace).take(16).collect::<Vec<_>>().join(" ")
    }

    /// What names the frame with this index, under its expression's IRI.
    pub fn fragment(index: usize) -> String {
        format!("frame_{}", index + 1)
    }
}

impl Role {
    pub fn named(label: &str) -> Self {
        Self { label: Some(label.into()), ..Self::default() }
    }
}

impl Condition {
    /// One of these if it is alone, and else what `join` makes of them.
    pub fn of(mut operands: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Option<Self> {
        if operands.len() > 1 { Some(join(operands)) } else { operands.pop() }
    }

    /// Its function, `and`, `or` or `not`, with the operands; `None` for a fact.
    pub fn function(&self) -> Option<(&'static str, &[Self])> {
        match self {
            Self::Fact(_) => None,
            Self::And(operands) => Some(("and", operands)),
            Self::Or(operands) => Some(("or", operands)),
            Self::Not(operand) => Some(("not", std::slice::from_ref(operand))),
        }
    }

    pub fn facts(&self) -> Vec<&Role> {
        match self {
            Self::Fact(fact) => vec![fact],
            _ => self.function().into_iter().flat_map(|(_, operands)| operands).flat_map(Self::facts).collect(),
        }
    }
}

/// In words: `a AND (b OR c) AND NOT d`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((function, operands)) = self.function() else {
            return f.write_str(self.facts()[0].label.as_deref().unwrap_or("unknown"));
        };
        for (index, operand) in operands.iter().enumerate() {
            match (self, index) {
                (Self::Not(_), _) => f.write_str("NOT ")?,
                (_, 0) => {}
                _ => write!(f, " {} ", function.to_uppercase())?,
            }
            if matches!(operand, Self::And(_) | Self::Or(_)) { write!(f, "({operand})")? } else { operand.fmt(f)? }
        }
        Ok(())
    }
}
