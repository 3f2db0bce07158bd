//! The citations in a text that someone posts. Nothing of it is stored.

use std::num::NonZero;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use jurigraph_document::{CodePoints, Mention};
use jurigraph_graph::{Link, hyperlinks};
use jurigraph_intake::{Defaults, Input, Linkable, jurisdiction_code};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::documents::WorkSummary;
use crate::app::Shared;
use crate::negotiate::content_type;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

#[derive(Default, Deserialize, ToSchema)]
pub struct PostedText {
    pub text: String,
    /// A code such as us or nl. Without it, it is guessed from the text.
    pub jurisdiction: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Citations {
    citations: Vec<Citation>,
}

#[derive(Serialize, ToSchema)]
struct Citation {
    start: usize,
    end: usize,
    text: String,
    /// act or decision.
    kind: String,
    /// linked, ambiguous or unresolved.
    status: &'static str,
    key: Option<String>,
    /// Of the cited provision.
    path: Option<String>,
    /// The IRIs of the work or provisions that it is linked to.
    targets: Vec<String>,
    /// The work that it is linked to, or the candidates if it is ambiguous.
    works: Vec<WorkSummary>,
    official_source: Option<String>,
}

/// How to read what a client sends.
pub fn posted_input(jurisdiction: Option<&str>) -> Result<Input> {
    let jurisdiction =
        jurisdiction.filter(|code| !code.is_empty()).map(jurisdiction_code).transpose().map_err(Problem::invalid)?;
    Ok(Input { defaults: Defaults { kind: None, jurisdiction }, ..Input::new(Vec::new(), NonZero::<usize>::MIN) })
}

impl Reader<'_> {
    /// The references in a text, each with its link.
    pub fn link_text(&self, PostedText { text, jurisdiction }: &PostedText) -> Result<(Vec<Mention>, Vec<Link>)> {
        let (document, references) =
            posted_input(jurisdiction.as_deref())?.references_in(text, None, None).map_err(Problem::invalid)?;
        let links = hyperlinks::resolve(&document, &references, Some(self.library))?;
        Ok((references, links))
    }
}

/// Finds the citations in a text, and what each leads to
#[utoipa::path(post, path = "/api/lookup", request_body = PostedText, responses((status = 200, body = Citations)))]
pub async fn lookup(State(app): Shared, Json(posted): Json<PostedText>) -> Result<Json<Citations>> {
    app.read(move |reader| {
        let ((mentions, links), text) = (reader.link_text(&posted)?, &posted.text);
        let offsets = CodePoints::new(text);
        let citation = |(mention, link): (&Mention, &Link)| {
            let (span, target) = (offsets.of(mention.span), mention.targets.first());
            let (works, targets) = match link {
                Link::Linked { work, .. } => (std::slice::from_ref(work), link.names()),
                Link::Ambiguous(works) => (&works[..], Vec::new()),
                Link::Unresolved => (&[][..], Vec::new()),
            };
            Citation {
                start: span.start,
                end: span.end,
                text: text[mention.span].into(),
                kind: mention.kind.to_string(),
                status: link.status(),
                key: target.map(|target| target.key.to_string()),
                path: target.map(|target| target.path.clone()).filter(|path| !path.is_empty()),
                targets: targets.iter().map(|name| reader.iri(name)).collect(),
                works: works.iter().map(|work| reader.summary(work)).collect(),
                official_source: hyperlinks::official_source(mention),
            }
        };
        Ok(Json(Citations { citations: mentions.iter().zip(&links).map(citation).collect() }))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Place {
    /// A code such as us or nl. Without it, it is guessed from the text.
    jurisdiction: Option<String>,
}

/// Gives the same HTML, XML or text back with hyperlinks added and nothing else changed
#[utoipa::path(post, path = "/api/link", params(Place),
    request_body(content((String = "text/html"), (String = "application/xml"), (String = "text/markdown"), (String = "text/plain"))),
    responses((status = 200, content((String = "text/html"), (String = "application/xml"), (String = "text/markdown"), (String = "text/plain")))))]
pub async fn link(
    State(app): Shared,
    Query(place): Query<Place>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<impl IntoResponse> {
    let file_name = match content_type(&headers).as_str() {
        "text/html" | "application/xhtml+xml" => "posted.html",
        "application/xml" | "text/xml" => "posted.xml",
        "text/markdown" => "posted.md",
        "text/plain" => "posted.txt",
        _ => {
            return Err(Problem::new(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "post text/html, application/xml, text/markdown or text/plain",
            ));
        }
    };
    app.read(move |reader| {
        let input = posted_input(place.jurisdiction.as_deref())?;
        let linkable = Linkable::read(&body, file_name, &input).map_err(Problem::invalid)?;
        let addresses = hyperlinks::addresses(&linkable, &input.catalogue, Some(reader.library))?;
        Ok(([(header::CONTENT_TYPE, headers[header::CONTENT_TYPE].clone())], linkable.markup.with_links(&addresses)))
    })
    .await
}
