//! Diagnostics and logs, on standard error: lines for people, or an object of JSON a line.

use std::fmt::{self, Write};

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use crate::output::{Report, printable};

pub fn start(format: Report, level: Level) {
    let logs = tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level).log_internal_errors(false);
    match format {
        Report::Text => logs.event_format(Plain).init(),
        Report::Json => logs.json().flatten_event(true).with_target(false).init(),
    }
}

/// The error that ends a command. As text it keeps its line breaks.
pub fn fatal(format: Report, error: &anyhow::Error) {
    match format {
        Report::Text => eprintln!("error: {error}"),
        Report::Json => tracing::error!("{error}"),
    }
}

/// `failed: a.pdf: it holds no text`, or `request status=200`. Control characters don't reach the terminal.
struct Plain;

#[derive(Default)]
struct Line {
    outcome: String,
    file: String,
    rest: String,
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.record_debug(field, &format_args!("{value}"));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        let _ = match field.name() {
            "outcome" => write!(self.outcome, "{value:?}: "),
            "file" => write!(self.file, "{value:?}: "),
            "message" => write!(self.rest, "{value:?}"),
            name => write!(self.rest, " {name}={value:?}"),
        };
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Plain {
    fn format_event(&self, _: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let mut line = Line::default();
        event.record(&mut line);
        let opening = match *event.metadata().level() {
            Level::ERROR if line.outcome.is_empty() => "error: ",
            Level::WARN if line.outcome.is_empty() => "warning: ",
            _ => &line.outcome,
        };
        writeln!(writer, "{}", printable(&format!("{opening}{}{}", line.file, line.rest.trim_start())))
    }
}
