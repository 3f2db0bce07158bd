//! The ontology and the API, for people to read.

use std::collections::BTreeMap;

use askama::Template;
use jurigraph_graph::tables::Table;
use jurigraph_ontology::BaseIri;
use jurigraph_ontology::terms::jg;
use oxigraph::model::NamedOrBlankNode;
use oxigraph::model::vocab::{rdf, rdfs};
use utoipa::openapi::OpenApi;

use super::terms::Cell;
use super::{Page, render};
use crate::address::Address;
use crate::linked_data::ONTOLOGY_TRIPLES;

#[derive(Template)]
#[template(path = "ontology.html")]
struct Ontology<'a> {
    root: &'a str,
    terms: BTreeMap<&'a str, Definition>,
}

#[derive(Default)]
struct Definition {
    comment: String,
    /// Its type, domain, range and so on.
    facts: Vec<(&'static str, Cell)>,
}

pub fn ontology(Address { root, .. }: &Address) -> Page {
    let mut terms = BTreeMap::<_, Definition>::new();
    for triple in &*ONTOLOGY_TRIPLES {
        let NamedOrBlankNode::NamedNode(subject) = &triple.subject else { continue };
        let Some(definition) = subject.as_str().strip_prefix(jg::NAMESPACE).map(|term| terms.entry(term).or_default())
        else {
            continue;
        };
        let cell = Cell::new(&triple.object, &BaseIri::default(), root);
        let relation = match triple.predicate.as_ref() {
            rdfs::COMMENT => {
                definition.comment = cell.text;
                continue;
            }
            rdf::TYPE => "a",
            rdfs::SUB_CLASS_OF | rdfs::SUB_PROPERTY_OF => "under",
            rdfs::DOMAIN if triple.object.is_named_node() => "from",
            rdfs::RANGE if triple.object.is_named_node() => "to",
            _ => continue,
        };
        definition.facts.push((relation, cell));
    }
    render(&Ontology { root, terms })
}

#[derive(Template)]
#[template(path = "api.html")]
struct Api<'a> {
    root: &'a str,
    /// Each with its method, path and summary.
    operations: Vec<(&'static str, &'a str, &'a str)>,
    tables: &'static [&'static str],
}

pub fn api(Address { root, .. }: &Address, description: &OpenApi) -> Page {
    let operations = description.paths.paths.iter().filter(|(path, _)| !path.starts_with("/api/queries/")).flat_map(
        |(path, item)| {
            let methods = [("GET", &item.get), ("POST", &item.post), ("DELETE", &item.delete)].into_iter();
            methods.filter_map(|(method, operation)| {
                Some((method, path.as_str(), operation.as_ref()?.summary.as_deref()?))
            })
        },
    );
    render(&Api { root, operations: operations.collect(), tables: Table::NAMES })
}
