//! The Caselaw Access Project's static files: a zip for each volume of a reporter.

use std::io::{Cursor, Read};

use jurigraph_document::Kind;
use jurigraph_intake::Fetched;
use serde_json::Value;
use zip::ZipArchive;

use super::{CC0, Entry, JSON, Publisher, download, file, parse_json, stamp_of};
use crate::client::{Client, FetchError};
use crate::run::{Run, Stop};

pub const PUBLISHER: Publisher = Publisher {
    name: "caselaw-access",
    aliases: &["cap"],
    about: "US reporters, from the Caselaw Access Project",
    selects: Some("a reporter with or without a volume, such as alaska or f2d/410"),
    needs_selection: true,
    has_dates: false,
    hosts: &["static.case.law"],
    rate: 2.0,
    licence: CC0,
    kind: Kind::Decision,
    jurisdiction: "us",
    has_one_file_a_work: false,
    walk,
    fetch,
};

const MOST_UNPACKED_BYTES: u64 = 1 << 30;

fn walk(run: &mut Run<'_>, selection: &str) -> Result<(), Stop> {
    let (reporter, wanted) = selection.split_once('/').unwrap_or((selection, ""));
    let url = run.client.url(&format!("{reporter}/VolumesMetadata.json"), &[]);
    let read = |text: &str| Ok(parse_json(text)?.as_array().ok_or("it is no list")?.clone());
    let mut is_found = wanted.is_empty();
    for volume in run.list(&url, JSON, read).map_err(|error| Stop::at(&url, error))? {
        // Two volumes with one number have folders such as 5 and 5-2.
        let folder = match volume.get("volume_folder").unwrap_or(&volume["volume_number"]) {
            Value::String(folder) => folder.clone(),
            number => number.to_string(),
        };
        if wanted.is_empty() || wanted == folder {
            is_found = true;
            let zip = run.client.url(&format!("{reporter}/{folder}.zip"), &[]);
            run.take(&url, Entry { url: zip.into(), stamp: stamp_of(&volume), ..Entry::default() })?;
        }
    }
    if is_found { Ok(()) } else { Err(Stop::at(&url, format!("it lists no volume {wanted}"))) }
}

fn fetch(client: &mut Client, entry: &Entry) -> Result<Vec<Fetched>, FetchError> {
    download(client, &entry.url, "application/zip, */*", |zip| {
        cases(&entry.url, zip).map_err(|error| error.to_string())
    })
}

/// A volume also has each case as HTML, and lists of them.
fn cases(address: &str, zip: Vec<u8>) -> std::io::Result<Vec<Fetched>> {
    let (mut zip, mut cases, mut room) = (ZipArchive::new(Cursor::new(zip))?, Vec::new(), MOST_UNPACKED_BYTES);
    for index in 0..zip.len() {
        let member = zip.by_index(index)?;
        let name = member.enclosed_name().unwrap_or_default().display().to_string();
        if name.ends_with(".json") && !name.ends_with("Metadata.json") {
            let mut bytes = Vec::new();
            room -= member.take(room).read_to_end(&mut bytes)? as u64;
            if room == 0 {
                return Err(std::io::Error::other("it unpacks to more than 1 GB"));
            }
            cases.push(file(&format!("{address}#{name}"), &name, bytes));
        }
    }
    Ok(cases)
}
