//! The output of `extract --format ingest`: a line of JSON for each unit, with all that an ingest would make of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use jurigraph_document::{Condition, Span};
use jurigraph_readers::{Format, ReadError};
use serde::{Deserialize, Serialize};

use crate::{Extraction, Fingerprint, Input, Recipe, Source, Unit};

const LAYOUT: u32 = 1;
const OPENING: &[u8] = b"{\"jurigraph_extracted\":";

/// A unit whose reading and extracting is done.
pub struct Extracted {
    pub unit: Unit,
    pub fingerprint: Fingerprint,
    pub recipe: Recipe,
    /// None for the user's own RDF, which only an ingest parses.
    pub extractions: Vec<Extraction>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    jurigraph_extracted: u32,
    source: Source,
    rdf_syntax: Option<String>,
    fingerprint: Fingerprint,
    recipe: Recipe,
    extractions: Vec<Extraction>,
    original: String,
}

impl Extracted {
    pub fn new(unit: Unit, input: &Input) -> Result<Self, ReadError> {
        let extractions = if let Format::Rdf(_) = unit.format { Vec::new() } else { unit.extract(input)? };
        Ok(Self { fingerprint: unit.fingerprint(input), recipe: input.recipe(), extractions, unit })
    }

    /// With its line break.
    pub fn into_json_line(self) -> Vec<u8> {
        let Self { unit: Unit { source, format, bytes }, fingerprint, recipe, extractions } = self;
        let rdf_syntax = if let Format::Rdf(syntax) = format { Some(syntax.into()) } else { None };
        let original = BASE64_STANDARD.encode(bytes);
        let line = Line { jurigraph_extracted: LAYOUT, source, rdf_syntax, fingerprint, recipe, extractions, original };
        let mut json = serde_json::to_vec(&line).expect("a line has only string keys");
        json.push(b'\n');
        json
    }

    /// What a unit holds, if it is such a line.
    pub fn parse(unit: &Unit) -> Result<Option<Self>, ReadError> {
        let Some(rest) = unit.bytes.strip_prefix(OPENING) else { return Ok(None) };
        let malformed = |cause: String| ReadError::Malformed { format: "output of `extract --format ingest`", cause };
        if !rest.starts_with(format!("{LAYOUT},").as_bytes()) {
            return Err(malformed("another release of Jurigraph wrote it".into()));
        }
        let Line { source, rdf_syntax, fingerprint, recipe, extractions, original, .. } =
            serde_json::from_slice(&unit.bytes).map_err(|error| malformed(error.to_string()))?;
        if !extractions.iter().all(is_sound) {
            return Err(malformed("its findings don't fit its text".into()));
        }
        let bytes = BASE64_STANDARD.decode(original).map_err(|error| malformed(error.to_string()))?;
        let format = rdf_syntax.map_or(Format::Json, |syntax| Format::detect(&syntax, b""));
        Ok(Some(Self { unit: Unit { source, format, bytes }, fingerprint, recipe, extractions }))
    }
}

/// Everything that shows a document cuts its text at these offsets.
fn is_sound(Extraction { document, mentions, frames, .. }: &Extraction) -> bool {
    let parts = document.parts.iter().flat_map(|part| [part.span, Span::new(part.span.start, part.body_start)]);
    let mentioned = mentions.iter().flat_map(|mention| [Some(mention.span), mention.case_name]).flatten();
    let roles = frames.iter().flat_map(|frame| {
        frame.roles().map(|(_, role)| role).into_iter().chain(frame.precondition.iter().flat_map(Condition::facts))
    });
    let framed = frames.iter().map(|frame| frame.span).chain(roles.flat_map(|role| role.spans.iter().copied()));
    let is_tree =
        document.parts.iter().enumerate().all(|(index, part)| part.parent.is_none_or(|parent| parent < index));
    let is_boundary = |offset| document.text.is_char_boundary(offset);
    is_tree
        && document.parts.iter().all(|part| part.span.start <= part.span.end)
        && parts.flat_map(|span| [span.start, span.end]).all(is_boundary)
        && mentioned.chain(framed).all(|span| document.text.get(span.start..span.end).is_some())
}
