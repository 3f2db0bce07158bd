//! A trade agreement from ToTA, the Texts of Trade Agreements corpus.

use jurigraph_document::{Kind, PartKind};
use jurigraph_ontology::Key;

use super::{date_of, lacks, text_of};
use crate::ReadError;
use crate::builder::{Break, Builder};
use crate::draft::Draft;
use crate::markup::{Element, Node};

pub fn read(root: Element<'_>) -> Result<Draft, ReadError> {
    let (meta, body) =
        root.child("meta").zip(root.child("body")).ok_or_else(|| lacks("ToTA XML", "<meta> and <body>"))?;
    let mut builder = Builder::default();
    add_parts(body, &mut builder);
    let mut draft = Draft { kind: Some(Kind::Treaty), lists_are_unmarked: true, ..builder.finish() };
    let metadata = &mut draft.metadata;
    text_of(meta, "treaty_identifier")
        .into_iter()
        .for_each(|id| metadata.set_publisher_id(Key::new(format!("tota/{id}"))));
    (metadata.title, metadata.date) = (text_of(meta, "name"), date_of(meta, "date_signed"));
    metadata.language = text_of(meta, "language").and_then(|code| code.parse().ok()).unwrap_or_default();
    let parties =
        |name| meta.child(name).into_iter().flat_map(Element::children).filter_map(Element::text).collect::<Vec<_>>();
    metadata.parties =
        Some(parties("parties_original")).filter(|original| !original.is_empty()).unwrap_or_else(|| parties("parties"));
    Ok(draft)
}

fn add_parts(parent: Element<'_>, builder: &mut Builder) {
    for node in parent.nodes() {
        match node {
            Node::Text(text) => {
                for (index, line) in text.split('\n').enumerate() {
                    builder.separate(if index > 0 { Break::Block } else { Break::None });
                    builder.text(line);
                }
            }
            Node::Element(element) => {
                let kind = if element.name() == "chapter" { PartKind::Chapter } else { PartKind::Article };
                let attribute = |name| element.attribute(name).filter(|value| !value.trim().is_empty());
                builder.open_headed(kind, attribute("number").as_deref(), attribute("name").as_deref());
                add_parts(element, builder);
                builder.close();
            }
        }
    }
}
