//! End-to-end tests: the built program, real stores, real HTTP clients and a real browser.

mod bills;
mod browser;
mod containers;
mod corrections;
mod extract;
mod frames;
mod graph;
mod harvest;
mod http;
mod ingest;
mod link;
mod linking;
mod national;
mod partitions;
mod recovery;
mod removal;
mod settings;
mod sparql_limits;
mod support;
mod tagger;
mod topics;
mod treaties;
mod upgrades;
