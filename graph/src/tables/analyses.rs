//! The tables of the corpus analyses.

use jurigraph_ontology::{ExpressionName, Key, Name};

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

#[rustfmt::skip]
pub const TOPICS: Layout = Layout(&[
    ("work", Text), ("document", Text), ("topic", Text), ("label", Text), ("weight", Number), ("is_main", Integer),
    ("start", Integer), ("end", Integer), ("origin", Text),
], topics);

fn topics(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    let rows = library.topic_weights(work)?.into_iter().map(|weight| {
        let document = Name::expression(
            work.identity.clone(),
            ExpressionName { language: weight.language, version: weight.version },
        );
        row![
            &work.name(),
            &document,
            weight.topic.as_str(),
            weight.label,
            weight.weight,
            u32::from(weight.is_main),
            weight.start,
            weight.end,
            weight.origin
        ]
    });
    Ok(rows.collect())
}

#[rustfmt::skip]
pub const FORECASTS: Layout = Layout(&[
    ("work", Text), ("date", Text), ("model", Text), ("p_positive", Number), ("outcome", Text), ("is_positive", Integer),
    ("probability", Number),
], forecasts);

fn forecasts(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    // Widening alone would give 0.1 as 0.10000000149.
    let decimal = |probability: f32| probability.to_string().parse::<f64>().ok();
    let rows = library.forecast_rows(work)?.into_iter().map(|row| {
        row![
            &work.name(),
            row.date,
            row.model.as_str(),
            decimal(row.p_positive),
            row.outcome,
            u32::from(row.is_positive),
            decimal(row.probability)
        ]
    });
    Ok(rows.collect())
}
