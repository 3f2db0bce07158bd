//! Two treaties side by side.

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_graph::analyses::treaties::Side;
use jurigraph_ontology::{Key, Name};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::documents::{Labelled, WorkSummary};
use super::excerpt::{Wording, wordings};
use super::treaties::{Scope, caption};
use crate::app::Shared;
use crate::problem::Result;
use crate::reader::Reader;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Compared {
    /// A treaty's id or whole title.
    pub left: String,
    pub right: String,
}

#[derive(Serialize, ToSchema)]
pub struct Comparison {
    pub left: WorkSummary,
    pub right: WorkSummary,
    pub language: String,
    pub similarity: f64,
    pub clauses: Vec<Pair>,
}

/// A clause with its counterpart, if the other treaty has one.
#[derive(Serialize, ToSchema)]
pub struct Pair {
    pub left: Option<Labelled>,
    pub right: Option<Labelled>,
    pub similarity: Option<f64>,
    /// From the left text to the right one.
    pub difference: Vec<Wording>,
}

impl Reader<'_> {
    pub fn comparison(&self, Compared { left, right }: &Compared, scope: &Scope) -> Result<Comparison> {
        let compared = self.library.compare_treaties(left, right, &scope.selection()?)?;
        let (left, right) = (&compared.left.treaty, &compared.right.treaty);
        let label = |treaty: &Key, side: &Side| Labelled {
            id: Name::work(treaty.clone()).at(&side.clause).to_string(),
            label: caption(side.number.as_deref(), side.heading.as_deref()),
        };
        let clauses = compared.clauses.into_iter().map(|pair| {
            let whole = |side: &Side, change| vec![Wording { change, text: side.text.clone() }];
            let difference = match (&pair.left, &pair.right) {
                (Some(only), None) => whole(only, "removed"),
                (None, Some(only)) => whole(only, "added"),
                _ => wordings(pair.difference),
            };
            Pair {
                left: pair.left.map(|side| label(left, &side)),
                right: pair.right.map(|side| label(right, &side)),
                similarity: pair.similarity,
                difference,
            }
        });
        Ok(Comparison {
            left: self.summary_of(left)?,
            right: self.summary_of(right)?,
            language: compared.language,
            similarity: compared.similarity,
            clauses: clauses.collect(),
        })
    }
}

/// Two treaties side by side
#[utoipa::path(get, path = "/api/comparison", params(Compared, Scope), responses((status = 200, body = Comparison)))]
pub async fn comparison(
    State(app): Shared,
    Query(compared): Query<Compared>,
    Query(scope): Query<Scope>,
) -> Result<Json<Comparison>> {
    app.read(move |reader| reader.comparison(&compared, &scope).map(Json)).await
}
