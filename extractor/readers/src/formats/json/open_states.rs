//! A state bill's record from Open States: its API, its bulk files or its scrapers. The text is elsewhere.

use jurigraph_document::{Date, Kind, Language, Metadata};
use jurigraph_ontology::Key;
use serde::Deserialize;

use super::object::Object;
use crate::ReadError;
use crate::draft::Draft;

#[derive(Deserialize)]
struct Action {
    date: String,
    description: String,
    #[serde(default)]
    classification: Vec<String>,
}

#[derive(Deserialize)]
struct Sponsorship {
    name: String,
    #[serde(default)]
    primary: bool,
}

/// The kinds of action that end a bill's way, the most final first.
const OUTCOMES: [(&str, &str); 5] = [
    ("became-law", "enacted"),
    ("executive-signature", "enacted"),
    ("executive-veto", "vetoed"),
    ("withdrawal", "withdrawn"),
    ("failure", "failed"),
];

pub fn read(bill: &Object<'_>) -> Result<Draft, ReadError> {
    let mut actions: Vec<Action> = bill.get("actions")?.unwrap_or_default();
    actions.sort_by(|one, other| one.date.cmp(&other.date));
    let has = |class: &str| actions.iter().any(|action| action.classification.iter().any(|own| own == class));
    let events: Vec<(Date, _)> =
        actions.iter().filter_map(|action| Some((action.date.parse().ok()?, action.description.clone()))).collect();

    // The jurisdiction is an Open Civic Data id such as ocd-jurisdiction/country:us/state:wy/government.
    let place = bill
        .raw(bill.first_of(&["jurisdiction", "jurisdiction_id"]))
        .and_then(|raw| Some(raw.split_once("country:us/")?.1));
    let legislature = place.map(|place| {
        place
            .split(['/', '"'])
            .next()
            .and_then(|division| division.split_once(':'))
            .map_or("us".into(), |(_, code)| format!("us-{code}"))
    });
    let (session, number) =
        (bill.string(bill.first_of(&["legislative_session", "session"]))?, bill.string("identifier")?);
    let key = legislature
        .as_deref()
        .zip(session.as_deref().zip(number.as_deref()))
        .and_then(|(place, (session, number))| Key::bill(place, session, number));
    let mut metadata = Metadata {
        record_id: bill.string("id")?,
        keys: Vec::from_iter(key),
        language: Language::ENGLISH,
        title: bill.string("title")?,
        date: events.first().map(|&(date, _)| date),
        outcome: OUTCOMES.iter().find(|(class, _)| has(class)).map(|&(_, outcome)| outcome.into()),
        events,
        ..Metadata::default()
    };
    // Others join a bill later, so only its first sponsor is known at introduction.
    let sponsors: Vec<Sponsorship> = bill.get("sponsorships").ok().flatten().unwrap_or_default();
    metadata.bill.add_fact("sponsor", sponsors.into_iter().find(|sponsor| sponsor.primary).map(|sponsor| sponsor.name));
    let mut draft = Draft { metadata, text: bill.get("raw_text")?.unwrap_or_default(), ..Draft::default() };
    if draft.text.is_empty() {
        let abstracts: Vec<serde_json::Value> = bill.get("abstracts")?.unwrap_or_default();
        draft.text =
            abstracts.iter().filter_map(|summary| summary["abstract"].as_str()).collect::<Vec<_>>().join("\n\n");
    }
    Ok(draft.of(Kind::Bill, legislature.as_deref().unwrap_or("us")))
}
