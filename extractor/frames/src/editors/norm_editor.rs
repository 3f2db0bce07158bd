use jurigraph_document::{Condition, Effect, Frame, FrameKind, Role, Span};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Interpretation, list, name_of};

struct Writer<'a> {
    source: &'a Interpretation<'a>,
    /// The lines of the text, which are the editor's sentences.
    lines: Vec<Span>,
    frames: Vec<Value>,
    facts: FxHashMap<(&'static str, String), usize>,
}

fn nothing() -> Value {
    json!({"isNegated": false, "children": [], "operatorToJoinChildren": null})
}

impl Writer<'_> {
    /// The editor counts UTF-16 units from the start of a sentence.
    fn annotations(&self, spans: &[Span]) -> Vec<Value> {
        let text = self.source.text;
        let snippets = spans.iter().flat_map(|&span| {
            let first = self.lines.partition_point(|line| line.end <= span.start);
            self.lines[first..].iter().zip(first..).take_while(move |(line, _)| line.start < span.end).map(move |(line, index)| {
                let (start, end) = (span.start.max(line.start), span.end.min(line.end));
                let range = [start, end].map(|offset| text[line.start..offset].encode_utf16().count());
                json!({"documentId": self.source.iri, "sentenceId": index.to_string(), "sentenceIri": format!("Document/{index}"), "characterRange": range, "text": &text[start..end]})
            })
        });
        let snippets: Vec<_> = snippets.collect();
        Vec::from_iter((!snippets.is_empty()).then(|| json!({"snippets": snippets})))
    }

    fn push_fact(&mut self, kind: &str, label: &str, subdivision: Value, spans: &[Span]) -> usize {
        let (id, annotations) = (self.frames.len(), self.annotations(spans));
        self.frames.push(json!({"id": id.to_string(), "label": label, "fact": label, "typeId": "fact", "subTypeIds": Vec::from_iter(Some(kind).filter(|kind| !kind.is_empty())),
            "comments": [], "isComplex": true, "subdivision": subdivision, "annotations": annotations}));
        id
    }

    /// Roles with the same label share a fact.
    fn fact(&mut self, kind: &'static str, role: &Role) -> Option<String> {
        let key = (kind, role.label.clone()?);
        let id = self.facts.get(&key).copied().unwrap_or_else(|| self.push_fact(kind, &key.1, nothing(), &[]));
        let annotations = self.annotations(&role.spans);
        self.frames[id]["annotations"].as_array_mut()?.extend(annotations);
        self.facts.insert(key, id);
        Some(id.to_string())
    }

    fn construct(&mut self, condition: Option<&Condition>) -> Value {
        let mut node = nothing();
        match condition {
            None => {}
            Some(Condition::Fact(fact)) => node["frame"] = self.fact("condition", fact).into(),
            Some(Condition::Not(operand)) => {
                node = self.construct(Some(operand));
                node["isNegated"] = (node["isNegated"] == false).into();
            }
            Some(Condition::And(operands) | Condition::Or(operands)) => {
                node["children"] = operands.iter().map(|operand| self.construct(Some(operand))).collect();
                node["operatorToJoinChildren"] =
                    condition.and_then(Condition::function).map(|(function, _)| function).into();
            }
        }
        node
    }

    fn add(&mut self, frame: &Frame) {
        let (precondition, name) = (self.construct(frame.precondition.as_ref()), name_of(frame));
        if frame.kind != FrameKind::Act {
            let label = frame.actor.label.as_ref().map_or(name.clone(), |actor| format!("{actor}, {name}"));
            self.push_fact(
                if frame.kind == FrameKind::Duty { "duty" } else { "" },
                &label,
                precondition,
                &[frame.span],
            );
            return;
        }
        let [action, actor, object, recipient] = [
            ("action", &frame.action),
            ("agent", &frame.actor),
            ("object", &frame.object),
            ("agent", &frame.recipient),
        ]
        .map(|(kind, role)| self.fact(kind, role));
        let outcome = |effect: Effect| Vec::from_iter(object.as_ref().filter(|_| frame.effect == Some(effect)));
        self.frames.push(json!({"id": self.frames.len().to_string(), "typeId": "act", "label": name, "act": name, "actionId": action, "actorId": actor, "objectId": object,
            "recipientId": recipient, "precondition": precondition, "creates": outcome(Effect::Creates), "terminates": outcome(Effect::Terminates),
            "comments": [], "annotations": self.annotations(&[frame.span])}));
    }
}

