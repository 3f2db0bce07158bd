//! A case from the Caselaw Access Project. Its `cites_to` is a program's work, so it is left alone.

use jurigraph_document::{Kind, Language, PartKind};
use jurigraph_ontology::Key;
use serde::Deserialize;

use super::object::Object;
use crate::ReadError;
use crate::builder::Builder;
use crate::draft::Draft;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    head_matter: String,
    opinions: Vec<Opinion>,
    /// The retired API had the body one level down.
    data: Option<Box<Body>>,
}

#[derive(Deserialize)]
struct Opinion {
    text: String,
    #[serde(rename = "type")]
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Citation {
    cite: String,
}

pub fn read(case: &Object<'_>) -> Result<Draft, ReadError> {
    let mut body: Body = case.get("casebody")?.unwrap_or_default();
    let body = body.data.take().map_or(body, |inner| *inner);
    let mut builder = Builder::default();
    builder.lines(&body.head_matter);
    for opinion in &body.opinions {
        builder.open(PartKind::Division);
        builder.part().into_iter().for_each(|part| part.heading.clone_from(&opinion.kind));
        for paragraph in opinion.text.lines() {
            builder.open(PartKind::Paragraph);
            builder.text(paragraph);
            builder.close();
        }
        builder.close();
    }

    let mut draft = builder.finish().of(Kind::Decision, "us");
    let citations = case.get::<Vec<Citation>>("citations")?.unwrap_or_default();
    let metadata = &mut draft.metadata;
    case.string("id")?.into_iter().for_each(|id| metadata.set_publisher_id(Key::new(format!("cap/{id}"))));
    citations
        .iter()
        .flat_map(|citation| jurigraph_citations::keys_of(&citation.cite, Some("us")))
        .for_each(|key| metadata.add_key(key));
    metadata.language = Language::ENGLISH;
    metadata.title = case.string(case.first_of(&["name_abbreviation", "name"]))?;
    // A few of its dates are impossible, such as the 30th of February.
    metadata.date =
        case.string("decision_date")?.and_then(|date| date.parse().ok().or_else(|| date.get(..4)?.parse().ok()));
    metadata.docket = case.string("docket_number")?;
    metadata.court = case.object("court").and_then(|court| court.string("name").ok()?);
    Ok(draft)
}
