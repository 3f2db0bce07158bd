//! Fits and updates a store's models. Other writers wait only while the result is written.

use std::fs::File;

use jurigraph_topics::text::{Passage, Reader, Vocabulary, choose_terms};
use jurigraph_topics::{Bags, Model, Progress, Report, Settings, Spool, TopicError};
use rayon::prelude::*;
use rusqlite::params;
use rustc_hash::FxHashSet;

use super::models::Lexicon;
use super::texts::{self, CHUNK, Text};
use super::weighing;
use crate::error::{Result, StoreError};
use crate::library::{Batch, DocumentId, Library, Snapshot};
use crate::store::Store;

/// The terms are chosen from as many documents as have this many bytes of kept words.
const SAMPLE_BYTES: usize = 64 << 20;

/// Each has the share of it that is done.
pub enum Stage {
    Reading(f32),
    Fitting(Progress),
    Weighing(f32),
}

/// What became of one language.
pub struct Outcome {
    pub language: String,
    /// After an error, the language keeps the model that it had.
    pub result: Result<Fitted, TopicError>,
}

pub struct Fitted {
    pub report: Report,
    /// The editors' labels whose topics the new model doesn't have.
    pub lost_labels: Vec<String>,
}

type Reporter<'a> = &'a (dyn Fn(&str, Stage) + Sync);

/// What one language's model learns from.
struct Corpus {
    spool: Spool,
    terms: Vec<String>,
    /// The documents that the model will then have learned from.
    learned: FxHashSet<DocumentId>,
    earlier: Option<Model>,
}

impl Store {
    /// Fits a model for each language of the store, or for the one given, and weighs every work by it.
    pub fn fit_topics(
        &self,
        settings: &Settings,
        language: Option<&str>,
        report: Reporter<'_>,
    ) -> Result<Vec<Outcome>> {
        let (_turn, mut library) = (self.take_turn()?, self.library()?);
        let sql =
            "SELECT language FROM documents WHERE ?1 IS NULL OR language = ?1 GROUP BY 1 ORDER BY count(*) DESC, 1";
        let languages = library.snapshot()?.column::<String>(sql, [language])?;
        let fit = |language: String| {
            let corpus = self.new_corpus(&library.snapshot()?, &language, report)?;
            learn(&mut library, language, corpus, settings, report)
        };
        languages.into_iter().map(fit).collect()
    }

    /// Lets each model learn from the documents that came after it. Its terms stay, and its topics keep their numbers.
    /// A language without such documents has no outcome.
    pub fn update_topics(
        &self,
        settings: &Settings,
        language: Option<&str>,
        report: Reporter<'_>,
    ) -> Result<Vec<Outcome>> {
        let (_turn, mut library) = (self.take_turn()?, self.library()?);
        library.settle()?;
        let mut languages = library.snapshot()?.topic_languages()?;
        languages.retain(|modelled| language.is_none_or(|wanted| wanted == modelled));
        if languages.is_empty() {
            return Err(StoreError::Request(
                "there is no topic model to update; make one with `jurigraph topics fit`".into(),
            ));
        }
        let mut outcomes = Vec::new();
        for language in languages {
            let corpus = self.later_corpus(&library.snapshot()?, &language, report)?;
            if corpus.spool.documents() > 0 {
                outcomes.push(learn(&mut library, language, corpus, settings, report)?);
            }
        }
        Ok(outcomes)
    }

    /// An update must not write its topics over those of a fit that ended meanwhile.
    fn take_turn(&self) -> Result<File> {
        let lock = self.lock_file("topics.lock")?;
        lock.lock()?;
        Ok(lock)
    }

    fn new_corpus(&self, library: &Snapshot<'_>, language: &str, report: Reporter<'_>) -> Result<Corpus> {
        let (texts, reader) = (texts::all(library, language)?, Reader::new(language));
        let progress = |done: usize| report(language, Stage::Reading(done as f32 / texts.len() as f32));
        let (mut sample, mut bytes) = (Vec::new(), 0);
        for chunk in texts.chunks(CHUNK) {
            if bytes < SAMPLE_BYTES {
                let read = texts::map(library, &reader, chunk, |_, passages| passages)?;
                bytes += read.iter().flatten().map(Passage::size).sum::<usize>();
                sample.extend(read);
                progress(sample.len());
            }
        }
        let terms = choose_terms(&reader, &sample);
        let (vocabulary, mut spool) = (Vocabulary::new(&reader, &terms), self.spool(&terms)?);
        let sampled = sample.len();
        push(&mut spool, &sample.into_par_iter().map(|passages| vocabulary.bags(&passages)).collect::<Vec<_>>())?;
        read_into(&mut spool, library, &vocabulary, &texts[sampled..], |done| progress(sampled + done))?;
        Ok(Corpus { spool, terms, learned: texts.iter().map(|text| text.document).collect(), earlier: None })
    }

