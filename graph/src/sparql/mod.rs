//! SPARQL queries, each run in a worker process.
//!
//! Oxigraph can't be made to stop a query, to cap its memory or to survive its nesting. A process can.

mod evaluate;
mod pool;
mod protocol;
mod rewrite;
mod sorting;
mod worker;

use std::time::Duration;

use serde::{Deserialize, Serialize};
pub use tempfile::SpooledData;

pub use self::pool::{Answer, Workers};
pub use self::worker::{WORKER_COMMAND, serve_queries};

pub const MOST_QUERY_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub query: String,
    /// If either list has entries, together they replace the query's own dataset.
    pub default_graphs: Vec<String>,
    pub named_graphs: Vec<String>,
    /// The media type for the result of `SELECT` or `ASK`, if the client accepts any.
    pub solutions_type: Option<String>,
    /// The same for `CONSTRUCT` and `DESCRIBE`.
    pub graph_type: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// It includes the wait for a free worker.
    pub time: Duration,
    pub memory_megabytes: u64,
    pub result_megabytes: u64,
    pub workers: usize,
}

#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub enum QueryError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Format(String),
    #[error("SPARQL Update is not accepted; documents are added with `jurigraph ingest`")]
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
    #[error("all {0} query workers stayed busy for the whole time limit; try again later")]
    Busy(usize),
    #[error("the query failed: {0}")]
    Failed(String),
}

impl From<std::io::Error> for QueryError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
