use axum::http::{HeaderMap, header};
use headers_accept::Accept;
use mediatype::MediaType;

pub const SOLUTION_TYPES: &[&str] = &[
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
    "application/json",
    "application/xml",
];

pub const GRAPH_TYPES: &[&str] = &[
    "text/turtle",
    "application/n-triples",
    "application/ld+json",
    "application/rdf+xml",
    "application/n-quads",
    "application/trig",
];

/// The offered media type that the client likes best. Without a preference it gets the first.
pub fn negotiate(headers: &HeaderMap, offered: &[&'static str]) -> Option<&'static str> {
    let asked = headers.get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
    // Parameters such as charset don't narrow the choice among our types.
    let without_parameters = |range: &str| {
        range
            .split(';')
            .enumerate()
            .filter(|(index, field)| *index == 0 || field.trim().starts_with("q="))
            .map(|(_, field)| field)
            .collect::<Vec<_>>()
            .join(";")
    };
    let ranges: Vec<_> =
        asked.flat_map(|value| value.split(',')).filter(|range| range.contains('/')).map(without_parameters).collect();
    let Some(accept) = ranges.join(",").parse::<Accept>().ok().filter(|_| !ranges.is_empty()) else {
        return offered.first().copied();
    };
    let types: Vec<_> = offered.iter().filter_map(|offer| MediaType::parse(offer).ok()).collect();
    let best = accept.negotiate(&types)?;
    Some(offered[types.iter().position(|offer| offer == best)?])
}

/// Whether the client likes a page better than any of these, as a browser does.
pub fn prefers_page(headers: &HeaderMap, others: &[&'static str]) -> bool {
    negotiate(headers, &[others, &["text/html"]].concat()) == Some("text/html")
}

/// The body's media type in lower case, without parameters.
pub fn content_type(headers: &HeaderMap) -> String {
    let given = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    given.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
