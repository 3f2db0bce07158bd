//! Steers queries around the weak spots of Oxigraph's evaluator.

use oxigraph::sparql::SparqlEvaluator;
use spargebra::Query;
use spargebra::algebra::GraphPattern;
use spargebra::term::TermPattern;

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

/// Whether a subquery or a list of values comes before triple patterns of which the first starts from its rows.
fn leads_to(left: &GraphPattern, right: &GraphPattern) -> bool {
    use GraphPattern::{Bgp, Distinct, Project, Slice, Values};
    let (Project { .. } | Distinct { .. } | Slice { .. } | Values { .. }, Bgp { patterns }) = (left, right) else {
        return false;
    };
    let mut is_shared = false;
    left.on_in_scope_variable(|variable| {
        let mut ends = patterns.iter().take(1).flat_map(|first| [&first.subject, &first.object]);
        is_shared |= ends.any(|end| matches!(end, TermPattern::Variable(own) if own == variable));
    });
    is_shared
}

/// Gives the largest number of patterns that are joined together.
fn visit(pattern: &mut GraphPattern, sort_keys: &mut SortKeys) -> usize {
    match pattern {
        GraphPattern::Bgp { patterns } => patterns.len(),
        GraphPattern::Service { .. } | GraphPattern::Path { .. } | GraphPattern::Values { .. } => 1,
        // The planner would scan every title or label rather than look up those of a subquery's few rows.
        GraphPattern::Join { left, right } if leads_to(left, right) => {
            *pattern = GraphPattern::Lateral { left: std::mem::take(left), right: std::mem::take(right) };
            visit(pattern, sort_keys)
        }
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
