//! The Dutch judiciary's open data: an Atom feed in order of change, paged by offset.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use jurigraph_document::Kind;
use jurigraph_ontology::Key;

use super::{ATOM, CC0, Entry, Publisher, all, fetch_xml, parse_xml, text_of};
use crate::client::Client;
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "rechtspraak",
    aliases: &["nl-rechtspraak"],
    about: "Dutch decisions, from de Rechtspraak",
    selects: None,
    needs_selection: false,
    has_dates: true,
    hosts: &["data.rechtspraak.nl"],
    rate: 10.0,
    licence: CC0,
    kind: Kind::Decision,
    jurisdiction: "nl",
    has_one_file_a_work: true,
    walk,
    fetch: fetch_xml,
};

/// The feed's times have a zone and the query's have none, so the two may be hours apart.
const OVERLAP: SignedDuration = SignedDuration::from_hours(3);

struct Page {
    entries: Vec<(String, String, bool)>,
    total: Option<usize>,
}

fn walk(run: &mut Run<'_>, _: &str) -> Result<(), Stop> {
    let resumed = run.cursor::<Timestamp>().and_then(|cursor| cursor.checked_sub(OVERLAP).ok());
    let since = run.plan.since.map_or("1900-01-01".into(), |since| since.to_string());
    let start =
        resumed.map(|time| time.strftime("%Y-%m-%dT%H:%M:%S").to_string()).max(Some(format!("{since}T00:00:00")));
    let period = [start, run.plan.until.map(|until| format!("{until}T23:59:59"))];
    let (mut offset, mut previous, mut has_asked_twice) = (0, Vec::new(), false);
    loop {
        let from = offset.to_string();
        let mut query: Vec<_> = period.iter().flatten().map(|time| ("modified", time.as_str())).collect();
        query.extend([("return", "DOC"), ("max", "1000"), ("from", &from), ("sort", "ASC")]);
        let url = run.client.url("uitspraken/zoeken", &query);
        let Page { entries, total } =
            run.list(&url, ATOM, |text| read(text, offset)).map_err(|error| Stop::at(&url, error))?;
        if entries.is_empty() && (total.is_some() || has_asked_twice) {
            return Ok(());
        }
        has_asked_twice = entries.is_empty();
        if has_asked_twice {
            run.client.wait(Duration::from_secs(1));
            continue;
        } else if entries == previous {
            return Err(Stop::at(&url, "the publisher gives the same page again"));
        }
        for (ecli, updated, is_withdrawn) in &entries {
            run.take(&url, entry(&run.client, ecli, updated, *is_withdrawn))?;
            let time = updated.parse::<Timestamp>().or_else(|_| format!("{updated}Z").parse());
            time.into_iter().for_each(|time| run.advance(time.min(Timestamp::now())));
        }
        if total.is_some_and(|total| offset + entries.len() >= total) {
            return Ok(());
        }
        // A decision that changes meanwhile moves to the end and the others move up, so the pages overlap.
        offset += entries.len() - entries.len() / 10;
        previous = entries;
    }
}

fn entry(client: &Client, ecli: &str, updated: &str, is_withdrawn: bool) -> Entry {
    let mut url = client.url("uitspraken/content", &[("id", ecli)]);
    url.set_query(url.query().map(|query| query.replace("%3A", ":")).as_deref());
    let stamp = if is_withdrawn { format!("{updated} withdrawn") } else { updated.into() };
    Entry { url: url.into(), stamp, key: Some(Key::ecli(ecli)), is_withdrawn, ..Entry::default() }
}

fn read(text: &str, offset: usize) -> Result<Page, String> {
    let feed = parse_xml(text, "feed")?;
    // "Aantal gevonden ECLI's: 1234"
    let total = text_of(feed.root(), "subtitle").and_then(|words| words.rsplit([' ', ':']).next()?.parse().ok());
    let entries = all(feed.root(), "entry").map(|entry| {
        // With "doc" the text is withdrawn, and with "ecli" the whole record.
        let is_withdrawn = entry.attribute("deleted").is_some_and(|what| matches!(what, "doc" | "ecli"));
        Ok((
            text_of(entry, "id").ok_or("an entry has no id")?,
            text_of(entry, "updated").unwrap_or_default(),
            is_withdrawn,
        ))
    });
    let entries: Vec<_> = entries.collect::<Result<_, String>>()?;
    match total {
        Some(total) if entries.is_empty() && offset < total => {
            Err(format!("it is empty at {offset} of {total} entries"))
        }
        _ => Ok(Page { entries, total }),
    }
}
