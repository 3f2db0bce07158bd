//! Flint frames.

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_document::{CodePoints, Condition, Frame, Role, innermost_part};
use serde::Serialize;
use utoipa::ToSchema;

use super::Id;
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::Result;

#[derive(Serialize, ToSchema)]
#[schema(as = Frame)]
pub struct FrameView {
    /// Its name under the expression, and its anchor on the page.
    pub name: String,
    /// act, duty or fact.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// may, must, must-not or need-not.
    pub modality: Option<&'static str>,
    /// The path of the smallest provision that holds it.
    pub provision: Option<String>,
    pub start: usize,
    pub end: usize,
    /// Those that it has of action, actor, object, recipient and precondition.
    pub roles: Vec<RoleView>,
    /// The method that drafted it.
    pub origin: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Role)]
pub struct RoleView {
    pub role: &'static str,
    /// A precondition's facts are joined by AND, OR and NOT.
    pub label: String,
    /// Each a start and an end.
    pub spans: Vec<[usize; 2]>,
    /// The sentence doesn't say it.
    pub inferred: bool,
}

impl FrameView {
    pub fn new(index: usize, frame: &Frame, parts: &[jurigraph_document::Part], offsets: &CodePoints<'_>) -> Self {
        let spans = |role: &Role| {
            role.spans.iter().map(|&span| offsets.of(span)).map(|span| [span.start, span.end]).collect::<Vec<_>>()
        };
        let roles = frame.roles().into_iter().filter_map(|(role, filler)| {
            Some(RoleView { role, label: filler.label.clone()?, spans: spans(filler), inferred: filler.is_inferred })
        });
        let precondition = |condition: &Condition| RoleView {
            role: "precondition",
            label: condition.to_string(),
            spans: condition.facts().into_iter().flat_map(spans).collect(),
            inferred: false,
        };
        let sentence = offsets.of(frame.span);
        Self {
            name: Frame::fragment(index),
            kind: frame.kind.into(),
            modality: frame.modality.map(Into::into),
            provision: innermost_part(parts, frame.span.start).map(|part| part.id.clone()),
            start: sentence.start,
            end: sentence.end,
            roles: roles.chain(frame.precondition.as_ref().map(precondition)).collect(),
            origin: frame.origin.clone(),
        }
    }
}

/// The drafted Flint frames of a statute or a provision
#[utoipa::path(get, path = "/api/frames/{*id}", params(Id, Paging), responses((status = 200, body = Page<FrameView>)))]
pub async fn frames(
    State(app): Shared,
    address: Address,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<FrameView>>> {
    app.read(move |reader| {
        let located = reader.locate(&address.rest)?;
        let ((parts, text, named), frames) = (reader.outline(&located)?, reader.library.frames(located.document)?);
        // The frame of a list's item starts at the lead-in, and ends in the item.
        let is_inside = |(_, frame): &(usize, &Frame)| {
            named.as_ref().is_none_or(|part| {
                part.span.contains(frame.span.start) || part.span.contains(frame.span.end.saturating_sub(1))
            })
        };
        let offsets = CodePoints::new(&text);
        paging
            .of(frames.iter().enumerate().filter(is_inside), |&index, frame| {
                Ok(FrameView::new(index, frame, &parts, &offsets))
            })
            .map(Json)
    })
    .await
}
