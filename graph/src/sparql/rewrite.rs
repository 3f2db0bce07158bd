//! Steers queries around two weak spots of Oxigraph's evaluator.

use oxigraph::sparql::SparqlEvaluator;
use spargebra::Query;
use spargebra::algebra::GraphPattern;

use super::sorting::SortKeys;

/// Past this many joined patterns, planning takes longer than running them as written.
const MOST_PLANNED_PATTERNS: usize = 40;

pub fn pattern_of(query: &mut Query) -> &mut GraphPattern {
    let (Query::Select { pattern, .. }
    | Query::Construct { pattern, .. }
    | Query::Describe { pattern, .. }
    | Query::Ask { pattern, .. }) = query;
    pattern
}

/// Rewrites the query, and gives the evaluator that can run it.
pub fn evaluator_for(query: &mut Query) -> SparqlEvaluator {
    let mut sort_keys = SortKeys::default();
    let joined = visit(pattern_of(query), &mut sort_keys);
    let evaluator = sort_keys.add_functions(SparqlEvaluator::new());
    if joined > MOST_PLANNED_PATTERNS { evaluator.without_optimizations() } else { evaluator }
}

/// Gives the largest number of patterns that are joined together.
fn visit(pattern: &mut GraphPattern, sort_keys: &mut SortKeys) -> usize {
    match pattern {
        GraphPattern::Bgp { patterns } => patterns.len(),
        GraphPattern::Service { .. } | GraphPattern::Path { .. } | GraphPattern::Values { .. } => 1,
        GraphPattern::Join { left, right } | GraphPattern::Lateral { left, right } => {
            visit(left, sort_keys) + visit(right, sort_keys)
        }
        GraphPattern::LeftJoin { left, right, .. }
        | GraphPattern::Union { left, right }
        | GraphPattern::Minus { left, right } => visit(left, sort_keys).max(visit(right, sort_keys)),
        GraphPattern::OrderBy { inner, expression } => {
            let joined = visit(inner, sort_keys);
            sort_keys.rewrite(inner, expression);
            joined
        }
        GraphPattern::Filter { inner, .. }
        | GraphPattern::Graph { inner, .. }
        | GraphPattern::Extend { inner, .. }
        | GraphPattern::Project { inner, .. }
        | GraphPattern::Distinct { inner }
        | GraphPattern::Reduced { inner }
        | GraphPattern::Slice { inner, .. }
        | GraphPattern::Group { inner, .. } => visit(inner, sort_keys),
    }
}
