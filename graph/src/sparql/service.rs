//! `SERVICE`, for an endpoint that the operator lists.

use std::io;

use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsParser, ReaderQueryResultsParserOutput};
use oxigraph::sparql::{QuerySolutionIter, ServiceHandler};
use oxiri::Iri;
use spargebra::Query;
use spargebra::algebra::GraphPattern;

pub struct Endpoint(pub String);

impl ServiceHandler for Endpoint {
    type Error = io::Error;

    /// The worker's limits of time and memory bound this too.
    fn handle(&self, pattern: &GraphPattern, base_iri: Option<&Iri<String>>) -> io::Result<QuerySolutionIter<'static>> {
        let failed = |cause: &dyn std::fmt::Display| io::Error::other(format!("SERVICE <{}> failed: {cause}", self.0));
        let query = Query::Select { dataset: None, pattern: pattern.clone(), base_iri: base_iri.cloned() };
        // A redirect could lead to a host that is not listed.
        let request = ureq::post(&self.0).config().max_redirects(0).build();
        let request = request.header("accept", "application/sparql-results+json, application/sparql-results+xml;q=0.9");
        let request = request.header("user-agent", concat!("Jurigraph/", env!("CARGO_PKG_VERSION")));
        let reply = request.send_form([("query", query.to_string())]).map_err(|error| failed(&error))?;
        let format = reply
            .body()
            .mime_type()
            .and_then(QueryResultsFormat::from_media_type)
            .filter(|_| reply.status().is_success());
        let format =
            format.ok_or_else(|| failed(&format_args!("it answered {} with no SPARQL results", reply.status())))?;
        match QueryResultsParser::from_format(format)
            .for_reader(reply.into_body().into_reader())
            .map_err(|error| failed(&error))?
        {
            ReaderQueryResultsParserOutput::Solutions(solutions) => Ok(solutions.into()),
            ReaderQueryResultsParserOutput::Boolean(_) => Err(failed(&"it answered with a boolean")),
        }
    }
}
