use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_bills::{Bill, Ingredient, Settings, Split};

use super::selection::{Selection, with_outcomes};
use super::transformers::{Reading, encode};
use crate::commands::exit_status;
use crate::files::Draft;
use crate::options::Common;

/// Learns from bills whose outcomes are known
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Where to write the model
    #[arg(long, value_name = "MODEL", required_unless_present = "publish")]
    out: Option<PathBuf>,
    /// Also runs a backtest, and keeps its scores in the model
    #[arg(long)]
    backtest: bool,
    /// Has the store forecast its pending bills with the model, unless that loses a backtest to the base rate
    #[arg(long, conflicts_with_all = ["encoder", "split"])]
    publish: bool,
    #[command(flatten)]
    training: Training,
}

#[derive(Args)]
pub struct Training {
    /// The outcomes that count as passing [default: passed, enacted or assented]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    positive: Vec<String>,
    /// How bills are held out: by date, or at random, which flatters a model
    #[arg(long, default_value_t, value_name = "date|random")]
    split: Split,
    /// Leaves out any of facts, title, text, history and events
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    without: Vec<Ingredient>,
    /// Adds the vectors of an ONNX encoder: a folder, or a hub name such as Xenova/all-MiniLM-L6-v2
    #[arg(long, value_name = "NAME")]
    encoder: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Training {
    pub fn settings(&self, common: &Common) -> Settings {
        Settings {
            positive: self.positive.iter().filter(|name| !name.trim().is_empty()).cloned().collect(),
            split: self.split,
            without: self.without.clone(),
            encoder: self.encoder.as_deref().map(|name| self.reading.encoder(name)),
            seed: common.seed,
        }
    }
}

/// Encodes the bills if the settings ask for it, after the checks that are quick.
pub fn prepare(bills: &mut [Bill], settings: &Settings, common: &Common) -> Result<()> {
    let Some(encoder) = &settings.encoder else { return Ok(()) };
    settings.outcomes(&Vec::from_iter(&*bills))?;
    encode(bills, encoder, common)
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<ExitCode> {
    let draft = arguments.out.as_deref().map(Draft::of).transpose()?;
    let store = arguments.publish.then(|| common.open_store()).transpose()?;
    let (settings, mut failed) = (arguments.training.settings(common), 0);
    let mut bills = arguments.selection.read(common, &mut failed)?;
    prepare(&mut bills, &settings, common)?;
    let settled = with_outcomes(&bills);
    let mut model = jurigraph_bills::train(&settled, &settings)?;
    let (card, outcomes) = (&model.card, &model.card.outcomes);
    let passing = Vec::from_iter(outcomes.positive()).join(", ");
    let summary = format!("{} bills; outcomes: {}; passing: {passing}", card.bills, outcomes.names.join(", "));
    tracing::info!("{summary}");
    if arguments.backtest || arguments.publish {
        let [earlier, later] = settings.divide(&settled)?;
        let test = jurigraph_bills::backtest([&earlier, &later], &settings, None, None)?;
        super::backtest::describe(&test).lines().for_each(|line| tracing::info!("{line}"));
        model.card.backtest = Some(test);
    }
    if let Some(draft) = draft {
        draft.write(&model.to_bytes())?;
    }
    if let Some(store) = store {
        let pending = store.library()?.publish_forecast_model(&model)?;
        common.catch_up(&store)?;
        tracing::info!("Published, with forecasts of {pending} pending bills");
    }
    // Freeing each bill would take a tenth of the time.
    std::mem::forget(bills);
    Ok(exit_status(failed))
}
