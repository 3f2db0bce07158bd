//! Steers queries around two weak spots of Oxigraph's evaluator.

use oxigraph::model::vocab::xsd;
use oxigraph::model::{Literal, NamedNodeRef, Term};
use oxigraph::sparql::SparqlEvaluator;
use spargebra::Query;
use spargebra::algebra::{Expression, Function, GraphPattern, OrderExpression};

/// Past this many joined patterns, planning takes longer than running them as written.
const MOST_PLANNED_PATTERNS: usize = 40;

const SORT_CLASS: NamedNodeRef<'_> = NamedNodeRef::new_unchecked("urn:jurigraph:sort-class");

/// Rewrites the query, and gives the evaluator that can run it.
pub fn evaluator_for(query: &mut Query) -> SparqlEvaluator {
    let (Query::Select { pattern, .. }
    | Query::Construct { pattern, .. }
    | Query::Describe { pattern, .. }
    | Query::Ask { pattern, .. }) = query;
    let evaluator =
        SparqlEvaluator::new().with_custom_function(SORT_CLASS.into(), |terms| Some(sort_class(terms.first()?).into()));
    if visit(pattern) > MOST_PLANNED_PATTERNS { evaluator.without_optimizations() } else { evaluator }
}

/// Oxigraph compares a number with a string by their spellings, so that 9 < 12 < "12A" < 9, and sorting can panic.
/// Sorting by this class first only ever compares like with like.
fn sort_class(term: &Term) -> Literal {
    let is_number = |literal: &Literal| {
        [xsd::INTEGER, xsd::DECIMAL, xsd::DOUBLE, xsd::FLOAT].contains(&literal.datatype())
            && literal.value().parse::<f64>().is_ok_and(|value| !value.is_nan())
    };
    match term {
        Term::BlankNode(_) | Term::NamedNode(_) => "0".into(),
        Term::Literal(literal) if is_number(literal) => "1".into(),
        // Strings compare by their spellings whatever their language, which is consistent.
        Term::Literal(literal) if literal.language().is_some() || literal.datatype() == xsd::STRING => "2".into(),
        Term::Literal(literal) => format!("3{}", literal.datatype().as_str()).into(),
        Term::Triple(_) => "4".into(),
    }
}

/// Gives the largest number of patterns that are joined together.
fn visit(pattern: &mut GraphPattern) -> usize {
    match pattern {
        GraphPattern::Bgp { patterns } => patterns.len(),
        GraphPattern::Path { .. } | GraphPattern::Values { .. } => 1,
        GraphPattern::Join { left, right } | GraphPattern::Lateral { left, right } => visit(left) + visit(right),
        GraphPattern::LeftJoin { left, right, .. }
        | GraphPattern::Union { left, right }
        | GraphPattern::Minus { left, right } => visit(left).max(visit(right)),
        GraphPattern::OrderBy { inner, expression } => {
            let class =
                |key: &Expression| Expression::FunctionCall(Function::Custom(SORT_CLASS.into()), vec![key.clone()]);
            let with_class = |order: OrderExpression| match &order {
                OrderExpression::Asc(key) => [OrderExpression::Asc(class(key)), order],
                OrderExpression::Desc(key) => [OrderExpression::Desc(class(key)), order],
            };
            *expression = std::mem::take(expression).into_iter().flat_map(with_class).collect();
            visit(inner)
        }
        GraphPattern::Filter { inner, .. }
        | GraphPattern::Graph { inner, .. }
        | GraphPattern::Extend { inner, .. }
        | GraphPattern::Project { inner, .. }
        | GraphPattern::Distinct { inner }
        | GraphPattern::Reduced { inner }
        | GraphPattern::Slice { inner, .. }
        | GraphPattern::Group { inner, .. }
        | GraphPattern::Service { inner, .. } => visit(inner),
    }
}
