//! The Crown Legislation Markup Language of legislation.gov.uk: a whole act or instrument, or a portion of one.

use jurigraph_document::{Date, Kind, PartKind};
use jurigraph_ontology::Key;
use rustc_hash::FxHashMap;

use super::{common_role, date_of, text_of};
use crate::addresses;
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};

/// The series of `ukm:DocumentMainType`, for files that give an ISBN and no address.
const SERIES: [(&str, &str); 11] = [
    ("UnitedKingdomPublicGeneralAct", "ukpga"),
    ("UnitedKingdomLocalAct", "ukla"),
    ("UnitedKingdomStatutoryInstrument", "uksi"),
    ("ScottishAct", "asp"),
    ("ScottishStatutoryInstrument", "ssi"),
    ("WelshStatutoryInstrument", "wsi"),
    ("WelshNationalAssemblyAct", "anaw"),
    ("WelshParliamentAct", "asc"),
    ("NorthernIrelandAct", "nia"),
    ("NorthernIrelandStatutoryRule", "nisr"),
    ("NorthernIrelandOrderInCouncil", "nisi"),
];

pub fn read(root: Element<'_>) -> Draft {
    let meta = root.child("Metadata").unwrap_or(root);
    let value = |name, attribute| meta.find(name).and_then(|found| found.attribute(attribute));
    let footnotes =
        root.child("Footnotes").into_iter().flat_map(Element::children).filter_map(|note| note.attribute("id"));
    let format = Clml {
        unit: if root.child("Primary").is_some() { PartKind::Section } else { PartKind::Article },
        has_body: root.children().any(|child| matches!(child.name(), "Primary" | "Secondary" | "EURetained")),
        footnotes: footnotes.map(String::from).zip(1..).collect(),
    };
    let main_type = value("DocumentMainType", "Value").unwrap_or_default();
    let kind = if main_type.contains("Draft") { Kind::Bill } else { Kind::Statute };
    let mut draft = walk(root, |element| format.role(element)).of(kind, "uk");

    let metadata = &mut draft.metadata;
    metadata.title = text_of(meta, "title");
    metadata.language = text_of(meta, "language").unwrap_or_else(|| "en".into()).parse().unwrap_or_default();
    let signed = ["EnactmentDate", "Made"].into_iter().find_map(|name| value(name, "Date")?.parse().ok());
    metadata.date = signed.or_else(|| value("Year", "Value")?.parse().ok());

    let address = meta
        .descendants()
        .filter(|found| found.name() == "identifier")
        .filter_map(Element::text)
        .find(|id| id.contains("legislation.gov.uk/"));
    let address = address.or_else(|| root.attribute("DocumentURI").map(String::from)).unwrap_or_default();
    let by_number = || {
        let (_, series) = SERIES.iter().find(|(name, _)| *name == main_type)?;
        Some(Key::new(format!("uk/{series}/{}/{}", value("Year", "Value")?, value("Number", "Value")?)))
    };
    if let Some(key) = addresses::target(&address).map(|target| target.key).or_else(by_number) {
        portion(&address, &key).into_iter().for_each(|portion| metadata.add_key(portion));
        metadata.add_key(key);
    }
    let in_address =
        address.rsplit('/').next().and_then(|segment| segment.parse::<Date>().ok()).filter(|date| date.is_day());
    let is_revised = value("DocumentStatus", "Value").is_some_and(|status| status == "revised");
    metadata.version = in_address.or_else(|| {
        is_revised.then(|| date_of(meta, "valid").or_else(|| root.attribute("RestrictStartDate")?.parse().ok()))?
    });
    draft
}

/// The key of a file that holds one section, part or schedule. It must not take the place of the whole act.
fn portion(address: &str, whole: &Key) -> Option<Key> {
    let (_, rest) = address.split_once(whole.as_str().trim_start_matches("uk"))?;
    let segments = rest.split('/').filter(|segment| !addresses::is_uk_view(segment)).map(|segment| match segment {
        "section" => "sec",
        "article" | "regulation" | "rule" => "art",
        other => other,
    });
    let path = segments.collect::<Vec<_>>().join("/");
    (!path.is_empty()).then(|| Key::new(format!("{whole}/{path}")))
}

