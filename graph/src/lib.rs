//! Jurigraph's store: the library that holds the truth, the linker, and the RDF graph that follows the library.

pub mod analyses;
mod error;

pub mod hyperlinks;
mod ingest;
mod library;
mod linker;
mod projection;
pub mod rdf;
pub mod search;
pub mod sparql;
mod store;
pub mod tables;

pub use error::StoreError;
pub use ingest::{Event, Summary};
pub use library::{
    Change, ChangedLink, Citer, DocumentId, HarvestStatus, HarvestedFile, Held, Library, LinkCounts, Occurrence,
    Removal, Remover, Renewal, Snapshot, Status, Work, WorkId, not_one_work,
};
pub use linker::{Link, Linker};
pub use projection::{Checked, Checkpoint, Graph, Progress};
pub use store::Store;
