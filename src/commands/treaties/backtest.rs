use anyhow::Result;
use clap::Args;
use jurigraph_document::Date;
use jurigraph_treaties::backtest::{Backtest, Rules, backtest};
use jurigraph_treaties::draft::HALF_LIFE;
use serde_json::{Value, json};

use super::generator::Sampling;
use super::{Selecting, positive};
use crate::options::{Common, wrong_call};
use crate::output::{self, Format, Printing};

/// Drafts each investment chapter again from earlier treaties only, and compares that with the signed text
///
/// With --model it tests both pools, on the treaties after the last one that the model saw.
#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    selecting: Selecting,
    /// A text with fewer articles is neither drafted nor drawn on
    #[arg(long, value_name = "N", default_value_t = 8)]
    min_articles: usize,
    /// A text is drafted if this many came before it, one of them by a party
    #[arg(long, value_name = "N", default_value_t = 5)]
    min_earlier: usize,
    /// Drafts the issues that the parties mostly include, instead of those of the signed text
    #[arg(long)]
    usual_issues: bool,
    /// Weighs the parties the same, instead of by how well their practice fits the signed text's issues
    #[arg(long)]
    equal_weights: bool,
    /// The years after which a treaty counts half
    #[arg(long, value_name = "YEARS", default_value_t = HALF_LIFE, value_parser = positive)]
    half_life: f64,
    #[command(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let (language, treaties) =
        super::settled(common)?.snapshot()?.treaty_corpus(&arguments.selecting.or_investment())?;
    let model = arguments.sampling.model(&language, common)?;
    for treaty in treaties.iter().filter(|treaty| treaty.date.is_none()) {
        tracing::warn!("{} is undated, so it is left out", treaty.key);
    }

    let rules = Rules {
        least_clauses: arguments.min_articles,
        least_earlier: arguments.min_earlier,
        after: model.as_ref().map(|model| model.latest.parse::<Date>()).transpose()?,
        knows_issues: !arguments.usual_issues,
        has_equal_weights: arguments.equal_weights,
        half_life: arguments.half_life,
        generated: None,
    };
    let Some(real) = backtest(&treaties, &language, &rules) else {
        let after =
            rules.after.map(|date| format!(" after {date}, the last date that the model saw,")).unwrap_or_default();
        return Err(wrong_call(format!(
            "no dated treaty{after} has {} such articles and {} such treaties before it, one of them by a party",
            rules.least_clauses, rules.least_earlier
        )));
    };
    let mut pools = vec![("real", real)];
    if let Some(model) = &model {
        let generated = arguments.sampling.pool(model, |_| true, common.seed)?;
        pools.extend(
            backtest(&treaties, &language, &Rules { generated: Some(&generated), ..rules })
                .map(|test| ("generated", test)),
        );
    }
    print(&pools, &arguments.printing)
}

fn print(pools: &[(&str, Backtest)], printing: &Printing) -> Result<()> {
    let mut tests = Vec::new();
    for (pool, test) in pools {
        tests.push(serde_json::to_value(test)?);
        tests.last_mut().into_iter().for_each(|value| value["pool"] = json!(pool));
    }
    if printing.format == Format::Json {
        return output::json(&tests);
    }
    let within = |field: &str| -> Vec<Value> {
        let rows = tests
            .iter()
            .flat_map(|test| test[field].as_array().into_iter().flatten().map(move |row| (test, row.clone())));
        rows.map(|(test, mut row)| {
            row["pool"] = test["pool"].clone();
            row
        })
        .collect()
    };
    let scores = ["similarity", "latest_similarity", "entropy", "signed_entropy"];
    printing.rows(&[&["pool", "treaty", "date"][..], &scores, &["title"]].concat(), &within("trials"))?;
    if printing.format == Format::Table {
        printing.remark("")?;
        printing.rows(&["pool", "issue", "share", "signed_share"], &within("shares"))?;
        printing.remark("")?;
        printing.remark(&format!("Means over {} treaties:", pools[0].1.trials.len()))?;
        printing.rows(&[&["pool"][..], &scores].concat(), &tests)?;
    }
    Ok(())
}
