//! A bill of the Parliament of Canada.

use jurigraph_document::{BillDetails, Date, Kind, PartKind, Print};
use jurigraph_ontology::Key;

use super::{common_role, text_of};
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};

pub fn read(root: Element<'_>) -> Draft {
    let mut draft = walk(root, role).of(Kind::Bill, "ca");
    let about = root.child("Identification").unwrap_or(root);
    let metadata = &mut draft.metadata;
    metadata.language = root.attribute("lang").and_then(|code| code.parse().ok()).unwrap_or_default();
    let official_short_title =
        about.child("ShortTitle").filter(|title| title.attribute("status").is_some_and(|status| status == "official"));
    metadata.title = official_short_title.and_then(Element::text).or_else(|| text_of(about, "LongTitle"));

    let session = about
        .child("Parliament")
        .and_then(|parliament| Some(format!("{}-{}", text_of(parliament, "Number")?, text_of(parliament, "Session")?)));
    let key =
        session.zip(text_of(about, "BillNumber")).and_then(|(session, number)| Key::bill("ca", &session, &number));
    key.into_iter().for_each(|key| metadata.add_key(key));

    let stage = |stage: Element<'_>| {
        let field = |name| text_of(stage, name)?.parse::<i16>().ok();
        let date = Date::new(field("YYYY")?, Some(field("MM")?.try_into().ok()?), Some(field("DD")?.try_into().ok()?))?;
        Some((date, stage.attribute("stage")?.into()))
    };
    metadata.events = about.descendants().filter(|found| found.name() == "Stages").filter_map(stage).collect();
    metadata.version = metadata.events.iter().map(|&(date, _)| date).max();
    let first_reading =
        metadata.events.iter().find(|(_, stage)| stage.starts_with("first-reading")).map(|&(date, _)| date);
    metadata.date = first_reading.or_else(|| about.child("BillRefNumber")?.attribute("date-time")?.parse().ok());

    let details = &mut metadata.bill;
    details.print = match &metadata.events[..] {
        [] => None,
        [(_, only)] if only.starts_with("first-reading") => Some(Print::Introduced),
        stages if stages.iter().any(|(_, stage)| stage.starts_with("assented")) => Some(Print::Enacted),
        _ => Some(Print::Later),
    };
    details.long_title = text_of(about, "LongTitle");
    details.became = about.find("AnnualStatuteId").and_then(|statute| {
        BillDetails::statute_of_canada(&text_of(statute, "YYYY")?, &text_of(statute, "AnnualStatuteNumber")?)
    });
    details.add_fact("government", root.attribute("bill-type").map(|kind| kind.starts_with("govt")));
    details.add_fact("chamber", root.attribute("bill-origin").map(|origin| origin.replace("commons", "house")));
    draft
}

fn role(element: Element<'_>) -> Role {
    let parent = element.parent().name();
    match element.name() {
        "BillNumber" | "LongTitle" => Role::Block,
        _ if parent == "Identification" => Role::Skip,
        "Del" => Role::Skip,
        _ if element.attribute("change").is_some_and(|change| change == "del") => Role::Skip,
        "Identification" => Role::Part(PartKind::Header),
        "Introduction" => Role::Part(PartKind::Preamble),
        "Section" => Role::Part(PartKind::Section),
        "Subsection" => Role::Subunit,
        "Paragraph" | "Subparagraph" | "Clause" | "Subclause" => Role::Part(PartKind::Item),
        "Schedule" => Role::Part(PartKind::Schedule),
        "Label" if parent != "Heading" => Role::Number,
        "HistoricalNote" => Role::Note(PartKind::Margin),
        "MarginalNote" if parent != "Heading" => Role::Heading,
        "AmendedText" | "ReadAsText" | "TableOfProvisions" => Role::Quotation,
        "Footnote" => Role::Note(PartKind::Footnote),
        "Emphasis" | "DefinedTermEn" | "DefinedTermFr" | "XRefExternal" | "XRefInternal" | "Ins" | "Keep"
        | "Language" | "Sup" => Role::Inline,
        _ => common_role(element),
    }
}
