//! Decisions from rechtsprechung-im-internet.de and gesetze-bayern.de, which share their field names.

use jurigraph_document::{Kind, PartKind};
use jurigraph_ontology::Key;

use super::{common_role, date_of, text_of};
use crate::draft::Draft;
use crate::markup::{Element, Role, Walker};

/// The elements that hold text, with the headings that the portals show for them.
const SECTIONS: [(&str, Option<&str>); 8] = [
    ("titelzeile", None),
    ("leitsatz", Some("Leitsatz")),
    ("sonstosatz", Some("Orientierungssatz")),
    ("tenor", Some("Tenor")),
    ("tatbestand", Some("Tatbestand")),
    ("entscheidungsgruende", Some("Entscheidungsgründe")),
    ("gruende", Some("Gründe")),
    ("abwmeinung", Some("Abweichende Meinung")),
];

pub fn read(root: Element<'_>) -> Draft {
    let mut walker = Walker::new(role);
    for (name, heading) in SECTIONS.into_iter().chain([("sonstlt", None)]) {
        let elements: Vec<_> =
            root.descendants().filter(|found| found.name() == name && found.text().is_some()).collect();
        if !elements.is_empty() {
            walker.builder.open_headed(
                if name == "titelzeile" { PartKind::Header } else { PartKind::Division },
                None,
                heading,
            );
            elements.into_iter().for_each(|element| walker.element(element));
            walker.builder.close_to(0);
        }
    }
    let mut draft = walker.finish().of(Kind::Decision, "de");
    draft.citations.extend(text_of(root, "ecli"));
    let metadata = &mut draft.metadata;
    metadata.language = "de".parse().unwrap_or_default();
    let court: Vec<_> = ["gertyp", "gerort"].into_iter().filter_map(|name| text_of(root, name)).collect();
    (metadata.court, metadata.docket) = (Some(court.join(" ")), text_of(root, "aktenzeichen"));
    metadata.date = date_of(root, "entsch-datum");
    let first_docket = metadata.docket.as_deref().and_then(|dockets| dockets.split(',').next());
    metadata.title = first_docket.map(|docket| format!("{}, {docket}", court.join(" ")));
    let federal = || Some(format!("rii/{}", text_of(root, "doknr")?));
    let id = root.attribute("doknr").map(|number| format!("gesetze-bayern/{number}")).or_else(federal);
    id.into_iter().for_each(|id| metadata.set_publisher_id(Key::new(id)));
    draft
}

fn role(element: Element<'_>) -> Role {
    let paragraph =
        |number: Option<String>| number.map_or(Role::Block, |number| Role::NumberedPart(PartKind::Paragraph, number));
    let is_margin_number = |term: &Element<'_>| {
        term.child("a").and_then(|anchor| anchor.attribute("name")).is_some_and(|name| name.starts_with("rd_"))
    };
    match element.name() {
        "dl" => paragraph(element.child("dt").filter(is_margin_number).and_then(Element::text)),
        "dt" if is_margin_number(&element) => Role::Skip,
        "p" => paragraph(element.child("rd").and_then(|number| number.attribute("nr")).map(String::from)),
        "verweis.norm" => {
            let target = element.text().and_then(|words| {
                jurigraph_citations::find_in(&words, Some("de"))
                    .into_iter()
                    .find_map(|found| found.targets.into_iter().next())
            });
            target.map_or(Role::Inline, crate::addresses::link_to)
        }
        "rd" | "v.abk" => Role::Inline,
        _ => common_role(element),
    }
}
