use jurigraph_document::{Condition, Effect, Frame, FrameKind, Modality};

use crate::sentence::Parsed;

pub const ROLES: [&str; 4] = ["Action", "Actor", "Object", "Recipient"];
pub const ACTION: usize = 0;
pub const ACTOR: usize = 1;
pub const OBJECT: usize = 2;
pub const RECIPIENT: usize = 3;

/// A frame in terms of its sentence's words.
#[derive(Clone, Default)]
pub struct Clause {
    pub kind: FrameKind,
    pub modality: Option<Modality>,
    /// The words of each of [`ROLES`], in order.
    pub roles: [Vec<usize>; 4],
    /// The action as a dictionary would have it.
    pub verb: Option<String>,
    pub precondition: Option<Condition>,
}

impl Clause {
    /// Each word's role, if it has one.
    pub fn tags(&self, count: usize) -> Vec<Option<usize>> {
        let mut tags = vec![None; count];
        for (role, words) in self.roles.iter().enumerate().rev() {
            words.iter().for_each(|&word| tags[word] = Some(role));
        }
        tags
    }

    pub fn into_frame(self, parsed: &Parsed<'_>) -> Frame {
        let [mut action, actor, object, recipient] = self.roles.map(|words| parsed.role(&words));
        let (verb, lexicon) = (self.verb.as_deref().unwrap_or_default(), parsed.lexicon);
        let effect = lexicon
            .creates
            .has(verb)
            .then_some(Effect::Creates)
            .or(lexicon.terminates.has(verb).then_some(Effect::Terminates));
        action.label = self.verb.or(action.label);
        Frame {
            kind: self.kind,
            modality: self.modality,
            span: parsed.span(),
            effect: effect.filter(|_| object.label.is_some() && self.kind == FrameKind::Act),
            action,
            actor,
            object,
            recipient,
            precondition: self.precondition,
            origin: String::new(),
        }
    }
}
