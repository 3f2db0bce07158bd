//! The progress of a fit.

use std::sync::Mutex;

use indicatif::ProgressBar;
use jurigraph_graph::analyses::topics::Stage;
use jurigraph_topics::Progress;

use crate::progress;

/// A bar on a terminal. A log gets a line for each fifth of a stage, since a fit can take long.
pub struct Meter {
    bar: ProgressBar,
    last_line: Mutex<(String, u64)>,
}

impl Meter {
    pub fn new() -> Self {
        Self { bar: progress::steps("Reading", 100), last_line: Mutex::default() }
    }

    pub fn show(&self, language: &str, stage: &Stage) {
        let language = format!(" {language}");
        match *stage {
            Stage::Reading(done) => self.set(format!("Reading{language}"), done, ""),
            Stage::Fitting(progress) => self.fitting(&language, progress),
            Stage::Weighing(done) => self.set(format!("Weighing{language}"), done, ""),
        }
    }

    pub fn fitting(&self, language: &str, Progress { done, topics }: Progress) {
        self.set(format!("Fitting{language}"), done, &format!(", {topics} topics"));
    }

    fn set(&self, doing: String, done: f32, detail: &str) {
        let percent = (done * 100.0).round() as u64;
        self.bar.set_message(format!("{doing}{detail}"));
        self.bar.set_position(percent);
        let line = (doing, percent / 20);
        if let Some(mut last) =
            self.last_line.lock().ok().filter(|last| self.bar.is_hidden() && line.1 > 0 && **last != line)
        {
            tracing::info!("{}: {percent}%{detail}", line.0);
            *last = line;
        }
    }
}
