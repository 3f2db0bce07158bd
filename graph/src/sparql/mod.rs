//! SPARQL queries, each run in a worker process.
//!
//! Oxigraph can't be made to stop a query, to cap its memory or to survive its nesting. A process can.

mod evaluate;
mod matches;
mod named;
mod pool;
mod protocol;
mod rewrite;
mod service;
mod sorting;
mod walk;
mod worker;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::named::{NamedQueries, NamedQuery, Parameter, ParameterKind};
pub use self::pool::{Answer, Spool, Workers};
pub use self::worker::{WORKER_COMMAND, serve_queries};

pub const MOST_QUERY_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub query: String,
    /// Variables with the terms, in N-Triples, that take their places.
    pub bindings: Vec<(String, String)>,
    /// If either list has entries, together they replace the query's own dataset.
    pub default_graphs: Vec<String>,
    pub named_graphs: Vec<String>,
    /// The media type for the result of `SELECT` or `ASK`, if the client accepts any.
    pub solutions_type: Option<String>,
    /// The same for `CONSTRUCT` and `DESCRIBE`.
    pub graph_type: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// It includes the wait for a free worker.
    pub time: Duration,
    pub memory_megabytes: u64,
    pub result_megabytes: u64,
    pub workers: usize,
    /// How many more queries may wait for a worker.
    pub queue: usize,
    pub cache_megabytes: u64,
    /// The endpoints that `SERVICE` may reach.
    pub services: Vec<String>,
}

#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub enum QueryError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Format(String),
    #[error(
        "SPARQL Update is not accepted; write with `jurigraph ingest`, `remove` and `correct`, or with the write token through /api/documents, /api/corrections and the Graph Store Protocol at /graph"
    )]
    Update,
    #[error("the query is longer than the limit of {} MB", MOST_QUERY_BYTES >> 20)]
    Length,
    #[error("the query is nested deeper than the limit of a worker's stack allows")]
    Nesting,
    #[error("the query ran past the time limit of {0} seconds")]
    Time(f64),
    #[error("the query needed more than the memory limit of {0} MB")]
    Memory(u64),
    #[error("the result is larger than the size limit of {0} MB; use LIMIT and OFFSET, or a dump")]
    Size(u64),
    #[error("the queue for the limit of {0} queries at once is full or too slow; try again later")]
    Busy(usize),
    #[error("{0}")]
    Service(String),
    #[error("the query failed: {0}")]
    Failed(String),
}

impl From<std::io::Error> for QueryError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<crate::StoreError> for QueryError {
    fn from(error: crate::StoreError) -> Self {
        match error {
            crate::StoreError::Request(message) => Self::Invalid(message),
            other => Self::Failed(other.to_string()),
        }
    }
}