pub fn export(source: &Interpretation<'_>) -> Value {
    let (text, title) = (source.text, source.metadata.title.as_deref().unwrap_or(source.iri));

    let lines = text.lines().filter(|line| !line.trim().is_empty()).map(|line| Span::of_slice(text, line)).collect();
    let mut writer = Writer { source, lines, frames: Vec::new(), facts: FxHashMap::default() };
    source.frames.iter().for_each(|frame| writer.add(frame));
    let leaf = |(index, &line): (usize, &Span)| json!({"id": index.to_string(), "content": &text[line], "@type": ["src:LeafElement"], "IRI": format!("Document/{index}")});
    let context = json!({"src": "http://ontology.tno.nl/normengineering/source#", "choppr": "http://ontology.tno.nl/normengineering/choppr#", "@base": source.iri,
        "IRI": "@id", "id": "choppr:originalId", "content": "src:hasContent", "title": "src:hasTitle", "version": "src:hasVersion",
        "children": {"@id": "src:hasChildElementOrdering", "@container": "@list"}});
    let children: Vec<_> = writer.lines.iter().enumerate().map(leaf).collect();
    let graph = json!([{"@type": "src:Source", "@id": source.iri, "title": title, "version": source.metadata.version, "children": children}]);
    let selected: Vec<_> = (0..writer.lines.len()).map(|index| index.to_string()).collect();
    json!({"id": format!("{}#task", source.iri), "type": "Task", "label": title, "description": "Frames drafted by Jurigraph, to be checked.",
        "sourceDocs": [{"jsonLd": {"@context": context, "@id": source.iri, "@graph": graph}, "selectedSentencesIds": selected, "collapsedSentencesIds": []}], "frames": writer.frames})
}

fn condition(node: &Value, role: &dyn Fn(&Value) -> Role) -> Option<Condition> {
    let operands = list(&node["children"]).iter().filter_map(|child| condition(child, role)).collect();
    let fact = Some(role(&node["frame"])).filter(|fact| fact.label.is_some()).map(Condition::Fact);
    let plain = fact.or_else(|| {
        Condition::of(operands, if node["operatorToJoinChildren"] == "or" { Condition::Or } else { Condition::And })
    })?;
    Some(if node["isNegated"] == true { Condition::Not(plain.into()) } else { plain })
}

pub fn import(model: &Value) -> Vec<Frame> {
    let labels: FxHashMap<_, _> =
        list(&model["frames"]).iter().filter_map(|frame| frame["id"].as_str().zip(frame["label"].as_str())).collect();
    let role = |id: &Value| {
        id.as_str()
            .and_then(|id| labels.get(id))
            .filter(|label| **label != "unknown")
            .map(|label| Role::named(label))
            .unwrap_or_default()
    };
    let frame = |frame: &Value| {
        let has_object = |field: &str| list(&frame[field]).contains(&frame["objectId"]);
        let is_duty = frame["subTypeId"] == "duty" || list(&frame["subTypeIds"]).contains(&"duty".into());
        let precondition = condition(frame.get("precondition").unwrap_or(&frame["subdivision"]), &role);
        match frame["typeId"].as_str() {
            Some("act") => Frame {
                action: role(&frame["actionId"]),
                actor: role(&frame["actorId"]),
                object: role(&frame["objectId"]),
                recipient: role(&frame["recipientId"]),
                effect: has_object("creates")
                    .then_some(Effect::Creates)
                    .or(has_object("terminates").then_some(Effect::Terminates)),
                precondition,
                ..Frame::default()
            },
            Some("claim_duty") => Frame {
                kind: FrameKind::Duty,
                action: role(&frame["id"]),
                actor: role(&frame["holderId"]),
                recipient: role(&frame["claimantId"]),
                ..Frame::default()
            },
            _ if is_duty => {
                Frame { kind: FrameKind::Duty, action: role(&frame["id"]), precondition, ..Frame::default() }
            }
            _ => Frame { kind: FrameKind::Fact, object: role(&frame["id"]), precondition, ..Frame::default() },
        }
    };
    list(&model["frames"]).iter().map(frame).collect()
}
