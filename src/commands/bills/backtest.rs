use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_bills::{Backtest, Estimate, Scores, Split};

use super::selection::{Selection, with_outcomes};
use super::train::{Training, prepare};
use crate::commands::exit_status;
use crate::files::in_file;
use crate::options::Common;
use crate::output::{self, Reporting};

/// Trains on the earlier bills and scores the latest fifth, beside the base rate and a model of the metadata alone
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Scores this file's bills instead, after training on all the others
    #[arg(long, value_name = "FILE")]
    test: Vec<PathBuf>,
    /// Forecasts from the events up to this many days after introduction [default: no events]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Writes the calibration plot as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
    /// Scores your own fine-tuned ONNX classifier, which must not have seen the tested bills
    #[arg(long, value_name = "NAME", conflicts_with_all = ["encoder", "days", "without"])]
    classifier: Option<String>,
    #[command(flatten)]
    training: Training,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let (settings, mut failed) = (arguments.training.settings(common), 0);
    let mut bills = arguments.selection.read(common, &mut failed)?;
    let given = bills.len();
    if !arguments.test.is_empty() {
        bills.extend(arguments.selection.read_from(&arguments.test, common, &mut failed)?);
    }
    prepare(&mut bills, &settings, common)?;
    let [earlier, mut later] = match bills.split_at(given) {
        (all, []) => settings.divide(&with_outcomes(all))?,
        (earlier, later) => [earlier, later].map(with_outcomes),
    };
    let classified = arguments.classifier.as_ref().map(|classifier| {
        later.retain(|bill| bill.has_text_to_read().is_ok());
        arguments.training.reading.classify(classifier, &settings.positive, &later, common)
    });
    let classified = classified.transpose()?;
    let test = jurigraph_bills::backtest([&earlier, &later], &settings, arguments.days, classified)?;
    if let Some(path) = &arguments.plot {
        std::fs::write(path, test.model.calibration_svg()).map_err(in_file(path))?;
    }
    let words = format!("{}\nCalibration\n{}", describe(&test), test.model.calibration_text());
    arguments.reporting.print(&test, words.trim_end())?;
    Ok(exit_status(failed))
}

pub fn describe(test: &Backtest) -> String {
    /// A score's name, the factor and the digits that it is shown with, and where it is.
    type Row = (&'static str, f64, usize, fn(&Scores) -> Estimate);
    const ROWS: [Row; 9] = [
        ("Passed or failed: macro precision", 100.0, 1, |scores| scores.binary_precision),
        ("Passed or failed: macro recall", 100.0, 1, |scores| scores.binary_recall),
        ("Passed or failed: macro F1", 100.0, 1, |scores| scores.binary_f1),
        ("Outcome: macro precision", 100.0, 1, |scores| scores.outcome_precision),
        ("Outcome: macro recall", 100.0, 1, |scores| scores.outcome_recall),
        ("Outcome: macro F1", 100.0, 1, |scores| scores.outcome_f1),
        ("AUC", 1.0, 3, |scores| scores.auc),
        ("Brier score", 1.0, 4, |scores| scores.brier),
        ("Brier skill", 1.0, 3, |scores| scores.brier_skill),
    ];
    let row = |(name, factor, digits, score): Row| {
        let [model, metadata_only, base_rate] = [&test.model, &test.metadata_only, &test.base_rate].map(|scores| {
            let Estimate { value, low, high } = score(scores);
            format!("{:.digits$} ({:.digits$} to {:.digits$})", value * factor, low * factor, high * factor)
        });
        [name.into(), model, metadata_only, base_rate]
    };
    let header = ["With 95% intervals", "Model", "Metadata only", "Base rate"].map(String::from);
    let table = output::table([header].into_iter().chain(ROWS.map(row)));
    let which = match (test.split, test.first_tested.zip(test.last_tested)) {
        (Split::Date, Some((first, last))) => format!("split by date, introduced from {first} to {last}"),
        _ => "split at random".into(),
    };
    let when = test.days.map_or("at introduction".into(), |days| format!("on day {days}"));
    let mut text =
        format!("Trained on {} bills, tested {when} on {}, {which}\n\n{table}\n\n", test.trained_on, test.tested_on);
    if test.split == Split::Date && test.overlapping > 0 {
        text +=
            &format!("{} training bills had events after the first tested bill was introduced.\n", test.overlapping);
    }
    text + if test.beats_base_rate() {
        "The model beats the base rate.\n"
    } else {
        "The model loses to the base rate.\n"
    }
}
