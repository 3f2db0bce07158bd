//! Formex 4, in which the EU publishes its legislation and the decisions of its courts.

use jurigraph_document::{Kind, Metadata, PartKind};
use jurigraph_ontology::Key;

use super::{common_role, text_of};
use crate::builder::one_line;
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};
use crate::{addresses, outline};

pub fn read(root: Element<'_>) -> Draft {
    let kind = match root.name() {
        "JUDGMENT" | "ORDER" | "CONCLUSION" | "OPINION" => Kind::Decision,
        "AGR" => Kind::Treaty,
        _ => Kind::Statute,
    };
    let mut draft = walk(root, role).of(kind, "eu");
    let about = root.children().find(|child| child.name().starts_with("BIB.")).unwrap_or(root);
    let without_notes = |element: Element<'_>| {
        one_line(&walk(element, |inner| if inner.name() == "NOTE" { Role::Skip } else { role(inner) }).text)
    };
    let title = root.child("TITLE");
    let metadata = &mut draft.metadata;
    metadata.language = text_of(about, "LG.DOC").and_then(|code| code.parse().ok()).unwrap_or_default();
    metadata.title = title.map(without_notes);
    metadata.date = title
        .and_then(|title| title.find("DATE"))
        .or(about.child("DATE"))
        .and_then(|date| date.attribute("ISO")?.parse().ok());
    if kind == Kind::Decision {
        identify_decision(root, about, metadata);
    } else if root.name() != "ANNEX" {
        act_key(about, metadata.title.as_deref().unwrap_or_default()).into_iter().for_each(|key| metadata.add_key(key));
        metadata.version = root.find("INFO.CONSLEG").and_then(|info| info.attribute("START.DATE")?.parse().ok());
    }
    draft
}

fn identify_decision(root: Element<'_>, about: Element<'_>, metadata: &mut Metadata) {
    about
        .child("NO.ECLI")
        .and_then(|ecli| ecli.attribute("ECLI"))
        .into_iter()
        .for_each(|ecli| metadata.add_key(Key::ecli(&ecli)));
    text_of(about, "NO.CELEX")
        .into_iter()
        .for_each(|celex| metadata.set_publisher_id(Key::new(format!("eu/celex/{celex}"))));
    let cases: Vec<_> =
        about.descendants().filter(|found| found.name() == "NO.CASE").filter_map(Element::text).collect();
    metadata.docket = Some(cases.join(", "));
    metadata.court =
        text_of(about, "AUTHOR").map(|author| if author == "CJ" { "Court of Justice" } else { "General Court" }.into());
    // The running head has the name that the case goes by.
    let name = root.find("PAGE.HEADER").and_then(|head| head.children().nth(1)?.text());
    metadata.title = name.or(metadata.title.take());
}

/// The file gives the act's year and number, but its type only in the title's language.
fn act_key(about: Element<'_>, title: &str) -> Option<Key> {
    let number = about.child("NO.DOC")?;
    let field = |name| text_of(number, name)?.parse().ok();
    let kind = title.split_whitespace().take(12).find_map(jurigraph_citations::celex_letter)?;
    Some(Key::celex(3, field("YEAR")?, kind, field("NO.CURRENT")?))
}

fn role(element: Element<'_>) -> Role {
    let parent = element.parent();
    let names_its_part = || matches!(parent.parent().name(), "DIVISION" | "GR.SEQ" | "ANNEX" | "CONS.ANNEX");
    match element.name() {
        name if name.starts_with("BIB.") => Role::Skip,
        "CURR.TITLE" | "INCL.ELEMENT" | "INFO.CONSLEG" | "INFO.PROD" | "FAM.COMP" | "GR.MOD.ACT" => Role::Skip,
        "PREAMBLE" | "PREAMBLE.GEN" => Role::Part(PartKind::Preamble),
        "CONSID" => Role::Part(PartKind::Recital),
        "DIVISION" => Role::Part(
            element
                .find("TI")
                .and_then(|label| outline::kind_of_label(&label.text()?))
                .filter(|kind| kind.is_grouping())
                .unwrap_or(PartKind::Division),
        ),
        "GR.SEQ" if element.child("TITLE").is_some() => Role::Part(PartKind::Division),
        "CONS.ANNEX" => Role::Part(PartKind::Schedule),
        "ARTICLE" => Role::Part(PartKind::Article),
        "PARAG" | "NP.ECR" => Role::Part(PartKind::Paragraph),
        "ITEM" => Role::Part(PartKind::Item),
        "NP" if matches!(parent.name(), "GR.SEQ" | "CONTENTS" | "CONTENTS.CONCLUSION") => Role::Subunit,
        "FINAL" | "JURISDICTION" => Role::Part(PartKind::Closing),
        "TI.ART" | "NO.PARAG" | "NO.P" => Role::Number,
        "TI" if parent.parent().name() == "DIVISION" => Role::Number,
        "STI.ART" => Role::Heading,
        "TI" | "STI" if names_its_part() => Role::Heading,
        "QUOT.S" | "TOC" | "TBL" => Role::Quotation,
        "QUOT.START" | "QUOT.END" => {
            let mark = element.attribute("CODE").and_then(|code| char::from_u32(u32::from_str_radix(&code, 16).ok()?));
            Role::Text(mark.map(String::from).unwrap_or_default().into())
        }
        "NOTE" if element.children().next().is_some() => Role::Note(PartKind::Footnote),
        "KEYWORD" if parent.children().next().is_some_and(|first| !first.is(element)) => Role::Between(" — ", ""),
        "NO.ECLI" => element.attribute("ECLI").map_or(Role::Inline, |ecli| addresses::link_to(Key::ecli(&ecli).into())),
        "NO.CASE" => element
            .text()
            .filter(|number| number.contains('/'))
            .map_or(Role::Inline, |number| addresses::link_to(Key::docket("eu", &number).into())),
        "HT" | "DATE" | "FT" | "KEYWORD" | "REF.DOC.OJ" | "REF.DOC.ECR" | "REF.NP.ECR" | "NAME.CASE" | "NOTE" => {
            Role::Inline
        }
        "P" | "LIST" => Role::Block,
        _ => common_role(element),
    }
}
