//! A "toestand" of the Dutch Basiswettenbestand: one regulation as it stood on one date.

use jurigraph_document::{Date, Kind, Language, MentionKind, PartKind, Target};
use jurigraph_ontology::{Key, path};

use super::lacks;
use crate::ReadError;
use crate::builder::one_line;
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};

pub fn read(root: Element<'_>) -> Result<Draft, ReadError> {
    let id = root.attribute("bwb-id").ok_or_else(|| lacks("BWB XML", "bwb-id"))?;
    let body = root.child("wetgeving").ok_or_else(|| lacks("BWB XML", "<wetgeving>"))?;

    let mut draft = walk(body, role).of(if id.starts_with("BWBV") { Kind::Treaty } else { Kind::Statute }, "nl");
    let metadata = &mut draft.metadata;
    metadata.add_key(Key::new(format!("nl/bwb/{id}")));
    metadata.language = Language::DUTCH;
    metadata.version = root.attribute("inwerkingtreding").map(|date| date.parse()).transpose()?;
    let title = body.child("citeertitel").or(body.child("intitule"));
    metadata.title = title.map(|title| one_line(&walk(title, role).text));
    metadata.date = signing_date(body);
    Ok(draft)
}

fn signing_date(body: Element<'_>) -> Option<Date> {
    let signed = body.find("dagtekening").and_then(|signed| Date::find_in(&signed.text()?));
    signed.or_else(|| body.child("intitule")?.attribute("ondertekening_bron")?.parse().ok())
}

/// Element names and Juriconnect's parameter names are the same.
fn part_kind(name: &str) -> Option<PartKind> {
    Some(match name {
        "boek" => PartKind::Book,
        "deel" => PartKind::Part,
        "hoofdstuk" => PartKind::Chapter,
        "titeldeel" => PartKind::Title,
        "afdeling" | "divisie" | "circulaire.divisie" => PartKind::Division,
        "paragraaf" | "sub-paragraaf" => PartKind::Subdivision,
        "artikel" | "enig-artikel" | "wijzig-artikel" | "aanwijzing" => PartKind::Article,
        "lid" | "wijzig-lid" => PartKind::Paragraph,
        "li" | "onderdeel" | "o" => PartKind::Item,
        "bijlage" => PartKind::Schedule,
        "aanhef" => PartKind::Preamble,
        "wetsluiting" | "regeling-sluiting" | "circulaire-sluiting" => PartKind::Closing,
        _ => return None,
    })
}

fn role(element: Element<'_>) -> Role {
    match element.name() {
        "meta-data" | "colspec" | "illustratie" => Role::Skip,
        "nadruk" | "sup" | "inf" | "unl" | "redactie" | "dossierref" | "afk" | "datum" => Role::Inline,
        "intref" | "extref" => reference(element).map_or(Role::Inline, |target| Role::Link(MentionKind::Act, target)),
        "nr" | "lidnr" | "li.nr" => Role::Number,
        "titel" if element.parent().name() == "kop" => Role::Heading,
        "label" | "voornaam" | "achternaam" | "plaats" => Role::Word,
        "noot" => Role::Note(PartKind::Footnote),
        "wijziging" | "artikeltekst" => Role::Quotation,
        "row" => Role::Row,
        "entry" => Role::Cell,
        name => part_kind(name).map_or(Role::Block, Role::Part),
    }
}

fn reference(element: Element<'_>) -> Option<Target> {
    let address = element.attribute("doc");
    if element.attribute("reeks").is_some_and(|series| series.eq_ignore_ascii_case("celex")) {
        return Some(Key::new(format!("eu/celex/{}", address?.to_uppercase())).into());
    }
    let by_id = || Some(Key::new(format!("nl/bwb/{}", element.attribute("bwb-id")?)).into());
    address.as_deref().and_then(juriconnect).or_else(by_id)
}

/// `jci1.3:c:BWBR0005537&hoofdstuk=8&artikel=8:69&lid=1`, or the older `1.0:v:BWB:BWBR0005537&artikel=1:2`.
pub fn juriconnect(address: &str) -> Option<Target> {
    let mut fields = address.split('&');
    let id = fields.next()?.rsplit(':').next().filter(|id| id.starts_with("BWB"))?;
    let steps =
        fields.filter_map(|field| field.split_once('=')).filter_map(|(name, number)| Some((part_kind(name)?, number)));
    let mut steps: Vec<_> = steps.collect();
    if steps.iter().any(|&(kind, _)| kind == PartKind::Article) {
        steps.retain(|(kind, _)| !kind.is_grouping());
    }
    let mut path = String::new();
    steps.into_iter().for_each(|(kind, number)| path::push(&mut path, kind.step(), number));
    Some(Target { key: Key::new(format!("nl/bwb/{id}")), path })
}
