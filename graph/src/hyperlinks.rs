//! Where the references in a file should lead.

use jurigraph_document::{Document, Mention, Span};
use jurigraph_intake::{Catalogue, Linkable};
use jurigraph_ontology::Name;

use crate::error::Result;
use crate::library::Snapshot;
use crate::linker::{Link, Linker};

impl Link {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Linked { .. } => "linked",
            Self::Ambiguous(_) => "ambiguous",
            Self::Unresolved => "unresolved",
        }
    }

    /// The work or its provisions; or the candidates, if it is ambiguous.
    pub fn names(&self) -> Vec<Name> {
        match self {
            Self::Linked { work, paths, .. } => paths.iter().map(|path| work.name().at(path)).collect(),
            Self::Ambiguous(works) => works.iter().map(|work| work.name()).collect(),
            Self::Unresolved => Vec::new(),
        }
    }

    /// What a hyperlink opens: the first provision, in the version that is meant.
    pub fn destination(&self) -> Option<Name> {
        let Self::Linked { work, paths, version } = self else { return None };
        Some(Name { expression: version.clone(), ..work.name().at(paths.first()?) })
    }
}

/// A link for each reference. Without a library none is resolved.
pub fn resolve(document: &Document, references: &[Mention], library: Option<&Snapshot<'_>>) -> Result<Vec<Link>> {
    let mut linker = library.map(Linker::new);
    let link = |mention| {
        linker
            .as_mut()
            .map_or(Ok(Link::Unresolved), |linker| linker.resolve(mention, &document.text, &document.metadata))
    };
    references.iter().map(link).collect()
}

/// The address of each reference that has one: the work's URL in the metadata, else the work in the store, else
/// its official source. If the store holds the file, its corrections apply.
pub fn addresses(
    linkable: &Linkable<'_>,
    catalogue: &Catalogue,
    library: Option<&Snapshot<'_>>,
) -> Result<Vec<(Span, String)>> {
    let corrected = library.map(|library| library.corrected_in_file(linkable)).transpose()?.flatten();
    let (references, mut addresses) = (corrected.as_ref().unwrap_or(&linkable.references), Vec::new());
    for (mention, link) in references.iter().zip(resolve(&linkable.document, references, library)?) {
        let address = match (&link, link.destination(), library) {
            (Link::Linked { work, .. }, Some(name), Some(library)) => {
                let listed = catalogue.url_for(&library.keys(work.id)?).map(String::from);
                let stored =
                    library.document_for(work.id, &name)?.map(|document| library.metadata(document)).transpose()?;
                Some(
                    listed
                        .or(stored.and_then(|metadata| metadata.url))
                        .unwrap_or(library.base_iri()?.mint(&name).into_string()),
                )
            }
            (Link::Ambiguous(_), ..) => None,
            _ => {
                let keys: Vec<_> = mention
                    .targets
                    .iter()
                    .take(1)
                    .map(|target| &target.key)
                    .chain(&mention.parallel)
                    .cloned()
                    .collect();
                catalogue.url_for_mention(&keys, mention).map(String::from).or_else(|| official_source(mention))
            }
        };
        addresses.extend(address.map(|address| (mention.span, address)));
    }
    Ok(addresses)
}

pub fn official_source(mention: &Mention) -> Option<String> {
    let target = mention.targets.first()?;
    std::iter::once(&target.key).chain(&mention.parallel).find_map(|key| key.official_iri(&target.path))
}
