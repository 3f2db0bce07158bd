//! Triples as bytes, and the dump of a whole library.

use std::io::{self, Write};

use jurigraph_ontology::terms::PREFIXES;
use oxigraph::io::{RdfFormat, RdfSerializer};
use oxigraph::model::Quad;

use super::quads_of;
use crate::error::Result;
use crate::library::{Owner, Snapshot};

/// A serializer that declares our prefixes.
pub fn serializer(format: RdfFormat) -> RdfSerializer {
    let declare = |serializer: RdfSerializer, &(prefix, iri): &(&str, &str)| {
        serializer.with_prefix(prefix, iri).expect("our prefixes are IRIs")
    };
    PREFIXES.iter().fold(RdfSerializer::from_format(format), declare)
}

pub fn write(quads: &[Quad], format: RdfFormat) -> io::Result<Vec<u8>> {
    let mut writer = serializer(format).for_writer(Vec::with_capacity(quads.len() * 192));
    quads.iter().try_for_each(|quad| writer.serialize_quad(quad))?;
    writer.finish()
}

/// Writes every triple, in an order that depends only on what is held.
pub fn dump(library: &Snapshot<'_>, format: RdfFormat, output: impl Write) -> Result<()> {
    write_owned(library, &library.owners()?, format, output)
}

/// The same without the user's named graphs.
pub fn dump_ours(library: &Snapshot<'_>, format: RdfFormat, output: impl Write) -> Result<()> {
    let ours = library.owners()?.into_iter().filter(|owner| matches!(owner, Owner::Ours(_)));
    write_owned(library, &Vec::from_iter(ours), format, output)
}

fn write_owned(library: &Snapshot<'_>, owners: &[Owner], format: RdfFormat, mut output: impl Write) -> Result<()> {
    let base = library.base_iri()?;
    // Only where each line stands alone can the threads write their own.
    if matches!(format, RdfFormat::NQuads | RdfFormat::NTriples) {
        let lines = |library: &Snapshot<'_>, owner| Ok(write(&quads_of(library, &base, owner)?, format)?);
        library.each_in_parallel(owners, lines, |lines| Ok(output.write_all(&lines)?))?;
    } else {
        let mut writer = serializer(format).for_writer(&mut output);
        library.each_in_parallel(
            owners,
            |library, owner| quads_of(library, &base, owner),
            |quads| Ok(quads.iter().try_for_each(|quad| writer.serialize_quad(quad))?),
        )?;
        writer.finish()?;
    }
    Ok(output.flush()?)
}
