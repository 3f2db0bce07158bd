//! A corpus on disk, from which any documents can be read in memory that doesn't grow with their number.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use fastrand::Rng;

use crate::bags::{Bags, Entry};

/// When there are this many runs, each two neighbours become one.
const MOST_RUNS: usize = 1 << 16;
/// A sample for scores or moves ends at this many entries, or at this many documents.
const SAMPLE: (usize, usize) = (1_500_000, 10_000);

/// Where a corpus is kept, such as a temporary file.
pub trait Storage: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Storage for T {}

/// Documents that lie side by side, and are read together.
#[derive(Clone, Copy)]
struct Run {
    start: u64,
    end: u64,
    documents: usize,
}

pub struct Spool {
    storage: BufWriter<Box<dyn Storage>>,
    /// Each word's tokens.
    frequencies: Vec<f64>,
    runs: Vec<Run>,
    run_length: usize,
    documents: usize,
    /// The first run that this pass has not given yet.
    next: usize,
}

impl Spool {
    /// An empty corpus over a vocabulary of this many words. Push all documents before it is used.
    pub fn new(storage: impl Storage + 'static, words: usize) -> Self {
        let storage = BufWriter::with_capacity(1 << 18, Box::new(storage) as _);
        Self { storage, frequencies: vec![0.0; words], runs: Vec::new(), run_length: 1, documents: 0, next: usize::MAX }
    }

    /// An empty bag is left out.
    pub fn push(&mut self, bag: &[Entry]) -> io::Result<()> {
        if bag.is_empty() {
            return Ok(());
        }
        bag.iter().for_each(|entry| self.frequencies[entry.id as usize] += f64::from(entry.count));
        let header = Entry { id: bag.len() as u32, count: 0.0 };
        self.storage.write_all(bytemuck::bytes_of(&header))?;
        self.storage.write_all(bytemuck::cast_slice(bag))?;
        if self.documents == MOST_RUNS * self.run_length {
            self.run_length *= 2;
            let join = |pair: &[Run]| Run { start: pair[0].start, end: pair[1].end, documents: self.run_length };
            self.runs = self.runs.chunks_exact(2).map(join).collect();
        }
        if self.documents.is_multiple_of(self.run_length) {
            let start = self.runs.last().map_or(0, |run| run.end);
            self.runs.push(Run { start, end: start, documents: 0 });
        }
        let run = self.runs.last_mut().expect("the first document starts a run");
        run.end += (size_of::<Entry>() + size_of_val(bag)) as u64;
        run.documents += 1;
        self.documents += 1;
        Ok(())
    }

    pub fn documents(&self) -> usize {
        self.documents
    }

    pub fn words(&self) -> usize {
        self.frequencies.len()
    }

    pub(crate) fn frequencies(&self) -> &[f64] {
        &self.frequencies
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.runs.iter().map(|run| run.end - run.start).sum()
    }

    fn read(&mut self, run: Run, bags: &mut Bags) -> io::Result<()> {
        let mut entries = vec![Entry::default(); (run.end - run.start) as usize / size_of::<Entry>()];
        self.storage.seek(SeekFrom::Start(run.start))?;
        self.storage.get_mut().read_exact(bytemuck::cast_slice_mut(&mut entries))?;
        let mut rest = &entries[..];
        while let Some((header, after)) = rest.split_first() {
            bags.push(&after[..header.id as usize]);
            rest = &after[header.id as usize..];
        }
        Ok(())
    }

    fn read_until(&mut self, runs: Vec<Run>, (entries, documents): (usize, usize)) -> io::Result<Bags> {
        let expected = entries.min(self.bytes() as usize / size_of::<Entry>());
        // With room for the held-out documents.
        let mut bags = Bags::with_capacity(expected + expected / 8);
        for run in runs {
            if bags.entries().len() < entries && bags.len() < documents {
                self.read(run, &mut bags)?;
            }
        }
        Ok(bags)
    }

    pub(crate) fn all(&mut self) -> io::Result<Bags> {
        self.read_until(self.runs.clone(), (usize::MAX, usize::MAX))
    }

    /// Random documents; of a corpus that isn't large, all.
    pub(crate) fn sample(&mut self, rng: &mut Rng) -> io::Result<Bags> {
        let mut runs = self.runs.clone();
        rng.shuffle(&mut runs);
        self.read_until(runs, SAMPLE)
    }

    /// The next documents of an endless stream, in which each pass has its own random order.
    pub(crate) fn minibatch(&mut self, documents: usize, rng: &mut Rng) -> io::Result<Bags> {
        let mut bags = Bags::default();
        while bags.len() < documents.min(self.documents) {
            if self.next >= self.runs.len() {
                rng.shuffle(&mut self.runs);
                self.next = 0;
            }
            self.read(self.runs[self.next], &mut bags)?;
            self.next += 1;
        }
        Ok(bags)
    }

    /// Takes about this many random documents out of the corpus.
    pub(crate) fn withhold(&mut self, documents: usize, rng: &mut Rng) -> io::Result<Bags> {
        let mut bags = Bags::default();
        while bags.len() < documents {
            let run = self.runs.swap_remove(rng.usize(..self.runs.len()));
            self.read(run, &mut bags)?;
            self.documents -= run.documents;
        }
        Ok(bags)
    }
}
