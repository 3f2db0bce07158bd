//! Bills: what happened to them, and what a model expects.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use jurigraph_graph::Work;
use jurigraph_graph::analyses::bills::{self, BillForecast, ForecastModel};
use jurigraph_ontology::Key;
use serde::Serialize;
use utoipa::ToSchema;

use super::Id;
use super::documents::WorkSummary;
use super::paging::{Page, Paging};
use crate::address::Address;
use crate::app::Shared;
use crate::problem::{Problem, Result};
use crate::reader::Reader;

#[derive(Serialize, ToSchema)]
pub struct Bill {
    pub legislature: Option<String>,
    /// The real one, in its source's words.
    pub status: Option<String>,
    pub is_pending: bool,
    /// Earliest first.
    pub events: Vec<BillEvent>,
    pub amends: Vec<Act>,
    pub became: Option<Act>,
    pub forecast: Option<Forecast>,
}

#[derive(Serialize, ToSchema)]
pub struct BillEvent {
    pub date: String,
    pub action: String,
}

#[derive(Serialize, ToSchema)]
pub struct Act {
    pub key: String,
    /// Null if the store doesn't hold it.
    pub id: Option<String>,
    pub label: String,
}

/// A prediction. It is never the bill's status.
#[derive(Serialize, ToSchema)]
pub struct Forecast {
    pub probability_of_passing: f32,
    pub probabilities: BTreeMap<String, f32>,
    /// The outcomes that count as passing.
    pub passing: Vec<String>,
    /// Nothing after this day was used.
    pub date: Option<String>,
    /// What moved it most.
    pub reasons: Vec<Reason>,
    pub passages: Vec<Reason>,
    /// What nearly all training bills had and this one lacks.
    pub lacking: Vec<String>,
    /// The model has seen an outcome of this very bill.
    pub was_trained_on: bool,
    pub model: Model,
}

#[derive(Serialize, ToSchema)]
pub struct Reason {
    pub text: String,
    /// Above 0 it makes passing likelier.
    pub effect: f32,
}

#[derive(Serialize, ToSchema)]
pub struct Model {
    pub id: String,
    pub label: String,
    pub track_record: Option<TrackRecord>,
}

/// How a model did on bills later than those that it learned from.
#[derive(Serialize, ToSchema)]
pub struct TrackRecord {
    pub tested_on: usize,
    pub auc: f64,
    pub brier: f64,
    /// That of always giving the share of bills that pass.
    pub base_rate_brier: f64,
}

#[derive(Serialize, ToSchema)]
pub struct Chance {
    #[serde(flatten)]
    pub work: WorkSummary,
    pub probability_of_passing: f32,
    /// The model's id.
    pub model: String,
}

impl From<ForecastModel> for Model {
    fn from(ForecastModel { key, label, card, .. }: ForecastModel) -> Self {
        let track_record = card.backtest.map(|test| TrackRecord {
            tested_on: test.tested_on,
            auc: test.model.auc.value,
            brier: test.model.brier.value,
            base_rate_brier: test.base_rate.brier.value,
        });
        Self { id: key.to_string(), label, track_record }
    }
}

impl From<bills::Act> for Act {
    fn from(bills::Act { key, identity, label, .. }: bills::Act) -> Self {
        Self {
            key: key.to_string(),
            id: identity.map(|identity| jurigraph_ontology::Name::work(identity).to_string()),
            label,
        }
    }
}

impl Reader<'_> {
    fn forecast(&self, forecast: BillForecast) -> Result<Forecast> {
        let reasons = forecast
            .explanation
            .reasons
            .into_iter()
            .map(|reason| Reason { text: format!("{}: {}", reason.feature, reason.value), effect: reason.effect });
        Ok(Forecast {
            probability_of_passing: forecast.p_positive,
            probabilities: forecast.probabilities,
            passing: forecast.positive,
            date: forecast.date.map(String::from),
            reasons: reasons.collect(),
            passages: forecast
                .explanation
                .passages
                .into_iter()
                .map(|passage| Reason { text: passage.text, effect: passage.effect })
                .collect(),
            lacking: forecast.explanation.lacking,
            was_trained_on: forecast.was_trained_on,
            model: self.library.forecast_model(&forecast.model)?.ok_or_else(Problem::not_found)?.into(),
        })
    }

    /// `None` for a work of another kind.
    pub fn bill(&self, work: &Work) -> Result<Option<Bill>> {
        let Some(bill) = self.library.bill(work)? else { return Ok(None) };
        Ok(Some(Bill {
            legislature: bill.legislature,
            status: bill.status,
            is_pending: bill.is_pending,
            events: bill
                .events
                .into_iter()
                .map(|event| BillEvent { date: event.date.into(), action: event.action })
                .collect(),
            amends: bill.amends.into_iter().map(Act::from).collect(),
            became: bill.became.map(Act::from),
            forecast: bill.forecast.map(|forecast| self.forecast(forecast)).transpose()?,
        }))
    }

    pub fn chances(&self, paging: &Paging) -> Result<Page<Chance>> {
        paging.of(
            self.library.chances()?.into_iter().enumerate(),
            |_, (work, probability_of_passing, model): (_, _, Key)| {
                Ok(Chance {
                    work: self.summary(&self.library.work_by_id(work)?),
                    probability_of_passing,
                    model: model.to_string(),
                })
            },
        )
    }
}

/// A bill's timeline, the acts that it touches, and its forecast with the reasons
#[utoipa::path(get, path = "/api/bills/{*id}", params(Id), responses((status = 200, body = Bill)))]
pub async fn bill(State(app): Shared, address: Address) -> Result<Json<Bill>> {
    let other_kind = || Problem::new(StatusCode::NOT_FOUND, "That work is not a bill.");
    app.read(move |reader| reader.bill(&reader.locate(&address.rest)?.work)?.map(Json).ok_or_else(other_kind)).await
}

/// The forecast of one pending bill
#[utoipa::path(get, path = "/api/forecasts/{*id}", params(Id), responses((status = 200, body = Forecast)))]
pub async fn forecast(State(app): Shared, address: Address) -> Result<Json<Forecast>> {
    app.read(move |reader| {
        let forecast = reader.library.forecast(reader.locate(&address.rest)?.work.id)?;
        reader
            .forecast(forecast.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "That work has no forecast."))?)
            .map(Json)
    })
    .await
}

/// The bills that have a forecast, likeliest to pass first
#[utoipa::path(get, path = "/api/forecasts", params(Paging), responses((status = 200, body = Page<Chance>)))]
pub async fn forecasts(State(app): Shared, Query(paging): Query<Paging>) -> Result<Json<Page<Chance>>> {
    app.read(move |reader| reader.chances(&paging).map(Json)).await
}
