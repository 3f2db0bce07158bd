//! The output record of `extract --format jsonl`.

use jurigraph_document::{
    CodePoints, Condition, Date, Effect, Frame, Kind, Language, MentionKind, PartKind, Role, Version,
};
use jurigraph_ontology::{Key, path};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Extraction;

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    identity: &'a Key,
    keys: &'a [Key],
    kind: Kind,
    jurisdiction: Option<&'a str>,
    language: Language,
    title: Option<&'a str>,
    date: Option<Date>,
    version: Option<Date>,
    court: Option<&'a str>,
    docket: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    parties: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    events: &'a [(Date, String)],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    ocr_pages: &'a [u32],
    text: &'a str,
    parts: Vec<Part<'a>>,
    mentions: Vec<Mention<'a>>,
    relations: Vec<Relation>,
    frames: Vec<Value>,
}

#[derive(Serialize)]
struct Part<'a> {
    id: &'a str,
    parent: Option<&'a str>,
    kind: PartKind,
    number: Option<&'a str>,
    heading: Option<&'a str>,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
struct Mention<'a> {
    kind: MentionKind,
    start: usize,
    end: usize,
    text: &'a str,
    origin: &'a str,
    targets: Vec<Target<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    court: Option<&'a Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    under_appeal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_force_on: Option<Date>,
}

/// Between two mentions, by their indexes.
#[derive(Serialize)]
struct Relation {
    kind: jurigraph_document::Relation,
    from: usize,
    to: usize,
}

#[derive(Serialize)]
struct Target<'a> {
    key: &'a Key,
    provision: Vec<&'a str>,
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    iri: Option<String>,
}

impl Extraction {
    /// One line of JSON, with its line break. Offsets count code points.
    pub fn to_json_line(&self) -> Vec<u8> {
        let (document, metadata) = (&self.document, &self.document.metadata);
        let offsets = CodePoints::new(&document.text);
        let parts = document.parts.iter().map(|part| {
            let span = offsets.of(part.span);
            Part {
                id: &part.id,
                parent: part.parent.map(|parent| document.parts[parent].id.as_str()),
                kind: part.kind,
                number: part.number.as_deref(),
                heading: part.heading.as_deref(),
                start: span.start,
                end: span.end,
            }
        });
        let mentions = self.mentions.iter().map(|mention| {
            let span = offsets.of(mention.span);
            let targets = mention.targets.iter().map(|target| Target {
                key: &target.key,
                provision: path::provision_numbers(&target.path),
                path: Some(target.path.as_str()).filter(|path| !path.is_empty()),
                iri: target.key.official_iri(&target.path),
            });
            let text = &document.text[mention.span];
            Mention {
                kind: mention.kind,
                start: span.start,
                end: span.end,
                text,
                origin: mention.origin.name(),
                targets: targets.collect(),
                court: mention.court.as_ref(),
                date: mention.date,
                under_appeal: mention.is_appealed,
                in_force_on: if let Version::On(date) = mention.version { Some(date) } else { None },
            }
        });
        let relations = self.mentions.iter().enumerate().filter_map(|(from, mention)| {
            let (kind, to) = mention.related_in(&self.mentions)?;
            Some(Relation { kind, from, to })
        });
        let record = Record {
            id: metadata.record_id.as_deref().unwrap_or(self.identity.as_str()),
            identity: &self.identity,
            keys: &metadata.keys,
            kind: metadata.kind,
            jurisdiction: metadata.jurisdiction.as_deref(),
            language: metadata.language,
            title: metadata.title.as_deref(),
            date: metadata.date,
            version: metadata.version,
            court: metadata.court.as_deref(),
            docket: metadata.docket.as_deref(),
            url: metadata.url.as_deref(),
            parties: &metadata.parties,
            outcome: metadata.outcome.as_deref(),
            events: &metadata.events,
            ocr_pages: &metadata.ocr_pages,
            text: &document.text,
            parts: parts.collect(),
            mentions: mentions.collect(),
            relations: relations.collect(),
            frames: self.frames.iter().map(|frame| frame_record(frame, &offsets)).collect(),
        };
        let mut line = Vec::with_capacity(document.text.len() * 2);
        serde_json::to_writer(&mut line, &record).expect("a record has only string keys");
        line.push(b'\n');
        line
    }
}

fn frame_record(frame: &Frame, offsets: &CodePoints<'_>) -> Value {
    let spans = |role: &Role| {
        role.spans.iter().map(|&span| offsets.of(span)).map(|span| [span.start, span.end]).collect::<Vec<_>>()
    };
    let conditions: Vec<_> = frame.precondition.iter().flat_map(Condition::facts).flat_map(spans).collect();
    let outcome = |effect: Effect| frame.object.label.as_ref().filter(|_| frame.effect == Some(effect));
    let (sentence, mut inferred) = (offsets.of(frame.span), Vec::new());
    let mut record = json!({"type": frame.kind, "modality": frame.modality, "start": sentence.start, "end": sentence.end,
        "origin": frame.origin, "precondition": conditions, "condition": frame.precondition.as_ref().map(condition_record),
        "creates": outcome(Effect::Creates), "terminates": outcome(Effect::Terminates)});
    for (name, role) in frame.roles() {
        record[name] = json!(spans(role));
        record["labels"][name] = json!(role.label);
        inferred.extend(role.is_inferred.then_some(name));
    }
    record["inferred"] = inferred.into();
    record
}

fn condition_record(condition: &Condition) -> Value {
    match condition.function() {
        Some((function, operands)) => json!({function: operands.iter().map(condition_record).collect::<Vec<_>>()}),
        None => json!(condition.facts()[0].label),
    }
}
