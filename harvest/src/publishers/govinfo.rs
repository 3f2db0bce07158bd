//! govinfo's bulk data: the prints of Congress's bills (BILLS), and what became of them (BILLSTATUS).

use jurigraph_document::Kind;
use jurigraph_ontology::Key;

use super::{Entry, JSON, Publisher, fetch_xml, parse_json};
use crate::client::FetchError;
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "govinfo",
    aliases: &["govinfo-bills"],
    about: "Bills of the US Congress, with their outcomes",
    selects: Some("a Congress, or its session, or a type of bill in that, such as 119, 119/1 or 119/1/hr"),
    needs_selection: true,
    has_dates: false,
    hosts: &["www.govinfo.gov"],
    rate: 10.0,
    licence: Some("https://creativecommons.org/publicdomain/mark/1.0/"),
    kind: Kind::Bill,
    jurisdiction: "us",
    has_one_file_a_work: false,
    walk,
    fetch: fetch_xml,
};

/// `BILLS/119/1/hr`
const DEEPEST_FOLDER: usize = 4;

fn walk(run: &mut Run<'_>, selection: &str) -> Result<(), Stop> {
    let selection = selection.to_lowercase();
    take_folder(run, &format!("BILLS/{selection}"))?;
    // A status belongs to no session.
    let steps: Vec<_> = selection.split('/').step_by(2).collect();
    take_folder(run, &format!("BILLSTATUS/{}", steps.join("/")))
}

fn take_folder(run: &mut Run<'_>, folder: &str) -> Result<(), Stop> {
    let url = run.client.url(&format!("bulkdata/json/{folder}"), &[]);
    let read = |text: &str| Ok(parse_json(text)?["files"].as_array().ok_or("it has no list of files")?.clone());
    let mut files = match run.list(&url, JSON, read) {
        Err(FetchError::Status(404)) if folder.starts_with("BILLSTATUS") => {
            run.diagnose("warning", url.as_str(), "the publisher has no outcomes for these bills");
            return Ok(());
        }
        files => files.map_err(|error| Stop::at(&url, error))?,
    };
    // Two prints from one day are one version, so the order must be the same each time.
    files.sort_by_key(|file| file["link"].as_str().map(String::from));
    for file in files {
        let link = file["link"].as_str().unwrap_or_default();
        let name = file["name"].as_str().or(link.trim_end_matches('/').rsplit('/').next()).unwrap_or_default();
        if file["folder"] == true && folder.split('/').count() < DEEPEST_FOLDER {
            take_folder(run, &format!("{folder}/{name}"))?;
        } else if link.ends_with(".xml") {
            let stamp = format!("{} {}", file["formattedLastModifiedTime"], file["size"]);
            run.take(&url, Entry { url: link.into(), stamp, key: bill_in(name), ..Entry::default() })?;
        }
    }
    Ok(())
}

/// From `BILLS-119hr100ih.xml` or `BILLSTATUS-119hr100.xml`.
fn bill_in(file_name: &str) -> Option<Key> {
    let name = file_name.split_once('-')?.1;
    let (congress, rest) = name.split_at(name.find(char::is_alphabetic)?);
    let start = rest.find(char::is_numeric)?;
    let end = start + rest[start..].find(|character: char| !character.is_numeric())?;
    Key::bill("us", congress, &rest[..end])
}
