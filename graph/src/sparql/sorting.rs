//! `ORDER BY` on ranks that are worked out once.
//!
//! Oxigraph fetches both terms from disk for every comparison. It also compares a number with a string by their
//! spellings, so that 9 < 12 < "12A" < 9, which gives a wrong order or a panic. So each sort key passes through two
//! functions: one notes its value, and once all rows are in, the other gives its rank, which Oxigraph sorts by.

use std::cmp::Ordering;
use std::sync::{Arc, Mutex};

use oxigraph::model::vocab::xsd;
use oxigraph::model::{Literal, NamedNode, Term, Variable};
use oxigraph::sparql::SparqlEvaluator;
use oxsdatatypes::{DateTime, Double};
use spargebra::algebra::{Expression, Function, GraphPattern, OrderExpression};

use crate::rdf::integer;

/// The sort keys of one query.
#[derive(Default)]
pub struct SortKeys {
    count: usize,
}

fn function(role: &str, key: usize) -> NamedNode {
    NamedNode::new_unchecked(format!("urn:jurigraph:sort:{role}:{key}"))
}

impl SortKeys {
    /// Rewrites the two fields of an `OrderBy`.
    pub fn rewrite(&mut self, inner: &mut Box<GraphPattern>, orders: &mut [OrderExpression]) {
        let keys = self.count..self.count + orders.len();
        self.count = keys.end;
        // No query can spell these names.
        let variable = |role: &str, key: usize| Variable::new_unchecked(format!("{role} {key}"));
        let extend = |inner: &mut Box<GraphPattern>, role: &str, key: usize, argument: Expression| {
            let expression = Expression::FunctionCall(Function::Custom(function(role, key)), vec![argument]);
            **inner = GraphPattern::Extend { inner: std::mem::take(inner), variable: variable(role, key), expression };
        };
        for (key, OrderExpression::Asc(order) | OrderExpression::Desc(order)) in keys.clone().zip(orders) {
            extend(inner, "note", key, std::mem::replace(order, variable("rank", key).into()));
        }
        // Sorting by a constant only waits for the last row.
        let constant = vec![OrderExpression::Asc(Literal::from(true).into())];
        **inner = GraphPattern::OrderBy { inner: std::mem::take(inner), expression: constant };
        keys.for_each(|key| extend(inner, "rank", key, variable("note", key).into()));
    }

    pub fn add_functions(&self, evaluator: SparqlEvaluator) -> SparqlEvaluator {
        (0..self.count).fold(evaluator, |evaluator, key| {
            let noted = Arc::new(Mutex::new(Column::default()));
            let ranked = Arc::clone(&noted);
            evaluator
                .with_custom_function(function("note", key), move |terms| {
                    Some(integer(noted.lock().ok()?.note(terms.first()?)).into())
                })
                .with_custom_function(function("rank", key), move |terms| {
                    let Term::Literal(row) = terms.first()? else { return None };
                    Some(integer(ranked.lock().ok()?.rank(row.value().parse().ok()?)?).into())
                })
        })
    }
}

#[derive(Default)]
struct Column {
    values: Vec<Value>,
    ranks: Vec<usize>,
}

impl Column {
    fn note(&mut self, term: &Term) -> usize {
        self.values.push(term.into());
        self.values.len() - 1
    }

    /// The first call uses up the values, so a subquery that runs again starts afresh.
    fn rank(&mut self, row: usize) -> Option<usize> {
        let mut rows: Vec<_> = std::mem::take(&mut self.values).into_iter().zip(0..).collect();
        if !rows.is_empty() {
            rows.sort_unstable_by(|(one, _), (other, _)| one.compare(other));
            self.ranks = vec![0; rows.len()];
            for (rank, equal) in rows.chunk_by(|(one, _), (other, _)| one.compare(other).is_eq()).enumerate() {
                equal.iter().for_each(|&(_, row)| self.ranks[row] = rank);
            }
        }
        self.ranks.get(row).copied()
    }
}

/// The variants stand in SPARQL's order, and in ours where it leaves the choice.
#[derive(PartialEq, PartialOrd)]
enum Value {
    Blank(String),
    Iri(String),
    /// Never NaN. The integer tells apart those that are too large for a float to.
    Number(f64, i64),
    Instant(oxsdatatypes::Decimal),
    /// The spelling, then the datatype and language.
    Other(String, String),
    Triple(String),
}

impl Value {
    fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl From<&Term> for Value {
    fn from(term: &Term) -> Self {
        let literal = match term {
            Term::BlankNode(node) => return Self::Blank(node.as_str().into()),
            Term::NamedNode(node) => return Self::Iri(node.as_str().into()),
            Term::Triple(triple) => return Self::Triple(triple.to_string()),
            Term::Literal(literal) => literal,
        };
        let spelling = literal.value();
        let by_value = match literal.datatype() {
            xsd::INTEGER | xsd::DECIMAL | xsd::DOUBLE | xsd::FLOAT => {
                let number = spelling.parse::<Double>().ok().map(f64::from).filter(|number| !number.is_nan());
                number.map(|number| Self::Number(number, spelling.parse().unwrap_or(number as i64)))
            }
            xsd::DATE_TIME => {
                let since = |instant: DateTime| {
                    Some(Self::Instant(instant.checked_sub(DateTime::from_be_bytes([0; 18]))?.as_seconds()))
                };
                spelling.parse().ok().and_then(since)
            }
            _ => None,
        };
        by_value.unwrap_or_else(|| match (literal.language(), literal.datatype()) {
            (None, xsd::STRING) => Self::Other(spelling.into(), String::new()),
            (language, datatype) => Self::Other(spelling.into(), format!("{datatype}{}", language.unwrap_or_default())),
        })
    }
}
