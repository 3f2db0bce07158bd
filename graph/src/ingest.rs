//! Files in, documents stored and linked.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurigraph_intake::{Cause, Extracted, Format, Input, Outcome, Unit};
use jurigraph_ontology::{BaseIri, Key};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::{Result, StoreError};
use crate::library::{Batch, DocumentId, Library, LinkCounts, Places, Prepared, RdfFile, Snapshot, Verdict};
use crate::store::Store;

/// Held shared by each running ingest, so that a server can let it finish before it catches up.
pub(crate) const INGEST_LOCK: &str = "ingest.lock";

const BATCH_BYTES: usize = 16 << 20;
const BATCH_TIME: Duration = Duration::from_secs(2);
/// A commit rewrites pages all over the index of cited keys, so batches grow as a long ingest makes that larger.
const DOCUMENTS_PER_GROWTH: usize = 3000;
const MOST_GROWTH: usize = 8;

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub stored: usize,
    /// How many of the stored documents took an earlier one's place.
    pub replaced: usize,
    pub unchanged: usize,
    pub failed: usize,
    /// Sound files that are not documents, such as an index, and documents that were removed.
    pub skipped: usize,
    /// Over the stored and the unchanged documents.
    #[serde(flatten)]
    pub links: LinkCounts,
    #[serde(skip)]
    pub documents: Vec<DocumentId>,
}

pub enum Event<'a> {
    Read {
        bytes: u64,
    },
    /// `level` is `failed`, `skipped` or `warning`.
    Diagnostic {
        level: &'static str,
        label: &'a str,
        message: &'a str,
    },
    Linking,
}

enum Reading {
    Unchanged(Vec<DocumentId>),
    Documents(Vec<Prepared>),
    UnchangedRdf,
    Rdf(RdfFile),
}

impl Store {
    /// Stores and links what can be read, and reports the rest. The graph follows when it next catches up.
    pub fn ingest(&self, input: &Input, base: Option<&BaseIri>, report: &dyn Fn(Event<'_>)) -> Result<Summary> {
        let running = self.lock_file(INGEST_LOCK)?;
        running.lock_shared()?;
        let mut library = self.library()?;
        // Lets a large batch keep the pages that it changes in memory until it commits.
        library.set_cache_megabytes(384)?;
        base.map_or(Ok(()), |base| library.settle_base_iri(base))?;
        library.write(|batch| batch.keep_aids(input))?;
        let (base, reader) = (library.snapshot()?.base_iri()?, Mutex::new(self.library()?));
        let places = Places::for_input(input, &library.snapshot()?)?;

        let mut tally = Tally { report, summary: Summary::default(), labels: FxHashMap::default() };
        let (mut waiting, mut waiting_bytes, mut last_commit) = (Vec::new(), 0, Instant::now());
        let take = |Outcome { label, progress, result }: Outcome<Reading>| {
            report(Event::Read { bytes: progress });
            match result {
                Ok(reading) => {
                    waiting_bytes += reading.size();
                    waiting.push((label, reading));
                }
                Err(cause) => tally.refuse(&label, &cause.to_string(), cause.is_skip()),
            }
            let growth = (tally.summary.stored / DOCUMENTS_PER_GROWTH).clamp(1, MOST_GROWTH);
            if waiting_bytes > growth * BATCH_BYTES || last_commit.elapsed() > growth as u32 * BATCH_TIME {
                tally.commit(&mut library, std::mem::take(&mut waiting))?;
                (waiting_bytes, last_commit) = (0, Instant::now());
            }
            Ok::<_, StoreError>(())
        };
        let read = |mut unit: Unit| {
            places.keep_earlier_name(&mut unit.source, input);
            read(unit, input, &base, &reader)
        };
        jurigraph_intake::run(input, read, take)?;
        tally.commit(&mut library, waiting)?;

        report(Event::Linking);
        library.settle()?;
        if tally.summary.replaced > 0 {
            library.empty_log()?;
        }
        let documents: Vec<_> = tally.labels.into_keys().collect();
        Ok(Summary { links: library.snapshot()?.link_counts(documents.iter().copied())?, documents, ..tally.summary })
    }
}

impl Reading {
    fn size(&self) -> usize {
        match self {
            Self::Documents(documents) => documents.iter().map(Prepared::size).sum(),
            Self::Rdf(file) => file.size(),
            Self::Unchanged(_) | Self::UnchangedRdf => 0,
        }
    }
}

fn read(unit: Unit, input: &Input, base: &BaseIri, library: &Mutex<Library>) -> Result<Reading, Cause> {
    let (unit, fingerprint, made) = match Extracted::parse(&unit)? {
        Some(Extracted { unit, fingerprint, recipe, extractions }) => (unit, fingerprint, Some((recipe, extractions))),
        None => {
            let fingerprint = unit.fingerprint(input);
            (unit, fingerprint, None)
        }
    };
    // This look-up only saves work. If it fails, so will the write, which reports why.
    let unchanged = library.lock().ok().and_then(|mut library| {
        let library = library.snapshot().ok()?;
        match unit.format {
            Format::Rdf(_) => {
                library.has_rdf_file(&unit.local_identity(), &fingerprint).ok()?.then_some(Reading::UnchangedRdf)
            }
            _ => library.unchanged(&unit.source, &fingerprint).ok()?.map(Reading::Unchanged),
        }
    });
    if let Some(unchanged) = unchanged {
        return Ok(unchanged);
    } else if let Format::Rdf(syntax) = unit.format {
        return Ok(Reading::Rdf(RdfFile::parse(&unit, syntax, fingerprint, base)?));
    }
    let (recipe, extractions) = match made {
        Some(made) => made,
        None => (input.recipe(), unit.extract(input)?),
    };
    let count = extractions.len();
    let prepared =
        extractions.into_iter().map(|extraction| Prepared::new(extraction, &unit, fingerprint, &recipe, count));
    Ok(Reading::Documents(prepared.collect::<Result<_, _>>()?))
}

/// What one ingest has done so far.
struct Tally<'a> {
    report: &'a dyn Fn(Event<'_>),
    summary: Summary,
    /// The documents that it has stored or found unchanged, and the files that gave them.
    labels: FxHashMap<DocumentId, String>,
}

