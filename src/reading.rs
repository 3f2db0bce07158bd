//! The options that say which documents to read, and how.

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jurigraph_document::Kind;
use jurigraph_intake::{Aid, Catalogue, Defaults, Input, jurisdiction_code};

use crate::files::{in_file, read_bytes};
use crate::options::{Common, wrong_call};

#[derive(Args)]
pub struct Reading {
    /// Files, folders and archives; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Names the documents without a public identity: local/NAME/… [default: the name of the folder or file]
    #[arg(long, value_name = "NAME", value_parser = collection_name)]
    collection: Option<String>,
    #[command(flatten)]
    knowledge: Knowledge,
    /// How frames are drafted: rules, or the published baseline
    #[arg(long, default_value_t, value_name = "METHOD")]
    method: jurigraph_frames::Method,
    /// Labels the roles of frames with a model from `train roles`
    #[arg(long, value_name = "MODEL")]
    roles: Option<PathBuf>,
}

// What the user knows that the files don't say.
#[derive(Args)]
pub struct Knowledge {
    /// The kind of the documents that don't state their own
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Option<Kind>,
    /// The jurisdiction of the documents that don't state their own, such as us or nl
    #[arg(long, value_name = "CODE", value_parser = jurisdiction_code)]
    jurisdiction: Option<String>,
    /// A CSV, TSV or xlsx table with titles, dates, citations, aliases or URLs, by a column `file` or `key`
    #[arg(long, value_name = "TABLE")]
    metadata: Option<PathBuf>,
    /// A table of further acts to know by name, with the columns `key` and `name`
    #[arg(long, value_name = "TABLE")]
    acts: Option<PathBuf>,
    /// Adds the mentions of a model from `train tagger`
    #[arg(long, value_name = "MODEL")]
    tagger: Option<PathBuf>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(<&str>::from)).try_map(|kind| kind.parse::<Kind>())
}

fn collection_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name.contains('/') {
        Err("a collection's name is not empty and has no /")
    } else {
        Ok(name.into())
    }
}

impl Reading {
    pub fn into_input(self, common: &Common) -> anyhow::Result<Input> {
        let mut input = self.knowledge.into_input(self.paths, common)?;
        read_option(self.roles, |model, extension| input.add_aid(Aid::Roles, model, extension))?;
        Ok(Input { collection: self.collection, frame_method: self.method, ..input })
    }
}

impl Knowledge {
    pub fn into_input(self, paths: Vec<PathBuf>, common: &Common) -> anyhow::Result<Input> {
        let mut input = Input {
            defaults: Defaults { kind: self.kind, jurisdiction: self.jurisdiction },
            catalogue: read_option(self.metadata, Catalogue::read)?,
            ..Input::new(paths, common.threads())
        };
        for (aid, path) in [(Aid::Tagger, self.tagger), (Aid::Acts, self.acts)] {
            read_option(path, |bytes, extension| input.add_aid(aid, bytes, extension))?;
        }
        Ok(input)
    }
}

/// Parses the file that an option names, from its bytes and extension.
fn read_option<T: Default, E: fmt::Display>(
    path: Option<PathBuf>,
    parse: impl FnOnce(&[u8], &str) -> Result<T, E>,
) -> anyhow::Result<T> {
    let Some(path) = path else { return Ok(T::default()) };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let parsed = read_bytes(&path).and_then(|bytes| parse(&bytes, &extension).map_err(in_file(&path)));
    parsed.map_err(wrong_call)
}
