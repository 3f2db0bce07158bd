//! United States Legislative Markup: public laws, statute compilations, the Code, and newer bills.

use jurigraph_document::{Date, Kind, Language, PartKind};
use jurigraph_ontology::Key;

use super::{common_role, date_of, text_of};
use crate::addresses;
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};

pub fn read(root: Element<'_>) -> Draft {
    let kind = if matches!(root.name(), "bill" | "resolution") { Kind::Bill } else { Kind::Statute };
    let mut draft = walk(root, role).of(kind, "us");
    let meta = root.child("meta").unwrap_or(root);
    let metadata = &mut draft.metadata;
    metadata.language = Language::ENGLISH;
    let short_title = root.find("shortTitle").filter(|title| !title.is_inside("quotedContent")).and_then(Element::text);
    let short_title = short_title.map(|title| title.trim_matches(['“', '”', '‘', '’', '.']).to_owned());
    metadata.title = text_of(meta, "citableAsShortTitle")
        .or(short_title)
        .or_else(|| text_of(root, "officialTitle"))
        .or_else(|| text_of(meta, "title"));
    let approval = || Date::find_in(text_of(root, "actionDescription")?.strip_prefix("Approved")?);
    metadata.date = date_of(meta, "approvedDate")
        .or_else(|| {
            root.child("preface")?
                .descendants()
                .chain(root.find("longTitle")?.descendants())
                .find_map(|found| found.attribute("date")?.parse().ok())
        })
        .or_else(approval);

    if kind == Kind::Bill {
        let number = || Some(format!("{} {}", text_of(root.child("preface")?, "type")?, text_of(meta, "docNumber")?));
        let key =
            text_of(meta, "congress").zip(number()).and_then(|(congress, number)| Key::bill("us", &congress, &number));
        key.into_iter().for_each(|key| metadata.add_key(key));
        metadata.version = date_of(meta, "date").or_else(|| date_of(meta, "processedDate"));
        metadata.bill.print = text_of(meta, "docStage").map(|stage| super::us_bill::print_at(&stage));
    } else if root.name() == "uscDoc" {
        root.attribute("identifier")
            .and_then(|id| addresses::target(&id))
            .into_iter()
            .for_each(|title| metadata.add_key(title.key));
        metadata.version = date_of(meta, "created");
    } else {
        draft.citations =
            meta.children().filter(|child| child.name() == "citableAs").filter_map(Element::text).collect();
        // A compilation is the law as amended, and the day that it was made is the only date that it gives for that.
        metadata.version = date_of(meta, "processedDate").filter(|_| root.name() == "statuteCompilation");
    }
    draft
}

/// The levels that USLM and the older bill format share.
pub fn level(name: &str) -> Option<Role> {
    Some(Role::Part(match name {
        "division" => PartKind::Division,
        "subdivision" | "subpart" => PartKind::Subdivision,
        "title" => PartKind::Title,
        "subtitle" | "subchapter" => PartKind::Subchapter,
        "part" => PartKind::Part,
        "chapter" => PartKind::Chapter,
        "section" => PartKind::Section,
        "preamble" => PartKind::Preamble,
        "recital" | "whereas" => PartKind::Recital,
        "subsection" | "paragraph" => return Some(Role::Subunit),
        "subparagraph" | "clause" | "subclause" | "item" | "subitem" | "subsubitem" => PartKind::Item,
        _ => return None,
    }))
}

pub fn is_struck(element: Element<'_>) -> bool {
    element.attribute("changed").is_some_and(|change| change == "deleted")
}

fn role(element: Element<'_>) -> Role {
    match element.name() {
        "meta" | "page" | "deletedText" | "del" => Role::Skip,
        _ if is_struck(element) => Role::Skip,
        "preface" => Role::Part(PartKind::Header),
        "title" if element.parent().name() == "preface" => Role::Block,
        "num" => Role::Number,
        "heading" if element.parent().name() != "appropriations" => Role::Heading,
        "quotedContent" | "toc" | "notes" | "legislativeHistory" => Role::Quotation,
        "sidenote" | "sourceCredit" | "editorialNote" => Role::Note(PartKind::Margin),
        "footnote" => Role::Note(PartKind::Footnote),
        "ref" if element.has_class("footnoteRef") => Role::Skip,
        "ref" => addresses::link(element.attribute("href").as_deref()),
        "designator" | "label" | "target" | "type" | "docNumber" => Role::Word,
        "inline" | "quotedText" | "amendingAction" | "term" | "shortTitle" | "date" | "addedText" | "proviso" => {
            Role::Inline
        }
        "p" | "table" => Role::Block,
        name => level(name).unwrap_or_else(|| common_role(element)),
    }
}
