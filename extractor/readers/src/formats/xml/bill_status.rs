//! Records of what happened to a bill: govinfo's BILLSTATUS and the Parliament of Canada's LEGISinfo.
//!
//! A record has no text and no version, so it stands beside the bill's dated texts in one work.

use jurigraph_document::{BillDetails, Date, Kind, Language, Metadata};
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
        bill: us_details(bill),
        outcome: bill.child("laws").and_then(|laws| laws.child("item")).map(|_| "enacted".into()),
        events,
        ..Metadata::default()
    };
    Ok(record("us", Some(key.ok_or_else(|| lacks("BILLSTATUS", "bill number"))?), metadata))
}

fn us_details(bill: Element<'_>) -> BillDetails {
    let items = |list| bill.child(list).into_iter().flat_map(Element::children);
    let says = |item: &Element<'_>, name, value: &str| {
        field(*item, &[name]).is_some_and(|own| own.eq_ignore_ascii_case(value))
    };
    let law = items("laws").find(|law| says(law, "type", "Public Law")).and_then(|law| field(law, &["number"]));
    let title = items("titles").find(|title| says(title, "titleType", "Official Title as Introduced"));
    let mut details = BillDetails {
        long_title: title.and_then(|title| field(title, &["title"])),
        became: law.and_then(|number| BillDetails::public_law(&number)),
        ..BillDetails::default()
    };
    details.add_fact("chamber", field(bill, &["originChamber"]));
    let Some(sponsor) = items("sponsors").next() else { return details };
    let party = field(sponsor, &["party"]).unwrap_or_default();
    let parties = ["Democrat", "Republican", "Independent"];
    details.add_fact("sponsor_party", parties.into_iter().find(|name| name[..1] == party));
    details.add_fact("sponsor_id", field(sponsor, &["bioguideId"]));
    let originals = || items("cosponsors").filter(|member| says(member, "isOriginalCosponsor", "true"));
    details.add_fact("original_cosponsors", [originals().count()]);
    details.add_fact(
        "original_cosponsors_other_party",
        [originals().filter(|member| !says(member, "party", &party)).count()],
    );
    details
}

fn canadian_details(bill: Element<'_>) -> BillDetails {
    let statute = field(bill, &["StatuteYear"]).zip(field(bill, &["StatuteChapter"]));
    let mut details = BillDetails {
        long_title: field(bill, &["LongTitleEn"]),
        became: statute.and_then(|(year, chapter)| BillDetails::statute_of_canada(&year, &chapter)),
        session_has_ended: field(bill, &["IsSessionOngoing"]).is_some_and(|is_ongoing| is_ongoing == "false"),
        ..BillDetails::default()
    };
    let facts = [
        ("bill_type", "BillDocumentTypeNameEn"),
        ("government", "IsGovernmentBill"),
        ("reinstated", "DidReinstateFromPreviousSession"),
        ("short_title", "ShortTitleEn"),
        ("sponsor", "SponsorPersonName"),
        ("sponsor_title", "SponsorAffiliationTitleEn"),
        ("title_fr", "LongTitleFr"),
    ];
    facts.into_iter().for_each(|(fact, name)| details.add_fact(fact, field(bill, &[name])));
    let chamber = field(bill, &["IsHouseBill"]).map(|is_house| if is_house == "true" { "house" } else { "senate" });
    details.add_fact("chamber", chamber);
    details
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
        bill: canadian_details(bill),
        events: readings.chain(assent).collect(),
        ..Metadata::default()
    };
    record("ca", key, metadata)
}
