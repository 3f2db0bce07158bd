//! Bag files, and the folder of a model that was fitted on one.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use jurigraph_graph::tables::spreadsheet_safe;
use jurigraph_topics::text::summarise;
use jurigraph_topics::{Bags, Entry, Model, Report, Spool, TopicError, read_bags, read_vocabulary};
use rayon::prelude::*;

use crate::files::{in_file, open, read_model, read_text, write_whole};

const MODEL: &str = "model.bin";
const VOCABULARY: &str = "vocabulary.txt";
/// This many documents are weighed at once.
const CHUNK: usize = 2048;

pub fn vocabulary(path: &Path) -> Result<Vec<String>> {
    read_vocabulary(&read_text(path)?).map_err(in_file(path))
}

fn read(path: &Path, words: &[String], take: impl FnMut(&[Entry]) -> io::Result<()>) -> Result<()> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
    read_bags(BufReader::with_capacity(1 << 16, text), words.len(), take).map_err(|error| match error {
        TopicError::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe => cause.into(),
        other => in_file(path)(other),
    })
}

/// The corpus lies in a nameless file in `folder`, since the system's folder for such files is often memory.
pub fn spool(path: &Path, words: &[String], folder: &Path) -> Result<Spool> {
    let file = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(in_file(folder))?;
    let mut spool = Spool::new(file, words.len());
    read(path, words, |bag| spool.push(bag))?;
    Ok(spool)
}

pub struct Saved {
    pub model: Model,
    pub words: Vec<String>,
}

impl Saved {
    pub fn read(folder: &Path) -> Result<Self> {
        let model = read_model(&folder.join(MODEL), Model::from_bytes)?;
        let words = vocabulary(&folder.join(VOCABULARY))?;
        if words.len() != model.words() {
            return Err(in_file(folder)(format!(
                "{VOCABULARY} has {} words, and {MODEL} {}",
                words.len(),
                model.words()
            )));
        }
        Ok(Self { model, words })
    }

    pub fn write(&self, report: &Report, folder: &Path) -> Result<()> {
        let matrix = || {
            let rows = (0..self.model.topics())
                .into_par_iter()
                .with_max_len(1)
                .map(|topic| line(self.model.distribution(topic)));
            write_whole(&folder.join("topic-word.tsv"), rows.collect::<Vec<_>>().concat().as_bytes())
        };
        let (matrix, others) = rayon::join(matrix, || self.write_others(report, folder));
        matrix.and(others)
    }

    fn write_others(&self, report: &Report, folder: &Path) -> Result<()> {
        let mut topics = String::from("topic\tshare\tlabel\twords\n");
        for (summary, number) in summarise(&self.model, &self.words).into_iter().zip(1..) {
            let words: Vec<_> = summary.words.into_iter().map(|(word, _)| word).collect();
            let cells = format!("{}\t{}", summary.label, words.join(", "));
            writeln!(topics, "{number}\t{:.4}\t{}", summary.share, spreadsheet_safe(&cells))?;
        }
        write_whole(&folder.join("topics.tsv"), topics.as_bytes())?;
        write_whole(&folder.join("report.json"), (serde_json::to_string_pretty(report)? + "\n").as_bytes())?;
        write_whole(&folder.join(VOCABULARY), (self.words.join("\n") + "\n").as_bytes())?;
        write_whole(&folder.join(MODEL), &self.model.to_bytes())
    }
}

fn line(numbers: impl IntoIterator<Item = f32>) -> String {
    let mut line = String::new();
    numbers.into_iter().for_each(|number| _ = write!(line, "{number:e}\t"));
    line.pop();
    line + "\n"
}

/// Weighs the documents of a bag file: a row a document, a column a topic, no header
#[derive(Args)]
pub struct Infer {
    /// An LDA-C file over the model's vocabulary; - is standard input
    #[arg(long, value_name = "FILE.ldac")]
    bags: PathBuf,
    /// The folder that `topics fit --bags` wrote
    #[arg(long, value_name = "DIR")]
    model: PathBuf,
}

impl Infer {
    pub fn run(self) -> Result<()> {
        let Saved { model, words } = Saved::read(&self.model)?;
        let (weigher, mut output, mut waiting) = (model.weigher(), BufWriter::new(io::stdout()), Bags::default());
        let mut print = |bags: Bags| {
            let rows: Vec<_> = weigher.mixtures(&bags).into_par_iter().map(line).collect();
            output.write_all(rows.concat().as_bytes()).and_then(|()| output.flush())
        };
        read(&self.bags, &words, |bag| {
            waiting.push(bag);
            if waiting.len() == CHUNK { print(std::mem::take(&mut waiting)) } else { Ok(()) }
        })?;
        Ok(print(waiting)?)
    }
}
