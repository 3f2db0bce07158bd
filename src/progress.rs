//! Progress bars and diagnostics, on standard error. Bars show only on a terminal.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use jurigraph_graph::{Checkpoint, Store, StoreError};
use jurigraph_intake::Input;

use crate::options::Common;

fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("our templates are valid").progress_chars("=> ");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn reading(input: &Input) -> ProgressBar {
    let bar = bar("{msg:8} [{wide_bar}] {decimal_bytes} of {decimal_total_bytes}, {eta} left").with_message("Reading");
    if let Some(size) = (!bar.is_hidden()).then(|| input.size()).flatten() {
        bar.set_length(size);
    }
    bar
}

pub fn fetching() -> ProgressBar {
    bar("Fetched {human_pos} files in {elapsed}")
}

pub fn indexing() -> impl Fn(usize, usize) {
    counting("Indexing")
}

pub fn counting(doing: &'static str) -> impl Fn(usize, usize) {
    let bar = bar("{msg} [{wide_bar}] {percent}%, {eta} left").with_message(doing);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

/// Names a file and what is wrong with it.
pub fn diagnose(bar: &ProgressBar, level: &str, label: &str, message: &str) {
    bar.suspend(|| match level {
        "failed" => tracing::error!(outcome = level, file = label, "{message}"),
        _ => tracing::warn!(outcome = level, file = label, "{message}"),
    });
}

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A checkpoint of the graph with the library's latest change.
pub fn caught_up(store: &Store, common: &Common) -> Result<Arc<Checkpoint>, StoreError> {
    store.purge_if_due(common.threads(), &indexing())?;
    let mut graph = store.graph(common.threads())?;
    let checkpoint = graph.catch_up(&indexing())?;
    graph.sweep()?;
    Ok(checkpoint)
}

/// A row that matched nothing is most often a misspelt name.
pub fn warn_of_unused_rows(input: &Input) {
    let rows: Vec<_> = input.catalogue.unused_rows().iter().map(u64::to_string).collect();
    if !rows.is_empty() {
        let more = if rows.len() > 20 { format!(" and {} more", rows.len() - 20) } else { String::new() };
        tracing::warn!("--metadata: no document matches row {}{more}", rows[..rows.len().min(20)].join(", "));
    }
}

pub fn steps(doing: &'static str, count: u64) -> ProgressBar {
    let bar = bar("{msg} [{wide_bar}] {percent}%, {eta} left").with_message(doing);
    bar.set_length(count);
    bar
}
