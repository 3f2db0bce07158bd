use std::io;
use std::path::PathBuf;

use jurigraph_ontology::BaseIri;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no store in {0}; make one with `jurigraph ingest`, or name another with --store")]
    Missing(PathBuf),
    #[error("{0} holds other files and no store; name a new or empty folder with --store")]
    Occupied(PathBuf),
    #[error("{0} is not a Jurigraph library")]
    Foreign(PathBuf),
    #[error("the store has format {found}, and this Jurigraph reads up to format {known}; use a newer release")]
    NewerFormat { found: i32, known: i32 },
    #[error(
        "the store mints its IRIs under {0}, as its first ingest set; leave out --base-iri, or move it with `jurigraph rebuild --base-iri`"
    )]
    OtherBaseIri(BaseIri),
    #[error("the store has no document {0}")]
    NotHeld(String),
    #[error("the backup {0} can't be restored: {1}")]
    BadBackup(PathBuf, Box<StoreError>),
    #[error("removed text is hidden but not yet purged, because {0}; run `jurigraph rebuild` when that has ended")]
    PurgeBlocked(&'static str),
    /// What was asked for can't be done as it was put.
    #[error("{0}")]
    Request(String),
    #[error("the library failed: {0}")]
    Library(#[from] rusqlite::Error),
    #[error("the library holds a damaged entry: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the graph failed: {0}")]
    Graph(#[from] oxigraph::store::StorageError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;
