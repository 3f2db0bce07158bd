//! The Czech Ministry of Justice's open data: the lower courts' decisions, listed by day of publication.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use jurigraph_document::Kind;
use jurigraph_intake::Fetched;
use jurigraph_ontology::Key;
use serde_json::{Value, json};

use super::{Entry, JSON, Publisher, download, file, first_day, parse_json, stamp_of, today};
use crate::client::{Client, FetchError};
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "czech-courts",
    aliases: &["cz-justice", "justice-cz"],
    about: "Decisions of the Czech district, regional and high courts",
    selects: None,
    needs_selection: false,
    has_dates: true,
    hosts: &["rozhodnuti.justice.cz"],
    rate: 5.0,
    licence: None,
    kind: Kind::Decision,
    jurisdiction: "cz",
    has_one_file_a_work: true,
    walk,
    fetch,
};

const FIRST_DAY: Date = date(2020, 10, 1);
/// How often a page that should have entries is asked for.
const ATTEMPTS_AT_EMPTY_PAGE: u32 = 3;

fn walk(run: &mut Run<'_>, _: &str) -> Result<(), Stop> {
    let (last, mut is_whole_so_far) = (run.plan.until.map_or(today(), |until| until.min(today())), true);
    for day in first_day(run, FIRST_DAY).series(1.day()).take_while(|day| *day <= last) {
        let (listed, is_whole) = take_day(run, day)?;
        is_whole_so_far &= is_whole;
        if is_whole_so_far && listed > 0 {
            run.advance(day);
        }
    }
    Ok(())
}

/// Gives how many decisions the day lists, and whether that is all that it should have.
fn take_day(run: &mut Run<'_>, day: Date) -> Result<(u64, bool), Stop> {
    let path = format!("api/opendata/{}/{}/{}", day.year(), day.month(), day.day());
    let (mut listed, mut expected, mut has_gap, mut pages, mut number) = (0, None, false, 1, 0);
    while number < pages {
        let (url, mut attempts) = (run.client.url(&path, &[("page", &number.to_string())]), 0);
        let read = |text: &str| {
            let page = parse_json(text)?;
            let items = page["items"].as_array().ok_or("it has no list of items")?.clone();
            let (count, total) = (page["totalPages"].as_u64().unwrap_or(0), page["totalElements"].as_u64());
            let is_gap = items.is_empty() && (count.max(pages) > 1 || total > Some(0));
            attempts += 1;
            if is_gap && attempts < ATTEMPTS_AT_EMPTY_PAGE {
                Err("it is empty".into())
            } else {
                Ok((items, count, total, is_gap))
            }
        };
        let (items, count, total, is_gap) = match run.list(&url, JSON, read) {
            Err(FetchError::Status(404)) if number == 0 => return Ok((0, true)),
            page => page.map_err(|error| Stop::at(&url, error))?,
        };
        (listed, expected, has_gap) = (listed + items.len() as u64, expected.max(total), has_gap || is_gap);
        for item in items {
            let link = item["odkaz"].as_str().map(String::from);
            let by_id = || Some(run.client.url(&format!("api/finaldoc/{}", item["uuid"].as_str()?), &[]).into());
            match link.or_else(by_id) {
                Some(link) => run.take(&url, entry(link, &item))?,
                None => run.diagnose("skipped", url.as_str(), "an entry has no link to its text"),
            }
        }
        (pages, number) = (pages.max(count), number + 1);
    }
    let is_whole = expected.map_or(!has_gap, |expected| listed >= expected);
    if !is_whole {
        let message = "the list is shorter than it says; the next harvest reads this day again";
        run.diagnose("warning", run.client.url(&path, &[]).as_str(), message);
    }
    Ok((listed, is_whole))
}

fn entry(url: String, item: &Value) -> Entry {
    let ecli = item["ecli"].as_str().filter(|ecli| !ecli.is_empty());
    let details =
        json!({"ecli": ecli, "court": item["soud"], "docket": item["jednaciCislo"], "date": item["datumVydani"]});
    Entry { url, stamp: stamp_of(item), key: ecli.map(Key::ecli), details, ..Entry::default() }
}

/// The court and the docket number are only in the list, so the two become one record.
fn fetch(client: &mut Client, entry: &Entry) -> Result<Vec<Fetched>, FetchError> {
    let decision = download(client, &entry.url, JSON, |bytes| parse_json(&String::from_utf8_lossy(&bytes)))?;
    let mut record = entry.details.clone();
    for (field, theirs) in [("ecli", "ecli"), ("date", "decisionAt")] {
        if record[field].is_null() {
            record[field] = decision["metadata"][theirs].clone();
        }
    }
    let title: Vec<_> = ["court", "docket"].iter().filter_map(|field| record[field].as_str()).collect();
    record["title"] = Some(title.join(", ")).filter(|title| !title.is_empty()).into();
    record["id"] = entry.url.rsplit('/').next().into();
    (record["language"], record["text"]) = ("cs".into(), text(&decision).into());
    Ok(vec![file(&entry.url, "decision.json", record.to_string().into())])
}

/// Each section is a list of paragraphs of spans. Some decisions have only the plain forms of two of them.
fn text(decision: &Value) -> String {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let section = |name: &str| {
        let line =
            |paragraph: &Value| items(&paragraph["texts"]).iter().filter_map(|span| span["text"].as_str()).collect();
        let lines: Vec<String> = items(&decision[name]).iter().map(line).collect();
        let plain = decision[format!("{name}Text")].as_str().or(decision[name].as_str());
        Some(lines.join("\n")).filter(|text| !text.trim().is_empty()).or(plain.map(String::from))
    };
    ["header", "verdict", "justification", "information"]
        .into_iter()
        .filter_map(section)
        .collect::<Vec<_>>()
        .join("\n\n")
}
