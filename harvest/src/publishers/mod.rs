//! One module a publisher: how its list is walked, and how an entry becomes files that the readers know.

mod caselaw_access;
mod czech_courts;
mod dutch_statutes;
mod govinfo;
mod legislation_uk;
mod rechtspraak;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use jurigraph_document::Kind;
use jurigraph_intake::Fetched;
use jurigraph_ontology::Key;
use roxmltree::{Document, Node, ParsingOptions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::client::{Client, FetchError};
use crate::run::{Run, Stop};

pub const PUBLISHERS: [&Publisher; 6] = [
    &rechtspraak::PUBLISHER,
    &dutch_statutes::PUBLISHER,
    &czech_courts::PUBLISHER,
    &legislation_uk::PUBLISHER,
    &caselaw_access::PUBLISHER,
    &govinfo::PUBLISHER,
];

const CC0: Option<&str> = Some("https://creativecommons.org/publicdomain/zero/1.0/");
const XML: &str = "application/xml";
const ATOM: &str = "application/atom+xml, application/xml";
const JSON: &str = "application/json";

pub struct Publisher {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
    /// What a selection is, if it takes any.
    pub selects: Option<&'static str>,
    pub(crate) needs_selection: bool,
    /// Whether its list can be cut by date.
    pub(crate) has_dates: bool,
    /// Its lists are on the first.
    pub(crate) hosts: &'static [&'static str],
    /// Requests a second.
    pub(crate) rate: f64,
    pub(crate) licence: Option<&'static str>,
    pub(crate) kind: Kind,
    pub(crate) jurisdiction: &'static str,
    /// Then a file that is gone for good (410) is a withdrawn work, and not just one version.
    pub(crate) has_one_file_a_work: bool,
    pub(crate) walk: fn(&mut Run<'_>, &str) -> Result<(), Stop>,
    pub(crate) fetch: fn(&mut Client, &Entry) -> Result<Vec<Fetched>, FetchError>,
}

/// What a list says of one file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    pub url: String,
    /// It differs when the file has changed.
    pub stamp: String,
    /// The work's identity.
    pub key: Option<Key>,
    pub title: Option<String>,
    pub is_withdrawn: bool,
    /// What else the publisher's module needs of the list.
    pub details: Value,
    pub failed_runs: u32,
}

fn download<T>(
    client: &mut Client,
    link: &str,
    accept: &str,
    read: impl FnMut(Vec<u8>) -> Result<T, String>,
) -> Result<T, FetchError> {
    let url = client.follow(&client.url("", &[]), link)?;
    client.get(&url, accept, read)
}

fn file(address: &str, name: &str, bytes: Vec<u8>) -> Fetched {
    Fetched { place: address.into(), name: name.into(), bytes, listing: None }
}

/// For an entry that is one XML file.
fn fetch_xml(client: &mut Client, entry: &Entry) -> Result<Vec<Fetched>, FetchError> {
    Ok(vec![file(&entry.url, "document.xml", download(client, &entry.url, XML, not_a_web_page)?)])
}

/// A server that is being maintained may answer 200 with a notice.
fn not_a_web_page(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    match jurigraph_intake::Format::detect("", &bytes) {
        jurigraph_intake::Format::Xml | jurigraph_intake::Format::Pdf => Ok(bytes),
        _ => Err("it is not the document that was asked for".into()),
    }
}

fn parse_xml<'a>(text: &'a str, root: &str) -> Result<Document<'a>, String> {
    let options = ParsingOptions { nodes_limit: 5_000_000, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| error.to_string())?;
    if is_named(&document.root_element(), root) { Ok(document) } else { Err(format!("its root is not <{root}>")) }
}

fn parse_json(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn is_named(node: &Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name() == name
}

fn all<'a, 'x>(outer: Node<'a, 'x>, name: &'a str) -> impl Iterator<Item = Node<'a, 'x>> {
    outer.descendants().filter(move |node| is_named(node, name))
}

fn text_of(outer: Node<'_, '_>, name: &str) -> Option<String> {
    Some(all(outer, name).next()?.text()?.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The stamp of an entry that has no time of change.
fn stamp_of(entry: &Value) -> String {
    blake3::hash(entry.to_string().as_bytes()).to_hex()[..16].into()
}

fn today() -> Date {
    TimeZone::UTC.to_datetime(Timestamp::now()).date()
}

/// For a cursor that is a day. The last week is listed again, for what the publisher adds late.
fn first_day(run: &Run<'_>, earliest: Date) -> Date {
    let since = run.plan.since.unwrap_or(earliest);
    run.cursor::<Date>().map_or(since, |cursor| cursor.saturating_sub(7.days()).max(since))
}
