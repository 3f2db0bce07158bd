//! The XML formats, told apart by their root elements.

mod akoma_ntoso;
mod bill_status;
mod bwb;
mod canada_bill;
mod clml;
mod formex;
mod german_decisions;
mod gii;
mod rechtspraak;
mod tota;
mod us_bill;
mod uslm;

use jurigraph_document::Date;

pub use self::bwb::juriconnect;
use crate::ReadError;
use crate::draft::Draft;
use crate::markup::{Element, Role, parse_xml};

pub fn read(source: &str) -> Result<Vec<Draft>, ReadError> {
    let tree = parse_xml(source)?;
    let root = tree.top().children().next().ok_or(ReadError::NoText)?;
    Ok(vec![match root.name() {
        "akomaNtoso" => akoma_ntoso::read(root)?,
        "toestand" => bwb::read(root)?,
        "Legislation" | "EN" => clml::read(root),
        "ACT" | "ANNEX" | "CONS.ACT" | "AGR" | "GENERAL" | "JUDGMENT" | "ORDER" | "CONCLUSION" | "OPINION" => {
            formex::read(root)
        }
        "DOC" | "PUBLICATION" => return Err(ReadError::NoDocument("it is a Formex index of other files")),
        "dokumente" => gii::read(root)?,
        "dokument" | "byrecht-rspr" => german_decisions::read(root),
        "open-rechtspraak" => rechtspraak::read(root)?,
        "treaty" => tota::read(root)?,
        "pLaw" | "statuteCompilation" | "uscDoc" | "lawDoc" => uslm::read(root),
        "bill" | "resolution" if root.child("meta").is_some() => uslm::read(root),
        "bill" | "resolution" => us_bill::read(root),
        "billStatus" => bill_status::read_us(root)?,
        "Bill" if root.child("Identification").is_some() => canada_bill::read(root),
        "Bill" => bill_status::read_canadian(root),
        "Bills" => return Ok(root.children().map(bill_status::read_canadian).collect()),
        other => return Err(ReadError::Unsupported(format!("XML with the root <{other}> is in no known format"))),
    }])
}

fn lacks(format: &'static str, what: &str) -> ReadError {
    ReadError::Malformed { format, cause: format!("it has no {what}") }
}

/// The text of the first descendant with this name.
fn text_of(root: Element<'_>, name: &str) -> Option<String> {
    root.find(name)?.text()
}

fn date_of(root: Element<'_>, name: &str) -> Option<Date> {
    text_of(root, name)?.parse().ok()
}

/// The roles of the HTML and CALS elements that most formats borrow. Any other element is a block.
fn common_role(element: Element<'_>) -> Role {
    match element.name() {
        "b" | "i" | "u" | "em" | "strong" | "span" | "sub" | "sup" | "a" | "abbr" => Role::Inline,
        "br" | "BR" => Role::LineBreak,
        "tr" | "row" | "ROW" => Role::Row,
        "td" | "th" | "entry" | "CELL" => Role::Cell,
        "math" => Role::Text(format!(" {} ", element.text().unwrap_or_default()).into()),
        _ if element.stands_in_text() => Role::Inline,
        _ => Role::Block,
    }
}
