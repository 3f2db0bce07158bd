//! Frames in the FLINT ontology. Every node is part of the frames' owner, so that it is replaced with that.

use jurigraph_document::{CodePoints, Condition, Effect, Frame, FrameKind, Role, Span};
use jurigraph_ontology::terms::{self, dcterms, flint, jg, src};
use jurigraph_ontology::{Name, slug};
use oxigraph::model::vocab::{rdf, rdfs};
use oxigraph::model::{GraphName, Literal, NamedNode, NamedNodeRef, Quad, Term};
use rustc_hash::FxHashMap;

pub(crate) struct Frames<'a> {
    quads: &'a mut Vec<Quad>,
    owner: &'a NamedNode,
    work: Option<&'a NamedNode>,
    text: &'a str,
    offsets: CodePoints<'a>,
    /// Roles of one class with one label share a node.
    facts: FxHashMap<(NamedNodeRef<'static>, String), NamedNode>,
    uses_of_names: FxHashMap<String, usize>,
    fragments: FxHashMap<Span, NamedNode>,
    anchored: rustc_hash::FxHashSet<(NamedNode, Span)>,
}

impl<'a> Frames<'a> {
    pub fn new(quads: &'a mut Vec<Quad>, owner: &'a NamedNode, work: Option<&'a NamedNode>, text: &'a str) -> Self {
        let (facts, uses_of_names, fragments, anchored) = Default::default();
        Self { quads, owner, work, text, offsets: CodePoints::new(text), facts, uses_of_names, fragments, anchored }
    }

    fn add(&mut self, subject: &NamedNode, predicate: NamedNodeRef<'_>, object: impl Into<Term>) {
        self.quads.push(Quad::new(subject.clone(), predicate, object, GraphName::DefaultGraph));
    }

    fn node(&mut self, name: &str, class: Option<NamedNodeRef<'_>>) -> NamedNode {
        let node = Name::mint_under(self.owner, name);
        class.into_iter().for_each(|class| self.add(&node, rdf::TYPE, class));
        self.add(&node, dcterms::IS_PART_OF, self.owner.clone());
        node
    }

    fn anchor(&mut self, subject: &NamedNode, span: Span) {
        if span.is_empty() || !self.anchored.insert((subject.clone(), span)) {
            return;
        }
        let fragment = self.fragments.get(&span).cloned().unwrap_or_else(|| {
            let place = self.offsets.of(span);
            let fragment = self.node(&format!("text_{}-{}", place.start, place.end), Some(src::TEXT_FRAGMENT));
            let range = self.node(&format!("range_{}-{}", place.start, place.end), None);
            self.add(&fragment, src::HAS_CONTENT, Literal::from(&self.text[span]));
            self.add(&fragment, src::HAS_CHARACTER_RANGE, range.clone());
            self.add(&range, src::STARTS_AT_INDEX, Literal::from(place.start as i64));
            self.add(&range, src::ENDS_AT_INDEX, Literal::from(place.end as i64));
            self.fragments.insert(span, fragment.clone());
            fragment
        });
        self.add(subject, flint::HAS_TEXT_FRAGMENT, fragment);
    }

    fn fact(&mut self, class: NamedNodeRef<'static>, role: &Role) -> Option<NamedNode> {
        let key = (class, role.label.clone()?);
        let node = self.facts.get(&key).cloned().unwrap_or_else(|| {
            let kind = class.as_str().trim_start_matches(flint::NAMESPACE).trim_start_matches("Simple").to_lowercase();
            let name = format!("{kind}_{}", slug(&key.1[..key.1.floor_char_boundary(40)]));
            let count = *self.uses_of_names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let node = self.node(&if count > 1 { format!("{name}_{count}") } else { name }, Some(class));
            self.add(&node, rdfs::LABEL, Literal::from(key.1.as_str()));
            self.facts.insert(key, node.clone());
            node
        });
        role.spans.iter().for_each(|&span| self.anchor(&node, span));
        Some(node)
    }

