//! Walks over a parsed query, into its subqueries and `EXISTS` too.

use spargebra::algebra::{AggregateExpression, Expression, GraphPattern, OrderExpression};

pub enum Node<'a> {
    Pattern(&'a mut GraphPattern),
    Expression(&'a mut Expression),
}

/// Visits each node after those inside it.
pub fn walk<E>(mut node: Node<'_>, visit: &mut impl FnMut(Node<'_>) -> Result<(), E>) -> Result<(), E> {
    let inside = match &mut node {
        Node::Pattern(pattern) => inside_pattern(pattern),
        Node::Expression(expression) => inside_expression(expression),
    };
    inside.into_iter().try_for_each(|inner| walk(inner, visit))?;
    visit(node)
}

fn inside_pattern(pattern: &mut GraphPattern) -> Vec<Node<'_>> {
    use GraphPattern::*;
    let (patterns, expressions): (Vec<&mut GraphPattern>, Vec<&mut Expression>) = match pattern {
        Bgp { .. } | Path { .. } | Values { .. } => (vec![], vec![]),
        Join { left, right } | Lateral { left, right } | Union { left, right } | Minus { left, right } => {
            (vec![left, right], vec![])
        }
        LeftJoin { left, right, expression } => (vec![left, right], expression.iter_mut().collect()),
        Filter { inner, expr: expression } | Extend { inner, expression, .. } => (vec![inner], vec![expression]),
        OrderBy { inner, expression } => (
            vec![inner],
            expression.iter_mut().map(|(OrderExpression::Asc(key) | OrderExpression::Desc(key))| key).collect(),
        ),
        Group { inner, aggregates, .. } => {
            let arguments = aggregates.iter_mut().filter_map(|(_, aggregate)| match aggregate {
                AggregateExpression::FunctionCall { expr, .. } => Some(expr),
                AggregateExpression::CountSolutions { .. } => None,
            });
            (vec![inner], arguments.collect())
        }
        Graph { inner, .. } | Project { inner, .. } | Distinct { inner } | Reduced { inner } | Slice { inner, .. } => {
            (vec![inner], vec![])
        }
        // What another endpoint is asked stays as it was written.
        Service { .. } => (vec![], vec![]),
    };
    patterns.into_iter().map(Node::Pattern).chain(expressions.into_iter().map(Node::Expression)).collect()
}

fn inside_expression(expression: &mut Expression) -> Vec<Node<'_>> {
    use Expression::*;
    let operands: Vec<&mut Expression> = match expression {
        Exists(pattern) => return vec![Node::Pattern(pattern)],
        NamedNode(_) | Literal(_) | Variable(_) | Bound(_) => vec![],
        UnaryPlus(only) | UnaryMinus(only) | Not(only) => vec![only],
        Or(a, b)
        | And(a, b)
        | Equal(a, b)
        | SameTerm(a, b)
        | Greater(a, b)
        | GreaterOrEqual(a, b)
        | Less(a, b)
        | LessOrEqual(a, b)
        | Add(a, b)
        | Subtract(a, b)
        | Multiply(a, b)
        | Divide(a, b) => vec![a, b],
        If(condition, then, otherwise) => vec![condition, then, otherwise],
        In(first, rest) => std::iter::once(&mut **first).chain(rest).collect(),
        Coalesce(all) | FunctionCall(_, all) => all.iter_mut().collect(),
    };
    operands.into_iter().map(Node::Expression).collect()
}
