//! Names the files and records that failed or need a look, on standard error.

use std::sync::Mutex;

use indicatif::ProgressBar;
use jurigraph_intake::{Input, Outcome};

/// Of a run of records with one cause, so many get a line of their own.
const MOST_ALIKE: u64 = 5;

pub fn diagnose(level: &str, label: &str, message: &str) {
    match level {
        "failed" => tracing::error!(outcome = level, file = label, "{message}"),
        _ => tracing::warn!(outcome = level, file = label, "{message}"),
    }
}

/// A row that matched nothing is most often a misspelt name.
pub fn warn_of_unused_rows(input: &Input) {
    let rows: Vec<_> = input.catalogue.unused_rows().iter().map(u64::to_string).collect();
    if !rows.is_empty() {
        let more = if rows.len() > 20 { format!(" and {} more", rows.len() - 20) } else { String::new() };
        tracing::warn!("--metadata: no document matches row {}{more}", rows[..rows.len().min(20)].join(", "));
    }
}

/// Diagnostics above a bar. A file whose records all fail alike doesn't push the other failures off the screen.
pub struct Diagnostics {
    pub bar: ProgressBar,
    run: Mutex<Option<Run>>,
    failed: usize,
}

/// Successive records with one cause.
struct Run {
    level: String,
    /// The label but for its number: `cases.jsonl, line`.
    place: String,
    message: String,
    first: u64,
    last: u64,
}

impl Diagnostics {
    pub fn above(bar: ProgressBar) -> Self {
        Self { bar, run: Mutex::default(), failed: 0 }
    }

    pub fn tell(&self, level: &str, label: &str, message: &str) {
        let record =
            label.rsplit_once(' ').and_then(|(place, number)| Some((place, number.parse::<u32>().ok()?.into())));
        let mut run = self.run.lock().expect("nothing panics under this lock");
        match &mut *run {
            Some(run) if record == Some((&run.place, run.last + 1)) && run.level == level && run.message == message => {
                run.last += 1;
                if run.last >= run.first + MOST_ALIKE {
                    return;
                }
            }
            ended => {
                self.conclude(ended.take());
                let (level, message) = (level.into(), message.into());
                *ended = record.map(|(place, first)| Run { level, place: place.into(), message, first, last: first });
            }
        }
        self.bar.suspend(|| diagnose(level, label, message));
    }

    /// Names the records that got no line.
    fn conclude(&self, run: Option<Run>) {
        let Some(Run { level, place, message, first, last }) = run else { return };
        let label = match first + MOST_ALIKE {
            untold if untold < last => format!("{place} {untold} to {last}"),
            untold if untold == last => format!("{place} {last}"),
            _ => return,
        };
        self.bar.suspend(|| diagnose(&level, &label, &message));
    }

    pub fn fail(&mut self, label: &str, message: &str) {
        self.failed += 1;
        self.tell("failed", label, message);
    }

    /// What a file or record gave, with its label. One that gave nothing is named.
    pub fn accept<T>(&mut self, Outcome { label, progress, result }: Outcome<T>) -> Option<(String, T)> {
        self.bar.inc(progress);
        match result {
            Ok(given) => return Some((label, given)),
            Err(cause) if cause.is_skip() => self.tell("skipped", &label, &cause.to_string()),
            Err(cause) => self.fail(&label, &cause.to_string()),
        }
        None
    }

    /// Ends the bar, and gives the number of failures that `accept` and `fail` saw.
    pub fn finish(self) -> usize {
        self.failed
    }
}

impl Drop for Diagnostics {
    fn drop(&mut self) {
        let run = self.run.get_mut().ok().and_then(Option::take);
        self.conclude(run);
    }
}
