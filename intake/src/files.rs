//! Walks the given paths.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use jurigraph_readers::ReadError;
use walkdir::{DirEntry, WalkDir};

use crate::archives::{Budget, Packing};
use crate::partition::Share;
use crate::split::{Flow, Item, Splitter};
use crate::{Fetched, Input, Partition, Source};

impl Input {
    /// How many bytes there are to read, unless some come from standard input.
    pub fn size(&self) -> Option<u64> {
        let size =
            |path| files(path).flatten().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum::<u64>();
        self.paths.iter().map(|path| (!is_stdin(path)).then(|| size(path))).sum()
    }

    /// Hands over each unit, or the cause that there is none, in input order.
    pub(crate) fn visit(&self, take: &mut dyn FnMut(Item) -> Flow) -> Flow {
        let mut sharing = Sharing::new(self, take);
        for path in &self.paths {
            if is_stdin(path) {
                // Two streams that the user didn't name alike can't be known to come from one place.
                let place = self.collection.as_ref().map(|_| "standard input".into());
                let collection = self.collection.clone().unwrap_or_else(|| "stdin".into());
                let source = Source::new("standard input".into(), place, collection, None);
                sharing.file(1, |splitter| {
                    splitter.split(&source, &mut splitter.budget.count_packed(io::stdin().lock()))
                })?;
            } else {
                self.visit_path(path, &mut sharing)?;
            }
        }
        self.fetched.iter().try_for_each(|Fetched { place, name, bytes, listing }| {
            let collection = self.collection.clone().unwrap_or_else(|| name.clone());
            let source = Source::new(place.clone(), Some(place.clone()), collection, Some(name.clone()));
            let source = Source { listing: listing.clone(), ..source };
            sharing.file(1, |splitter| splitter.split(&source, &mut splitter.budget.count_packed(&bytes[..])))
        })
    }

    fn visit_path(&self, given: &Path, sharing: &mut Sharing<'_>) -> Flow {
        let root = given.canonicalize().unwrap_or_else(|_| given.into());
        let root_name = given.file_name().or(root.file_name()).map_or("root".into(), |name| name.to_string_lossy());
        let mut is_empty = true;
        for entry in files(given) {
            is_empty = false;
            let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(given), DirEntry::path).to_owned();
            let relative = path.strip_prefix(given).ok().filter(|relative| *relative != Path::new(""));
            let source = Source {
                label: path.display().to_string(),
                place: Some(relative.map_or(root.clone(), |relative| root.join(relative)).display().to_string()),
                collection: self.collection.clone().unwrap_or_else(|| root_name.to_string()),
                name: Some(relative.map_or(root_name.clone(), Path::to_string_lossy).into()),
                is_given: relative.is_none(),
                ..Source::default()
            };
            let length = self.partition.map_or(1, |_| length(&entry));
            sharing.file(length, |splitter| {
                split_file(entry, &source, splitter).unwrap_or_else(|cause| splitter.fail(source.label, cause))
            })?;
        }
        if is_empty {
            let cause = ReadError::Unsupported("the folder holds no files".into());
            sharing.file(1, |splitter| splitter.fail(given.display().to_string(), cause))?;
        }
        ControlFlow::Continue(())
    }
}

/// Lets through the units of the input's partition.
struct Sharing<'a> {
    take: &'a mut dyn FnMut(Item) -> Flow,
    partition: Option<Partition>,
    offset: u64,
    total: u64,
}

impl<'a> Sharing<'a> {
    fn new(input: &Input, take: &'a mut dyn FnMut(Item) -> Flow) -> Self {
        let all = input.paths.iter().filter(|_| input.partition.is_some()).flat_map(|path| files(path));
        Self { take, partition: input.partition, offset: 0, total: all.map(|entry| length(&entry)).sum() }
    }

    fn file(&mut self, length: u64, split: impl FnOnce(&mut Splitter<'_>) -> Flow) -> Flow {
        let share =
            self.partition.map_or(Some(Share::ALL), |partition| partition.share(self.offset, length, self.total));
        self.offset += length;
        let Some(share) = share else { return Flow::Continue(()) };
        let mut count = 0;
        let mut take = |item| {
            count += 1;
            if share.has(count - 1) { (self.take)(item) } else { Flow::Continue(()) }
        };
        split(&mut Splitter::new(&Budget::default(), &mut take))
    }
}

/// A file that is empty or can't be read has a length too, so that some partition reports it.
fn length(entry: &walkdir::Result<DirEntry>) -> u64 {
    1 + entry.as_ref().ok().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len())
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Leaves out hidden files, what file managers leave behind, and stores.
fn files(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| {
        let is_store = entry.file_type().is_dir() && entry.path().join("library.sqlite").exists();
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()) && !is_store
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
}

pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

fn split_file(
    entry: walkdir::Result<DirEntry>,
    source: &Source,
    splitter: &mut Splitter<'_>,
) -> Result<Flow, ReadError> {
    let entry = entry
        .map_err(|error| error.into_io_error().unwrap_or_else(|| io::Error::other("the link leads in a circle")))?;
    // A pipe found in a folder would never end; one that the user names is meant.
    if entry.depth() > 0 && !entry.file_type().is_file() {
        return Err(io::Error::other("it is not a regular file").into());
    }
    let (mut file, budget) = (File::open(entry.path())?, splitter.budget);
    // A zip on disk is read in place, so it can be of any size.
    if entry.file_type().is_file() {
        let mut start = Vec::new();
        (&mut file).take(64).read_to_end(&mut start)?;
        file.rewind()?;
        if Packing::detect(&source.extension(), &start) == Some(Packing::Zip) {
            return splitter.unzip(source, budget.count_packed(file));
        }
    }
    splitter.try_split(source, &mut budget.count_packed(file))
}
