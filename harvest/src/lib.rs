//! Fetches what publishers have added, changed and deleted, and puts it in a store.
//!
//! Downloads go from memory to the library, so a takedown has no other copy to find.

mod client;
mod publishers;
mod run;

use std::num::NonZero;

pub use jiff::civil::Date;
use jurigraph_graph::{Event, Store, StoreError};
use serde::Serialize;
pub use url::Url;

pub use crate::publishers::{PUBLISHERS, Publisher};
use crate::run::Run;

/// What to harvest, and how.
pub struct Plan {
    pub publisher: &'static Publisher,
    /// In the publisher's own terms; each has a cursor of its own. With none, all that the publisher has.
    pub selections: Vec<String>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    /// Takes the place of the publisher's own address.
    pub mirror: Option<Url>,
    /// Requests a second.
    pub rate: Option<f64>,
    pub retries: u32,
    /// Tells the publisher whom to write to.
    pub contact: Option<String>,
    /// The most files to fetch in this run.
    pub limit: Option<usize>,
    /// Fetches also the files that are listed as they were last time.
    pub refetches: bool,
    pub threads: NonZero<usize>,
}

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// Files downloaded.
    pub fetched: usize,
    pub stored: usize,
    pub replaced: usize,
    pub unchanged: usize,
    /// Held works that the publisher withdrew.
    pub deleted: usize,
    /// Not fetched or not stored, such as what the operator has removed.
    pub skipped: usize,
    pub failed: usize,
    /// Whether the end of each list was reached.
    pub is_complete: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum HarvestError {
    /// The plan can't be carried out as it is.
    #[error("{0}")]
    Plan(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Brings the store up with the publisher, as far as that lets it, and reports what it couldn't get. Whatever stops
/// a run, the next one goes on from there. The projections follow when they next catch up.
pub fn harvest(store: &Store, plan: &Plan, report: &dyn Fn(Event<'_>)) -> Result<Summary, HarvestError> {
    plan.check()?;
    // Two harvests of one publisher would together exceed its rate.
    let lock = store.lock_file(&format!("harvest-{}.lock", plan.publisher.name)).map_err(StoreError::from)?;
    lock.try_lock().map_err(|_| StoreError::Io(std::io::Error::other("another harvest of this source is running")))?;
    Ok(Run::new(store, plan, report)?.all()?)
}

impl Plan {
    pub fn check(&self) -> Result<(), HarvestError> {
        let Publisher { name, rate, selects, needs_selection, has_dates, .. } = self.publisher;
        let is_plain = |selection: &String| {
            let is_step = |step: &str| {
                step.starts_with(|first: char| first.is_ascii_alphanumeric())
                    && step.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
            };
            selection.split('/').all(is_step)
        };
        let refusal = match selects {
            None if !self.selections.is_empty() => format!("{name} takes no selection; narrow it with --since"),
            Some(what) if *needs_selection && self.selections.is_empty() || !self.selections.iter().all(is_plain) => {
                format!("after {name}, name {what}")
            }
            _ if !has_dates && self.since.or(self.until).is_some() => format!("{name} has no dates to select by"),
            _ if self.since.zip(self.until).is_some_and(|(since, until)| until < since) => {
                "--until is before --since".into()
            }
            _ if self.mirror.as_ref().is_some_and(|mirror| !matches!(mirror.scheme(), "http" | "https")) => {
                "--url takes an http or https address".into()
            }
            _ if self.rate.is_some_and(|wanted| wanted.is_nan() || wanted < 0.001) => {
                "--rate takes a number above 0".into()
            }
            _ if self.mirror.is_none() && self.rate.is_some_and(|wanted| wanted > *rate) => {
                format!("{name} takes at most {rate} requests a second")
            }
            _ => return Ok(()),
        };
        Err(HarvestError::Plan(refusal))
    }
}
