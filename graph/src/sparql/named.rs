//! Queries with a name and typed parameters.
//!
//! ```text
//! # Who cites a work
//! # $work iri: The cited work
//! # $since integer = 1900: The first year
//! ```
//!
//! A parameter's value takes the place of its variable in the parsed query, so it can never be read as SPARQL.

use std::collections::BTreeMap;

use jurigraph_document::Date;
use jurigraph_ontology::Name;
use oxigraph::model::vocab::xsd;
use oxigraph::model::{Literal, NamedNode, Term, Variable};
use spargebra::algebra::{Expression, GraphPattern};
use spargebra::term::{NamedNodePattern, TermPattern, TriplePattern};
use strum::{Display, EnumString};

use super::walk::Node;
use crate::error::{Result, StoreError};
use crate::library::Snapshot;

/// By name.
pub type NamedQueries = BTreeMap<String, NamedQuery>;

#[derive(Clone, Debug)]
pub struct NamedQuery {
    /// The comment on its first line.
    pub question: String,
    pub text: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub default: Option<String>,
    pub meaning: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ParameterKind {
    /// An IRI, or a key or citation of something in the store.
    Iri,
    String,
    Integer,
    Decimal,
    Date,
}

impl NamedQuery {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{FEFF}');
        let comments = text
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map_while(|line| line.strip_prefix('#'))
            .map(str::trim);
        let (declarations, others): (Vec<_>, Vec<_>) = comments.partition(|comment| comment.starts_with('$'));
        let parameter = |line: &str| {
            Parameter::parse(line).ok_or_else(|| {
                let form = "# $name TYPE = default: meaning, with iri, string, integer, decimal or date as its type";
                StoreError::Request(format!("{line:?} declares no parameter; write {form}"))
            })
        };
        let parameters = declarations.into_iter().map(parameter).collect::<Result<_>>()?;
        Ok(Self { question: others.first().copied().unwrap_or_default().into(), text: text.into(), parameters })
    }

    /// Each parameter with its term in N-Triples. An empty value stands for the default.
    pub fn bindings(&self, given: &[(String, String)], library: &Snapshot<'_>) -> Result<Vec<(String, String)>> {
        let names: Vec<_> = self.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        if let Some((unknown, _)) = given.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(StoreError::Request(format!("the query has no parameter {unknown:?}; it has {known}")));
        }
        let binding = |parameter @ Parameter { name, kind, default, meaning }: &Parameter| {
            let value = given.iter().rfind(|(given, value)| given == name && !value.is_empty()).map(|(_, value)| value);
            let lacking = || StoreError::Request(format!("the query needs the parameter {name} ({kind}): {meaning}"));
            Ok((name.clone(), parameter.term(value.or(default.as_ref()).ok_or_else(lacking)?, library)?.to_string()))
        };
        self.parameters.iter().map(binding).collect()
    }
}

impl Parameter {
    fn parse(declaration: &str) -> Option<Self> {
        let (head, meaning) = declaration.split_once(": ").unwrap_or((declaration, ""));
        let (head, default) = head.split_once('=').map_or((head, None), |(head, default)| (head, Some(default)));
        let (name, kind) = head.strip_prefix('$')?.split_once(' ')?;
        Some(Self {
            name: Variable::new(name).ok()?.into_string(),
            kind: kind.trim().parse().ok()?,
            default: default.map(|default| default.trim().trim_matches('"').into()),
            meaning: meaning.into(),
        })
    }

    fn term(&self, value: &str, library: &Snapshot<'_>) -> Result<Term> {
        let trimmed = value.trim();
        let term = match self.kind {
            ParameterKind::String => Some(Literal::from(value).into()),
            ParameterKind::Integer => trimmed.parse::<i64>().ok().map(|number| Literal::from(number).into()),
            ParameterKind::Decimal => {
                trimmed.parse::<oxsdatatypes::Decimal>().ok().map(|number| Literal::from(number).into())
            }
            ParameterKind::Date => {
                let day = trimmed.parse::<Date>().ok().filter(|date| date.is_day());
                day.map(|day| Literal::new_typed_literal(day, xsd::DATE).into())
            }
            ParameterKind::Iri if trimmed.contains("://") || trimmed.starts_with("urn:") => {
                NamedNode::new(trimmed).ok().map(Term::from)
            }
            ParameterKind::Iri => Some(library.base_iri()?.mint(&name_of(trimmed, library)?).into()),
        };
        term.ok_or_else(|| {
            StoreError::Request(format!(
                "the parameter {} must be of type {}, and {value:?} is not",
                self.name, self.kind
            ))
        })
    }
}

fn name_of(written: &str, library: &Snapshot<'_>) -> Result<Name> {
    let (name, works) = library.works_named(written)?;
    match &works[..] {
        [work] => Ok(Name { work: work.identity.clone(), ..name }),
        [] if !crate::rdf::owned_by(library, &library.base_iri()?, &name.clone().with_fragment(None))?.is_empty() => {
            Ok(name)
        }
        _ => Err(crate::library::not_one_work(written, &works)),
    }
}

/// Puts `value` where `variable` stands in this node.
pub(super) fn bind(node: Node<'_>, variable: &Variable, value: &Term) {
    let constant = || match value {
        Term::NamedNode(iri) => Expression::from(iri.clone()),
        Term::Literal(literal) => literal.clone().into(),
        _ => variable.clone().into(),
    };
    match node {
        Node::Expression(expression) => match expression {
            Expression::Variable(used) if used == variable => *expression = constant(),
            Expression::Bound(used) if used == variable => *expression = Literal::from(true).into(),
            _ => {}
        },
        Node::Pattern(GraphPattern::Bgp { patterns }) => bind_triples(patterns, variable, value),
        Node::Pattern(GraphPattern::Path { subject, object, .. }) => {
            [subject, object].into_iter().for_each(|end| bind_term(end, variable, value));
        }
        Node::Pattern(GraphPattern::Graph { name, .. }) => bind_iri(name, variable, value),
        Node::Pattern(GraphPattern::Project { inner, variables }) if variables.contains(variable) => {
            **inner = GraphPattern::Extend {
                inner: std::mem::take(inner),
                variable: variable.clone(),
                expression: constant(),
            };
        }
        Node::Pattern(_) => {}
    }
}

pub(super) fn bind_triples(triples: &mut [TriplePattern], variable: &Variable, value: &Term) {
    for TriplePattern { subject, predicate, object } in triples {
        bind_term(subject, variable, value);
        bind_iri(predicate, variable, value);
        bind_term(object, variable, value);
    }
}

fn bind_term(place: &mut TermPattern, variable: &Variable, value: &Term) {
    if matches!(place, TermPattern::Variable(used) if used == variable) {
        *place = value.clone().into();
    }
}

fn bind_iri(place: &mut NamedNodePattern, variable: &Variable, value: &Term) {
    if let (true, Term::NamedNode(iri)) = (matches!(place, NamedNodePattern::Variable(used) if used == variable), value)
    {
        *place = iri.clone().into();
    }
}
