//! Small invented documents in each format, with the outline that they must give.

mod bwb;
mod damage;
mod office;
mod pdf;
mod plain;
mod publishers;

use jurigraph_document::{Document, Language};
use jurigraph_readers::{Catalogue, Context, Defaults, Format, Ocr, OcrError, ReadError};

struct NoOcr;

impl Ocr for NoOcr {
    fn recognize(&self, _: &[u8], _: Language) -> Result<String, OcrError> {
        Err(OcrError::NotInstalled)
    }

    fn knows(&self, _: Language) -> bool {
        false
    }
}

#[test]
fn a_file_that_shows_no_text_can_still_be_linked() {
    let context =
        Context { defaults: &Defaults::default(), catalogue: &Catalogue::default(), ocr: &NoOcr, file_name: None };
    assert_eq!(jurigraph_readers::of_text("\n\n", None, &context).unwrap().text, "\n\n");
}

fn try_read(extension: &str, bytes: &[u8]) -> Result<Vec<Document>, ReadError> {
    let context =
        Context { defaults: &Defaults::default(), catalogue: &Catalogue::default(), ocr: &NoOcr, file_name: None };
    jurigraph_readers::read(bytes, Format::detect(extension, bytes), &context)
}

#[track_caller]
fn read(extension: &str, source: impl AsRef<[u8]>) -> Document {
    let [document] = try_read(extension, source.as_ref()).unwrap().try_into().unwrap();
    document
}

/// Kind, jurisdiction, language, date, title and keys on one line.
fn describe(document: &Document) -> String {
    let metadata = &document.metadata;
    let keys: Vec<_> = metadata.keys.iter().map(|key| key.as_str()).collect();
    let date = metadata.date.map_or("-".into(), String::from);
    let (jurisdiction, title) =
        (metadata.jurisdiction.as_deref().unwrap_or("-"), metadata.title.as_deref().unwrap_or("-"));
    format!("{} {jurisdiction} {} {date} {title:?} {}", metadata.kind, metadata.expression(), keys.join(" "))
        .trim_end()
        .into()
}

fn ids(document: &Document) -> String {
    document.parts.iter().map(|part| part.id.as_str()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn text_of<'a>(document: &'a Document, id: &str) -> &'a str {
    &document.text[document.parts.iter().find(|part| part.id == id).unwrap().span]
}

/// Each of the publisher's links as `words → key#path`.
fn links(document: &Document) -> Vec<String> {
    let link = |link: &jurigraph_document::Mention| {
        format!("{} → {}#{}", &document.text[link.span], link.targets[0].key, link.targets[0].path)
    };
    document.links.iter().map(link).collect()
}
