//! German federal law from gesetze-im-internet.de: a flat list of norms, of which the first describes the act.

use jurigraph_document::{Date, Kind, PartKind};
use jurigraph_ontology::{Key, slug};

use super::{common_role, date_of, lacks, text_of};
use crate::builder::normalized;
use crate::draft::Draft;
use crate::markup::{Element, Role, Walker};
use crate::{ReadError, outline};

pub fn read(root: Element<'_>) -> Result<Draft, ReadError> {
    let about = root.find("metadaten").ok_or_else(|| lacks("gesetze-im-internet XML", "<metadaten>"))?;
    let mut walker = Walker::new(role);
    walker.builder.text(&text_of(about, "langue").unwrap_or_default());
    // The lengths of the open divisions' sort codes, which grow with their depth.
    let mut levels: Vec<usize> = Vec::new();
    for norm in root.children() {
        let meta = norm.child("metadaten").unwrap_or(norm);
        let (label, heading) = (text_of(meta, "enbez"), text_of(meta, "titel"));
        if let (Some(division), None) = (meta.child("gliederungseinheit"), &label) {
            let level = text_of(division, "gliederungskennzahl").map_or(0, |code| code.len());
            levels.retain(|&outer| outer < level);
            walker.builder.close_to(levels.len());
            levels.push(level);
            let label = text_of(division, "gliederungsbez").filter(|label| label != "-");
            let kind = label.as_deref().and_then(outline::kind_of_label).unwrap_or(PartKind::Division);
            walker.builder.open_headed(kind, label.as_deref(), text_of(division, "gliederungstitel").as_deref());
        } else if let Some(label) = label {
            let kind = outline::kind_of_label(&label);
            if kind.is_none_or(|kind| kind == PartKind::Schedule) && !label.starts_with("(XXXX)") {
                levels.clear();
            }
            walker.builder.close_to(levels.len());
            match kind {
                Some(kind) => walker.builder.open_headed(kind, Some(&label), heading.as_deref()),
                None => walker.builder.open_headed(
                    PartKind::Division,
                    None,
                    Some(&format!("{} {}", label.trim_start_matches("(XXXX) "), heading.unwrap_or_default())),
                ),
            }
        }
        norm.child("textdaten").into_iter().for_each(|text| walker.children(text));
    }

    let mut draft = walker.finish().of(Kind::Statute, "de");
    let metadata = &mut draft.metadata;
    metadata.language = "de".parse().unwrap_or_default();
    metadata.title = text_of(about, "kurzue").or_else(|| text_of(about, "langue"));
    draft.aliases.extend(text_of(about, "langue").filter(|title| title.len() < 200));
    metadata.date = date_of(about, "ausfertigung-datum");
    // The portal gives no date of entry into force, only the day on which it built the file.
    metadata.version = root.attribute("builddate").and_then(|stamp| stamp.get(..8)?.parse::<Date>().ok());
    let abbreviations = ["amtabk", "jurabk"].into_iter().filter_map(|name| text_of(about, name));
    abbreviations.for_each(|abbreviation| metadata.add_key(Key::new(format!("de/law/{}", slug(&abbreviation)))));
    Ok(draft)
}

fn role(element: Element<'_>) -> Role {
    match element.name() {
        "P" if element.parent().parent().name() == "text" => {
            let start = normalized(element.first_text().map_or("", |text| &text[..text.floor_char_boundary(24)]));
            let number = outline::bracketed_number(&start);
            number.map_or(Role::Block, |number| Role::NumberedPart(PartKind::Paragraph, number.into()))
        }
        "DT" => Role::StartPart(PartKind::Item),
        "DD" => Role::EndPart,
        "fussnoten" | "Footnote" => Role::Note(PartKind::Margin),
        "TOC" | "table" => Role::Quotation,
        "B" | "I" | "U" | "SP" | "F" | "SUB" | "SUP" | "NB" | "small" => Role::Inline,
        "DL" | "P" | "LA" | "pre" => Role::Block,
        _ => common_role(element),
    }
}
