use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_bills::{Bill, BillError, Model, Trace, legislature_of, shipped};
use jurigraph_document::Print;
use rayon::prelude::*;

use super::forecasts::{Format, print};
use super::selection::Selection;
use super::transformers::{Reading, encode};
use crate::commands::exit_status;
use crate::diagnostics::diagnose;
use crate::files::read_model;
use crate::options::{Common, wrong_call};

/// Prints a forecast for each bill, in input order; from the store, for each pending one
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// A model from `bills train`, or a shipped one: ca or us [default: the one for the bills' legislature]
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// Uses the events up to this many days after introduction [default: no events]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Adds the features and passages that moved each forecast most
    #[arg(long)]
    explain: bool,
    /// How to print the forecasts
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    /// Uses your own fine-tuned ONNX classifier instead of a model: a folder or a hub name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["model", "days", "explain"])]
    classifier: Option<String>,
    /// The classifier's labels that count as passing
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "classifier")]
    positive: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    fn model(&self, bills: &[Bill], common: &Common) -> Result<Model> {
        if let Some(path) = &self.model {
            return match path.to_str().and_then(shipped).filter(|_| !path.is_file()) {
                Some(bytes) => Ok(Model::from_bytes(bytes)?),
                None => read_model(path, Model::from_bytes),
            };
        }
        let legislature = legislature_of(&Vec::from_iter(bills))?.unwrap_or_default();
        let model = if self.selection.files.is_empty() {
            common.open_store()?.library()?.snapshot()?.model_for(&legislature)?.map(|(_, model)| model)
        } else {
            shipped(&legislature).map(Model::from_bytes).transpose()?
        };
        let whose = if legislature.is_empty() { "bills that state no legislature" } else { &legislature };
        model.ok_or_else(|| wrong_call(format!("there is no model for {whose}; name one with --model")))
    }

    /// Those that are wanted and pass the check. The others are named and counted.
    fn accepted<'a>(
        &self,
        bills: &'a [Bill],
        failed: &mut usize,
        check: impl Fn(&Bill) -> Result<(), BillError>,
    ) -> Vec<&'a Bill> {
        let wanted = bills.iter().filter(|bill| !self.selection.files.is_empty() || bill.is_pending());
        let is_accepted = |bill: &&Bill| {
            if let Err(cause) = check(bill) {
                *failed += 1;
                diagnose("failed", &bill.id, &cause.to_string());
                return false;
            } else if bill.withheld() == Some(Print::Later) {
                diagnose(
                    "warning",
                    &bill.id,
                    "its text is a later one than was introduced, so it is forecast without a text",
                );
            }
            true
        };
        wanted.filter(is_accepted).collect()
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let mut failed = 0;
    let mut bills = arguments.selection.read(common, &mut failed)?;
    if let Some(classifier) = &arguments.classifier {
        let accepted = arguments.accepted(&bills, &mut failed, Bill::has_text_to_read);
        let (outcomes, forecasts) = arguments.reading.classify(classifier, &arguments.positive, &accepted, common)?;
        print(&accepted, &outcomes, forecasts.into_iter().map(|forecast| (forecast, None)), arguments.format)?;
        return Ok(exit_status(failed));
    }
    let model = arguments.model(&bills, common)?;
    if let Some(encoder) = &model.card.encoder {
        encode(&mut bills, encoder, common)?;
    }
    let accepted = arguments.accepted(&bills, &mut failed, |bill| model.accepts(bill));
    let forecasts: Vec<_> = if arguments.explain || arguments.selection.files.is_empty() {
        let traces: Vec<_> = bills.par_iter().filter(|bill| model.accepts(bill).is_ok()).map(Trace::of).collect();
        let history = model.history(&traces);
        let explained = accepted.par_iter().map(|bill| model.explain(bill, &history, arguments.days));
        explained.map(|(forecast, why)| (forecast, arguments.explain.then_some(why))).collect()
    } else {
        model.forecast_all(&accepted, arguments.days).into_iter().map(|forecast| (forecast, None)).collect()
    };
    let eventless = forecasts.iter().filter(|(forecast, _)| forecast.days != arguments.days).count();
    if eventless > 0 {
        let cause =
            if model.reads_events() { "they have no day of introduction" } else { "the model learnt from none" };
        tracing::warn!("{eventless} bills are forecast without their events, since {cause}");
    }
    print(&accepted, &model.card.outcomes, forecasts.into_iter(), arguments.format)?;
    Ok(exit_status(failed))
}
