mod bags;
mod fit;
mod meter;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use jurigraph_graph::analyses::topics::{Grouping, Likeness, Topic};
use jurigraph_graph::{Snapshot, StoreError, Work};
use jurigraph_ontology::Key;

use crate::options::{Common, wrong_call};
use crate::output::{Format, Printing, json};

/// Finds the themes of a collection without labels, and each document's share in them
#[derive(Subcommand)]
pub enum Task {
    Fit(fit::Fit),
    Update(fit::Update),
    Infer(bags::Infer),
    /// Replaces a topic's label; a new fit hands it on to the most similar topic
    Label {
        /// As topic/en/12
        topic: String,
        /// The new label
        #[arg(required_unless_present = "reset")]
        label: Option<String>,
        /// Gives the topic the model's label again
        #[arg(long, conflicts_with = "label")]
        reset: bool,
    },
    #[command(flatten)]
    Question(Question),
}

#[derive(Subcommand)]
pub enum Question {
    /// Lists the topics with their labels and words
    List(Printing),
    /// Lists the works that are most about a topic
    Works {
        /// As topic/en/12
        topic: String,
        #[command(flatten)]
        top: Top,
    },
    /// Gives a work's topic weights
    Of {
        /// Its key, IRI or citation
        work: String,
        #[command(flatten)]
        printing: Printing,
    },
    /// Lists the works whose topics are most like a work's
    Similar {
        /// Its key, IRI or citation
        work: String,
        #[command(flatten)]
        top: Top,
    },
    /// Gives the topics' mean weights in each year or court
    Shares {
        /// Only this one, as topic/en/12
        topic: Option<String>,
        /// What to take the means over
        #[arg(long, default_value = "year", value_parser = groupings())]
        by: Grouping,
        #[command(flatten)]
        printing: Printing,
    },
}

#[derive(Args)]
pub struct Top {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: u32,
    #[command(flatten)]
    printing: Printing,
}

fn groupings() -> impl TypedValueParser<Value = Grouping> {
    PossibleValuesParser::new(["year", "court"])
        .map(|name| if name == "year" { Grouping::Year } else { Grouping::Court })
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    match task {
        Task::Fit(arguments) => arguments.run(common)?,
        Task::Update(arguments) => arguments.run(common)?,
        Task::Infer(arguments) => arguments.run()?,
        Task::Label { topic, label, .. } => {
            let store = common.open_store()?;
            let mut library = store.library()?;
            let key = topic_named(&library.snapshot()?, &topic)?.key;
            library.label_topic(&key, label.as_deref())?;
            common.catch_up(&store)?;
        }
        Task::Question(question) => answer(question, &common.open_store()?.library()?.snapshot()?)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(question: Question, library: &Snapshot<'_>) -> Result<()> {
    const WORKS: &[&str] = &["score", "date", "title", "work"];
    ensure!(!library.topic_models()?.is_empty(), "the store has no topics yet; find them with `jurigraph topics fit`");
    match question {
        Question::List(printing) if printing.format == Format::Json => json(&library.topics(None)?),
        Question::List(printing) => {
            let most_words = if printing.format == Format::Table { 8 } else { usize::MAX };
            let row = |Topic { key, label, share, works, words, .. }| {
                let words: Vec<_> = words.into_iter().take(most_words).map(|word| word.word).collect();
                serde_json::json!({"topic": key, "share": share, "works": works, "label": label, "words": words.join(", ")})
            };
            let rows: Vec<_> = library.topics(None)?.into_iter().map(row).collect();
            printing.rows(&["topic", "share", "works", "label", "words"], &rows)
        }
        Question::Works { topic, top } => {
            top.printing.rows(WORKS, &library.topic_works(&topic_named(library, &topic)?.key, 0..top.limit)?)
        }
        Question::Of { work, printing } => {
            printing.rows(&["weight", "topic", "label"], &library.topic_weights(&work_named(library, &work)?)?)
        }
        Question::Similar { work, top } => top
            .printing
            .rows(WORKS, &Likeness::read(library)?.similar_works(library, &work_named(library, &work)?, top.limit)?),
        Question::Shares { topic, by, printing } => {
            let topic = topic.map(|topic| topic_named(library, &topic)).transpose()?.map(|topic| topic.key);
            printing.rows(&["topic", "label", "group", "works", "share"], &library.topic_shares(topic.as_ref(), by)?)
        }
    }
}

/// By its key or IRI; `en/12` will do, and in a store with one model so will `12`.
fn topic_named(library: &Snapshot<'_>, written: &str) -> Result<Topic> {
    let written = written.trim();
    let name = written.rsplit_once("topic/").map_or(written, |(_, name)| name);
    let key = match &library.topic_models()?[..] {
        [only] if !name.contains('/') => format!("{}/{name}", only.key),
        _ => format!("topic/{name}"),
    };
    let unknown = || wrong_call(format!("the store has no topic {written}; `jurigraph topics list` shows them"));
    library.topic(&Key::new(key))?.ok_or_else(unknown)
}

fn work_named(library: &Snapshot<'_>, written: &str) -> Result<Work> {
    Ok(library.work(&library.identity_named(written)?)?.ok_or_else(|| StoreError::NotHeld(written.into()))?)
}
