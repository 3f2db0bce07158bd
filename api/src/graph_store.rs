//! The Graph Store Protocol, for the user's own named graphs. The default graph is ours, and can only be read.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Multipart, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use jurigraph_graph::rdf;
use jurigraph_intake::MOST_MEGABYTES;
use oxigraph::io::RdfFormat;
use oxigraph::model::{GraphName, NamedNode};
use serde::Deserialize;

use crate::address::Address;
use crate::app::{App, Shared};
use crate::guard::Editor;
use crate::linked_data::{rdf_format, rdf_response};
use crate::negotiate::content_type;
use crate::problem::{Problem, Result};

pub fn routes() -> Router<Arc<App>> {
    let methods = get(read).put(write).post(write).delete(delete).layer(DefaultBodyLimit::max(MOST_MEGABYTES << 20));
    Router::new().route("/graph", methods.clone()).route("/graph/{*name}", methods)
}

enum Target {
    Named(NamedNode),
    Default,
    Store,
}

#[derive(Deserialize)]
struct Choice {
    graph: Option<String>,
    default: Option<String>,
}

impl FromRequestParts<Arc<App>> for Target {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Query(Choice { graph, default }) = Query::try_from_uri(&request.uri).map_err(Problem::invalid)?;
        let iri = match (Address::of(request.uri.path()).rest.as_str(), graph, default) {
            ("", None, None) => return Ok(Self::Store),
            ("", None, Some(_)) => return Ok(Self::Default),
            ("", Some(iri), None) => iri,
            (name, None, None) => format!("{}graph/{name}", app.workers.checkpoint().base),
            _ => return Err(Problem::invalid("name one graph: by its own address, by ?graph=IRI or by ?default")),
        };
        NamedNode::new(&iri)
            .map(Self::Named)
            .map_err(|error| Problem::invalid(format!("the graph {iri:?} is no IRI: {error}")))
    }
}

fn not_writable() -> Problem {
    Problem::new(
        StatusCode::FORBIDDEN,
        "The default graph is made from the documents. Name a graph of your own, with ?graph=IRI.",
    )
}

async fn read(State(app): Shared, target: Target, headers: HeaderMap) -> Result<Response> {
    let format = rdf_format(&headers)?;
    let iri = match target {
        Target::Named(iri) => iri,
        Target::Default => {
            return crate::downloads::stream(&app, format.media_type(), move |library, output| {
                rdf::dump_ours(library, format, output)
            });
        }
        Target::Store => {
            return Err(Problem::invalid("name a graph with ?graph=IRI or ?default; /download/dump.nq has them all"));
        }
    };
    app.read(move |reader| {
        // The nodes of an imported interpretation have IRIs under that of their graph.
        let holder = iri.as_str().split_once("/~").map(|(graph, _)| NamedNode::new_unchecked(graph));
        let is_graph = reader.library.has_user_graph(&iri)?;
        let mut quads = reader.library.user_graph(holder.as_ref().filter(|_| !is_graph).unwrap_or(&iri))?;
        quads.retain(|quad| is_graph || quad.subject == iri.as_ref().into() || quad.object == iri.as_ref().into());
        quads.iter_mut().for_each(|quad| quad.graph_name = GraphName::DefaultGraph);
        if quads.is_empty() && !is_graph { Err(Problem::not_found()) } else { rdf_response(&quads, format) }
    })
    .await
}

async fn write(State(app): Shared, _: Editor, target: Target, request: Request) -> Result<Response> {
    let replaces = request.method() == Method::PUT;
    let sources = sources(request).await?;
    let graph = match target {
        Target::Named(iri) => iri,
        Target::Store if !replaces => {
            app.workers.checkpoint().base.join(format_args!("graph/{}", oxigraph::model::BlankNode::default().as_str()))
        }
        Target::Default | Target::Store => return Err(not_writable()),
    };
    let location = [(header::LOCATION, graph.as_str().to_owned())];
    let is_new = app.write(move |store| Ok(store.library()?.write_graph(&graph, &sources, replaces)?)).await?;
    Ok(if is_new { (StatusCode::CREATED, location).into_response() } else { StatusCode::NO_CONTENT.into_response() })
}

/// The body, or each file of a form.
async fn sources(request: Request) -> Result<Vec<(RdfFormat, Vec<u8>)>> {
    let (media_type, mut sources) = (content_type(request.headers()), Vec::new());
    let unknown = || {
        Problem::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "send Turtle, N-Triples, JSON-LD or RDF/XML, with its Content-Type",
        )
    };
    if media_type != "multipart/form-data" {
        let format = RdfFormat::from_media_type(&media_type).ok_or_else(unknown)?;
        let body = Bytes::from_request(request, &()).await.map_err(|error| Problem::new(error.status(), error))?;
        return Ok(vec![(format, body.into())]);
    }
    let mut form = Multipart::from_request(request, &()).await.map_err(Problem::invalid)?;
    while let Some(file) = form.next_field().await.map_err(Problem::invalid)? {
        let by_name = file.file_name().and_then(|name| RdfFormat::from_extension(name.rsplit('.').next()?));
        let format = by_name.or_else(|| RdfFormat::from_media_type(file.content_type()?)).ok_or_else(unknown)?;
        sources.push((format, file.bytes().await.map_err(|error| Problem::new(error.status(), error))?.into()));
    }
    if sources.is_empty() { Err(Problem::invalid("the form has no file")) } else { Ok(sources) }
}

async fn delete(State(app): Shared, _: Editor, target: Target) -> Result<StatusCode> {
    let Target::Named(graph) = target else { return Err(not_writable()) };
    let was_held = app.write(move |store| Ok(store.library()?.delete_graph(&graph)?)).await?;
    if was_held { Ok(StatusCode::NO_CONTENT) } else { Err(Problem::not_found()) }
}
