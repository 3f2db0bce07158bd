use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use jurigraph_graph::{Store, StoreError, hyperlinks};
use jurigraph_intake::Linkable;

use crate::files::{in_file, read_bytes};
use crate::options::{Common, Knowledge};

/// Prints an HTML, XML or text file with its citations as hyperlinks, and nothing else changed
///
/// A link goes to the work's URL in the metadata, else to the work in the store, else to its official source.
/// Text and Markdown get Markdown links.
#[derive(Args)]
pub struct Arguments {
    /// - is standard input
    file: PathBuf,
    #[command(flatten)]
    knowledge: Knowledge,
}

pub fn run(Arguments { file, knowledge }: Arguments, common: &Common) -> Result<ExitCode> {
    let (bytes, input) = (read_bytes(&file)?, knowledge.into_input(Vec::new(), common)?);
    let linkable = Linkable::read(&bytes, &file.to_string_lossy(), &input).map_err(in_file(&file))?;
    let mut library = match Store::open(&common.store_folder()) {
        Err(StoreError::Missing(_)) if common.store.is_none() => None,
        store => Some(store?.library()?),
    };
    let snapshot = library.as_mut().map(|library| library.snapshot()).transpose()?;
    let links = hyperlinks::addresses(&linkable, &input.catalogue, snapshot.as_ref())?;
    io::stdout().write_all(&linkable.markup.with_links(&links))?;
    eprintln!("{} references, {} with an address", linkable.references.len(), links.len());
    Ok(ExitCode::SUCCESS)
}
