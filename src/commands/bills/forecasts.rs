//! Prints forecasts.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;
use jurigraph_bills::{Bill, Explanation, Forecast, Outcomes};
use jurigraph_document::Date;
use jurigraph_graph::tables::Cell;
use serde::Serialize;

use crate::output::{self, Printing};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Jsonl,
    /// Has no explanations
    Csv,
    #[value(alias = "text")]
    Table,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(skip)]
    title: &'a str,
    p_positive: f32,
    probabilities: BTreeMap<&'a str, f32>,
    predicted_positive: bool,
    predicted_outcome: &'a str,
    date: Option<Date>,
    #[serde(flatten)]
    explanation: Option<Explanation>,
}

pub fn print(
    bills: &[&Bill],
    outcomes: &Outcomes,
    forecasts: impl Iterator<Item = (Forecast, Option<Explanation>)>,
    format: Format,
) -> Result<()> {
    let lines = bills.iter().zip(forecasts).map(|(bill, (forecast, explanation))| Line {
        id: &bill.id,
        title: &bill.title,
        p_positive: forecast.p_positive,
        probabilities: outcomes.names.iter().map(String::as_str).zip(forecast.probabilities.iter().copied()).collect(),
        predicted_positive: forecast.passes,
        predicted_outcome: &outcomes.names[forecast.outcome],
        date: forecast.date(bill),
        explanation,
    });
    let mut output = BufWriter::new(io::stdout());
    match format {
        Format::Jsonl => {
            lines.into_iter().try_for_each(|line| writeln!(output, "{}", serde_json::to_string(&line)?))?
        }
        Format::Table => {
            lines.flat_map(Line::in_words).try_for_each(|line| writeln!(output, "{}", output::printable(&line)))?
        }
        Format::Csv => {
            let names = BTreeSet::from_iter(&outcomes.names).into_iter().map(|name| format!("probability_{name}"));
            let header = ["id", "date", "predicted_outcome", "p_positive"].map(String::from).into_iter().chain(names);
            Printing { format: output::Format::Csv }.cells(header, lines.map(|line| line.cells()))?;
        }
    }
    Ok(output.flush()?)
}

impl Line<'_> {
    fn cells(&self) -> Vec<Cell> {
        let texts = [self.id.into(), self.date.map(String::from).unwrap_or_default(), self.predicted_outcome.into()];
        texts
            .into_iter()
            .chain([&self.p_positive].into_iter().chain(self.probabilities.values()).map(f32::to_string))
            .map(Cell::Text)
            .collect()
    }

    fn in_words(self) -> Vec<String> {
        let mut lines = vec![format!("{:5.1}%  {}  {}", 100.0 * self.p_positive, self.id, self.title)];
        if let Some(Explanation { reasons, passages, .. }) = self.explanation {
            lines.extend(
                reasons.iter().map(|reason| format!("{:+13.2}  {}: {}", reason.effect, reason.feature, reason.value)),
            );
            lines.extend(passages.iter().map(|passage| format!("{:+13.2}  “{}”", passage.effect, passage.text)));
        }
        lines
    }
}
