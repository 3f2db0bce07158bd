//! Changes to the store, for those with the write token.

use std::cell::RefCell;
use std::num::NonZero;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use jurigraph_graph::{Change, Event, Occurrence, Remover, Summary};
use jurigraph_intake::Fetched;
use jurigraph_ontology::Name;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Id;
use super::lookup::posted_input;
use crate::address::Address;
use crate::app::Shared;
use crate::guard::Editor;
use crate::problem::{Problem, Result};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Upload {
    /// The file's name, whose ending tells its format. A document without a public identity becomes local/COLLECTION/NAME.
    name: String,
    #[param(default = "uploads")]
    collection: Option<String>,
    /// decision, statute, bill or treaty, for a document that doesn't state its own.
    kind: Option<String>,
    /// For a document that doesn't state its own.
    jurisdiction: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Uploaded {
    /// Of the works that were stored, or were there already.
    ids: Vec<String>,
    stored: usize,
    /// How many of the stored documents took an earlier one's place.
    replaced: usize,
    unchanged: usize,
    /// Of an archive or a list of records, what could not be stored. The rest was.
    failed: usize,
    messages: Vec<String>,
}

/// Stores a file in any format that `ingest` reads, and links it
#[utoipa::path(post, path = "/api/documents", params(Upload), security(("token" = [])),
request_body(content = String, content_type = "application/octet-stream"),
responses((status = 201, body = Uploaded, description = "Something was stored"), (status = 200, body = Uploaded, description = "It was there already")))]
pub async fn upload(
    State(app): Shared,
    _: Editor,
    Query(upload): Query<Upload>,
    body: Bytes,
) -> Result<(StatusCode, Json<Uploaded>)> {
    let Upload { name, collection, kind, jurisdiction } = upload;
    let collection = collection.unwrap_or_else(|| "uploads".into());
    if name.is_empty() || collection.is_empty() || collection.contains('/') {
        return Err(Problem::invalid("the name and the collection are not empty, and the collection has no /"));
    }
    let mut input = posted_input(jurisdiction.as_deref())?;
    input.defaults.kind = kind
        .map(|kind| kind.parse())
        .transpose()
        .map_err(|_| Problem::invalid("the kind is decision, statute, bill or treaty"))?;
    input.fetched =
        vec![Fetched { place: format!("upload:{collection}/{name}"), name, bytes: body.into(), listing: None }];
    (input.collection, input.threads) = (Some(collection), app.settings.threads);
    app.write(move |store| {
        let messages = RefCell::new(Vec::new());
        let summary = store.ingest(&input, None, &|event| {
            if let Event::Diagnostic { level, label, message } = event {
                messages.borrow_mut().push(format!("{level}: {label}: {message}"));
            }
        })?;
        let (&Summary { stored, replaced, unchanged, failed, .. }, messages) = (&summary, messages.into_inner());
        if stored + unchanged == 0 {
            let cause = if messages.is_empty() { "the file holds no document".into() } else { messages.join("\n") };
            return Err(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, cause));
        }
        let ids = store
            .library()?
            .snapshot()?
            .identities_of(&summary.documents)?
            .into_iter()
            .map(|identity| Name::work(identity).to_string())
            .collect();
        Ok((
            if stored > 0 { StatusCode::CREATED } else { StatusCode::OK },
            Json(Uploaded { ids, stored, replaced, unchanged, failed, messages }),
        ))
    })
    .await
}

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
    // If the server stops first, the purge is still scheduled.
    let (store, threads) = (app.store.clone(), app.settings.threads);
    std::thread::spawn(move || {
        store
            .purge(threads, &|_, _| {})
            .inspect_err(|error| tracing::error!("the purge failed, and stays scheduled: {error}"))
    });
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
