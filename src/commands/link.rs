use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::Args;
use jurigraph_graph::{Library, Store, StoreError, hyperlinks};
use jurigraph_intake::{Cause, Format, Input, Linkable, ReadError, Unit};

use crate::diagnostics::Diagnostics;
use crate::files::{in_file, read_bytes, write_whole};
use crate::options::{Common, wrong_call};
use crate::progress;
use crate::reading::Knowledge;

/// Gives HTML, XML or text files back with their citations as hyperlinks, and nothing else changed
///
/// A link goes to the work's URL in the metadata, else to the work in the store, else to its official source.
/// Text and Markdown get Markdown links.
#[derive(Args)]
pub struct Arguments {
    /// One file, or - for standard input. With --out, any number of files, folders and archives
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Writes each file into this folder, under the path that it has in the folder given [default: standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    knowledge: Knowledge,
}

struct Linked {
    bytes: Vec<u8>,
    references: usize,
    links: usize,
}

/// Links files on any thread.
struct Linking {
    input: Input,
    store: Option<Store>,
    idle_libraries: Mutex<Vec<Library>>,
}

pub fn run(Arguments { paths, out, knowledge }: Arguments, common: &Common) -> Result<ExitCode> {
    let store = match common.open_store() {
        Err(StoreError::Missing(_)) if common.store.is_none() => None,
        store => Some(store?),
    };
    let linking = Linking { input: knowledge.into_input(paths, common)?, store, idle_libraries: Mutex::default() };
    match (&linking.input.paths[..], out) {
        (_, Some(folder)) => linking.write_all(&folder),
        ([file], None) if !file.is_dir() => linking.print(file),
        _ => Err(wrong_call("standard output takes one file; for more, name a folder with --out")),
    }
}

impl Linking {
    fn link(&self, linkable: &Linkable<'_>) -> Result<Linked> {
        let idle = || self.idle_libraries.lock().expect("nothing panics under this lock");
        let reused = idle().pop();
        let mut library = self.store.as_ref().map(|store| reused.map_or_else(|| store.library(), Ok)).transpose()?;
        let snapshot = library.as_mut().map(Library::snapshot).transpose()?;
        let links = hyperlinks::addresses(linkable, &self.input.catalogue, snapshot.as_ref())?;
        drop(snapshot);
        idle().extend(library);
        let bytes = linkable.markup.with_links(&links);
        Ok(Linked { bytes, references: linkable.references.len(), links: links.len() })
    }

    fn print(&self, file: &Path) -> Result<ExitCode> {
        let source = read_bytes(file)?;
        let linkable = Linkable::read(&source, &file.to_string_lossy(), &self.input).map_err(in_file(file))?;
        let Linked { bytes, references, links } = self.link(&linkable)?;
        io::stdout().write_all(&bytes)?;
        tracing::info!("{}", self.describe(references, links));
        Ok(ExitCode::SUCCESS)
    }

    fn write_all(&self, folder: &Path) -> Result<ExitCode> {
        self.prepare(folder)?;
        // A fault of the store is no file's own, so it is kept apart and ends the run.
        let link = |unit: Unit| -> Result<_, Cause> {
            let name = self.name_of(&unit)?;
            Ok((folder.join(name), self.link(&Linkable::read(&unit.bytes, name, &self.input)?)))
        };
        let (mut diagnostics, mut taken) = (Diagnostics::above(progress::reading(&self.input)), HashSet::new());
        let (mut files, mut references, mut links) = (0, 0, 0);
        jurigraph_intake::run(&self.input, link, |outcome| -> Result<()> {
            let Some((label, (path, linked))) = diagnostics.accept(outcome) else { return Ok(()) };
            let linked = linked?;
            if let Err(cause) = write_once(path, &linked.bytes, &mut taken) {
                diagnostics.fail(&label, &cause.to_string());
            } else {
                (files, references, links) = (files + 1, references + linked.references, links + linked.links);
            }
            Ok(())
        })?;
        let failed = diagnostics.finish();
        tracing::info!("{files} written, {failed} failed; {}", self.describe(references, links));
        Ok(super::exit_status(failed))
    }

    fn describe(&self, references: usize, links: usize) -> String {
        let why = match self.store {
            _ if links == references => "",
            Some(_) => "; the others fit several works, or none that the store or --metadata has",
            None => "; there is no store, so name one with --store, or give the works' URLs with --metadata",
        };
        format!("{references} references, {links} with an address{why}")
    }

    /// Makes the folder. Originals must not be overwritten, nor a result be read as input.
    fn prepare(&self, folder: &Path) -> Result<()> {
        let absolute = std::path::absolute(folder).map_err(in_file(folder))?;
        let resolved =
            |ancestor: &Path| Some(ancestor.canonicalize().ok()?.join(absolute.strip_prefix(ancestor).ok()?));
        let out = absolute.ancestors().find_map(resolved).unwrap_or_else(|| absolute.clone());
        for path in &self.input.paths {
            if path == "-" {
                return Err(wrong_call("standard input has no name to write it under; leave out --out"));
            } else if path.canonicalize().is_ok_and(|path| path.starts_with(&out) || out.starts_with(&path)) {
                let (folder, path) = (folder.display(), path.display());
                return Err(wrong_call(format!(
                    "{folder} and {path} overlap; give --out a folder apart from the input"
                )));
            }
        }
        fs::create_dir_all(folder).map_err(in_file(folder))
    }

    /// The path under the output folder, for a file that can take links.
    fn name_of<'a>(&self, Unit { source, format, .. }: &'a Unit) -> Result<&'a str, ReadError> {
        const OTHER_FORMAT: &str = "only HTML, XML, Markdown and text can take hyperlinks";
        let name = source.name.as_deref().unwrap_or_default();
        let is_plain = |ending| matches!(&*str::to_lowercase(ending), "txt" | "text");
        let takes_links = match format {
            // A style sheet or a script beside the pages reads as text too.
            Format::Text => Path::new(name).extension().and_then(|ending| ending.to_str()).is_none_or(is_plain),
            other => matches!(other, Format::Html | Format::Xml | Format::Markdown),
        };
        if !takes_links && !self.input.paths.iter().any(|given| *given == *source.label) {
            return Err(ReadError::NoDocument(OTHER_FORMAT));
        }
        // An archive can give its files any name.
        let stays_inside =
            Path::new(name).components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir));
        stays_inside.then_some(name).ok_or_else(|| ReadError::Unsupported("its path leads out of the folder".into()))
    }
}

fn write_once(path: PathBuf, bytes: &[u8], taken: &mut HashSet<PathBuf>) -> Result<()> {
    ensure!(taken.insert(path.clone()), "an earlier file is {} too; link the folder that holds both", path.display());
    fs::create_dir_all(path.with_file_name("")).map_err(in_file(&path))?;
    write_whole(&path, bytes)
}
