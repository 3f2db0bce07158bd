//! What `query` and `serve` share: the named queries, built in or the operator's own, and the endpoints in reach.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use include_dir::{Dir, include_dir};
use jurigraph_graph::sparql::{NamedQueries, NamedQuery};
use oxigraph::model::NamedNode;

use crate::files::{in_file, read_bytes};
use crate::options::wrong_call;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/queries");

#[derive(Args)]
pub struct Querying {
    /// A folder of further named queries, each a file NAME.rq. They take the place of built-in ones of the same name
    #[arg(long, value_name = "DIR", env = "JURIGRAPH_QUERIES")]
    queries: Option<PathBuf>,
    /// An endpoint that SERVICE may reach; repeatable
    #[arg(long, value_name = "URL", value_parser = web_address)]
    pub service: Vec<String>,
}

fn web_address(written: &str) -> Result<String, &'static str> {
    let is_web = written.starts_with("http://") || written.starts_with("https://");
    NamedNode::new(written).ok().filter(|_| is_web).map(NamedNode::into_string).ok_or("give an http or https address")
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

impl Querying {
    pub fn named(&self) -> Result<NamedQueries> {
        let mut queries = built_in();
        let Some(folder) = &self.queries else { return Ok(queries) };
        for entry in folder.read_dir().map_err(|error| wrong_call(format!("{}: {error}", folder.display())))? {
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
