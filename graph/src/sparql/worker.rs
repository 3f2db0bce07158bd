//! The worker process: it runs its parent's queries one at a time.

use std::io::{self, BufWriter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{process, thread};

use super::QueryError;
use super::evaluate::{Dataset, evaluate};
use super::protocol::{DataFrames, END, End, Job, OUT_OF_MEMORY, write_frame};

/// The argument that makes the program a worker.
pub const WORKER_COMMAND: &str = "query-worker";

/// Parsing and planning recurse. Only the pages that a query touches count as memory.
const STACK_BYTES: usize = 256 << 20;
const RETIRE_ABOVE_MEGABYTES: u64 = 200;

/// The memory limit of the running query; zero while there is none.
static LIMIT_MEGABYTES: AtomicU64 = AtomicU64::new(0);

/// Runs until standard input closes, so a worker never outlives its parent, even in the middle of a query.
pub fn serve_queries() -> io::Result<()> {
    let (jobs, queue) = channel();
    let watchdog = thread::spawn(watch_memory);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _ = answer(&queue, watchdog.thread());
        process::exit(1)
    })?;
    for line in io::stdin().lines() {
        jobs.send(serde_json::from_str(&line?)?).map_err(io::Error::other)?;
    }
    process::exit(0)
}

fn megabytes_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64 >> 20)
}

fn watch_memory() {
    loop {
        thread::sleep(Duration::from_millis(10));
        match LIMIT_MEGABYTES.load(Ordering::Relaxed) {
            0 => thread::park(),
            limit if megabytes_in_use() > limit => process::exit(OUT_OF_MEMORY),
            _ => {}
        }
    }
}

fn answer(queue: &Receiver<Job>, watchdog: &thread::Thread) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut open: Option<Dataset> = None;
    for job in queue {
        LIMIT_MEGABYTES.store(job.memory_megabytes, Ordering::Relaxed);
        watchdog.unpark();
        let attempt = || {
            let dataset = match open.take().filter(|dataset| dataset.checkpoint == job.checkpoint) {
                Some(same) => open.insert(same),
                None => open.insert(Dataset::open(&job)?),
            };
            evaluate(dataset, &job, BufWriter::with_capacity(1 << 16, DataFrames(&mut output)))
        };
        let result = catch_unwind(AssertUnwindSafe(attempt))
            .unwrap_or_else(|_| Err(QueryError::Failed("the query engine hit a fault".into())));
        LIMIT_MEGABYTES.store(0, Ordering::Relaxed);
        let should_retire = megabytes_in_use() > RETIRE_ABOVE_MEGABYTES.min(job.memory_megabytes / 2);
        write_frame(&mut output, END, &serde_json::to_vec(&End { result, should_retire })?)?;
        output.flush()?;
    }
    Ok(())
}
