//! Which model forecasts a legislature's bills: the one that the user published, or else the shipped one.

use jurigraph_bills::{Card, Model, Split, shipped};
use jurigraph_ontology::{Key, Name};
use rusqlite::{Row, params};
use serde::Serialize;

use crate::error::{Result, StoreError};
use crate::library::{Batch, Library, Snapshot};

/// A model with its track record, which is `card.backtest`.
#[derive(Clone, Debug, Serialize)]
pub struct ForecastModel {
    pub key: Key,
    pub label: String,
    pub is_shipped: bool,
    #[serde(flatten)]
    pub card: Card,
}

fn key_of(bytes: &[u8]) -> Key {
    Key::new(format!("model/bills/{}", &blake3::hash(bytes).to_hex()[..16]))
}

const LISTING: &str = "SELECT key, card, bytes IS NULL FROM forecast_models";

fn listed(row: &Row<'_>) -> Result<ForecastModel> {
    let (key, card, is_shipped): (String, String, bool) = row.try_into()?;
    let card: Card = serde_json::from_str(&card)?;
    let label =
        format!("Forecast model for {}", card.legislature.as_deref().unwrap_or("bills of no stated legislature"));
    Ok(ForecastModel { key: Key::new(key), label, is_shipped, card })
}

impl Snapshot<'_> {
    pub fn forecast_models(&self) -> Result<Vec<ForecastModel>> {
        self.rows(&format!("{LISTING} ORDER BY legislature, key"), [], listed)
    }

    pub fn forecast_model(&self, key: &Key) -> Result<Option<ForecastModel>> {
        Ok(self.rows(&format!("{LISTING} WHERE key = ?"), [key.as_str()], listed)?.pop())
    }

    /// `legislature` is empty for bills that state none.
    pub fn model_for(&self, legislature: &str) -> Result<Option<(Key, Model)>> {
        let sql = "SELECT bytes FROM forecast_models WHERE legislature = ? AND bytes IS NOT NULL";
        let own = self.value::<Vec<u8>>(sql, [legislature])?;
        let read = |bytes| Ok((key_of(bytes), Model::from_bytes(bytes).map_err(std::io::Error::other)?));
        own.as_deref().or(shipped(legislature)).map(read).transpose()
    }
}

impl Batch<'_> {
    pub(super) fn list_model(&self, key: &Key, card: &Card, bytes: Option<&[u8]>) -> Result<()> {
        let values =
            params![key.as_str(), card.legislature.as_deref().unwrap_or_default(), serde_json::to_string(card)?, bytes];
        if self.execute("INSERT OR IGNORE INTO forecast_models VALUES (?, ?, ?, ?)", values)? > 0 {
            self.log(&Name::work(key.clone()))?;
        }
        Ok(())
    }

    /// Gives how many there were.
    fn delete_models(&self, condition: &str, values: impl rusqlite::Params) -> Result<usize> {
        let keys = self
            .view
            .column::<String>(&format!("DELETE FROM forecast_models WHERE {condition} RETURNING key"), values)?;
        keys.iter().try_for_each(|key| self.log(&Name::work(Key::new(key))))?;
        Ok(keys.len())
    }

    pub(super) fn delete_unused_models(&self) -> Result<()> {
        self.delete_models("bytes IS NULL AND NOT EXISTS (SELECT 1 FROM forecasts WHERE model = key)", []).map(drop)
    }

    fn renew_legislature(&self, legislature: &str) -> Result<usize> {
        let pending = self.view.column("SELECT work FROM bills WHERE is_pending AND legislature = ?", [legislature])?;
        self.renew_forecasts(pending.iter().copied())?;
        Ok(pending.len())
    }
}

impl Library {
    /// Makes this the model of its legislature, and gives how many pending bills it has forecast.
    pub fn publish_forecast_model(&mut self, model: &Model) -> Result<usize> {
        let refuse =
            |cause: String| Err(StoreError::Io(std::io::Error::other(format!("the model is not published: {cause}"))));
        match model.card.backtest.as_ref().filter(|test| test.split == Split::Date) {
            _ if model.card.encoder.is_some() => return refuse("it needs an encoder, and ingests run none".into()),
            None => return refuse("it has no backtest by date; train it with --backtest".into()),
            Some(test) if !test.beats_base_rate() => {
                let (own, base) = (test.model.brier.value, test.base_rate.brier.value);
                return refuse(format!("it loses to the base rate, with a Brier score of {own:.4} against {base:.4}"));
            }
            Some(_) => {}
        }
        self.settle()?;
        let (bytes, legislature) = (model.to_bytes(), model.card.legislature.as_deref().unwrap_or_default());
        self.write(|batch| {
            batch.delete_models("legislature = ?", [legislature])?;
            batch.list_model(&key_of(&bytes), &model.card, Some(&bytes))?;
            batch.renew_legislature(legislature)
        })
    }

    /// Goes back to the shipped model, or to none. Gives whether the user had published one.
    pub fn withdraw_forecast_model(&mut self, legislature: &str) -> Result<bool> {
        self.settle()?;
        self.write(|batch| {
            let was_published = batch.delete_models("legislature = ? AND bytes IS NOT NULL", [legislature])? > 0;
            batch.renew_legislature(legislature)?;
            Ok(was_published)
        })
    }
}
