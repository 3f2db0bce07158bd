use std::collections::BTreeSet;

use anyhow::Result;
use clap::Args;
use jurigraph_document::Language;
use jurigraph_graph::analyses::treaties::{ClauseLineage, ClauseRow, Selection};
use jurigraph_treaties::difference::changes;

use crate::options::{Common, wrong_call};
use crate::output::{self, Format, Printing};

const BRIEF: [&str; 9] = [
    "treaty",
    "clause",
    "issue",
    "earlier_treaty",
    "earlier_clause",
    "similarity",
    "earliest_treaty",
    "earliest_date",
    "heading",
];
const FULL: [&str; 17] = [
    "treaty",
    "language",
    "date",
    "clause",
    "number",
    "heading",
    "area",
    "issue",
    "further_issues",
    "earlier_treaty",
    "earlier_clause",
    "earlier_date",
    "similarity",
    "is_new",
    "earliest_treaty",
    "earliest_clause",
    "earliest_date",
];

/// Lists clauses with their issues, their closest earlier text and the first of their family
///
/// Close text is no proof of copying. Every ingest keeps the lineage right, so this only reads it.
#[derive(Args)]
pub struct Arguments {
    /// A treaty, by its key or whole title [default: all]
    treaty: Option<String>,
    /// One of its clauses, by number or path, to see its changed words and its family
    clause: Option<String>,
    /// Only the clauses that have no earlier text with a similarity of 0.5
    #[arg(long, conflicts_with = "clause")]
    new: bool,
    /// Only the texts in this language
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,
    /// First compares all clauses afresh
    #[arg(long)]
    retrace: bool,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let (mut library, printing) = (super::settled(common)?, &arguments.printing);
    if arguments.retrace {
        library.retrace_lineage()?;
    }
    let (library, selection) = (library.snapshot()?, Selection { language: arguments.language, chapter: None });
    let mut rows = match (&arguments.treaty, &arguments.clause) {
        (Some(treaty), Some(clause)) => {
            return print_clause(&library.clause_lineage(treaty, clause, &selection)?, printing);
        }
        (Some(treaty), None) => library.treaty(treaty, &selection)?.clauses,
        _ if !library.has_treaties()? => return Err(wrong_call("the store holds no treaties; ingest some first")),
        _ => library.all_clause_rows(arguments.language)?,
    };
    warn_of_undated(&rows);
    let languages: BTreeSet<_> = rows.iter().map(|row| &*row.language).collect();
    if languages.len() > 1 {
        let languages = Vec::from_iter(languages).join(", ");
        tracing::info!(
            "the treaties are in a mix of languages ({languages}); each is compared only with those in its own"
        );
    }
    rows.retain(|row| !arguments.new || row.is_new == Some(true));
    printing.rows(if printing.format == Format::Table { &BRIEF } else { &FULL }, &rows)
}

fn warn_of_undated(rows: &[ClauseRow]) {
    for treaty in rows.iter().filter(|row| row.date.is_none()).map(|row| &row.treaty).collect::<BTreeSet<_>>() {
        tracing::warn!(
            "{treaty} is undated, so it has no place in the lineage; give its date with `ingest --metadata`"
        );
    }
}

fn print_clause(lineage: &ClauseLineage, printing: &Printing) -> Result<()> {
    let row = &lineage.row;
    warn_of_undated(std::slice::from_ref(row));
    if printing.format == Format::Json {
        return output::json(lineage);
    }
    if let (Some(treaty), Some(clause), Some(date), Some(similarity)) =
        (&row.earlier_treaty, &row.earlier_clause, &row.earlier_date, row.similarity)
    {
        printing.remark(&format!(
            "Closest earlier text: {treaty} {clause} ({date}), with a similarity of {similarity:.3}"
        ))?;
        let changes = Some(changes(&lineage.difference)).filter(|changes| !changes.is_empty());
        printing.remark(&format!("Changes: {}", changes.as_deref().unwrap_or("none")))?;
    } else {
        printing.remark("There is no earlier text to compare it with.")?;
    }
    printing.remark("")?;
    printing.rows(&["date", "treaty", "clause", "similarity", "title"], &lineage.family)
}
