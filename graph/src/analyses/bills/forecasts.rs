//! Makes and stores the forecasts of pending bills.

use std::collections::BTreeMap;

use jurigraph_bills::{Bill, Explanation, History, Model, Trace};
use jurigraph_document::Date;
use jurigraph_ontology::{Key, Name};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::library::{Batch, Snapshot, WorkId};

/// As of the bill's latest event, so that it depends on no clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BillForecast {
    pub p_positive: f32,
    pub probabilities: BTreeMap<String, f32>,
    /// The outcomes that count as passing.
    pub positive: Vec<String>,
    pub date: Option<Date>,
    /// How many days after introduction that is, if events were used.
    pub days: Option<u32>,
    pub model: Key,
    /// The text that the passages are in, as the part of its IRI after `/id/`.
    pub expression: Option<String>,
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The model has seen an outcome of this very bill.
    pub was_trained_on: bool,
}

pub(super) fn rounded(value: f32) -> f32 {
    crate::analyses::rounded::<4>(value.into()) as f32
}

impl Snapshot<'_> {
    pub fn forecast(&self, work: WorkId) -> Result<Option<BillForecast>> {
        let json = self.value::<String>("SELECT forecast FROM forecasts WHERE work = ?", [work])?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// The traces of these bills, and of all others that they may draw on.
    fn traces_around(&self, works: &[WorkId]) -> Result<BTreeMap<WorkId, Trace>> {
        let own: Vec<_> = works.iter().filter_map(|&work| self.trace(work).transpose()).collect::<Result<_>>()?;
        let mut traces = BTreeMap::new();
        for work in self.bills_around(&own)?.into_iter().chain(works.iter().copied()) {
            traces.extend(self.trace(work)?.map(|(_, trace)| (work, trace)));
        }
        Ok(traces)
    }
}

fn forecast(
    (key, model): &(Key, Model),
    bill: &Bill,
    trace: &Trace,
    history: &History<'_>,
    expression: Option<String>,
) -> BillForecast {
    let (forecast, explanation) = model.explain(bill, history, bill.days_to_latest_event());
    let outcomes = &model.card.outcomes;
    BillForecast {
        p_positive: rounded(forecast.p_positive),
        probabilities: outcomes
            .names
            .iter()
            .cloned()
            .zip(forecast.probabilities.iter().copied().map(rounded))
            .collect(),
        positive: outcomes.positive().map(String::from).collect(),
        date: forecast.date(bill),
        days: forecast.days,
        model: key.clone(),
        expression,
        explanation,
        was_trained_on: model.was_trained_on(trace),
    }
}

impl Batch<'_> {
    /// Those of the bills that are not pending are passed over.
    pub(super) fn renew_forecasts(&self, works: impl IntoIterator<Item = WorkId>) -> Result<()> {
        let mut pending = BTreeMap::<String, Vec<WorkId>>::new();
        for work in works {
            if let Some(legislature) =
                self.view.value("SELECT legislature FROM bills WHERE work = ? AND is_pending", [work])?
            {
                pending.entry(legislature).or_default().push(work);
            }
        }
        for (legislature, works) in pending {
            let Some(model) = self.view.model_for(&legislature)? else {
                works.into_iter().try_for_each(|work| self.set_forecast(work, None))?;
                continue;
            };
            self.list_model(&model.0, &model.1.card, None)?;
            let traces = self.view.traces_around(&works)?;
            let history = model.1.history(traces.values());
            for id in works {
                let work = self.view.work_by_id(id)?;
                let (bill, documents) = self.view.read_bill(&work)?;
                let text = bill.text_from.map(|index| self.view.metadata(documents[index])).transpose()?;
                let expression = text.map(|text| Name::expression(work.identity, text.expression()).to_string());
                self.set_forecast(id, Some(forecast(&model, &bill, &traces[&id], &history, expression)))?;
            }
        }
        self.delete_unused_models()
    }

    fn set_forecast(&self, work: WorkId, forecast: Option<BillForecast>) -> Result<()> {
        if self.view.forecast(work)? == forecast {
            return Ok(());
        }
        self.execute("DELETE FROM forecasts WHERE work = ?", [work])?;
        if let Some(forecast) = forecast {
            let values = params![work, forecast.model.as_str(), forecast.p_positive, serde_json::to_string(&forecast)?];
            self.execute("INSERT INTO forecasts VALUES (?, ?, ?, ?)", values)?;
        }
        self.log(&Name::work(self.view.work_by_id(work)?.identity))
    }
}
