//! What a document was made with, so that an upgrade can make its findings again without the user's options.

use std::collections::BTreeMap;
use std::num::NonZero;

use jurigraph_document::{Kind, Metadata};
use jurigraph_frames::Method;
use jurigraph_readers::{Defaults, read_act_names};
use jurigraph_tagger::Model;
use serde::{Deserialize, Serialize};

use crate::Input;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Versions {
    pub readers: u32,
    pub citations: String,
    pub frames: u32,
}

impl Versions {
    pub fn current() -> Self {
        Self {
            readers: jurigraph_readers::VERSION,
            citations: jurigraph_citations::EXTRACTOR.into(),
            frames: jurigraph_frames::VERSION,
        }
    }

    /// Those of the one release that kept no recipes.
    pub fn of_format_1() -> Self {
        Self { readers: 1, citations: "citations/1".into(), frames: 1 }
    }
}

/// What a file that an option names is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    Acts,
    Tagger,
    Roles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AidFile {
    pub hash: String,
    extension: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub versions: Versions,
    kind: Option<Kind>,
    jurisdiction: Option<String>,
    frame_method: String,
    /// The table itself is not kept, since it has the titles of documents that may be removed.
    pub has_catalogue: bool,
    pub aids: BTreeMap<Aid, AidFile>,
}

impl Recipe {
    /// The recipes without tables or models that could have given this metadata in a store of format 1.
    pub fn candidates_of_format_1(metadata: &Metadata) -> Vec<Self> {
        let mut candidates = Vec::new();
        for method in [Method::Rules, Method::Baseline] {
            for kind in std::iter::once(None).chain(Kind::ALL.iter().copied().map(Some)) {
                candidates.extend([None, metadata.jurisdiction.clone()].map(|jurisdiction| Self {
                    versions: Versions::of_format_1(),
                    kind,
                    jurisdiction,
                    frame_method: method.to_string(),
                    has_catalogue: false,
                    aids: BTreeMap::new(),
                }));
            }
        }
        candidates
    }

    /// The options that it stands for. Its aids must have their bytes.
    pub fn input(&self) -> Result<Input, String> {
        let mut input = Input {
            defaults: Defaults { kind: self.kind, jurisdiction: self.jurisdiction.clone() },
            frame_method: self.frame_method.parse().unwrap_or_default(),
            ..Input::new(Vec::new(), NonZero::<usize>::MIN)
        };
        self.aids.iter().try_for_each(|(&aid, file)| input.add_aid(aid, &file.bytes, &file.extension))?;
        Ok(input)
    }
}

impl Input {
    /// Takes the table or model in these bytes, or says what is wrong with them.
    pub fn add_aid(&mut self, aid: Aid, bytes: &[u8], extension: &str) -> Result<(), String> {
        let hash = blake3::hash(bytes);
        let model = || Model::from_bytes(bytes).map(|model| Some((model, hash))).map_err(|error| error.to_string());
        match aid {
            Aid::Acts => self.act_names = read_act_names(bytes, extension).map_err(|error| error.to_string())?,
            Aid::Tagger => self.tagger = model()?,
            Aid::Roles => self.roles = model()?,
        }
        self.aids.insert(aid, AidFile { hash: hash.to_string(), extension: extension.into(), bytes: bytes.into() });
        Ok(())
    }

    /// Its aids have no bytes.
    pub fn recipe(&self) -> Recipe {
        let by_hash =
            |file: &AidFile| AidFile { hash: file.hash.clone(), extension: file.extension.clone(), bytes: Vec::new() };
        Recipe {
            versions: Versions::current(),
            kind: self.defaults.kind,
            jurisdiction: self.defaults.jurisdiction.clone(),
            frame_method: self.frame_method.to_string(),
            has_catalogue: self.catalogue.digest().is_some(),
            aids: self.aids.iter().map(|(&aid, file)| (aid, by_hash(file))).collect(),
        }
    }
}
