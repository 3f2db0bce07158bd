//! Triples as a response.

use std::io;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use jurigraph_graph::rdf;
use jurigraph_ontology::terms::PREFIXES;
use oxigraph::io::RdfFormat;
use oxigraph::model::{Quad, TermRef};
use sophia_api::prefix::Prefix;
use sophia_api::prelude::{Iri, IriRef, TripleSerializer};
use sophia_api::term::{BnodeId, LanguageTag, SimpleTerm};
use sophia_turtle::serializer::turtle::{TurtleConfig, TurtleSerializer};

use crate::negotiate::{GRAPH_TYPES, negotiate};
use crate::problem::{Problem, Result};

/// Nobody reads more than this by eye, and sorting it for them takes ten times as long as writing it.
const MOST_PRETTY_TRIPLES: usize = 2000;

const DESCRIPTION_PREFIXES: [(&str, &str); 4] = [
    ("dcat", "http://www.w3.org/ns/dcat#"),
    ("sd", "http://www.w3.org/ns/sparql-service-description#"),
    ("sh", "http://www.w3.org/ns/shacl#"),
    ("void", "http://rdfs.org/ns/void#"),
];

pub fn rdf_format(headers: &HeaderMap) -> Result<RdfFormat> {
    let format = negotiate(headers, GRAPH_TYPES).and_then(RdfFormat::from_media_type);
    format.ok_or_else(|| {
        Problem::new(StatusCode::NOT_ACCEPTABLE, "a graph comes as Turtle, N-Triples, JSON-LD or RDF/XML")
    })
}

pub fn rdf_response(triples: &[Quad], format: RdfFormat) -> Result<Response> {
    let is_pretty = format == RdfFormat::Turtle && triples.len() <= MOST_PRETTY_TRIPLES;
    let body = is_pretty.then(|| pretty_turtle(triples)).flatten().unwrap_or_else(|| rdf::write(triples, format))?;
    let media_type = format!(
        "{}{}",
        format.media_type(),
        if format.media_type().starts_with("text/") { "; charset=utf-8" } else { "" }
    );
    Ok(([(header::CONTENT_TYPE, media_type), (header::VARY, "accept".into())], body).into_response())
}

/// `None` if a term is one of RDF 1.2.
fn pretty_turtle(quads: &[Quad]) -> Option<io::Result<Vec<u8>>> {
    let triples = quads.iter().map(|quad| {
        Some([term(quad.subject.as_ref().into())?, term(quad.predicate.as_ref().into())?, term(quad.object.as_ref())?])
    });
    let triples: Vec<_> = triples.collect::<Option<_>>()?;
    let is_used = |(_, namespace): &&(&str, &str)| {
        let iri = |term: &SimpleTerm<'_>| matches!(term, SimpleTerm::Iri(iri) | SimpleTerm::LiteralDatatype(_, iri) if iri.starts_with(namespace));
        triples.iter().flatten().any(iri)
    };
    let prefixes = PREFIXES
        .iter()
        .chain(&DESCRIPTION_PREFIXES)
        .filter(is_used)
        .map(|&(prefix, iri)| (Prefix::new_unchecked(prefix.into()), Iri::new_unchecked(iri.into())));
    let (config, mut turtle) =
        (TurtleConfig::new().with_pretty(true).with_own_prefix_map(prefixes.collect()), Vec::new());
    let written = TurtleSerializer::new_with_config(&mut turtle, config)
        .serialize_graph(&triples)
        .map(drop)
        .map_err(io::Error::other);
    Some(written.map(|()| turtle))
}

fn term(term: TermRef<'_>) -> Option<SimpleTerm<'_>> {
    Some(match term {
        TermRef::NamedNode(node) => SimpleTerm::Iri(IriRef::new_unchecked(node.as_str().into())),
        TermRef::BlankNode(node) => SimpleTerm::BlankNode(BnodeId::new_unchecked(node.as_str().into())),
        TermRef::Literal(literal) if literal.direction().is_none() => match literal.language() {
            Some(language) => {
                SimpleTerm::LiteralLanguage(literal.value().into(), LanguageTag::new_unchecked(language.into()), None)
            }
            None => SimpleTerm::LiteralDatatype(
                literal.value().into(),
                IriRef::new_unchecked(literal.datatype().as_str().into()),
            ),
        },
        _ => return None,
    })
}
