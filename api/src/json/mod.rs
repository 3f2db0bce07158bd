//! The JSON API. Each module has the shapes of its answers, the functions that fill them, and the routes; the portal
//! renders the same shapes.

pub mod annotations;
pub mod bills;
pub mod changes;
pub mod citations;
pub mod comparisons;
pub mod documents;
pub mod drafts;
pub mod excerpt;
pub mod frames;
pub mod lookup;
pub mod paging;
pub mod queries;
pub mod search;
mod suggestions;
pub mod topics;
pub mod treaties;
mod writes;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header;
use axum::routing::get;
use jurigraph_graph::sparql::NamedQueries;
use jurigraph_intake::MOST_MEGABYTES;
use jurigraph_ontology::BaseIri;
use serde::Deserialize;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder, Server};
use utoipa::{IntoParams, OpenApi};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::address::Address;
use crate::app::App;
use crate::portal;
use crate::problem::Problem;

pub const MOST_POSTED_BYTES: usize = 16 << 20;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Jurigraph",
        description = "Legal documents, their citations, and what was found in them. Offsets count Unicode code points."
    ),
    components(schemas(Problem))
)]
struct Api;

/// The last parameter of a path.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct Id {
    /// What follows `/id/` in an IRI, any other key of the work, or a citation. Slashes need no escaping.
    #[expect(dead_code, reason = "it is read from the address, where its escapes still show")]
    id: String,
}

pub fn routes(queries: &NamedQueries, base: &BaseIri) -> Router<Arc<App>> {
    let reads = OpenApiRouter::with_openapi(Api::openapi())
        .routes(routes!(search::list))
        .routes(routes!(search::search))
        .routes(routes!(documents::document))
        .routes(routes!(documents::provisions))
        .routes(routes!(documents::passage))
        .routes(routes!(citations::authorities))
        .routes(routes!(citations::cited_by))
        .routes(routes!(citations::missing))
        .routes(routes!(annotations::mentions))
        .routes(routes!(frames::frames))
        .routes(routes!(topics::topics))
        .routes(routes!(topics::topic))
        .routes(routes!(topics::topic_works))
        .routes(routes!(topics::topic_weights))
        .routes(routes!(topics::similar))
        .routes(routes!(bills::bill))
        .routes(routes!(bills::forecast))
        .routes(routes!(bills::forecasts))
        .routes(routes!(treaties::treaty))
        .routes(routes!(treaties::lineage))
        .routes(routes!(treaties::clause))
        .routes(routes!(comparisons::comparison))
        .routes(routes!(treaties::parties))
        .routes(routes!(drafts::draft))
        .routes(routes!(lookup::lookup))
        .routes(routes!(lookup::link))
        .routes(routes!(suggestions::predict))
        .routes(routes!(changes::changes))
        .routes(routes!(queries::list))
        .routes(routes!(queries::terms))
        .route("/api/queries/{name}", get(queries::run))
        .layer(DefaultBodyLimit::max(MOST_POSTED_BYTES));
    let writes = OpenApiRouter::new()
        .routes(routes!(writes::upload))
        .routes(routes!(writes::remove))
        .routes(routes!(writes::correct))
        .layer(DefaultBodyLimit::max(MOST_MEGABYTES << 20));
    let (router, mut description) = reads.merge(writes).split_for_parts();
    queries::describe(queries, &mut description.paths);
    complete(&mut description);
    // Without a server, clients start from the root of the host that they asked.
    let has_prefix = base.to_string().matches('/').count() > 3;
    description.servers = has_prefix.then(|| vec![Server::new(base.to_string().trim_end_matches('/'))]);

    let json = description.to_json().expect("a description has only string keys");
    let overview = Arc::new(description);
    router
        .route("/api/openapi.json", get(async move || ([(header::CONTENT_TYPE, "application/json")], json)))
        .route("/api", get(async move |address: Address| portal::api(&address, &overview)))
}

/// Adds what all operations share.
fn complete(description: &mut utoipa::openapi::OpenApi) {
    let paths = std::mem::take(&mut description.paths.paths);
    description.paths.paths = paths.into_iter().map(|(path, item)| (path.replace("{*", "{"), item)).collect();
    let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    let problem =
        ResponseBuilder::new().description("What went wrong").content("application/problem+json", problem).build();
    for item in description.paths.paths.values_mut() {
        for operation in [&mut item.get, &mut item.post, &mut item.delete].into_iter().flatten() {
            operation.responses.responses.insert("default".into(), problem.clone().into());
            operation.tags = None;
        }
    }
    description.info.license = None;
    let components = description.components.get_or_insert_default();
    components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
}
