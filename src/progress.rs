//! Progress bars, on standard error. They show only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use jurigraph_intake::Input;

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

pub fn steps(doing: &'static str, count: u64) -> ProgressBar {
    let bar = bar("{msg} [{wide_bar}] {percent}%, {eta} left").with_message(doing);
    bar.set_length(count);
    bar
}

/// For work that tells how much is done, and of how much.
pub fn counting(doing: &'static str) -> impl Fn(usize, usize) {
    let bar = bar("{msg} [{wide_bar}] {percent}%, {eta} left").with_message(doing);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

pub fn indexing() -> impl Fn(usize, usize) {
    counting("Indexing")
}
