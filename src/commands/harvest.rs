use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jurigraph_graph::{Event, Store};
use jurigraph_harvest::{HarvestError, PUBLISHERS, Plan, Publisher, Summary, Url, harvest};
use jurigraph_ontology::BaseIri;

use crate::diagnostics::Diagnostics;
use crate::options::{Common, wrong_call};
use crate::output::Reporting;
use crate::progress;

/// Fetches what a publisher has added, changed or deleted since the last harvest
///
/// It keeps to the publisher's rate, and goes on where the last run ended. It can run beside `serve`.
#[derive(Args)]
pub struct Arguments {
    /// The publisher
    #[arg(value_parser = publishers(), ignore_case = true)]
    source: &'static Publisher,
    /// Which of the source's collections to take, as described above
    #[arg(value_name = "SELECTION")]
    selections: Vec<String>,
    /// Takes what was published or changed from this day on [default: the last harvest, or the beginning]
    #[arg(long, value_name = "DATE", value_parser = day)]
    since: Option<jurigraph_harvest::Date>,
    /// Takes nothing that was published or changed after this day
    #[arg(long, value_name = "DATE", value_parser = day)]
    until: Option<jurigraph_harvest::Date>,
    /// Stops after so many files; the next harvest goes on from there
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// A mirror to ask in place of the publisher, with the same paths
    #[arg(long, value_name = "URL", visible_alias = "base-url")]
    url: Option<Url>,
    /// Requests a second; more than the publisher's rate only with --url
    #[arg(long, value_name = "N")]
    rate: Option<f64>,
    /// How often to repeat a request that fails, after pauses that double from a second
    #[arg(long, value_name = "N", default_value_t = 5)]
    retries: u32,
    /// Your address or e-mail, which publishers see in the User-Agent
    #[arg(long, value_name = "TEXT", value_parser = header_text)]
    contact: Option<String>,
    /// Reads the list from its start, and fetches also what is listed as unchanged
    #[arg(long)]
    refetch: bool,
    /// Leaves the purge of deleted and replaced text to the server or a later command, in 12 hours
    #[arg(long)]
    purge_later: bool,
    /// The address to mint IRIs under, for a new store [default: http://localhost:7878/]
    #[arg(long, value_name = "IRI")]
    base_iri: Option<BaseIri>,
    #[command(flatten)]
    reporting: Reporting,
}

fn publishers() -> impl TypedValueParser<Value = &'static Publisher> {
    let value = |publisher: &Publisher| {
        let selecting = publisher.selects.map(|what| format!(". A selection is {what}")).unwrap_or_default();
        PossibleValue::new(publisher.name)
            .aliases(publisher.aliases.iter().copied())
            .help(format!("{}{selecting}", publisher.about))
    };
    PossibleValuesParser::new(PUBLISHERS.map(value)).try_map(move |name| {
        PUBLISHERS.into_iter().find(|&publisher| value(publisher).matches(&name, true)).ok_or("no source")
    })
}

fn day(written: &str) -> Result<jurigraph_harvest::Date, String> {
    let date = written.parse::<jurigraph_document::Date>().map_err(|error| error.to_string())?;
    date.to_string().parse().map_err(|_| "give a whole date, such as 2024-03-01".into())
}

fn header_text(written: &str) -> Result<String, &'static str> {
    let is_plain = written.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    is_plain.then(|| written.into()).ok_or("a header takes only plain ASCII")
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let plan = Plan {
        publisher: arguments.source,
        selections: arguments.selections.iter().map(|selection| selection.trim_matches('/').into()).collect(),
        since: arguments.since,
        until: arguments.until,
        mirror: arguments.url,
        rate: arguments.rate,
        retries: arguments.retries,
        contact: arguments.contact,
        limit: arguments.limit,
        refetches: arguments.refetch,
        threads: common.threads(),
    };
    let explain = |error| match error {
        HarvestError::Plan(message) => wrong_call(message),
        HarvestError::Store(error) => error.into(),
    };
    plan.check().map_err(explain)?;
    let store = Store::open_or_create(&common.store_folder())?;
    arguments.base_iri.iter().try_for_each(|base| store.library()?.settle_base_iri(base))?;

    let diagnostics = Diagnostics::above(progress::fetching());
    let summary = harvest(&store, &plan, &|event| match event {
        Event::Diagnostic { level, label, message } => diagnostics.tell(level, label, message),
        Event::Read { .. } | Event::Linking => diagnostics.bar.inc(1),
    });
    drop(diagnostics);
    let summary = summary.map_err(explain)?;
    common.catch_up(&store)?;
    if !arguments.purge_later {
        store.purge(common.threads(), &progress::counting("Purging"))?;
    }
    let Summary { fetched, stored, replaced, unchanged, deleted, skipped, failed, is_complete } = &summary;
    let ending = if *is_complete { "" } else { "; the next harvest has more to do" };
    let counts =
        format!("{stored} stored ({replaced} replaced), {unchanged} unchanged, {deleted} deleted, {skipped} skipped");
    arguments.reporting.print(&summary, &format!("{fetched} fetched: {counts}, {failed} failed{ending}"))?;
    Ok(super::exit_status(*failed))
}
