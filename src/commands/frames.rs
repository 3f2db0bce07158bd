use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Subcommand, ValueEnum};
use jurigraph_document::Frame;
use jurigraph_frames::editors::{self, Interpretation};
use jurigraph_frames::{Difference, compare};
use jurigraph_graph::{Held, Snapshot};
use serde_json::json;

use crate::files::{in_file, read_text};
use crate::options::{Common, wrong_call};
use crate::output::{Reporting, printable};

/// Exports, imports and compares the Flint frames of statutes in the store
#[derive(Subcommand)]
pub enum Task {
    /// Prints a statute's frames as an editor's JSON
    Export {
        /// A key, a citation, or an expression such as KEY/nl@2020-04-15
        statute: String,
        /// Which editor is to open it
        #[arg(long, value_enum, default_value = "norm-editor")]
        format: Editor,
    },
    /// Stores an expert's interpretation in either editor's JSON, as a named graph beside the drafted frames
    Import {
        /// The file that the editor saved. Its name becomes that of the graph
        file: PathBuf,
        /// The statute that it interprets
        #[arg(long, value_name = "KEY")]
        statute: Option<String>,
    },
    /// Lists the frames that were added, removed and changed between two versions
    Compare {
        /// An expression such as KEY/nl@2019-11-14; or a statute, for its last two versions
        earlier: String,
        /// The expression to compare it with [default: the latest version]
        later: Option<String>,
        #[command(flatten)]
        reporting: Reporting,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Editor {
    NormEditor,
    Discipl,
}

pub fn run(task: Task, common: &Common) -> Result<ExitCode> {
    let store = common.open_store()?;
    let mut library = store.library()?;
    match task {
        Task::Export { statute, format } => {
            let library = library.snapshot()?;
            let (work, document) = library.document_named(&statute)?;
            let (held, frames) = (library.held(&work, document)?, library.frames(document)?);
            if frames.is_empty() {
                bail!("{} has no frames; they are drafted for Dutch and English statutes", work.identity);
            }
            let iri = format!("{}/", library.base_iri()?.mint(&held.name).as_str());
            let source = Interpretation {
                iri: &iri,
                metadata: &held.metadata,
                text: &held.text,
                parts: &held.parts,
                frames: &frames,
            };
            let export = match format {
                Editor::NormEditor => editors::to_norm_editor,
                Editor::Discipl => editors::to_discipl,
            };
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&export(&source))?)?;
        }
        Task::Import { file, statute } => {
            if file == Path::new("-") {
                return Err(wrong_call("an interpretation is known by its file's name, so save it and name the file"));
            }
            let frames = editors::import(&read_text(&file)?).map_err(in_file(&file))?;
            let graph = library.import_frames(&file.canonicalize()?, &frames, statute.as_deref())?;
            common.catch_up(&store)?;
            tracing::info!("{} frames in the graph {graph}", frames.len());
        }
        Task::Compare { earlier, later, reporting } => {
            let [(before, old), (after, new)] = versions(&library.snapshot()?, &earlier, later.as_deref())?;
            for difference in compare((&before.parts, &old), (&after.parts, &new)) {
                print(&difference, &reporting)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn versions(library: &Snapshot<'_>, earlier: &str, later: Option<&str>) -> Result<[(Held, Vec<Frame>); 2]> {
    let (work, document) = library.document_named(earlier)?;
    let (first, second) = match (later, &library.expressions(work.id)?[..]) {
        (Some(later), _) => ((work, document), library.document_named(later)?),
        (None, [(last, name), others @ ..])
            if let Some((before, _)) = others.iter().find(|(_, other)| other.language == name.language) =>
        {
            ((work.clone(), if document == *last { *before } else { document }), (work, *last))
        }
        (None, _) => return Err(wrong_call(format!("the store has only one version of {}", work.identity))),
    };
    Ok([
        (library.held(&first.0, first.1)?, library.frames(first.1)?),
        (library.held(&second.0, second.1)?, library.frames(second.1)?),
    ])
}

fn print(Difference { provision, before, after, fields }: &Difference<'_>, reporting: &Reporting) -> Result<()> {
    let change = match (before, after) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    };
    let summary = |frame: &Frame| {
        let conditions: Vec<_> =
            frame.precondition.iter().flat_map(|condition| condition.facts()).map(|fact| &fact.label).collect();
        json!({"type": frame.kind, "modality": frame.modality, "action": frame.action.label, "actor": frame.actor.label,
            "object": frame.object.label, "recipient": frame.recipient.label, "precondition": conditions})
    };
    let (old, new) = (before.map(summary), after.map(summary));
    let object = json!({"change": change, "provision": provision, "fields": fields, "before": old, "after": new});
    let fields = if fields.is_empty() { String::new() } else { format!(" [{}]", fields.join(", ")) };
    let title = after.or(*before).map(Frame::title).unwrap_or_default();
    reporting.print(&object, &printable(&format!("{change:8}{provision:13} {title}{fields}")))
}
