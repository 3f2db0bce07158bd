//! The call with which the Norm Editor asks for the roles in a sentence.

use axum::Json;
use axum::http::StatusCode;

use jurigraph_document::{Document, Language, Metadata};
use jurigraph_frames::Extractor;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use crate::problem::{Problem, Result};

const MOST_BYTES: usize = 50_000;

#[derive(Deserialize, ToSchema)]
pub struct Question {
    text: String,
    /// The editor sends none, and means Dutch.
    #[schema(value_type = Option<String>)]
    language: Option<Language>,
}

#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// Each word with ACTION, ACTOR, OBJECT, RECIPIENT or O.
    #[schema(value_type = Vec<Vec<String>>)]
    predicted_entities: Vec<(String, String)>,
}

/// Suggests the Flint roles in a sentence, as the Norm Editor asks
#[utoipa::path(post, path = "/api/predict", request_body = Question, responses((status = 200, body = Answer)))]
pub async fn predict(Json(Question { text, language }): Json<Question>) -> Result<Json<Answer>> {
    static RUNNING: Semaphore = Semaphore::const_new(4);
    let language = language.unwrap_or(Language::DUTCH);
    if text.len() > MOST_BYTES {
        return Err(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the text is past the limit of {MOST_BYTES} bytes"),
        ));
    } else if !jurigraph_frames::knows(language.code()) {
        return Err(Problem::invalid("the language is nl or en"));
    }
    let _permit = RUNNING.acquire().await?;
    let document = Document { text, metadata: Metadata { language, ..Metadata::default() }, ..Document::default() };
    let predicted_entities = tokio::task::spawn_blocking(move || words_with_roles(&document)).await?;
    Ok(Json(Answer { predicted_entities }))
}

fn words_with_roles(document: &Document) -> Vec<(String, String)> {
    let (frames, text) = (Extractor::default().frames(document), &document.text);
    let spans: Vec<_> = frames
        .iter()
        .flat_map(|frame| frame.roles())
        .flat_map(|(name, role)| role.spans.iter().map(move |span| (name, span)))
        .collect();
    let with_role = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let role = spans.iter().find(|(_, span)| span.start < start + word.len() && start < span.end);
        (word.into(), role.map_or("O", |(name, _)| name).to_uppercase())
    };
    text.split_whitespace().map(with_role).collect()
}
