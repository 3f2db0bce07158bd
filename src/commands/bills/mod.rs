mod backtest;
mod forecasts;
mod predict;
mod selection;
mod train;
mod transformers;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Subcommand;
use jurigraph_intake::jurisdiction_code;

use crate::options::Common;

/// Forecasts what becomes of bills
#[derive(Subcommand)]
pub enum Task {
    Train(train::Arguments),
    Predict(predict::Arguments),
    Backtest(backtest::Arguments),
    /// Takes a model of `train --publish` out of the store, which goes back to the shipped one or to none
    Unpublish {
        /// The model's legislature, if it has one
        #[arg(value_name = "CODE", value_parser = jurisdiction_code)]
        legislature: Option<String>,
    },
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    match task {
        Task::Train(arguments) => train::run(&arguments, common),
        Task::Predict(arguments) => predict::run(&arguments, common),
        Task::Backtest(arguments) => backtest::run(&arguments, common),
        Task::Unpublish { legislature } => {
            let store = common.open_store()?;
            let was_published = store.library()?.withdraw_forecast_model(legislature.as_deref().unwrap_or_default())?;
            ensure!(
                was_published,
                "no model is published for {}",
                legislature.as_deref().unwrap_or("bills that state no legislature")
            );
            common.catch_up(&store)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
