//! The Basiswettenbestand, through its SRU service: a record for each version of a regulation, in no known order.

use jiff::civil::{Date, date};
use jurigraph_document::Kind;
use jurigraph_ontology::Key;

use super::{CC0, Entry, Publisher, XML, all, fetch_xml, first_day, parse_xml, text_of, today};
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "dutch-statutes",
    aliases: &["bwb", "nl-bwb"],
    about: "Dutch statutes and regulations in all their versions, from the Basiswettenbestand",
    selects: Some("a regulation's number, such as BWBR0005537"),
    needs_selection: false,
    has_dates: true,
    hosts: &["zoekservice.overheid.nl", "repository.officiele-overheidspublicaties.nl"],
    rate: 2.0,
    licence: CC0,
    kind: Kind::Statute,
    jurisdiction: "nl",
    has_one_file_a_work: false,
    walk,
    fetch: fetch_xml,
};

struct Page {
    /// Stamped with the day of their last change.
    entries: Vec<Entry>,
    next: Option<usize>,
}

fn walk(run: &mut Run<'_>, regulation: &str) -> Result<(), Stop> {
    let mut conditions = vec![format!("dcterms.modified>={}", first_day(run, date(1800, 1, 1)))];
    conditions.extend(run.plan.until.map(|until| format!("dcterms.modified<={until}")));
    conditions.extend((!regulation.is_empty()).then(|| format!("dcterms.identifier=={}", regulation.to_uppercase())));
    let (conditions, mut next, mut latest) = (conditions.join(" and "), Some(1), None);
    while let Some(start) = next {
        let service = [("operation", "searchRetrieve"), ("version", "1.2"), ("x-connection", "BWB")];
        let page = [("query", &*conditions), ("startRecord", &start.to_string()), ("maximumRecords", "100")];
        let url = run.client.url("sru/Search", &[service, page].concat());
        let mut page = run.list(&url, XML, |text| read(text, start)).map_err(|error| Stop::at(&url, error))?;
        // Of two states from one day, the later must be stored last.
        page.entries.sort_by(|one, other| one.url.cmp(&other.url));
        for entry in page.entries {
            latest = latest.max(entry.stamp.parse::<Date>().ok());
            run.take(&url, entry)?;
        }
        next = page.next;
    }
    latest.into_iter().for_each(|latest| run.advance(latest.min(today())));
    Ok(())
}

fn read(text: &str, start: usize) -> Result<Page, String> {
    let answer = parse_xml(text, "searchRetrieveResponse")?;
    let number = |name| text_of(answer.root(), name)?.parse::<usize>().ok();
    let records: Vec<_> = all(answer.root(), "record").collect();
    if let Some(diagnostic) = all(answer.root(), "diagnostic").next().filter(|_| records.is_empty()) {
        return Err(text_of(diagnostic, "message").unwrap_or_else(|| "the service refused the query".into()));
    }
    let total = number("numberOfRecords").ok_or("it has no <numberOfRecords>")?;
    if records.is_empty() && start <= total {
        return Err(format!("it is empty at {start} of {total} records"));
    }
    let entries = records.iter().filter_map(|&record| {
        let key = text_of(record, "identifier").map(|number| Key::new(format!("nl/bwb/{number}")));
        let stamp = text_of(record, "modified").unwrap_or_default();
        Some(Entry { url: text_of(record, "locatie_toestand")?, stamp, key, ..Entry::default() })
    });
    Ok(Page { entries: entries.collect(), next: Some(start + records.len()).filter(|&next| next <= total) })
}
