//! End-to-end tests: the built program, real stores, real HTTP clients and a real browser.

mod browser;
mod extract;
mod graph;
mod http;
mod ingest;
mod linking;
mod recovery;
mod sparql_limits;
mod support;
