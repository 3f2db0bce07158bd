//! The feed of changes, from the library's log.

use axum::Json;
use axum::extract::{Query, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::paging::Paging;
use crate::app::Shared;
use crate::problem::{Problem, Result};

#[derive(Serialize, ToSchema)]
pub struct Changes {
    /// Oldest first.
    items: Vec<Change>,
    /// The cursor for the next call. Keep it between calls, also when there was nothing new.
    next: String,
    /// Whether more changes are there already.
    has_more: bool,
}

#[derive(Serialize, ToSchema)]
struct Change {
    number: i64,
    /// The work's id.
    id: String,
    /// The id of the version, if the change is to one.
    expression: Option<String>,
    /// document: the text, or where its citations lead. work: its description, its analyses or who cites it.
    /// removed: the work, or the version, is no longer held.
    change: &'static str,
}

/// What was stored, relinked or removed since a cursor
#[utoipa::path(get, path = "/api/changes", params(Paging), responses((status = 200, body = Changes)))]
pub async fn changes(State(app): Shared, Query(paging): Query<Paging>) -> Result<Json<Changes>> {
    app.read(move |reader| {
        let (library, limit, mut last) = (reader.library, paging.limit()?, paging.cursor()?.unwrap_or(0));
        if last > library.latest_change()? {
            return Err(Problem::invalid(
                "the cursor is past this store's last change, as after a restore; start again without one",
            ));
        }
        let mut items = Vec::new();
        loop {
            let logged = library.changes_after(last, limit as u32 + 1)?;
            if logged.is_empty() {
                return Ok(Json(Changes { items, next: last.to_string(), has_more: false }));
            }
            for (number, name) in logged {
                if items.len() == limit {
                    return Ok(Json(Changes { items, next: last.to_string(), has_more: true }));
                }
                last = number;
                let change = match library.work(&name.work)? {
                    Some(_) if name.expression.is_none() => "work",
                    Some(work) if library.document_for(work.id, &name)?.is_some() => "document",
                    None if name.expression.is_none() && !library.is_removed(&name.work)? => continue,
                    _ => "removed",
                };
                let expression = name.expression.is_some().then(|| name.to_string());
                items.push(Change {
                    number,
                    id: jurigraph_ontology::Name::work(name.work).to_string(),
                    expression,
                    change,
                });
            }
        }
    })
    .await
}
