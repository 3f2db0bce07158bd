mod backtest;
mod compare;
mod draft;
mod generator;
mod lineage;
mod pairs;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use jurigraph_document::Language;
use jurigraph_graph::Library;
use jurigraph_graph::analyses::treaties::Selection;
use jurigraph_treaties::issues::{self, Issue};
use serde_json::json;

use crate::options::Common;
use crate::output;

/// Issue areas, clause lineage and drafting for treaties
#[derive(Subcommand)]
pub enum Task {
    Pairs(pairs::Arguments),
    Lineage(lineage::Arguments),
    Compare(compare::Arguments),
    /// Lists the parties, with how many treaties each has and how consistent those are
    Parties(output::Printing),
    /// Lists the issue areas and their issues
    Issues(output::Printing),
    Draft(draft::Arguments),
    Train(generator::Arguments),
    Backtest(backtest::Arguments),
}

#[derive(Args)]
struct Selecting {
    /// Takes only the chapters with these words in their heading, or `all`; `investment` also takes investment treaties
    #[arg(long, value_name = "WORDS")]
    chapter: Option<String>,
    /// The language of the texts [default: English, or the only one that they share]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,
}

impl Selecting {
    fn selection(&self) -> Selection {
        Selection { language: self.language, chapter: self.chapter.clone() }
    }

    fn or_investment(&self) -> Selection {
        Selection { chapter: Some(self.chapter.clone().unwrap_or_else(|| "investment".into())), ..self.selection() }
    }
}

/// The library, with any analysis done that was waiting.
fn settled(common: &Common) -> Result<Library> {
    let mut library = common.open_store()?.library()?;
    library.settle()?;
    Ok(library)
}

fn positive(written: &str) -> Result<f64, &'static str> {
    written
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_normal() && *number > 0.0)
        .ok_or("give a number above 0")
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    match task {
        Task::Pairs(arguments) => return pairs::run(&arguments, common),
        Task::Train(arguments) => generator::run(&arguments, common)?,
        Task::Lineage(arguments) => lineage::run(&arguments, common)?,
        Task::Compare(arguments) => compare::run(&arguments, common)?,
        Task::Draft(arguments) => draft::run(arguments, common)?,
        Task::Backtest(arguments) => backtest::run(&arguments, common)?,
        Task::Parties(printing) => {
            let parties = settled(common)?.snapshot()?.parties()?;
            printing.rows(&["code", "name", "language", "treaties", "consistency"], &parties)?;
        }
        Task::Issues(printing) => {
            let row = |issue: &Issue| json!({"issue": issue.id, "area": issue.area, "label": issue.label});
            printing.rows(&["issue", "area", "label"], &Vec::from_iter(issues::scheme().iter().map(row)))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
