use std::collections::BTreeMap;

use jurigraph_document::{Condition, Effect, Frame, FrameKind, Role, innermost_part};
use serde_json::{Value, json};

use super::{Interpretation, list, name_of};

/// Brackets delimit a name, so it can have none inside.
fn plain(label: &str) -> String {
    label.replace(['[', '<'], "(").replace([']', '>'], ")")
}

#[derive(Default)]
struct Facts(BTreeMap<String, Value>);

impl Facts {
    fn name(&mut self, role: &Role, sources: &Value) -> String {
        let name = format!("[{}]", plain(role.label.as_deref().unwrap_or_default()));
        if role.label.is_some() {
            let explanation = if role.is_inferred { "inferred" } else { "" };
            self.0.entry(name.clone()).or_insert_with(
                || json!({"fact": name, "function": "[]", "sources": sources, "explanation": explanation}),
            );
        }
        name
    }

    fn expression(&mut self, condition: Option<&Condition>, sources: &Value) -> Value {
        let Some(condition) = condition else { return "[]".into() };
        match condition.function() {
            None => self.name(condition.facts()[0], sources).into(),
            Some(("not", operands)) => {
                json!({"expression": "NOT", "operand": self.expression(operands.first(), sources)})
            }
            Some((function, operands)) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.expression(Some(operand), sources)).collect();
                json!({"expression": function.to_uppercase(), "operands": operands})
            }
        }
    }
}

pub fn export(source: &Interpretation<'_>) -> Value {
    let (mut acts, mut duties, mut facts, mut uses) =
        (Vec::new(), Vec::new(), Facts::default(), BTreeMap::<String, usize>::new());
    let valid_from =
        source.metadata.version.map_or(String::new(), |day| day.to_string().rsplit('-').collect::<Vec<_>>().join("-"));
    let number = source.metadata.keys.iter().find_map(|key| key.as_str().strip_prefix("nl/bwb/"));
    for frame in source.frames {
        let path = innermost_part(source.parts, frame.span.start).map_or("", |part| &part.id);
        let article = path.strip_prefix("art_").and_then(|rest| rest.split('/').next());
        let juriconnect = number
            .zip(article)
            .map_or(String::new(), |(number, article)| format!("jci1.3:c:{number}&artikel={article}"));
        let citation = format!("{} {path}", source.metadata.title.as_deref().unwrap_or_default());
        let sources = json!([{"validFrom": valid_from, "validTo": "31-12-9999", "citation": citation.trim(), "juriconnect": juriconnect, "text": &source.text[frame.span]}]);
        // A name is what other frames refer to, so it must be unique.
        let count = uses.entry(name_of(frame)).and_modify(|count| *count += 1).or_insert(1);
        let name = plain(&name_of(frame)) + &if *count > 1 { format!(" ({count})") } else { String::new() };
        let precondition = facts.expression(frame.precondition.as_ref(), &sources);
        if frame.kind == FrameKind::Fact {
            let name = format!("[{name}]");
            facts.0.insert(
                name.clone(),
                json!({"fact": name, "function": precondition, "sources": sources, "explanation": ""}),
            );
            continue;
        }
        let [action, actor, object, recipient] = frame.roles().map(|(_, role)| facts.name(role, &sources));
        let outcome = |effect: Effect| Vec::from_iter((frame.effect == Some(effect)).then_some(&object));
        if frame.kind == FrameKind::Duty {
            duties.push(json!({"duty": format!("<{name}>"), "duty-components": precondition, "duty-holder": actor, "claimant": recipient,
                "create": "<<>>", "terminate": "<<>>", "sources": sources, "explanation": ""}));
        } else {
            acts.push(json!({"act": format!("<<{name}>>"), "actor": actor, "action": action, "object": object, "recipient": recipient, "preconditions": precondition,
                "create": outcome(Effect::Creates), "terminate": outcome(Effect::Terminates), "sources": sources, "explanation": ""}));
        }
    }
    json!({"acts": acts, "facts": facts.0.into_values().collect::<Vec<_>>(), "duties": duties})
}

fn role(name: &Value) -> Role {
    let label = name.as_str().map(|name| name.trim_matches(['[', ']', '<', '>', ' ']));
    label.filter(|label| !label.is_empty()).map(Role::named).unwrap_or_default()
}

fn condition(expression: &Value) -> Option<Condition> {
    let operands = || list(&expression["operands"]).iter().filter_map(condition).collect();
    match expression["expression"].as_str() {
        None => Some(role(expression)).filter(|role| role.label.is_some()).map(Condition::Fact),
        Some("AND") => Condition::of(operands(), Condition::And),
        Some("OR") => Condition::of(operands(), Condition::Or),
        Some("NOT") => Some(Condition::Not(condition(&expression["operand"])?.into())),
        // Arithmetic is kept as it is written.
        Some(_) => Some(Condition::Fact(Role::named(&expression.to_string()))),
    }
}

pub fn import(model: &Value) -> Vec<Frame> {
    let act = |act: &Value| {
        let has_object = |field: &str| list(&act[field]).contains(&act["object"]);
        Frame {
            action: role(&act["action"]),
            actor: role(&act["actor"]),
            object: role(&act["object"]),
            recipient: role(act.get("recipient").unwrap_or(&act["interested-party"])),
            precondition: condition(&act["preconditions"]),
            effect: has_object("create")
                .then_some(Effect::Creates)
                .or(has_object("terminate").then_some(Effect::Terminates)),
            ..Frame::default()
        }
    };
    let duty = |duty: &Value| Frame {
        kind: FrameKind::Duty,
        action: role(&duty["duty"]),
        actor: role(&duty["duty-holder"]),
        recipient: role(&duty["claimant"]),
        ..Frame::default()
    };
    let fact = |fact: &Value| Frame {
        kind: FrameKind::Fact,
        object: role(&fact["fact"]),
        precondition: condition(&fact["function"]),
        ..Frame::default()
    };
    list(&model["acts"])
        .iter()
        .map(act)
        .chain(list(&model["duties"]).iter().map(duty))
        .chain(list(&model["facts"]).iter().map(fact))
        .collect()
}