    fn later_corpus(&self, library: &Snapshot<'_>, language: &str, report: Reporter<'_>) -> Result<Corpus> {
        let ((model, Lexicon { terms, .. }), reader) = (library.stored_topic_model(language)?, Reader::new(language));
        let sql = "SELECT document FROM topic_documents WHERE language = ? AND is_learned";
        let mut learned: FxHashSet<DocumentId> = library.column(sql, [language])?.into_iter().collect();
        let mut texts = texts::all(library, language)?;
        texts.retain(|text| learned.insert(text.document));
        let mut spool = self.spool(&terms)?;
        let progress = |done: usize| report(language, Stage::Reading(done as f32 / texts.len() as f32));
        read_into(&mut spool, library, &Vocabulary::new(&reader, &terms), &texts, progress)?;
        Ok(Corpus { spool, terms, learned, earlier: Some(model) })
    }

    /// Its file has no name, so nothing of it outlasts the process.
    fn spool(&self, terms: &[String]) -> Result<Spool> {
        Ok(Spool::new(tempfile::tempfile_in(self.folder())?, terms.len()))
    }
}

fn push(spool: &mut Spool, documents: &[Bags]) -> Result<()> {
    Ok(documents.iter().flat_map(Bags::iter).try_for_each(|bag| spool.push(bag))?)
}

fn read_into(
    spool: &mut Spool,
    library: &Snapshot<'_>,
    vocabulary: &Vocabulary<'_>,
    texts: &[Text],
    progress: impl Fn(usize),
) -> Result<()> {
    for (index, chunk) in texts.chunks(CHUNK).enumerate() {
        push(spool, &texts::map(library, vocabulary.reader, chunk, |_, passages| vocabulary.bags(&passages))?)?;
        progress(index * CHUNK + chunk.len());
    }
    Ok(())
}

fn learn(
    library: &mut Library,
    language: String,
    corpus: Corpus,
    settings: &Settings,
    report: Reporter<'_>,
) -> Result<Outcome> {
    let Corpus { spool, terms, learned, earlier } = corpus;
    let (progress, is_new) = (|progress| report(&language, Stage::Fitting(progress)), earlier.is_none());
    let result = match earlier {
        Some(model) => jurigraph_topics::update(model, spool, settings, &progress),
        None => jurigraph_topics::fit(spool, settings, &progress),
    };
    let result = match result {
        Ok((model, fit)) => {
            let lost_labels = library.write(|batch| {
                let earlier = if is_new { batch.delete_topic_model(&language)? } else { Vec::new() };
                let values = params![language, serde_json::to_string(&fit)?, model.to_bytes()];
                batch.execute("INSERT OR REPLACE INTO topic_models VALUES (?, ?, ?)", values)?;
                weigh_all(batch, &language, &model, terms, &learned, report)?;
                batch.carry_labels(&language, &earlier)
            })?;
            Ok(Fitted { report: fit, lost_labels })
        }
        Err(TopicError::Io(error)) => return Err(error.into()),
        Err(error) => Err(error),
    };
    Ok(Outcome { language, result })
}

/// Weighs the documents that are held now, which need not be those that the model was fitted on.
fn weigh_all(
    batch: &Batch<'_>,
    language: &str,
    model: &Model,
    terms: Vec<String>,
    learned: &FxHashSet<DocumentId>,
    report: Reporter<'_>,
) -> Result<()> {
    batch.execute("DELETE FROM topic_weights WHERE language = ?", [language])?;
    batch.execute("DELETE FROM topic_documents WHERE language = ?", [language])?;
    let (mut lexicon, texts) = (Lexicon { holders: vec![0; terms.len()], terms }, texts::all(&batch.view, language)?);
    let progress = |done: usize| report(language, Stage::Weighing(done as f32 / texts.len() as f32));
    weighing::add(batch, language, model, &mut lexicon, &texts, learned, progress)?;
    lexicon.strike_unheld();
    batch.keep_lexicon(language, &lexicon)?;
    batch.keep_topics(language, model, &lexicon)
}
