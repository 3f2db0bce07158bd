use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use jurigraph_graph::{Citing, Held};
use jurigraph_ontology::{Key, Name};
use serde::Deserialize;

use super::body::Body;
use super::{Entry, Paging, missing, page, title_of};
use crate::app::{Address, App, Fault};
use crate::linked_data::find;

#[derive(Deserialize)]
pub struct Choice {
    /// Of the cited-by list.
    page: Option<u32>,
}

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentPage<'a> {
    root: &'a str,
    title: &'a str,
    work: Name,
    held: &'a Held,
    keys: Vec<Key>,
    /// All of the work's expressions, each with its label.
    versions: Vec<(Name, String)>,
    body: Body<'a>,
    /// Each with the provisions that it cites here: their anchors and labels.
    cited_by: Vec<(Entry, Vec<(String, String)>)>,
    paging: Paging,
    authorities: Vec<Entry>,
}

pub async fn document(
    State(app): State<Arc<App>>,
    address: Address,
    Query(choice): Query<Choice>,
) -> Result<Response, Fault> {
    app.read(move |library| {
        let found = address.name.as_ref().map(|name| find(library, name)).transpose()?.flatten();
        let Some((work, held)) = found else { return missing(&address) };
        let name = Name::work(work.identity.clone());
        let version = |(_, expression): (_, jurigraph_ontology::ExpressionName)| {
            let label = format!("{} ({})", expression.version, expression.language);
            (Name::expression(work.identity.clone(), expression), label)
        };
        let provision = |path: &String| {
            let part = held.parts.iter().find(|part| part.id == *path)?;
            Some((name.clone().with_fragment(Some(path.clone())).anchor(), part.label()))
        };
        let citing = |citing: &Citing| (Entry::from(&citing.work), citing.paths.iter().filter_map(provision).collect());
        let paging = Paging::new(choice.page, work.cited_by.into());
        let template = DocumentPage {
            root: &address.root,
            title: title_of(&work),
            work: name.clone(),
            held: &held,
            keys: library.keys(work.id)?,
            versions: library.expressions(work.id)?.into_iter().map(version).collect(),
            body: Body { held: &held, root: &address.root },
            cited_by: library.cited_by(work.id, paging.range())?.iter().map(citing).collect(),
            paging,
            authorities: library.authorities(work.id)?.iter().map(Entry::from).collect(),
        };
        page(StatusCode::OK, &template)
    })
    .await
}
