//! Files in, documents stored and linked.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use jurigraph_intake::{Cause, Input, Outcome, Unit};
use jurigraph_ontology::BaseIri;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::library::{DocumentId, Library, LinkCounts, Prepared, Verdict};
use crate::store::Store;

/// Held shared by each running ingest, so that a server can let it finish before it catches up.
pub(crate) const INGEST_LOCK: &str = "ingest.lock";

const BATCH_BYTES: usize = 16 << 20;
const BATCH_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub stored: usize,
    /// How many of the stored documents took an earlier one's place.
    pub replaced: usize,
    pub unchanged: usize,
    pub failed: usize,
    /// Over the stored and the unchanged documents.
    #[serde(flatten)]
    pub links: LinkCounts,
}

pub enum Event<'a> {
    Read { bytes: usize },
    Failed { label: &'a str, cause: &'a str },
    Warning { label: &'a str, message: &'a str },
    Linking,
}

enum Reading {
    Unchanged(Vec<DocumentId>),
    New(Vec<Prepared>),
}

impl Store {
    /// Stores and links what can be read, and reports the rest. The graph follows when it next catches up.
    pub fn ingest(&self, input: &Input, base: Option<&BaseIri>, report: &dyn Fn(Event<'_>)) -> Result<Summary> {
        let running = self.lock_file(INGEST_LOCK)?;
        running.lock_shared()?;
        let mut run = Run {
            library: self.library()?,
            report,
            summary: Summary::default(),
            labels: FxHashMap::default(),
            waiting: Vec::new(),
            waiting_bytes: 0,
            last_commit: Instant::now(),
        };
        if let Some(base) = base {
            run.library.write(|batch| batch.settle_base_iri(base))?;
        }

        let reader = Mutex::new(self.library()?);
        jurigraph_intake::run(input, |unit| read(&unit, input, &reader), |outcome| run.take(outcome))?;
        run.commit()?;
        report(Event::Linking);
        run.library.relink()?;
        if run.summary.replaced > 0 {
            run.library.empty_log()?;
        }
        run.summary.links = run.library.snapshot()?.link_counts(run.labels.keys().copied())?;
        Ok(run.summary)
    }
}

fn read(unit: &Unit, input: &Input, library: &Mutex<Library>) -> Result<Reading, Cause> {
    let fingerprint = unit.fingerprint(input);
    // This look-up only saves work. If it fails, so will the write, which reports why.
    let unchanged = library
        .lock()
        .ok()
        .and_then(|mut library| library.snapshot().ok()?.unchanged(&unit.source, &fingerprint).ok()?);
    if let Some(documents) = unchanged {
        return Ok(Reading::Unchanged(documents));
    }
    let extractions = unit.extract(input)?;
    let count = extractions.len();
    let prepared = extractions.into_iter().map(|extraction| Prepared::new(extraction, unit, fingerprint, count));
    Ok(Reading::New(prepared.collect::<Result<_, _>>()?))
}

struct Run<'a> {
    library: Library,
    report: &'a dyn Fn(Event<'_>),
    summary: Summary,
    /// The documents that this ingest has stored or found unchanged, and the files that gave them.
    labels: FxHashMap<DocumentId, String>,
    waiting: Vec<(String, Prepared)>,
    waiting_bytes: usize,
    last_commit: Instant,
}

impl Run<'_> {
    fn take(&mut self, Outcome { label, bytes, result }: Outcome<Reading>) -> Result<()> {
        match result {
            Ok(Reading::Unchanged(documents)) => {
                self.summary.unchanged += documents.len();
                self.labels.extend(documents.into_iter().map(|document| (document, label.clone())));
            }
            Ok(Reading::New(documents)) => {
                for prepared in documents {
                    let warnings = &prepared.extraction.document.warnings;
                    warnings.iter().for_each(|message| (self.report)(Event::Warning { label: &label, message }));
                    self.waiting_bytes += prepared.size();
                    self.waiting.push((label.clone(), prepared));
                }
            }
            Err(cause) => {
                self.summary.failed += 1;
                (self.report)(Event::Failed { label: &label, cause: &cause.to_string() });
            }
        }
        (self.report)(Event::Read { bytes });
        if self.waiting_bytes > BATCH_BYTES || self.last_commit.elapsed() > BATCH_TIME {
            self.commit()?;
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let Self { library, summary, labels, report, .. } = self;
        if !waiting.is_empty() {
            library.write(|batch| {
                let mut stored = Vec::new();
                for (label, prepared) in &waiting {
                    let verdict = batch.store(prepared, |document| labels.contains_key(&document))?;
                    summary.replaced += usize::from(matches!(verdict, Verdict::Replaced(_)));
                    let refusal = match verdict {
                        Verdict::Added(document) | Verdict::Replaced(document) => {
                            stored.push((document, &prepared.extraction));
                            labels.insert(document, label.clone());
                            continue;
                        }
                        Verdict::Unchanged(document) => {
                            summary.unchanged += 1;
                            labels.entry(document).or_insert_with(|| label.clone());
                            continue;
                        }
                        Verdict::Duplicate(other) => format!(
                            "is already that of a different document, {}; give each its own id or --collection, \
                             or ingest this one alone to replace the other",
                            labels[&other]
                        ),
                        Verdict::FromElsewhere(place) => format!(
                            "is taken by a document from {}; ingest this one with another --collection NAME",
                            place.as_deref().unwrap_or("an earlier standard input")
                        ),
                    };
                    summary.failed += 1;
                    report(Event::Failed {
                        label,
                        cause: &format!("its identity, {}, {refusal}", prepared.extraction.identity),
                    });
                }
                summary.stored += stored.len();
                let mut linker = batch.linker();
                stored.into_iter().try_for_each(|(document, new)| {
                    batch.link(&mut linker, document, &new.document.text, &new.mentions)
                })
            })?;
        }
        (self.waiting_bytes, self.last_commit) = (0, Instant::now());
        Ok(())
    }
}
