//! An editor's corrections. They are kept apart from the extractors' mentions, and laid over them when read.
//!
//! A correction finds its place by hashes of the words and of what stands around them. So it follows the words
//! when the text changes, and keeps no text that a later version has removed.

use std::num::NonZero;

use jurigraph_citations::{find_in, keys_of, overlay};
use jurigraph_document::{CodePoints, Mention, MentionKind, Origin, Span, Target};
use jurigraph_intake::Linkable;
use jurigraph_ontology::{Key, Name};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::contents::pack;
use super::{DocumentId, Library, Snapshot, Work};
use crate::error::{Result, StoreError};
use crate::linker::Link;

const CONTEXT_CHARACTERS: usize = 24;

pub enum Change {
    /// A key with an optional `#path`, or a citation.
    Link(String),
    Suppress,
    Undo,
}

/// Which of the places is meant where the same words stand.
#[derive(Clone, Copy)]
pub enum Occurrence {
    /// Counted from 1.
    Number(NonZero<usize>),
    /// The one that starts at this code point.
    At(usize),
}

#[derive(Serialize, Deserialize)]
struct Correction {
    first: char,
    /// Both of the words without their spaces.
    length: usize,
    words: u64,
    before: u64,
    after: u64,
    /// Which of how many occurrences it was.
    place: (usize, usize),
    kind: MentionKind,
    target: Option<Target>,
}

fn hash(characters: impl Iterator<Item = char>) -> u64 {
    let text: String = characters.filter(|character| !character.is_whitespace()).collect();
    u64::from_le_bytes(*blake3::hash(text.as_bytes()).as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

fn context(text: &str, span: Span) -> (u64, u64) {
    let is_ink = |character: &char| !character.is_whitespace();
    let before = text[..span.start].chars().rev().filter(is_ink).take(CONTEXT_CHARACTERS);
    (hash(before), hash(text[span.end..].chars().filter(is_ink).take(CONTEXT_CHARACTERS)))
}

/// Where these words stand, however they are spaced, and not as the start or end of a longer word or number.
fn occurrences(text: &str, first: char, length: usize, words: u64) -> Vec<Span> {
    let span_from = |(start, _): (usize, &str)| {
        let (last, character) = text[start..]
            .char_indices()
            .filter(|(_, character)| !character.is_whitespace())
            .nth(length.checked_sub(1)?)?;
        let span = Span::new(start, start + last + character.len_utf8());
        let is_cut = first.is_alphanumeric() && text[..start].ends_with(char::is_alphanumeric)
            || character.is_alphanumeric() && text[span.end..].starts_with(char::is_alphanumeric);
        (!is_cut && hash(text[span].chars()) == words).then_some(span)
    };
    text.match_indices(first).filter_map(span_from).collect()
}

impl Correction {
    /// `None` if the text no longer shows which words were meant.
    fn span_in(&self, text: &str) -> Option<Span> {
        let spans = occurrences(text, self.first, self.length, self.words);
        let fit = |span: &Span| {
            let (before, after) = context(text, *span);
            usize::from(before == self.before) + usize::from(after == self.after)
        };
        let best = spans.iter().map(fit).max()?;
        let same_place = spans.get(self.place.0).filter(|span| spans.len() == self.place.1 && fit(span) == best);
        let mut fitting = spans.iter().filter(|span| best > 0 && fit(span) == best);
        same_place.or_else(|| fitting.next().filter(|_| fitting.next().is_none())).copied()
    }
}

fn laid_over(mentions: &[Mention], corrections: Vec<(i64, Correction)>, text: &str) -> Vec<Mention> {
    corrections.into_iter().fold(mentions.to_vec(), |mentions, (_, correction)| {
        let mention =
            |span| Mention::new(correction.kind, span, Origin::Editor, correction.target.iter().cloned().collect());
        overlay(mentions, correction.span_in(text).map(mention).into_iter().collect())
    })
}

impl Snapshot<'_> {
    fn corrections(&self, document: DocumentId) -> Result<Vec<(i64, Correction)>> {
        let sql = "SELECT corrections.id, correction FROM documents JOIN corrections USING (work, language, version) WHERE documents.id = ? ORDER BY 1";
        self.rows(sql, [document], |row| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?)?)))
    }

    /// The document's mentions with its corrections in place; `None` if it has no corrections.
    pub(super) fn corrected(&self, document: DocumentId, mentions: &[Mention]) -> Result<Option<Vec<Mention>>> {
        let corrections = self.corrections(document)?;
        if corrections.is_empty() {
            return Ok(None);
        }
        Ok(Some(laid_over(mentions, corrections, &self.text(document)?)))
    }

    /// A file's references, with the corrections of the stored document that the file is; `None` if it has none.
    pub(crate) fn corrected_in_file(&self, file: &Linkable<'_>) -> Result<Option<Vec<Mention>>> {
        let metadata = &file.document.metadata;
        let document = match (metadata.public_identity(), &file.stored_text) {
            (Some(identity), _) if let Some(work) = self.work(identity)? => {
                self.document_for(work.id, &Name::expression(work.identity, metadata.expression()))?
            }
            (_, Some(text)) if self.value::<bool>("SELECT 1 FROM corrections", [])?.is_some() => {
                let sql = "SELECT documents.id FROM corrections CROSS JOIN documents USING (work, language, version)
                       JOIN contents ON document = documents.id WHERE length(text) = length(?1) AND text = ?1";
                self.value(sql, [pack(text.as_bytes())?])?
            }
            _ => None,
        };
        let corrections = document.map(|document| self.corrections(document)).transpose()?;
        let corrections = corrections.filter(|corrections| !corrections.is_empty());
        Ok(corrections.map(|corrections| laid_over(&file.references, corrections, &file.document.text)))
    }

    /// By a key, a citation, or the name of an expression.
    pub fn document_named(&self, written: &str) -> Result<(Work, DocumentId)> {
        let (name, works) = self.works_named(written)?;
        match &works[..] {
            [work] if let Some(document) = self.document_for(work.id, &name.with_fragment(None))? => {
                Ok((work.clone(), document))
            }
            _ => Err(super::not_one_work(written, &works)),
        }
    }

    fn target_named(&self, written: &str, jurisdiction: Option<&str>) -> Result<Target> {
        let (key, path) = written.split_once('#').unwrap_or((written, ""));
        let held = self.work(&Key::new(key))?.map(|work| work.identity);
        let as_key = held.or_else(|| keys_of(key, jurisdiction).pop().filter(|_| !key.contains(' ')));
        let cited = |jurisdiction| find_in(written, jurisdiction).into_iter().next()?.targets.into_iter().next();
        let target =
            as_key.map(|key| Target { key, path: path.into() }).or_else(|| cited(jurisdiction)).or_else(|| cited(None));
        target.ok_or_else(|| refusal(format!("{written:?} is neither a key nor a citation in a known form")))
    }
}

