//! Changes to the store, for those with the write token.

use std::num::NonZero;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use jurigraph_graph::{Change, Occurrence, Remover};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Id;
use crate::app::{Address, Shared};
use crate::guard::Editor;
use crate::problem::{Problem, Result};

/// Takes a work down. It is hidden at once, stays out of later ingests, and is purged from the store's files
#[utoipa::path(delete, path = "/api/documents/{*id}", params(Id), security(("token" = [])), responses((status = 204, description = "It is no longer served")))]
pub async fn remove(State(app): Shared, _: Editor, address: Address) -> Result<StatusCode> {
    app.write(move |store| {
        let mut library = store.library()?;
        let identity = library.snapshot()?.identity_named(&address.rest)?;
        library.remove(&identity, Remover::Operator)?;
        Ok(library.settle()?)
    })
    .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
pub struct Correction {
    /// The id of the citing document.
    document: String,
    /// The words of the citation.
    text: String,
    /// Where they start. Give this or `occurrence` if they stand there more than once.
    start: Option<usize>,
    /// Which of them, counted from 1.
    #[schema(value_type = Option<usize>, minimum = 1)]
    occurrence: Option<NonZero<usize>>,
    action: Action,
    /// For `link`: a key with an optional #path, or a citation.
    to: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Link,
    Suppress,
    Undo,
}

#[derive(Serialize, ToSchema)]
pub struct Corrected {
    /// What the words now lead to.
    outcome: String,
}

/// Adds, retargets or suppresses a link, or takes such a correction back
#[utoipa::path(post, path = "/api/corrections", request_body = Correction, security(("token" = [])), responses((status = 200, body = Corrected)))]
pub async fn correct(State(app): Shared, _: Editor, Json(correction): Json<Correction>) -> Result<Json<Corrected>> {
    let Correction { document, text, start, occurrence, action, to } = correction;
    let change = match action {
        Action::Link => Change::Link(
            to.filter(|to| !to.trim().is_empty()).ok_or_else(|| Problem::invalid("say in `to` what the words cite"))?,
        ),
        Action::Suppress => Change::Suppress,
        Action::Undo => Change::Undo,
    };
    let place = start.map(Occurrence::At).or(occurrence.map(Occurrence::Number));
    let outcome = app.write(move |store| Ok(store.library()?.correct(&document, &text, place, &change)?)).await?;
    Ok(Json(Corrected { outcome }))
}
