//! The named queries: those built in, and the operator's own.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use include_dir::{Dir, include_dir};
use jurigraph_graph::sparql::{NamedQueries, NamedQuery};

use crate::files::{in_file, read_bytes};
use crate::options::WrongCall;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/queries");

#[derive(Args)]
pub struct OwnQueries {
    /// A folder of further named queries, each a file NAME.rq. They take the place of built-in ones of the same name
    #[arg(long, value_name = "DIR", env = "JURIGRAPH_QUERIES")]
    queries: Option<PathBuf>,
}

pub fn built_in() -> NamedQueries {
    let named = |file: &include_dir::File<'_>| {
        Some((file.path().file_stem()?.to_str()?.into(), NamedQuery::parse(file.contents_utf8()?).ok()?))
    };
    BUILT_IN.files().filter_map(named).collect()
}

pub fn parse(bytes: &[u8]) -> Result<NamedQuery> {
    Ok(NamedQuery::parse(&jurigraph_intake::decode(bytes)?)?)
}

impl OwnQueries {
    pub fn with_built_in(&self) -> Result<NamedQueries> {
        let mut queries = built_in();
        let Some(folder) = &self.queries else { return Ok(queries) };
        for entry in folder.read_dir().map_err(|error| anyhow!(WrongCall(format!("{}: {error}", folder.display()))))? {
            let path = entry?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rq")) && !name.starts_with('.')
            {
                queries.insert(jurigraph_ontology::slug(&name), parse(&read_bytes(&path)?).map_err(in_file(&path))?);
            }
        }
        Ok(queries)
    }
}
