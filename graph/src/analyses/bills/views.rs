//! What pages, tables and the graph show of bills.

use std::collections::BTreeMap;

use jurigraph_bills::Bill;
use jurigraph_document::{Date, Document, Kind};
use jurigraph_ontology::Key;

use serde::Serialize;

use super::BillForecast;
use crate::error::Result;
use crate::library::{Snapshot, Work, WorkId};

#[derive(Clone, Debug, Serialize)]
pub struct BillView {
    pub legislature: Option<String>,
    /// The real one, in its source's words.
    pub status: Option<String>,
    pub is_pending: bool,
    /// What was known at introduction.
    pub facts: BTreeMap<String, Vec<String>>,
    /// Earliest first.
    pub events: Vec<BillEvent>,
    pub amends: Vec<Act>,
    pub became: Option<Act>,
    pub forecast: Option<BillForecast>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BillEvent {
    pub date: Date,
    pub action: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Act {
    pub key: Key,
    /// Set if the store holds it.
    pub identity: Option<Key>,
    /// Its title, or else the words or the key by which the bill names it.
    pub label: String,
    /// The mention that amends it, as the part of its IRI after `/id/`.
    pub mention: Option<String>,
}

/// A row for each outcome of a forecast.
#[derive(Clone, Debug, Serialize)]
pub struct ForecastRow {
    pub bill: Key,
    pub date: Option<Date>,
    pub model: Key,
    pub p_positive: f32,
    pub outcome: String,
    pub is_positive: bool,
    pub probability: f32,
}

fn act(key: Key, held: Option<Work>, words: String, mention: Option<String>) -> Act {
    let (identity, title) = held.map(|work| (work.identity, work.title)).unzip();
    Act { key, identity, label: title.flatten().unwrap_or(words), mention }
}

impl Snapshot<'_> {
    /// `None` for a work of another kind.
    pub fn bill(&self, work: &Work) -> Result<Option<BillView>> {
        if work.kind != Kind::Bill {
            return Ok(None);
        }
        let described = |(id, _)| Ok(Document { metadata: self.metadata(id)?, ..Document::default() });
        let documents: Vec<_> = self.expressions(work.id)?.into_iter().map(described).collect::<Result<_>>()?;
        let source_status = documents.iter().find_map(|document| document.metadata.outcome.clone());
        let bill = Bill::of(String::new(), documents);
        let sql = "SELECT key, act, mention, text FROM amendments WHERE bill = ? ORDER BY key";
        let amends = self.rows(sql, [work.id], |row| {
            let (key, identity, mention, words): (String, Option<String>, String, String) = row.try_into()?;
            let held = identity.map(|identity| self.work(&Key::new(identity))).transpose()?.flatten();
            Ok(act(Key::new(key), held, words, Some(mention)))
        })?;
        let became = |key: Key| -> Result<Act> {
            let mut holders = self.works_with_key(&key)?;
            holders.retain(|holder| holder.kind == Kind::Statute);
            // With several candidates, none is guessed.
            let held = holders.pop().filter(|_| holders.is_empty());
            Ok(act(key.clone(), held, key.to_string(), None))
        };
        Ok(Some(BillView {
            legislature: bill.legislature,
            status: bill.outcome.or(source_status),
            is_pending: self.value("SELECT is_pending FROM bills WHERE work = ?", [work.id])?.unwrap_or(false),
            facts: bill.facts,
            events: bill.events.into_iter().map(|(date, action)| BillEvent { date, action }).collect(),
            amends,
            became: bill.became.map(became).transpose()?,
            forecast: self.forecast(work.id)?,
        }))
    }

    fn works_selected(&self, sql: &str, values: impl rusqlite::Params) -> Result<Vec<Work>> {
        self.column::<WorkId>(sql, values)?.into_iter().map(|id| self.work_by_id(id)).collect()
    }

    /// The latest first.
    pub fn bills_amending(&self, act: &Work) -> Result<Vec<Work>> {
        let sql = "SELECT id FROM amendments JOIN works ON id = bill WHERE act = ? ORDER BY date DESC, identity";
        self.works_selected(sql, [act.identity.as_str()])
    }

    pub fn bills_that_became(&self, act: WorkId) -> Result<Vec<Work>> {
        let sql = "SELECT id FROM keys JOIN bills ON became = key JOIN works ON id = bills.work WHERE keys.work = ? ORDER BY identity";
        self.works_selected(sql, [act])
    }

    /// Every bill that has a forecast, with its chance of passing and its model. The likeliest come first.
    pub fn chances(&self) -> Result<Vec<(WorkId, f32, Key)>> {
        let sql = "SELECT work, probability, model FROM forecasts JOIN works ON id = work ORDER BY probability DESC, identity";
        self.rows(sql, [], |row| Ok((row.get(0)?, row.get(1)?, Key::new(row.get::<_, String>(2)?))))
    }

    pub fn forecast_rows(&self, work: &Work) -> Result<Vec<ForecastRow>> {
        let Some(BillForecast { probabilities, positive, date, model, p_positive, .. }) = self.forecast(work.id)?
        else {
            return Ok(Vec::new());
        };
        let row = |(outcome, probability)| {
            let (bill, model, is_positive) = (work.identity.clone(), model.clone(), positive.contains(&outcome));
            ForecastRow { bill, date, model, p_positive, outcome, is_positive, probability }
        };
        Ok(probabilities.into_iter().map(row).collect())
    }
}
