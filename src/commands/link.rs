use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use jurigraph_document::Mention;
use jurigraph_graph::{Link, Linker, Store, StoreError};
use jurigraph_intake::Linkable;
use jurigraph_ontology::Name;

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
    let mut linker = snapshot.as_ref().map(Linker::new);
    let document = &linkable.document;

    let mut address_of = |mention: &Mention| -> Result<Option<String>> {
        let Some(target) = mention.targets.first() else { return Ok(None) };
        let link =
            linker.as_mut().map(|linker| linker.resolve(mention, &document.text, &document.metadata)).transpose()?;
        Ok(match (link, &snapshot) {
            (Some(Link::Linked { work, paths, version }), Some(library)) => {
                let name = Name {
                    work: work.identity.clone(),
                    expression: version,
                    fragment: paths.into_iter().next().filter(|path| !path.is_empty()),
                };
                let listed = input.catalogue.url_for(&library.keys(work.id)?).map(String::from);
                let stored =
                    library.document_for(work.id, &name)?.map(|document| library.metadata(document)).transpose()?;
                Some(
                    listed
                        .or(stored.and_then(|metadata| metadata.url))
                        .unwrap_or(library.base_iri()?.mint(&name).into_string()),
                )
            }
            (Some(Link::Ambiguous(_)), _) => None,
            _ => {
                let keys: Vec<_> = std::iter::once(&target.key).chain(&mention.parallel).cloned().collect();
                let listed = input.catalogue.url_for_mention(&keys, mention).map(String::from);
                listed.or_else(|| keys.iter().find_map(|key| key.official_iri(&target.path)))
            }
        })
    };
    let mut links = Vec::new();
    for mention in &linkable.references {
        links.extend(address_of(mention)?.map(|address| (mention.span, address)));
    }
    io::stdout().write_all(&linkable.markup.with_links(&links))?;
    eprintln!("{} references, {} with an address", linkable.references.len(), links.len());
    Ok(ExitCode::SUCCESS)
}
