//! The pending bills with their forecasts.

use askama::Template;
use axum::extract::{Query, State};

use super::{Page, counted, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::bills::{Act, Bill, Chance, Model, Reason};
use crate::json::paging::{self, Paging};

#[derive(Template)]
#[template(path = "bills/all.html")]
struct Bills<'a> {
    root: &'a str,
    chances: paging::Page<Chance>,
    models: Vec<Model>,
}

pub async fn all(State(app): Shared, address: Address, Query(paging): Query<Paging>) -> Page {
    app.read(move |reader| {
        let models = reader.library.forecast_models()?.into_iter().map(Model::from).collect();
        render(&Bills { root: &address.root, chances: reader.chances(&paging)?, models })
    })
    .await
}

impl Reason {
    pub fn direction(&self) -> &'static str {
        if self.effect > 0.0 { "raises" } else { "lowers" }
    }
}

impl Bill {
    pub fn has_event_on(&self, date: &str) -> bool {
        self.events.iter().any(|event| event.date == date)
    }

    pub fn acts(&self) -> impl Iterator<Item = (&'static str, &Act)> {
        self.became.iter().map(|act| ("became", act)).chain(self.amends.iter().map(|act| ("amends", act)))
    }
}
