//! The tables of the corpus analyses.

use jurigraph_ontology::{Key, Name};

use super::formats::Type::{Integer, Number, Text};
use super::{Layout, Rows, row};
use crate::error::Result;
use crate::library::{Snapshot, Work};

#[rustfmt::skip]
pub const LINEAGE: Layout = Layout(&[
    ("provision", Text), ("work", Text), ("language", Text), ("date", Text), ("heading", Text), ("chapter", Text),
    ("area", Text), ("issue", Text), ("earlier_provision", Text), ("earlier_work", Text), ("similarity", Number),
    ("is_new", Integer), ("earliest_provision", Text), ("earliest_work", Text), ("text", Text),
], lineage);

fn lineage(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    let names = |treaty: Option<String>, path: Option<String>| {
        let treaty = treaty.map(|identity| Name::work(Key::new(identity)));
        (treaty.as_ref().zip(path).map(|(treaty, path)| treaty.at(&path)), treaty)
    };
    let rows = library.clause_rows(work.id)?.into_iter().map(|clause| {
        let (earlier, earliest) = (
            names(clause.earlier_treaty, clause.earlier_clause),
            names(clause.earliest_treaty, clause.earliest_clause),
        );
        row![
            &work.name().at(&clause.clause),
            &work.name(),
            clause.language,
            clause.date,
            clause.heading,
            clause.chapter,
            clause.area,
            clause.issue,
            earlier.0.as_ref(),
            earlier.1.as_ref(),
            clause.similarity,
            clause.is_new.map(u32::from),
            earliest.0.as_ref(),
            earliest.1.as_ref(),
            clause.text,
        ]
    });
    Ok(rows.collect())
}
