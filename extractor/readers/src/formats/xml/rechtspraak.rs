//! A decision from the Dutch judiciary's open data. Many of its records have no text.

use jurigraph_document::{Kind, Language, PartKind};
use jurigraph_ontology::Key;

use super::{common_role, date_of, lacks, text_of};
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};
use crate::{ReadError, addresses, outline};

pub fn read(root: Element<'_>) -> Result<Draft, ReadError> {
    let about = root.find("Description").ok_or_else(|| lacks("Rechtspraak XML", "metadata"))?;
    let ecli = text_of(about, "identifier").ok_or_else(|| lacks("Rechtspraak XML", "ECLI"))?;
    // Older decisions are one run of lines, whose numbering the outline recovers.
    let has_sections = root.descendants().any(|found| matches!(found.name(), "section" | "paragroup"));
    let footnote = |id: &str| {
        root.children()
            .flat_map(Element::children)
            .find(|note| note.name() == "footnote" && note.attribute("id").is_some_and(|own| own == id))
    };
    let mut draft = walk(root, |element| match element.name() {
        "footnote-ref" => {
            let label = element.attribute("linkend").and_then(|id| footnote(&id)?.attribute("label"));
            Role::Text(label.map(|label| format!("[{label}]")).unwrap_or_default().into())
        }
        _ => role(element, has_sections),
    })
    .of(Kind::Decision, "nl");
    draft.may_lack_text = true;
    let metadata = &mut draft.metadata;
    metadata.add_key(Key::ecli(&ecli));
    metadata.language = text_of(about, "language").and_then(|code| code.parse().ok()).unwrap_or(Language::DUTCH);
    (metadata.court, metadata.docket) = (text_of(about, "creator"), text_of(about, "zaaknummer"));
    metadata.date = date_of(about, "date");
    let title = [metadata.court.clone(), metadata.date.map(String::from), metadata.docket.clone()];
    metadata.title = Some(title.into_iter().flatten().collect::<Vec<_>>().join(", "));
    // The journals that reported it: "NJ 2005, 123 met annotatie van …".
    let reports = about
        .find("hasVersion")
        .into_iter()
        .flat_map(Element::descendants)
        .filter(|found| found.name() == "li")
        .filter_map(Element::text);
    reports
        .flat_map(|report| jurigraph_citations::keys_of(&report, Some("nl")))
        .filter(|key| key.reporter().is_some())
        .for_each(|key| metadata.add_key(key));
    Ok(draft)
}

fn role(element: Element<'_>, has_sections: bool) -> Role {
    match element.name() {
        "RDF" => Role::Skip,
        "inhoudsindicatie" | "uitspraak.info" | "conclusie.info" if has_sections => Role::Part(PartKind::Header),
        "section" => Role::Part(PartKind::Division),
        "paragroup" => Role::Part(PartKind::Paragraph),
        "nr" => Role::Number,
        "title" => Role::Heading,
        "listitem" if element.parent().name() == "orderedlist" => {
            let style = match element.parent().attribute("numeration").as_deref() {
                Some("loweralpha") => 'a',
                Some("upperalpha") => 'A',
                Some("lowerroman") => 'i',
                Some("upperroman") => 'I',
                _ => '1',
            };
            Role::Labelled(format!("{}.", outline::spell_count(element.position(), style)), None)
        }
        "footnote" => Role::NumberedPart(PartKind::Footnote, element.attribute("label").unwrap_or_default().into()),
        "link" => addresses::link(element.attribute("href").as_deref()),
        "emphasis" | "superscript" | "subscript" | "foreignphrase" => Role::Inline,
        _ => common_role(element),
    }
}
