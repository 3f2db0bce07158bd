//! Jurigraph's store: the library that holds the truth, the linker, and the RDF graph that follows the library.

pub mod analyses;
mod error;
mod flint;
mod ingest;
mod library;
mod linker;
mod projection;
pub mod rdf;
pub mod sparql;
mod store;

pub use error::StoreError;
pub use ingest::{Event, Summary};
pub use library::{
    Change, ChangedLink, Citing, HarvestStatus, HarvestedFile, Held, Library, LinkCounts, Order, Removal, Remover,
    Renewal, Snapshot, Status, Work, WorkId,
};
pub use linker::{Link, Linker};
pub use projection::{Checked, Checkpoint, Graph, Progress};
pub use store::Store;
