//! What describes the whole: VoID and DCAT, the endpoint's service description, the ontology and the shapes.

use std::io;
use std::sync::{Arc, LazyLock};

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use jurigraph_ontology::{BaseIri, ONTOLOGY, SHAPES};
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{NamedNode, Quad};

use super::{rdf_format, rdf_response};
use crate::address::Address;
use crate::app::{App, Shared};
use crate::downloads::DUMP_EXTENSIONS;
use crate::negotiate::{GRAPH_TYPES, prefers_page};
use crate::portal;
use crate::problem::Result;

pub static ONTOLOGY_TRIPLES: LazyLock<Vec<Quad>> = LazyLock::new(|| parse(ONTOLOGY).expect("a test parses it"));
pub static SHAPE_TRIPLES: LazyLock<Vec<Quad>> = LazyLock::new(|| parse(SHAPES).expect("a test parses it"));

fn parse(turtle: &str) -> io::Result<Vec<Quad>> {
    Ok(RdfParser::from_format(RdfFormat::Turtle).for_slice(turtle).collect::<Result<_, _>>()?)
}

/// All that goes into it is an IRI, a number or a word of ours.
#[derive(Template)]
#[template(path = "dataset.ttl", escape = "none")]
struct Dataset {
    site: BaseIri,
    base: BaseIri,
    /// Each class of works, with its count.
    classes: Vec<(String, i64)>,
    graphs: Vec<NamedNode>,
    /// Extensions and media types.
    dumps: Vec<(&'static str, &'static str)>,
    is_federated: bool,
}

/// The service's description is one with that of its dataset.
pub async fn service_description(app: &Arc<App>, headers: &HeaderMap) -> Result<Response> {
    let format = rdf_format(headers).unwrap_or(RdfFormat::Turtle);
    let host =
        headers.get(header::HOST).and_then(|host| format!("http://{}/", host.to_str().ok()?).parse::<BaseIri>().ok());
    app.read(move |reader| {
        let dump = |extension| Some((extension, RdfFormat::from_extension(extension)?.media_type()));
        let dataset = Dataset {
            // A store that was never told its address is wherever the client found it.
            site: host.filter(|_| reader.base == BaseIri::default()).unwrap_or_else(|| reader.base.clone()),
            base: reader.base.clone(),
            classes: reader.library.works_by_kind()?.into_iter().collect(),
            graphs: reader.library.user_graphs()?,
            dumps: DUMP_EXTENSIONS.into_iter().filter_map(dump).collect(),
            is_federated: !reader.app.settings.limits.services.is_empty(),
        };
        rdf_response(&parse(&dataset.render()?)?, format)
    })
    .await
}

pub async fn void(State(app): Shared, headers: HeaderMap) -> Result<Response> {
    service_description(&app, &headers).await
}

pub async fn ontology(address: Address, headers: HeaderMap) -> Result<Response> {
    if prefers_page(&headers, GRAPH_TYPES) {
        return Ok(([(header::VARY, "accept")], portal::ontology(&address)?).into_response());
    }
    rdf_response(&ONTOLOGY_TRIPLES, rdf_format(&headers)?)
}

pub async fn shapes(headers: HeaderMap) -> Result<Response> {
    rdf_response(&SHAPE_TRIPLES, rdf_format(&headers)?)
}