struct Clml {
    unit: PartKind,
    has_body: bool,
    footnotes: FxHashMap<String, usize>,
}

impl Clml {
    fn role(&self, element: Element<'_>) -> Role {
        let parent = element.parent().name();
        let unit = || Role::Part(if element.is_inside("ScheduleBody") { PartKind::Paragraph } else { self.unit });
        // A section's heading stands outside it, in a group of one.
        let is_one_section = |group: Element<'_>| {
            group.name() == "P1group" && group.children().filter(|child| child.name() == "P1").take(2).count() == 1
        };
        let footnote = |attribute| self.footnotes.get(&*element.attribute(attribute)?);
        match element.name() {
            // A version is the same provision again, as it stands in another part of the country.
            "Metadata" | "Versions" | "Resources" | "CommentaryRef" | "MarginNoteRef" => Role::Skip,
            "Contents" if self.has_body => Role::Skip,
            "PrimaryPrelims" | "SecondaryPrelims" | "EUPrelims" => Role::Part(PartKind::Header),
            "EUPreamble" => Role::Part(PartKind::Preamble),
            "Division" if parent == "EUPreamble" => Role::Part(PartKind::Recital),
            "Division" => Role::Subunit,
            "Part" | "EUPart" => Role::Part(PartKind::Part),
            "EUTitle" => Role::Part(PartKind::Title),
            "Chapter" | "EUChapter" => Role::Part(PartKind::Chapter),
            "P1group" if is_one_section(element) => unit(),
            "Pblock" | "EUSection" | "P1group" => Role::Part(PartKind::Division),
            "PsubBlock" | "EUSubsection" => Role::Part(PartKind::Subdivision),
            "Schedule" | "Appendix" => Role::Part(PartKind::Schedule),
            "SignedSection" | "ExplanatoryNotes" => Role::Part(PartKind::Closing),
            "P1" if !is_one_section(element.parent()) => unit(),
            "P2" => Role::Subunit,
            "P3" | "P4" | "P5" | "P6" | "P7" => Role::Part(PartKind::Item),
            "Pnumber" if parent != "P1" && element.attribute("PuncAfter").is_none_or(|mark| mark == ")") => {
                Role::BracketedNumber
            }
            "Pnumber" => Role::Number,
            "Number" if !parent.ends_with("Prelims") => Role::Number,
            "Title"
                if !matches!(parent, "Tabular" | "Figure" | "Subject" | "P2group" | "P3group")
                    && !parent.ends_with("Prelims") =>
            {
                Role::Heading
            }
            "BlockAmendment" | "BlockExtract" | "Tabular" | "Form" => Role::Quotation,
            "Footnote" => {
                footnote("id").map_or(Role::Block, |number| Role::NumberedPart(PartKind::Footnote, number.to_string()))
            }
            "FootnoteRef" => Role::Text(footnote("Ref").map(|number| format!("[{number}]")).unwrap_or_default().into()),
            "Commentary" | "MarginNote" => Role::Part(PartKind::Margin),
            "Citation" | "CitationSubRef" | "ExternalLink" => addresses::link(element.attribute("URI").as_deref()),
            "InternalLink" => addresses::link_inside(&element.attribute("Ref").unwrap_or_default()),
            "Character" => {
                Role::Text(if element.attribute("Name").is_some_and(|name| name == "Minus") { "−" } else { " " }.into())
            }
            "Emphasis" | "Strong" | "Addition" | "Substitution" | "Repeal" | "Term" | "Span" | "SmallCaps"
            | "Uppercase" | "Superior" | "Inferior" | "Abbreviation" | "Acronym" | "InlineAmendment" | "Underline"
            | "Definition" => Role::Inline,
            _ => common_role(element),
        }
    }
}
