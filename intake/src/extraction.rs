//! The way of one unit: its reader, and then each extractor.

use jurigraph_citations::overlay;
use jurigraph_document::{Document, Frame, Kind, Mention};
use jurigraph_frames::Extractor;
use jurigraph_ontology::Key;
use jurigraph_readers::{Format, ReadError};
use serde::{Deserialize, Serialize};

use crate::{Drafting, Input, Unit};

/// A document with its identity and findings.
#[derive(Serialize, Deserialize)]
pub struct Extraction {
    pub identity: Key,
    pub document: Document,
    pub mentions: Vec<Mention>,
    pub frames: Vec<Frame>,
}

impl Unit {
    pub fn extract(&self, input: &Input) -> Result<Vec<Extraction>, ReadError> {
        let documents = self.documents(&self.context(input))?;
        let extraction = |mut document: Document| {
            let identity = self.identity(&document);
            let mentions = input.mentions(&document, &identity);
            document.links = Vec::new();
            Ok(Extraction { frames: self.frames(&document, input)?, identity, document, mentions })
        };
        documents.into_iter().map(extraction).collect()
    }

    pub(crate) fn frames(&self, document: &Document, input: &Input) -> Result<Vec<Frame>, ReadError> {
        let extractor = Extractor { method: input.frame_method, roles: input.roles.as_ref().map(|(model, _)| model) };
        if input.drafts_frames == Drafting::None
            || input.drafts_frames == Drafting::Statutes && document.metadata.kind != Kind::Statute
        {
            return Ok(Vec::new());
        }
        if self.format != Format::Conllu {
            return Ok(extractor.frames(document));
        }
        let source = jurigraph_readers::decode(&self.bytes)?;
        let trees = jurigraph_syntax::read_conllu(&source)?;
        Ok(if trees.iter().all(|tree| tree.is_sound()) {
            extractor.frames_of_trees(document, trees)
        } else {
            extractor.frames(document)
        })
    }
}

impl Input {
    pub(crate) fn mentions(&self, document: &Document, identity: &Key) -> Vec<Mention> {
        if !self.finds_citations {
            return Vec::new();
        }
        let mut mentions = jurigraph_citations::find(document, &self.act_names);
        if let Some((model, _)) = &self.tagger {
            // A grammar's mention has the better key, so the model only adds to them.
            let (references, others): (Vec<_>, Vec<_>) =
                mentions.into_iter().partition(|mention| mention.kind.is_reference());
            let (tagged, tagged_others) =
                model.mentions(document).into_iter().partition(|mention| mention.kind.is_reference());
            mentions = [overlay(tagged, references), overlay(tagged_others, others)].concat();
            mentions.sort_by_key(|mention| mention.span);
            mentions.dedup_by_key(|mention| mention.span);
        }
        let this_document = Key::this_document();
        let targets = mentions.iter_mut().flat_map(|mention| &mut mention.targets);
        targets.filter(|target| target.key == this_document).for_each(|target| target.key = identity.clone());
        mentions
    }
}
