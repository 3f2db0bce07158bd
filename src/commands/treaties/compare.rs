use anyhow::Result;
use clap::Args;
use jurigraph_graph::Snapshot;
use jurigraph_graph::analyses::treaties::TreatyName;
use jurigraph_treaties::difference::changes;
use jurigraph_treaties::vectors;
use serde_json::{Value, json};

use super::Selecting;
use crate::options::Common;
use crate::output::{self, Format, Printing};

/// Ranks the treaties that are most like one, sets two side by side, or without any gives the matrix of all
#[derive(Args)]
pub struct Arguments {
    /// By its key or whole title
    treaty: Option<String>,
    /// A second treaty, to set beside the first
    other: Option<String>,
    #[command(flatten)]
    selecting: Selecting,
    /// How many treaties to rank
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// Adds the cosine of embeddings, from word vectors that are first trained on the selected clauses
    #[arg(long, requires = "treaty", conflicts_with = "other")]
    cosine: bool,
    /// Only this party's treaties, for the matrix
    #[arg(long, conflicts_with = "treaty")]
    party: Option<String>,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let mut library = super::settled(common)?;
    match (&arguments.treaty, &arguments.other) {
        (Some(left), Some(right)) => side_by_side(&library.snapshot()?, left, right, arguments),
        (Some(treaty), None) => ranking(&library.snapshot()?, treaty, arguments, common.seed),
        _ => matrix(&library.snapshot()?, arguments),
    }
}

fn side_by_side(library: &Snapshot<'_>, left: &str, right: &str, arguments: &Arguments) -> Result<()> {
    let (comparison, printing) =
        (library.compare_treaties(left, right, &arguments.selecting.selection())?, &arguments.printing);
    if printing.format == Format::Json {
        return output::json(&comparison);
    }
    printing.remark(&format!(
        "Similarity of {} and {}: {:.3}",
        comparison.left.treaty, comparison.right.treaty, comparison.similarity
    ))?;
    let rows = comparison.clauses.iter().map(|row| {
        json!({"left": row.left, "right": row.right, "similarity": row.similarity, "changes": changes(&row.difference)})
    });
    let columns = [
        "left.clause",
        "left.heading",
        "similarity",
        "right.clause",
        "right.heading",
        "left.issue",
        "right.issue",
        "changes",
    ];
    printing
        .rows(&columns[..if printing.format == Format::Table { 5 } else { columns.len() }], &rows.collect::<Vec<_>>())
}

fn ranking(library: &Snapshot<'_>, treaty: &str, arguments: &Arguments, seed: u64) -> Result<()> {
    let (mut selection, printing) = (arguments.selecting.selection(), &arguments.printing);
    let (own, (ranked, profile)) = (library.treaty(treaty, &selection)?, library.similar_treaties(treaty, &selection)?);
    let row = |(name, similarity): &(TreatyName, f64)| json!({"treaty": name.treaty, "date": name.date, "similarity": similarity, "title": name.title});
    let mut rows: Vec<Value> = ranked.iter().take(arguments.limit).map(row).collect();
    let mut columns = vec!["treaty", "date", "similarity", "title"];
    if arguments.cosine {
        selection.language = own.language.parse().ok();
        let (_, treaties) = library.treaty_corpus(&selection)?;
        let embedded = vectors::embed(treaties.iter().map(|treaty| treaty.text()), seed);
        let vector = |key: &jurigraph_ontology::Key| {
            treaties.iter().position(|treaty| treaty.key == *key).map(|index| &embedded[index])
        };
        for (row, (name, _)) in rows.iter_mut().zip(&ranked) {
            row["cosine"] =
                vector(&own.name.treaty).zip(vector(&name.treaty)).map(|(a, b)| vectors::cosine(a, b)).into();
        }
        columns.insert(3, "cosine");
    }
    if own.name.date.is_none() {
        tracing::warn!("{} is undated, so it has no earlier practice to be compared with", own.name.treaty);
    }
    if printing.format == Format::Json {
        return output::json(&json!({
            "treaty": own.name.treaty, "similar": rows, "practice": profile.practice, "closer_to": profile.closer_to,
            "closest_earlier": profile.closest_earlier, "novelty": profile.novelty,
        }));
    }
    printing.rows(&columns, &rows)?;
    if printing.format == Format::Table && !profile.practice.is_empty() {
        printing.remark("")?;
        printing.remark("Mean similarity to each party's earlier treaties:")?;
        printing.rows(&["party", "treaties", "similarity"], &profile.practice)?;
    }
    let novelty = profile.novelty.map(|share| {
        format!("{:.0}% of its text is in new clauses; `treaties lineage --new` lists them.", 100.0 * share)
    });
    novelty.map_or(Ok(()), |line| printing.remark(&line))
}

fn matrix(library: &Snapshot<'_>, arguments: &Arguments) -> Result<()> {
    let matrix = library.similarity_matrix(arguments.party.as_deref(), &arguments.selecting.selection(), usize::MAX)?;
    if arguments.printing.format == Format::Json {
        return output::json(&matrix);
    }
    let names = || matrix.treaties.iter().map(|name| name.treaty.to_string());
    let row = |(name, row): (String, &Vec<f32>)| {
        [name].into_iter().chain(row.iter().map(|value| format!("{value:.3}"))).map(Into::into).collect()
    };
    arguments.printing.cells(["treaty".into()].into_iter().chain(names()), names().zip(&matrix.similarities).map(row))
}
