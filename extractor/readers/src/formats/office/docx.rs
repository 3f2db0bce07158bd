//! Word's DOCX, with tracked changes accepted and automatic numbers written out.

use jurigraph_document::PartKind;
use rustc_hash::FxHashMap;

use super::Package;
use super::numbering::{Numbering, setting};
use crate::ReadError;
use crate::draft::Draft;
use crate::markup::{Element, Role, Walker, parse_xml};

pub fn read(bytes: &[u8]) -> Result<Draft, ReadError> {
    let mut package = Package::open(bytes)?;
    let names = ["document", "styles", "numbering", "footnotes", "endnotes", "header1", "header2", "header3"];
    let sources = names.iter().map(|name| package.text(&format!("word/{name}.xml"))).collect::<Result<Vec<_>, _>>()?;
    let trees = sources.iter().map(|source| parse_xml(source)).collect::<Result<Vec<_>, _>>()?;
    let body = trees[0]
        .top()
        .find("body")
        .ok_or(ReadError::Unsupported("it is a zip file, but not a Word document".into()))?;

    // Notes are numbered in the order of their marks.
    let marks = body.descendants().filter(|found| matches!(found.name(), "footnoteReference" | "endnoteReference"));
    let note_name = |note: Element<'_>| format!("{} {}", &note.name()[..3], note.attribute("id").unwrap_or_default());
    let notes: FxHashMap<String, usize> = marks.map(note_name).zip(1..).collect();
    let mut numbering = Numbering::new(trees[1].top(), trees[2].top());

    let mut walker = Walker::new(|element: Element<'_>| match element.name() {
        // A paragraph whose end was deleted runs on into the next, and takes no number.
        "p" if element
            .child("pPr")
            .and_then(|own| own.child("rPr"))
            .is_some_and(|end| end.child("del").is_some() || end.child("vanish").is_some()) =>
        {
            Role::Inline
        }
        "p" => match (numbering.next_label(element), numbering.heading_level(element)) {
            (Some(label), level) => Role::Labelled(label, level),
            (None, Some(level)) => Role::OutlineHeading(level),
            (None, None) => Role::Block,
        },
        "footnoteReference" | "endnoteReference" => {
            Role::Text(notes.get(&note_name(element)).map(|number| format!("[{number}]")).unwrap_or_default().into())
        }
        "footnote" | "endnote" => notes
            .get(&note_name(element))
            .map_or(Role::Skip, |number| Role::NumberedPart(PartKind::Footnote, number.to_string())),
        _ => role(element),
    });
    [body, trees[3].top(), trees[4].top()].into_iter().for_each(|part| walker.children(part));
    let running_heads = trees[5..].iter().flat_map(|tree| tree.top().descendants()).filter(|found| found.name() == "p");
    Ok(Draft { has_caption: true, mastheads: running_heads.filter_map(Element::text).collect(), ..walker.finish() })
}

fn role(element: Element<'_>) -> Role {
    match element.name() {
        "r" if element.child("rPr").is_some_and(is_struck_or_hidden) => Role::Skip,
        // A fallback repeats a text box for older programs.
        "del" | "moveFrom" | "instrText" | "Fallback" | "pPr" | "rPr" | "tblPr" | "tcPr" | "sdtPr" | "posOffset"
        | "align" | "pctWidth" | "pctHeight" => Role::Skip,
        "tab" | "ptab" => Role::Word,
        "br" | "cr" => Role::LineBreak,
        "noBreakHyphen" => Role::Text("-".into()),
        "tbl" => Role::Block,
        "tr" => Role::Row,
        "tc" => Role::Cell,
        _ => Role::Inline,
    }
}

fn is_struck_or_hidden(properties: Element<'_>) -> bool {
    let is_on = |name| {
        properties.child(name).is_some() && !matches!(setting(properties, name).as_deref(), Some("0" | "false" | "off"))
    };
    ["strike", "dstrike", "vanish"].into_iter().any(is_on)
}