fn refusal(message: String) -> StoreError {
    StoreError::Request(message)
}

impl Library {
    /// Gives a line for the editor that says what the words now lead to.
    pub fn correct(
        &mut self,
        document: &str,
        words: &str,
        occurrence: Option<Occurrence>,
        change: &Change,
    ) -> Result<String> {
        self.write(|batch| {
            let (view, document) = (&batch.view, batch.view.document_named(document)?.1);
            let (text, metadata) = (view.text(document)?, view.metadata(document)?);
            let first = words.trim().chars().next().unwrap_or_default();
            let (length, hashed) =
                (words.chars().filter(|character| !character.is_whitespace()).count(), hash(words.chars()));
            let spans = occurrences(&text, first, length, hashed);
            let index = match occurrence {
                None => 0,
                Some(Occurrence::Number(number)) => number.get() - 1,
                Some(Occurrence::At(start)) => {
                    let offsets = CodePoints::new(&text);
                    let found = spans.iter().position(|&span| offsets.of(span).start == start);
                    found.ok_or_else(|| refusal(format!("the words {words:?} don't start at {start}")))?
                }
            };
            let span =
                *spans.get(index).filter(|_| occurrence.is_some() || spans.len() == 1).ok_or_else(|| {
                    match spans.len() {
                        0 => refusal(format!("the document doesn't have the words {words:?}")),
                        count => refusal(format!(
                            "the words stand there {count} times; choose one with --occurrence 1 to {count}"
                        )),
                    }
                })?;

            let overlaps = |other: Span| other.start < span.end && span.start < other.end;
            let mut earlier = view.corrections(document)?;
            earlier.retain(|(_, correction)| correction.span_in(&text).is_some_and(overlaps));
            earlier
                .iter()
                .try_for_each(|(id, _)| batch.execute("DELETE FROM corrections WHERE id = ?", [id]).map(drop))?;
            let target = match change {
                Change::Undo if earlier.is_empty() => return Err(refusal("these words have no correction".into())),
                Change::Link(written) => Some(view.target_named(written, metadata.jurisdiction.as_deref())?),
                Change::Undo | Change::Suppress => None,
            };
            if !matches!(change, Change::Undo) {
                let found = view
                    .mentions(document)?
                    .into_iter()
                    .find(|mention| mention.kind.is_reference() && overlaps(mention.span));
                let held = target
                    .as_ref()
                    .map(|target| view.works_with_key(&target.key))
                    .transpose()?
                    .and_then(|works| works.first().map(|work| work.kind));
                let kind = match (held, &target, found) {
                    (Some(kind), ..) if kind.has_provisions() => MentionKind::Act,
                    (Some(_), ..) => MentionKind::Decision,
                    (_, Some(target), _) => target.kind(),
                    (.., found) => found.map_or(MentionKind::Act, |mention| mention.kind),
                };
                let (before, after) = context(&text, span);
                let correction = Correction {
                    first,
                    length,
                    words: hashed,
                    before,
                    after,
                    place: (index, spans.len()),
                    kind,
                    target,
                };
                let sql = "INSERT INTO corrections SELECT NULL, work, language, version, ? FROM documents WHERE id = ?";
                batch.execute(sql, params![serde_json::to_string(&correction)?, document])?;
            }

            let mentions = view.mentions(document)?;
            batch.link(&mut batch.linker(), document, &text, &view.found_mentions(document)?)?;
            batch.log_document(document)?;
            let links = mentions.iter().zip(view.links(document, mentions.len())?);
            Ok(match links.into_iter().find(|(mention, _)| mention.kind.is_reference() && overlaps(mention.span)) {
                Some((_, Link::Linked { work, paths, .. })) => {
                    format!("linked to {} {}", work.identity, paths.join(" ")).trim_end().into()
                }
                Some((mention, _)) if let Some(target) = mention.targets.first() => {
                    format!("cites {}, which is not one work in the store", target.key)
                }
                _ => "not linked".into(),
            })
        })
    }
}
