//! Which page a name has. What has none of its own gets a table of its triples.

use askama::Template;
use axum::extract::{Query, State};
use jurigraph_document::Frame;
use jurigraph_ontology::Name;
use oxigraph::model::vocab::rdfs;
use serde::Deserialize;

use super::terms::{Cell, triple_cells};
use super::{Html, Page, courts, document, render, topics, treaties};
use crate::address::Address;
use crate::app::Shared;
use crate::linked_data::{Description, describe};
use crate::problem::{Problem, Result};
use crate::reader::{Located, Reader};

/// Relative to the root. A provision, a mention and a frame are anchors on their document's page.
pub fn address_of(reader: &Reader<'_>, name: Name) -> Result<String> {
    let Some((work, fragment)) = reader.library.work(&name.work)?.zip(name.fragment.as_deref()) else {
        return Ok(format!("doc/{name}"));
    };
    let is_frame = fragment
        .strip_prefix("frame_")
        .and_then(|number| number.parse::<usize>().ok()?.checked_sub(1))
        .is_some_and(|index| Frame::fragment(index) == fragment);
    if !is_frame && !fragment.starts_with("mention_") && !reader.library.has_provision(work.id, fragment)? {
        return Ok(format!("doc/{name}"));
    }
    // A work's page shows its latest version, so a provision that is gone from that leads to an earlier one.
    let (anchor, document) = (name.anchor(), reader.library.document_for(work.id, &name)?);
    let earlier = reader.library.expressions(work.id)?.into_iter().skip(1).find(|(id, _)| Some(*id) == document);
    let expression = name.expression.or(earlier.map(|(_, expression)| expression));
    Ok(format!("doc/{}{anchor}", Name { work: name.work, expression, fragment: None }))
}

#[derive(Deserialize)]
pub struct Choice {
    /// Of the inbound links.
    page: Option<std::num::NonZero<u32>>,
}

pub async fn page(State(app): Shared, address: Address, Query(choice): Query<Choice>) -> Page {
    let (name, root) = (Name::parse(&address.rest).ok_or_else(Problem::not_found)?, address.root.clone());
    let asked = name.clone();
    if let Some(page) = app.read(move |reader| own_page(reader, &root, asked)).await? {
        return Ok(page);
    }
    let (page, base) = (choice.page.map_or(1, u32::from), &app.workers.checkpoint().base);
    let Description { mut own, inbound, has_more } = describe(&app, &name, page).await?;
    if own.is_empty() && page == 1 {
        return app.read(move |reader| Err(reader.absence(&name.work))).await;
    }
    let (root, subject) = (&address.root, base.mint(&name).into());
    let label = own.iter().find(|triple| triple.subject == subject && triple.predicate == rdfs::LABEL);
    let title = label.map_or(name.to_string(), |label| Cell::new(&label.object, base, root).text);
    own.extend(inbound);
    render(&Triples {
        root,
        title,
        id: name.to_string(),
        rows: own.into_iter().map(|triple| triple_cells(triple, base, root)).collect(),
        next: has_more.then(|| page.saturating_add(1)),
    })
}

fn own_page(reader: &Reader<'_>, root: &str, name: Name) -> Result<Option<Html<String>>> {
    match reader.library.work(&name.work)? {
        Some(work) if name.fragment.is_none() => document::page(reader, root, &reader.locate_in(work, name)?).map(Some),
        Some(work) if reader.library.has_provision(work.id, name.fragment.as_deref().unwrap_or_default())? => {
            let located = reader.locate_in(work, name)?;
            document::page(reader, root, &Located { name: located.name.at(""), ..located }).map(Some)
        }
        None if name == Name::work(name.work.clone()) && reader.library.has_court(&name.work)? => {
            courts::one(reader, root, &name.work).map(Some)
        }
        None if name.fragment.is_none()
            && let Some(page) = topics::one(reader, root, &name.work)? =>
        {
            Ok(Some(page))
        }
        None => treaties::country(reader, root, &name),
        Some(_) => Ok(None),
    }
}

#[derive(Template)]
#[template(path = "triples.html")]
struct Triples<'a> {
    root: &'a str,
    title: String,
    id: String,
    rows: Vec<[Cell; 3]>,
    next: Option<u32>,
}
