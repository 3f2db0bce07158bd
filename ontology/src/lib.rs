//! The names that Jurigraph publishes: citation keys, provision paths, IRIs and RDF terms.

mod iri;
mod key;
pub mod path;
pub mod terms;

pub use iri::{BaseIri, ExpressionName, InvalidBaseIri, Name};
pub use key::{Key, country_of, slug};

/// Our ontology, in Turtle.
pub const ONTOLOGY: &str = concat!(
    include_str!("../ontology.ttl"),
    include_str!("../topics.ttl"),
    include_str!("../bills.ttl"),
    include_str!("../treaties.ttl")
);

/// The SHACL shapes that our triples fit, in Turtle.
pub const SHAPES: &str = include_str!("../shapes.ttl");
