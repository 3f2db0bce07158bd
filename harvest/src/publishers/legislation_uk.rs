//! legislation.gov.uk: an Atom feed for each series and year, whose pages link to the next.

use std::collections::HashSet;

use jurigraph_document::Kind;
use jurigraph_intake::Fetched;
use jurigraph_ontology::Key;
use roxmltree::Node;

use super::{ATOM, Entry, Publisher, all, download, fetch_xml, file, is_named, not_a_web_page, parse_xml, text_of};
use crate::client::{Client, FetchError};
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "legislation-gov-uk",
    aliases: &["legislation.gov.uk", "uk-legislation"],
    about: "UK legislation as it now stands",
    selects: Some("a series with or without a year, such as ukpga or uksi/2024"),
    needs_selection: true,
    has_dates: false,
    hosts: &["www.legislation.gov.uk", "legislation.gov.uk"],
    rate: 10.0,
    licence: Some("https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/"),
    kind: Kind::Statute,
    jurisdiction: "uk",
    has_one_file_a_work: false,
    walk,
    fetch,
};

fn walk(run: &mut Run<'_>, series: &str) -> Result<(), Stop> {
    let (mut next, mut seen) = (Some(run.client.url(&format!("{series}/data.feed"), &[])), HashSet::new());
    while let Some(url) = next.filter(|url| seen.insert(url.clone())) {
        let read = |text: &str| {
            let feed = parse_xml(text, "feed")?;
            let entries: Vec<_> = all(feed.root(), "entry").filter_map(entry).collect();
            Ok((entries, link(feed.root_element(), |link| link.attribute("rel") == Some("next"))))
        };
        let (entries, link) = run.list(&url, ATOM, read).map_err(|error| Stop::at(&url, error))?;
        entries.into_iter().try_for_each(|entry| run.take(&url, entry))?;
        next = link.map(|link| run.client.follow(&url, &link)).transpose().map_err(|error| Stop::at(&url, error))?;
    }
    Ok(())
}

fn link(outer: Node<'_, '_>, is_wanted: impl Fn(&Node<'_, '_>) -> bool) -> Option<String> {
    outer.children().filter(|child| is_named(child, "link")).find(is_wanted)?.attribute("href").map(String::from)
}

fn entry(entry: Node<'_, '_>) -> Option<Entry> {
    let ending_in = |ending| link(entry, |link| link.attribute("href").is_some_and(|href| href.ends_with(ending)));
    // http://www.legislation.gov.uk/id/ukpga/2010/15
    let id = text_of(entry, "id")?;
    let path = id.splitn(4, '/').nth(3)?.trim_start_matches("id/");
    // An old act's path has regnal years, and its key the calendar year.
    let value = |name| all(entry, name).next()?.attribute("Value");
    let by_number = || Some(format!("{}/{}/{}", path.split('/').next()?, value("Year")?, value("Number")?));
    Some(Entry {
        url: ending_in("/data.xml").unwrap_or_else(|| id.replacen("/id/", "/", 1) + "/data.xml"),
        stamp: text_of(entry, "updated").unwrap_or_default(),
        key: Some(Key::new(format!("uk/{}", by_number().as_deref().unwrap_or(path)))),
        title: text_of(entry, "title"),
        details: ending_in(".pdf").into(),
        ..Entry::default()
    })
}

/// An item that exists only as PDF has no XML, or XML with nothing but its metadata.
fn fetch(client: &mut Client, entry: &Entry) -> Result<Vec<Fetched>, FetchError> {
    let (xml, listed) = (fetch_xml(client, entry), entry.details.as_str().map(String::from));
    let pdf = match &xml {
        Ok(files) => pdf_in_place_of(&String::from_utf8_lossy(&files[0].bytes), listed),
        Err(FetchError::Status(404 | 406)) => listed,
        Err(_) => None,
    };
    let Some(pdf) = pdf else { return xml };
    let address = client.follow(&client.url("", &[]), &pdf)?;
    Ok(vec![file(address.as_str(), "document.pdf", download(client, &pdf, "application/pdf", not_a_web_page)?)])
}

fn pdf_in_place_of(xml: &str, listed: Option<String>) -> Option<String> {
    let item = parse_xml(xml, "Legislation").ok()?;
    let has_text = item.root_element().children().any(|child| child.is_element() && !is_named(&child, "Metadata"));
    let alternative = all(item.root(), "Alternative").find_map(|alternative| alternative.attribute("URI"));
    listed.or(alternative.map(String::from)).filter(|_| !has_text)
}
