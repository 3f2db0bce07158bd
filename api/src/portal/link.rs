//! "Link my text".

use askama::Template;
use axum::Form;
use axum::extract::State;
use jurigraph_document::Metadata;
use jurigraph_graph::{Held, Link};
use jurigraph_ontology::{Key, Name};
use serde::Deserialize;

use super::body::Body;
use super::{Page, counted, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::lookup::PostedText;

#[derive(Deserialize)]
pub struct Pasted {
    #[serde(default)]
    text: String,
    #[serde(default)]
    jurisdiction: String,
}

#[derive(Template)]
#[template(path = "link.html")]
struct LinkPage<'a> {
    root: &'a str,
    jurisdiction: &'a str,
    body: Body<'a>,
    linked: usize,
}

pub async fn page(State(app): Shared, address: Address, Form(Pasted { text, jurisdiction }): Form<Pasted>) -> Page {
    app.read(move |reader| {
        let posted = PostedText { text: text.replace("\r\n", "\n"), jurisdiction: Some(jurisdiction.clone()) };
        let (mentions, links) =
            if posted.text.trim().is_empty() { Default::default() } else { reader.link_text(&posted)? };
        let linked = links.iter().filter(|link| matches!(link, Link::Linked { .. })).count();
        let name = Name::work(Key::this_document());
        let held = Held { name, metadata: Metadata::default(), text: posted.text, parts: Vec::new(), mentions, links };
        let body = Body::new(&held, &address.root);
        render(&LinkPage { root: &address.root, jurisdiction: &jurisdiction, body, linked })
    })
    .await
}
