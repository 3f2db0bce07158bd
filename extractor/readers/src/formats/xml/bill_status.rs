//! Records of what happened to a bill: govinfo's BILLSTATUS and the Parliament of Canada's LEGISinfo.
//!
//! A record has no text and no version, so it stands beside the bill's dated texts in one work.

use jurigraph_document::{Date, Kind, Language, Metadata};
use jurigraph_ontology::Key;

use super::lacks;
use crate::ReadError;
use crate::draft::Draft;
use crate::markup::Element;

/// The text of the first of these children that has any.
fn field(parent: Element<'_>, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| parent.child(name)?.text())
}

fn record(legislature: &str, key: Option<Key>, mut metadata: Metadata) -> Draft {
    metadata.events.sort_by_key(|&(date, _)| date);
    metadata.events.dedup();
    metadata.date = metadata.date.or(metadata.events.first().map(|&(date, _)| date));
    (metadata.keys, metadata.language) = (Vec::from_iter(key), Language::ENGLISH);
    Draft { metadata, ..Draft::default() }.of(Kind::Bill, legislature)
}

pub fn read_us(root: Element<'_>) -> Result<Draft, ReadError> {
    let bill = root.child("bill").ok_or_else(|| lacks("BILLSTATUS", "<bill>"))?;
    // Version 3 of the format renamed billType and billNumber.
    let number = field(bill, &["type", "billType"]).zip(field(bill, &["number", "billNumber"]));
    let key = field(bill, &["congress"])
        .zip(number)
        .and_then(|(congress, (series, number))| Key::bill("us", &congress, &(series + &number)));
    let actions = bill.child("actions").into_iter().flat_map(Element::children);
    let mut events: Vec<_> = actions
        .filter_map(|action| Some((field(action, &["actionDate"])?.parse().ok()?, field(action, &["text"])?)))
        .collect();
    // The file has the latest first.
    events.reverse();
    let metadata = Metadata {
        title: field(bill, &["title"]),
        date: field(bill, &["introducedDate"]).and_then(|date| date.parse().ok()),
        outcome: bill.child("laws").and_then(|laws| laws.child("item")).map(|_| "enacted".into()),
        events,
        ..Metadata::default()
    };
    Ok(record("us", Some(key.ok_or_else(|| lacks("BILLSTATUS", "bill number"))?), metadata))
}

pub fn read_canadian(bill: Element<'_>) -> Draft {
    let session = field(bill, &["ParliamentNumber"]).zip(field(bill, &["SessionNumber"]));
    let number = field(bill, &["NumberCode", "BillNumberFormatted"]);
    let key = session
        .zip(number)
        .and_then(|((parliament, session), number)| Key::bill("ca", &format!("{parliament}-{session}"), &number));
    let date = |name: &str| field(bill, &[name])?.parse::<Date>().ok();
    let readings = ["House", "Senate"]
        .into_iter()
        .flat_map(|chamber| ["First", "Second", "Third"].map(|reading| (chamber, reading)));
    let readings = readings.filter_map(|(chamber, reading)| {
        Some((
            date(&format!("Passed{chamber}{reading}ReadingDateTime"))?,
            format!("{chamber} {} reading", reading.to_lowercase()),
        ))
    });
    let assent = date("ReceivedRoyalAssentDateTime").map(|date| (date, "Royal assent".to_owned()));
    let metadata = Metadata {
        title: field(bill, &["ShortTitleEn", "LongTitleEn"]),
        outcome: field(bill, &["StatusNameEn", "CurrentStatusEn"]),
        events: readings.chain(assent).collect(),
        ..Metadata::default()
    };
    record("ca", key, metadata)
}