impl Tally<'_> {
    fn refuse(&mut self, label: &str, message: &str, is_skip: bool) {
        *(if is_skip { &mut self.summary.skipped } else { &mut self.summary.failed }) += 1;
        (self.report)(Event::Diagnostic { level: if is_skip { "skipped" } else { "failed" }, label, message });
    }

    fn refuse_from_elsewhere(&mut self, label: &str, identity: &Key, place: Option<&str>) {
        let place = place.unwrap_or("an earlier standard input");
        self.refuse(label, &format!("its identity, {identity}, is taken by a document from {place}; ingest this one with another --collection NAME"), false);
    }

    fn leave_out_removed(&mut self, library: &Snapshot<'_>, label: &str, reading: &mut Reading) -> Result<()> {
        let mut removed = Vec::new();
        match reading {
            Reading::Rdf(file) if library.is_removed(&file.identity)? => {
                removed.push(file.identity.clone());
                *reading = Reading::Documents(Vec::new());
            }
            Reading::Documents(documents) => {
                for prepared in std::mem::take(documents) {
                    match library.removed_as(&prepared.extraction)? {
                        Some(identity) => removed.push(identity),
                        None => documents.push(prepared),
                    }
                }
                documents.iter_mut().filter(|_| !removed.is_empty()).for_each(Prepared::forget_original);
            }
            _ => {}
        }
        for identity in removed {
            let message = format!("{identity} was removed from this store; `jurigraph remove --undo` lets it back in");
            self.refuse(label, &message, true);
        }
        Ok(())
    }

    fn keep(&mut self, label: &str, document: DocumentId) {
        self.summary.unchanged += 1;
        self.labels.entry(document).or_insert_with(|| label.into());
    }

    fn count_stored(&mut self, has_replaced: bool) {
        self.summary.stored += 1;
        self.summary.replaced += usize::from(has_replaced);
    }

    fn commit(&mut self, library: &mut Library, mut readings: Vec<(String, Reading)>) -> Result<()> {
        library.write(|batch| {
            let mut stored = Vec::new();
            for (label, reading) in &mut readings {
                self.leave_out_removed(&batch.view, label, reading)?;
            }
            for (label, reading) in &readings {
                match reading {
                    Reading::Unchanged(documents) => documents.iter().for_each(|&document| self.keep(label, document)),
                    Reading::UnchangedRdf => self.summary.unchanged += 1,
                    Reading::Rdf(file) => match batch.store_rdf(file)? {
                        Ok(has_replaced) => self.count_stored(has_replaced),
                        Err(place) => self.refuse_from_elsewhere(label, &file.identity, place.as_deref()),
                    },
                    Reading::Documents(documents) => {
                        for prepared in documents {
                            stored.extend(
                                self.store(batch, label, prepared)?.map(|document| (document, &prepared.extraction)),
                            );
                        }
                    }
                }
            }
            let mut linker = batch.linker();
            stored
                .into_iter()
                .try_for_each(|(document, new)| batch.link(&mut linker, document, &new.document.text, &new.mentions))
        })
    }

    /// Gives the document if it was stored.
    fn store(&mut self, batch: &Batch<'_>, label: &str, prepared: &Prepared) -> Result<Option<DocumentId>> {
        let (report, identity) = (self.report, &prepared.extraction.identity);
        let warn = |message: &str| report(Event::Diagnostic { level: "warning", label, message });
        prepared.extraction.document.warnings.iter().for_each(|message| warn(message));
        // Of two files that a publisher lists for one document, the later is its correction.
        let is_harvested = prepared.extraction.document.metadata.provenance.is_some();
        match batch.store(prepared, |document| !is_harvested && self.labels.contains_key(&document))? {
            verdict @ (Verdict::Added(document) | Verdict::Replaced(document)) => {
                self.count_stored(matches!(verdict, Verdict::Replaced(_)));
                self.labels.insert(document, label.into());
                return Ok(Some(document));
            }
            Verdict::Unchanged(document) => self.keep(label, document),
            Verdict::Twin(document, rendition) => {
                if !self.labels.contains_key(&document) {
                    warn(&format!("the store has {identity} as {rendition}, and keeps that richer form"));
                }
                self.keep(label, document);
            }
            Verdict::Duplicate(other) => {
                let way_out = "give each its own id or --collection, or ingest this one alone to replace the other";
                let message = format!(
                    "its identity, {identity}, is already that of a different document, {}; {way_out}",
                    self.labels[&other]
                );
                self.refuse(label, &message, false);
            }
            Verdict::FromElsewhere(place) => self.refuse_from_elsewhere(label, identity, place.as_deref()),
        }
        Ok(None)
    }
}
