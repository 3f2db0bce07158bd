//! Gives works their topic weights.

use jurigraph_document::CodePoints;
use jurigraph_ontology::Name;
use jurigraph_topics::Model;
use jurigraph_topics::text::{Passage, Reader, Vocabulary, weigh};
use rusqlite::params;
use rustc_hash::FxHashSet;

use super::models::Lexicon;
use super::rounded;
use super::texts::{self, CHUNK, Text};
use crate::error::Result;
use crate::library::{Batch, DocumentId, WorkId};

/// A smaller weight is not kept, unless it is a work's strongest.
const LEAST_WEIGHT: f32 = 0.01;
/// A work is about its strongest topic, and about any other with this weight.
const MAIN_WEIGHT: f64 = 0.1;

/// Weighs the works whose latest text in this language is not the one that was weighed.
pub fn refresh(batch: &Batch<'_>, language: &str, changed: &[WorkId]) -> Result<()> {
    let (mut outdated, mut new) = (Vec::new(), Vec::new());
    for &work in changed {
        let sql = "SELECT document FROM topic_documents WHERE work = ? AND language = ?";
        let weighed: Option<DocumentId> = batch.view.value(sql, params![work, language])?;
        let latest = texts::of_work(&batch.view, language, work)?;
        if weighed != latest.as_ref().map(|text| text.document) {
            outdated.extend(weighed.map(|_| work));
            new.extend(latest);
        }
    }
    if outdated.is_empty() && new.is_empty() {
        return Ok(());
    }
    let (model, mut lexicon) = batch.view.stored_topic_model(language)?;
    for work in outdated {
        batch.execute("DELETE FROM topic_weights WHERE work = ? AND language = ?", params![work, language])?;
        let sql = "DELETE FROM topic_documents WHERE work = ? AND language = ? RETURNING terms";
        for terms in batch.view.column::<Vec<u8>>(sql, params![work, language])? {
            terms.as_chunks().0.iter().for_each(|&id| lexicon.holders[usize::from(u16::from_le_bytes(id))] -= 1);
        }
    }
    add(batch, language, &model, &mut lexicon, &new, &FxHashSet::default(), drop)?;
    if batch.view.value::<bool>("SELECT 1 FROM topic_documents WHERE language = ?", [language])?.is_none() {
        return batch.delete_topic_model(language).map(drop);
    } else if lexicon.strike_unheld() {
        batch.keep_topics(language, &model, &lexicon)?;
    }
    batch.keep_lexicon(language, &lexicon)
}

/// Weighs texts that have no weights, and counts their terms in the lexicon.
pub fn add(
    batch: &Batch<'_>,
    language: &str,
    model: &Model,
    lexicon: &mut Lexicon,
    texts: &[Text],
    learned: &FxHashSet<DocumentId>,
    progress: impl Fn(usize),
) -> Result<()> {
    let (reader, weigher) = (Reader::new(language), model.weigher());
    let vocabulary = Vocabulary::new(&reader, &lexicon.terms);
    let read = |words: &str, passages: Vec<Passage>| {
        let (bags, offsets) = (vocabulary.bags(&passages), CodePoints::new(words));
        let mut terms: Vec<u16> = bags.entries().iter().map(|entry| entry.id as u16).collect();
        terms.sort_unstable();
        terms.dedup();
        let weights = weigh(&weigher, &passages, &bags).into_iter().enumerate();
        let kept = weights.take_while(|(rank, weight)| *rank == 0 || weight.share >= LEAST_WEIGHT);
        (
            terms,
            kept.map(|(_, weight)| {
                (weight.topic as u32 + 1, rounded::<4>(weight.share.into()), offsets.of(weight.passage))
            })
            .collect::<Vec<_>>(),
        )
    };
    for (index, chunk) in texts.chunks(CHUNK).enumerate() {
        for (text, (terms, weights)) in chunk.iter().zip(texts::map(&batch.view, &reader, chunk, read)?) {
            terms.iter().for_each(|&id| lexicon.holders[usize::from(id)] += 1);
            let terms: Vec<u8> = terms.into_iter().flat_map(u16::to_le_bytes).collect();
            let values = params![text.work, language, text.document, learned.contains(&text.document), terms];
            batch.execute("INSERT INTO topic_documents VALUES (?, ?, ?, ?, ?)", values)?;
            for (rank, (topic, weight, passage)) in weights.into_iter().enumerate() {
                let is_main = rank == 0 || weight >= MAIN_WEIGHT;
                let values =
                    params![text.work, language, topic, weight, is_main, passage.start as i64, passage.end as i64];
                batch.execute("INSERT INTO topic_weights VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
            }
            batch.log(&Name::work(text.identity.clone()))?;
        }
        progress(index * CHUNK + chunk.len());
    }
    Ok(())
}
