//! Runs an encoder or the user's own classifier over bills.

use anyhow::{Result, ensure};
use clap::Args;
use jurigraph_bills::{Bill, Encoder, Forecast, Outcomes};
use jurigraph_transformer::{Transformer, TransformerError, View};

use crate::options::Common;
use crate::progress;

#[derive(Args)]
pub struct Reading {
    /// What a transformer reads of a long bill: start, middle, end, or all of it in windows
    #[arg(long, default_value_t)]
    view: View,
    /// The most tokens that a transformer reads at a time
    #[arg(long, value_name = "TOKENS", default_value_t = 512, value_parser = clap::value_parser!(u16).range(8..=512))]
    window: u16,
}

fn over_texts<'a>(
    texts: impl ExactSizeIterator<Item = &'a str>,
    mut run: impl FnMut(&str) -> Result<Vec<f32>, TransformerError>,
) -> Result<Vec<Vec<f32>>> {
    let bar = progress::steps("Encoding", texts.len() as u64);
    Ok(bar
        .wrap_iter(texts)
        .map(|text| if text.is_empty() { Ok(Vec::new()) } else { run(text) })
        .collect::<Result<_, _>>()?)
}

/// Gives each bill that has a text its vector.
pub fn encode(bills: &mut [Bill], Encoder { name, view, window }: &Encoder, common: &Common) -> Result<()> {
    let (view, mut model) = (view.parse()?, Transformer::open(name, common.threads())?.with_window(*window));
    let vectors = over_texts(bills.iter().map(|bill| &*bill.text), |text| model.embed(text, view))?;
    bills.iter_mut().zip(vectors).for_each(|(bill, vector)| bill.vector = vector);
    Ok(())
}

impl Reading {
    /// A folder gets its full path, so that the model works from anywhere.
    pub fn encoder(&self, name: &str) -> Encoder {
        let name = std::fs::canonicalize(name).map_or(name.into(), |folder| folder.to_string_lossy().into());
        Encoder { name, view: self.view.to_string(), window: self.window.into() }
    }

    /// Each bill must have a text.
    pub fn classify(
        &self,
        name: &str,
        positive: &[String],
        bills: &[&Bill],
        common: &Common,
    ) -> Result<(Outcomes, Vec<Forecast>)> {
        let mut model = Transformer::open(name, common.threads())?.with_window(self.window.into());
        ensure!(!model.labels().is_empty(), "{name}: its config.json has no `id2label` that names the outcomes");
        let outcomes = Outcomes::new(model.labels().into(), positive)?;
        let shares = over_texts(bills.iter().map(|bill| &*bill.text), |text| model.classify(text, self.view))?;
        let is_named = shares.iter().all(|shares| shares.len() == outcomes.names.len());
        ensure!(is_named, "{name}: `id2label` in its config.json doesn't have one label for each output");
        let forecasts = shares.into_iter().map(|shares| Forecast::plain(shares, &outcomes)).collect();
        Ok((outcomes, forecasts))
    }
}
