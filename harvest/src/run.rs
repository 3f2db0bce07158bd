//! One run: what all publishers share, from a listed file to the library.
//!
//! The library remembers each file's stamp, so listing a file again costs no download. That lets every list be read
//! with a generous overlap, and makes a run that was cut off resume.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use jurigraph_document::Provenance;
use jurigraph_graph::{Event, HarvestedFile, Library, Remover, Store, StoreError};
use jurigraph_intake::{Defaults, Fetched, Input, Listing};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

use crate::client::{Client, FetchError};
use crate::publishers::Entry;
use crate::{Plan, Summary};

const BATCH_BYTES: usize = 16 << 20;
const BATCH_TIME: Duration = Duration::from_secs(5);
/// After so many files in a row that can't be had, the publisher is taken to be down.
const MOST_FAILURES_IN_A_ROW: usize = 5;
/// A file that has failed in so many runs is left until the publisher changes it.
const MOST_RUNS: u32 = 30;

/// Why a list was not read to its end.
pub enum Stop {
    Limit,
    Publisher(String, String),
    Store(StoreError),
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl Stop {
    pub fn at(url: &Url, cause: impl ToString) -> Self {
        Self::Publisher(url.to_string(), cause.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct Cursor {
    /// The `--since` that it started from.
    since: Option<String>,
    at: String,
}

pub struct Run<'a> {
    pub plan: &'a Plan,
    pub client: Client,
    store: &'a Store,
    library: Library,
    report: &'a dyn Fn(Event<'_>),
    summary: Summary,
    /// The harvest that is under way: the source and a selection.
    name: String,
    cursor: Option<Cursor>,
    /// What awaits the next commit.
    waiting: Vec<(Entry, Vec<Fetched>)>,
    ledger: Vec<HarvestedFile>,
    committed_at: Instant,
    failures_in_a_row: usize,
}

impl<'a> Run<'a> {
    pub fn new(store: &'a Store, plan: &'a Plan, report: &'a dyn Fn(Event<'_>)) -> Result<Self, StoreError> {
        Ok(Self {
            plan,
            client: Client::new(plan),
            store,
            library: store.library()?,
            report,
            summary: Summary { is_complete: true, ..Summary::default() },
            name: String::new(),
            cursor: None,
            waiting: Vec::new(),
            ledger: Vec::new(),
            committed_at: Instant::now(),
            failures_in_a_row: 0,
        })
    }

    pub fn all(mut self) -> Result<Summary, StoreError> {
        let (publisher, everything) = (self.plan.publisher, [String::new()]);
        let retries = self.library.snapshot()?.harvest_retries(publisher.name)?;
        let selections = if self.plan.selections.is_empty() { &everything[..] } else { &self.plan.selections };
        for selection in selections {
            self.name = format!("{} {selection}", publisher.name).trim_end().into();
            let saved = self.library.snapshot()?.harvest_cursor(&self.name)?;
            let saved = saved.map(|cursor| serde_json::from_str::<Cursor>(&cursor)).transpose()?;
            // The same --since again, as a timer gives it, doesn't start the list over.
            let since = self.plan.since.map(|since| since.to_string());
            self.cursor = saved.filter(|cursor| !self.plan.refetches && (since.is_none() || since == cursor.since));
            let walked = (publisher.walk)(&mut self, selection);
            if self.finish(walked)? {
                self.library.complete_harvest(&self.name)?;
            }
        }
        // These come last, since the lists may have replaced or withdrawn them, and so that they hold up nothing.
        if self.summary.is_complete {
            let mut still = self.library.snapshot()?.harvest_retries(publisher.name)?;
            still.retain(|retry| retries.contains(retry));
            let retried =
                still.iter().try_for_each(|retry| self.fetch(serde_json::from_str(retry).map_err(StoreError::from)?));
            self.finish(retried)?;
        }
        Ok(self.summary)
    }

    /// Keeps what has been fetched, and gives whether the walk reached its end.
    fn finish(&mut self, walked: Result<(), Stop>) -> Result<bool, StoreError> {
        let has_ended = walked.is_ok();
        match walked {
            Err(Stop::Store(error)) => return Err(error),
            Err(Stop::Publisher(url, cause)) => {
                self.summary.failed += 1;
                self.diagnose("failed", &url, &format!("{cause}; the next harvest goes on from here"));
            }
            Err(Stop::Limit) | Ok(()) => {}
        }
        self.summary.is_complete &= has_ended;
        self.commit()?;
        Ok(has_ended)
    }

    pub fn diagnose(&self, level: &'static str, label: &str, message: &str) {
        (self.report)(Event::Diagnostic { level, label, message });
    }

    /// Where the last run left this list, in the publisher's own terms.
    pub fn cursor<T: std::str::FromStr>(&self) -> Option<T> {
        self.cursor.as_ref()?.at.parse().ok()
    }

    /// All that is listed before `at` has been taken. It is saved with those files.
    pub fn advance(&mut self, at: impl ToString) {
        let since = self.cursor.take().map_or_else(|| self.plan.since.map(|since| since.to_string()), |old| old.since);
        self.cursor = Some(Cursor { since, at: at.to_string() });
    }

    /// A page of a list.
    pub fn list<T>(
        &mut self,
        url: &Url,
        accept: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, FetchError> {
        self.client
            .get(url, accept, |bytes| read(&jurigraph_intake::decode(&bytes).map_err(|error| error.to_string())?))
    }

    /// Brings the store up with one entry of the list on `page`, whose links may be relative to that.
    pub fn take(&mut self, page: &Url, mut entry: Entry) -> Result<(), Stop> {
        entry.url = self.client.follow(page, &entry.url).map_or(entry.url, String::from);
        let (file, library) = (file_of(&entry), self.library.snapshot()?);
        let is_waiting = self.waiting.iter().any(|(other, _)| other.url == entry.url && other.stamp == entry.stamp)
            || self.ledger.iter().any(|other| other.file == file && other.stamp == entry.stamp);
        let is_known = !self.plan.refetches && library.has_harvested(self.plan.publisher.name, &file, &entry.stamp)?;
        drop(library);
        if is_waiting || is_known {
            return Ok(());
        }
        self.waiting.retain(|(other, _)| other.url != entry.url);
        if entry.is_withdrawn { Ok(self.withdraw(&entry)?) } else { self.fetch(entry) }
    }

    fn withdraw(&mut self, entry: &Entry) -> Result<(), StoreError> {
        if let Some(key) = &entry.key {
            self.summary.deleted += usize::from(self.library.remove(key, Remover::Publisher)?);
        }
        self.note(entry, None);
        Ok(())
    }

    fn fetch(&mut self, entry: Entry) -> Result<(), Stop> {
        let remover = entry.key.as_ref().map(|key| self.library.snapshot()?.remover_of(key)).transpose()?.flatten();
        if remover == Some(Remover::Operator) {
            self.summary.skipped += 1;
            return Ok(());
        } else if self.plan.limit.is_some_and(|limit| self.summary.fetched >= limit) {
            return Err(Stop::Limit);
        }
        match (self.plan.publisher.fetch)(&mut self.client, &entry) {
            Ok(files) => {
                (self.summary.fetched, self.failures_in_a_row) = (self.summary.fetched + 1, 0);
                (self.report)(Event::Read { bytes: files.iter().map(|file| file.bytes.len() as u64).sum() });
                if let Some(key) = entry.key.as_ref().filter(|_| remover.is_some()) {
                    self.library.readmit(key, Remover::Publisher)?;
                }
                self.waiting.push((entry, files));
            }
            Err(FetchError::Status(410)) if self.plan.publisher.has_one_file_a_work => self.withdraw(&entry)?,
            Err(error @ FetchError::LongWait(_)) => return Err(Stop::Publisher(entry.url, error.to_string())),
            Err(error) => {
                self.diagnose("failed", &entry.url, &error.to_string());
                self.fail(entry.clone())?;
                self.failures_in_a_row = if error.is_passing() { self.failures_in_a_row + 1 } else { 0 };
                if self.failures_in_a_row >= MOST_FAILURES_IN_A_ROW {
                    return Err(Stop::Publisher(entry.url, "the publisher seems to be down".into()));
                }
            }
        }
        let bytes: usize = self.waiting.iter().flat_map(|(_, files)| files).map(|file| file.bytes.len()).sum();
        if bytes > BATCH_BYTES || self.committed_at.elapsed() > BATCH_TIME {
            self.commit()?;
        }
        Ok(())
    }

    fn fail(&mut self, mut entry: Entry) -> Result<(), StoreError> {
        (self.summary.failed, entry.failed_runs) = (self.summary.failed + 1, entry.failed_runs + 1);
        let is_given_up = entry.failed_runs >= MOST_RUNS;
        if is_given_up {
            self.diagnose(
                "warning",
                &entry.url,
                &format!("it has failed in {MOST_RUNS} harvests; only --refetch tries it again"),
            );
        }
        self.note(&entry, Some(serde_json::to_string(&entry)?).filter(|_| !is_given_up));
        Ok(())
    }

    fn note(&mut self, entry: &Entry, retry: Option<String>) {
        self.ledger.push(HarvestedFile { file: file_of(entry), stamp: entry.stamp.clone(), retry });
    }

    fn commit(&mut self) -> Result<(), StoreError> {
        let publisher = self.plan.publisher;
        let mut input = Input {
            collection: Some(publisher.name.into()),
            defaults: Defaults { kind: Some(publisher.kind), jurisdiction: Some(publisher.jurisdiction.into()) },
            ..Input::new(Vec::new(), self.plan.threads)
        };
        let mut entries = Vec::new();
        for (entry, files) in std::mem::take(&mut self.waiting) {
            entries.push((input.fetched.len()..input.fetched.len() + files.len(), entry.clone()));
            input.fetched.extend(files.into_iter().map(|file| {
                let (source, licence) = (publisher.name.into(), publisher.licence.map(String::from));
                let provenance = Provenance { source, address: file.place.clone(), licence };
                Fetched {
                    listing: Some(Listing { provenance, key: entry.key.clone(), title: entry.title.clone() }),
                    ..file
                }
            }));
        }
        let unreadable = RefCell::new(Vec::new());
        if !input.fetched.is_empty() {
            let ingested = self.store.ingest(&input, None, &|event| {
                if let Event::Diagnostic { level, label, message } = event {
                    unreadable.borrow_mut().extend((level == "failed").then(|| label.to_owned()));
                    self.diagnose(level, label, message);
                }
            })?;
            self.summary.stored += ingested.stored;
            self.summary.replaced += ingested.replaced;
            self.summary.unchanged += ingested.unchanged;
            self.summary.skipped += ingested.skipped;
        }
        for (files, entry) in entries {
            let is_named =
                |file: &Fetched| unreadable.borrow().iter().any(|label| label.split(", ").next() == Some(&file.place));
            if input.fetched[files].iter().any(is_named) { self.fail(entry)? } else { self.note(&entry, None) }
        }
        let cursor = self.cursor.as_ref().map(serde_json::to_string).transpose()?;
        self.library.record_harvest(
            publisher.name,
            &std::mem::take(&mut self.ledger),
            &self.name,
            cursor.as_deref(),
        )?;
        self.committed_at = Instant::now();
        Ok(())
    }
}

/// Without the host, so that a mirror's file is the same file.
fn file_of(entry: &Entry) -> String {
    Url::parse(&entry.url).map_or_else(|_| entry.url.clone(), |url| url[Position::BeforePath..].into())
}