    fn condition(&mut self, condition: &Condition, name: &str) -> NamedNode {
        let Some((function, operands)) = condition.function() else {
            return self.fact(flint::SIMPLE_FACT, condition.facts()[0]).unwrap_or(jg::UNKNOWN.into());
        };
        let node = self.node(name, Some(flint::COMPLEX_FACT));
        self.add(&node, flint::HAS_FUNCTION, NamedNode::new_unchecked(format!("{}{function}", flint::NAMESPACE)));
        let (mut last, mut property) = (node.clone(), flint::HAS_OPERANDS);
        for (operand, number) in operands.iter().zip(1..) {
            let (cell, fact) = (
                self.node(&format!("{name}/list_{number}"), None),
                self.condition(operand, &format!("{name}/operand_{number}")),
            );
            self.add(&last, property, cell.clone());
            self.add(&cell, rdf::FIRST, fact);
            (last, property) = (cell, rdf::REST);
        }
        self.add(&last, property, rdf::NIL);
        node
    }

    /// `passage` is the smallest provision that holds it.
    pub fn frame(&mut self, frame: &Frame, index: usize, passage: Option<NamedNode>) {
        let (name, is_act) = (Frame::fragment(index), frame.kind == FrameKind::Act);
        let class = match frame.kind {
            FrameKind::Act => flint::ACT,
            FrameKind::Duty => flint::DUTY,
            FrameKind::Fact => flint::FACT,
        };
        let node = self.node(&name, Some(class));
        self.add(&node, rdfs::LABEL, Literal::from(frame.title()));
        self.add(
            &node,
            jg::ORIGIN,
            if frame.origin.is_empty() { jg::EXPERT.into() } else { terms::extractor(&frame.origin) },
        );
        self.work.into_iter().for_each(|work| self.add(&node, jg::IN_DOCUMENT, work.clone()));
        passage.into_iter().for_each(|passage| self.add(&node, jg::FOUND_IN, passage));
        frame
            .modality
            .into_iter()
            .for_each(|modality| self.add(&node, jg::MODALITY, Literal::from(<&str>::from(modality))));
        self.anchor(&node, frame.span);

        // FLINT's own properties would make any frame an act.
        let slots = [
            (flint::ACTION, flint::HAS_ACTION, jg::ACTION),
            (flint::AGENT, flint::HAS_ACTOR, jg::HOLDER),
            (flint::OBJECT, flint::HAS_OBJECT, jg::OBJECT),
            (flint::AGENT, flint::HAS_RECIPIENT, jg::CLAIMANT),
        ];
        for ((name, role), (class, of_act, of_other)) in frame.roles().into_iter().zip(slots) {
            let unknown = (class == flint::AGENT && frame.kind != FrameKind::Fact).then(|| jg::UNKNOWN.into());
            self.fact(class, role)
                .or(unknown)
                .into_iter()
                .for_each(|fact| self.add(&node, if is_act { of_act } else { of_other }, fact));
            if role.is_inferred {
                self.add(&node, jg::INFERRED_ROLE, Literal::from(name));
            }
        }
        if let Some(condition) = &frame.precondition {
            let condition = self.condition(condition, &format!("{name}/precondition"));
            self.add(&node, if is_act { flint::HAS_PRECONDITION } else { jg::CONDITION }, condition);
        }
        match frame
            .effect
            .and_then(|effect| Some((effect == Effect::Creates, self.fact(flint::OBJECT, &frame.object)?)))
            .filter(|_| is_act)
        {
            Some((creates, object)) => {
                let postcondition = self.node(&format!("{name}/postcondition"), Some(flint::POSTCONDITION));
                self.add(&node, if creates { flint::CREATES } else { flint::TERMINATES }, object.clone());
                self.add(&postcondition, flint::HAS_POSTCONDITION_FRAME, object);
                self.add(&postcondition, flint::HAS_POSTCONDITION_VALUE, Literal::from(creates));
                self.add(&node, flint::HAS_POSTCONDITION, postcondition);
            }
            None if is_act => self.add(&node, flint::HAS_POSTCONDITION, jg::UNKNOWN_POSTCONDITION),
            None => {}
        }
    }
}
