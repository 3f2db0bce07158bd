//! The parent's side: it starts, feeds, reuses and kills workers.

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::{SpooledData, SpooledTempFile};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::protocol::{DATA, End, Job, OUT_OF_MEMORY};
use super::{Limits, MOST_QUERY_BYTES, QueryError, Request, WORKER_COMMAND};
use crate::projection::Checkpoint;

/// A larger result waits in a nameless temporary file.
const SPOOL_BYTES: usize = 1 << 20;

/// A whole result.
pub struct Answer {
    pub media_type: String,
    pub length: u64,
    /// Rewound.
    pub body: SpooledData,
}

pub struct Workers {
    program: PathBuf,
    limits: Limits,
    permits: Semaphore,
    state: Mutex<State>,
}

struct State {
    checkpoint: Arc<Checkpoint>,
    /// All of them have `checkpoint` open.
    idle: Vec<Worker>,
}

/// Dropping it kills the process, also when a client hangs up.
struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Workers {
    pub fn new(checkpoint: Arc<Checkpoint>, limits: Limits) -> io::Result<Self> {
        let state = Mutex::new(State { checkpoint, idle: Vec::new() });
        Ok(Self { program: std::env::current_exe()?, limits, permits: Semaphore::new(limits.workers), state })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn checkpoint(&self) -> Arc<Checkpoint> {
        Arc::clone(&self.state().checkpoint)
    }

    /// Later queries read this checkpoint. Running ones finish on theirs.
    pub fn switch_to(&self, checkpoint: Arc<Checkpoint>) {
        *self.state() = State { checkpoint, idle: Vec::new() };
    }

    pub async fn query(&self, request: Request) -> Result<Answer, QueryError> {
        if request.query.len() > MOST_QUERY_BYTES {
            return Err(QueryError::Length);
        }
        let limits = self.limits;
        let deadline = Instant::now() + limits.time;
        let _permit =
            timeout_at(deadline, self.permits.acquire()).await.map_err(|_| QueryError::Busy(limits.workers))?;
        let (checkpoint, idle) = {
            let mut state = self.state();
            state.idle.retain_mut(|worker| matches!(worker.process.try_wait(), Ok(None)));
            (Arc::clone(&state.checkpoint), state.idle.pop())
        };
        let mut worker = idle.map_or_else(|| self.start(), Ok)?;

        let (base_iri, memory_megabytes) = (checkpoint.base.to_string(), limits.memory_megabytes);
        let job = Job { checkpoint: checkpoint.folder.clone(), base_iri, memory_megabytes, request };
        let mut spool = SpooledTempFile::new(SPOOL_BYTES);
        let end = timeout_at(deadline, worker.run(&job, limits, &mut spool))
            .await
            .map_err(|_| QueryError::Time(limits.time.as_secs_f64()))??;
        let mut state = self.state();
        if !end.should_retire && Arc::ptr_eq(&state.checkpoint, &checkpoint) {
            state.idle.push(worker);
        }
        let length = spool.stream_position()?;
        spool.rewind()?;
        Ok(Answer { media_type: end.result?, length, body: spool.into_inner() })
    }

    fn start(&self) -> io::Result<Worker> {
        let mut command = Command::new(&self.program);
        command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.kill_on_drop(true).spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both were piped");
        Ok(Worker { process, input, output: BufReader::with_capacity(1 << 16, output) })
    }
}

impl Worker {
    async fn run(&mut self, job: &Job, limits: Limits, spool: &mut SpooledTempFile) -> Result<End, QueryError> {
        let mut line = serde_json::to_vec(job).map_err(io::Error::from)?;
        line.push(b'\n');
        self.input.write_all(&line).await?;
        let (mut frame, mut total) = (Vec::new(), 0);
        while let Ok(tag) = self.read_frame(&mut frame).await {
            if tag != DATA {
                return Ok(serde_json::from_slice(&frame).map_err(io::Error::from)?);
            }
            total += frame.len() as u64;
            if total >> 20 >= limits.result_megabytes {
                return Err(QueryError::Size(limits.result_megabytes));
            }
            spool.write_all(&frame)?;
        }
        let status = self.process.wait().await?;
        Err(match status.code() {
            Some(OUT_OF_MEMORY) => QueryError::Memory(limits.memory_megabytes),
            // Rust aborts when a stack overflows.
            None if std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGABRT) => QueryError::Nesting,
            _ => QueryError::Failed(format!("its worker ended with {status}")),
        })
    }

    async fn read_frame(&mut self, frame: &mut Vec<u8>) -> io::Result<u8> {
        let tag = self.output.read_u8().await?;
        frame.resize(self.output.read_u64().await? as usize, 0);
        self.output.read_exact(frame).await?;
        Ok(tag)
    }
}

const SIGABRT: i32 = 6;
