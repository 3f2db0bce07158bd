//! A bill or resolution of the US Congress, in the format of `bill.dtd` and `res.dtd`.

use jurigraph_document::{Date, Kind, Language, PartKind, Print};
use jurigraph_ontology::Key;

use super::uslm::{is_struck, level};
use super::{common_role, date_of, text_of};
use crate::addresses;
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};

pub fn read(root: Element<'_>) -> Draft {
    let mut draft = walk(root, role).of(Kind::Bill, "us");
    let form = root.child("form").unwrap_or(root);
    let metadata = &mut draft.metadata;
    metadata.language = Language::ENGLISH;
    let mut short_titles =
        root.descendants().filter(|found| found.name() == "short-title" && !found.is_inside("quoted-block"));
    metadata.title = short_titles.find_map(Element::text).or_else(|| text_of(form, "official-title"));

    // An enrolled bill spells out its Congress, so the metadata's "119 HR 100 ENR" comes first.
    let leading_number = |text: String| {
        Some(text.split(|c: char| !c.is_ascii_digit()).next().filter(|number| !number.is_empty())?.to_owned())
    };
    let congress = root.child("metadata").and_then(|meta| text_of(meta, "title")).and_then(leading_number);
    let congress = congress.or_else(|| leading_number(text_of(form, "congress")?));
    let key =
        congress.zip(text_of(form, "legis-num")).and_then(|(congress, number)| Key::bill("us", &congress, &number));
    key.into_iter().for_each(|key| metadata.add_key(key));

    let action = |action: Element<'_>| {
        Some((Date::find_in(&text_of(action, "action-date")?)?, text_of(action, "action-desc").unwrap_or_default()))
    };
    metadata.events = form.children().filter(|child| child.name() == "action").filter_map(action).collect();
    metadata.date = metadata.events.first().map(|&(date, _)| date);
    metadata.version =
        metadata.events.last().map(|&(date, _)| date).or_else(|| date_of(root.child("metadata")?, "date"));

    let details = &mut metadata.bill;
    let stage = root.first_attribute(&["bill-stage", "resolution-stage"]);
    details.print = stage.map(|stage| print_at(&stage));
    if let Some(introduction) = form.child("action").filter(|_| details.print == Some(Print::Introduced)) {
        let named = |name: &'static str| introduction.descendants().filter(move |found| found.name() == name);
        details.long_title = text_of(form, "official-title");
        details.add_fact("sponsor", named("sponsor").filter_map(Element::text));
        details.add_fact("committees", named("committee-name").filter_map(Element::text));
        details.add_fact("original_cosponsors", [named("cosponsor").count()]);
        details.add_fact(
            "chamber",
            text_of(form, "legis-num").map(|number| if number.starts_with('H') { "house" } else { "senate" }),
        );
    }
    draft
}

/// By the stage's name or its abbreviation.
pub fn print_at(stage: &str) -> Print {
    match stage.to_lowercase() {
        stage if stage.starts_with("introduced") || stage == "ih" || stage == "is" => Print::Introduced,
        stage if stage.starts_with("enr") => Print::Enacted,
        _ => Print::Later,
    }
}

fn role(element: Element<'_>) -> Role {
    match element.name() {
        "metadata" | "deleted-phrase" | "endorsement" | "distribution-code" => Role::Skip,
        _ if is_struck(element) => Role::Skip,
        "form" => Role::Part(PartKind::Header),
        "enum" => Role::Number,
        "header" if !element.parent().name().starts_with("appropriations") => Role::Heading,
        "quote" => Role::Between("“", "”"),
        "quoted-block" | "toc" => Role::Quotation,
        "footnote" => Role::Note(PartKind::Footnote),
        "external-xref" => addresses::link(element.attribute("parsable-cite").map(|cite| address(&cite)).as_deref()),
        "italic" | "bold" | "term" | "short-title" | "added-phrase" | "after-quoted-block" | "header-in-text" => {
            Role::Inline
        }
        name => level(name).unwrap_or_else(|| common_role(element)),
    }
}

/// `usc/42/1988` as USLM would write it.
fn address(cite: &str) -> String {
    match cite.split('/').collect::<Vec<_>>()[..] {
        ["usc", title, section] => format!("/us/usc/t{title}/s{section}"),
        ["usc-chapter", title, chapter] => format!("/us/usc/t{title}/ch{chapter}"),
        _ => format!("/us/{cite}"),
    }
}
