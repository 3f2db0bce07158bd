//! The parent's side: it starts, feeds, reuses and kills workers.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use tempfile::{SpooledData, SpooledTempFile};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::protocol::{DATA, End, Job, OUT_OF_MEMORY, Written};
use super::{Limits, MOST_QUERY_BYTES, QueryError, Request, WORKER_COMMAND};
use crate::projection::Checkpoint;
use crate::store::Store;

/// A larger result waits in a nameless temporary file, and is not cached.
const SPOOL_BYTES: usize = 2 << 20;

/// When all workers are busy, a query gets this long on one of a few more, so that slow queries don't hold up quick ones.
const EXPRESS_TIME: Duration = Duration::from_secs(1);
const EXPRESS_WORKERS: usize = 4;

/// A whole result.
pub struct Answer {
    pub media_type: String,
    pub length: u64,
    pub body: Spool,
}

pub enum Spool {
    Memory(Arc<[u8]>),
    /// Rewound.
    File(File),
}

impl Spool {
    pub fn into_reader(self) -> Box<dyn io::Read + Send> {
        match self {
            Self::Memory(bytes) => Box::new(io::Cursor::new(bytes)),
            Self::File(file) => Box::new(file),
        }
    }
}

/// A result's media type and bytes.
type Cached = (String, Arc<[u8]>);

#[derive(Clone)]
struct Bytes;

impl Weighter<Request, Cached> for Bytes {
    fn weight(&self, request: &Request, (_, body): &Cached) -> u64 {
        let texts = request
            .default_graphs
            .iter()
            .chain(&request.named_graphs)
            .chain(request.bindings.iter().map(|(_, term)| term));
        (texts.map(String::len).sum::<usize>() + request.query.len() + body.len() + 500) as u64
    }
}

pub struct Workers {
    program: PathBuf,
    store: PathBuf,
    limits: Limits,
    /// For all queries that run or wait.
    places: Semaphore,
    permits: Semaphore,
    express_permits: Semaphore,
    state: Mutex<State>,
    cache_hits: AtomicU64,
}

/// All of it is of one checkpoint.
struct State {
    checkpoint: Arc<Checkpoint>,
    idle: Vec<Worker>,
    cache: Cache<Request, Cached, Bytes>,
}

impl State {
    fn new(checkpoint: Arc<Checkpoint>, limits: &Limits) -> Self {
        Self {
            checkpoint,
            idle: Vec::new(),
            cache: Cache::with_weighter(limits.cache_megabytes.saturating_mul(1 << 20), Bytes),
        }
    }
}

/// Dropping it kills the process, also when a client hangs up.
struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Workers {
    pub fn new(store: &Store, checkpoint: Arc<Checkpoint>, limits: Limits) -> io::Result<Self> {
        Ok(Self {
            program: std::env::current_exe()?,
            store: store.folder().into(),
            places: Semaphore::new(limits.workers + limits.queue),
            permits: Semaphore::new(limits.workers),
            express_permits: Semaphore::new(EXPRESS_WORKERS),
            state: Mutex::new(State::new(checkpoint, &limits)),
            cache_hits: AtomicU64::new(0),
            limits,
        })
    }

    pub fn cache_hits(&self) -> u64 {
        self.cache_hits.load(Ordering::Relaxed)
    }

    /// How many queries run or wait.
    pub fn load(&self) -> usize {
        self.limits.workers + self.limits.queue - self.places.available_permits()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn checkpoint(&self) -> Arc<Checkpoint> {
        Arc::clone(&self.state().checkpoint)
    }

    /// Later queries read this checkpoint. Running ones finish on theirs.
    pub fn switch_to(&self, checkpoint: Arc<Checkpoint>) {
        *self.state() = State::new(checkpoint, &self.limits);
    }

    pub async fn query(&self, request: Request) -> Result<Answer, QueryError> {
        if request.query.len() > MOST_QUERY_BYTES {
            return Err(QueryError::Length);
        }
        if let Some((media_type, body)) = self.state().cache.get(&request).cloned() {
            self.cache_hits.fetch_add(1, Ordering::Relaxed);
            return Ok(Answer { media_type, length: body.len() as u64, body: Spool::Memory(body) });
        }
        let (deadline, busy) = (Instant::now() + self.limits.time, || QueryError::Busy(self.limits.workers));
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let _permit = tokio::select! {
            biased;
            permit = self.permits.acquire() => permit,
            express = self.express_permits.acquire() => {
                if let Ok(answer) = timeout_at(deadline.min(Instant::now() + EXPRESS_TIME), self.run(&request)).await {
                    return answer;
                }
                drop(express);
                timeout_at(deadline, self.permits.acquire()).await.map_err(|_| busy())?
            }
            () = sleep_until(deadline) => return Err(busy()),
        };
        timeout_at(deadline, self.run(&request)).await.map_err(|_| QueryError::Time(self.limits.time.as_secs_f64()))?
    }

    async fn run(&self, request: &Request) -> Result<Answer, QueryError> {
        let (checkpoint, idle) = {
            let mut state = self.state();
            state.idle.retain_mut(|worker| matches!(worker.process.try_wait(), Ok(None)));
            (Arc::clone(&state.checkpoint), state.idle.pop())
        };
        let mut worker = idle.map_or_else(|| self.start(), Ok)?;

        let job = Job {
            store: self.store.clone(),
            checkpoint: checkpoint.folder.clone(),
            services: self.limits.services.clone(),
            base_iri: checkpoint.base.to_string(),
            memory_megabytes: self.limits.memory_megabytes,
            request: request.clone(),
        };
        let mut spool = SpooledTempFile::new(SPOOL_BYTES);
        let end = worker.run(&job, &self.limits, &mut spool).await?;
        let mut state = self.state();
        let is_current = Arc::ptr_eq(&state.checkpoint, &checkpoint);
        if is_current && !end.should_retire {
            state.idle.push(worker);
        }
        let (Written { media_type, is_repeatable }, length) = (end.result?, spool.stream_position()?);
        spool.rewind()?;
        let body = match spool.into_inner() {
            SpooledData::OnDisk(file) => Spool::File(file),
            SpooledData::InMemory(bytes) => {
                let bytes = Arc::<[u8]>::from(bytes.into_inner());
                if is_current && is_repeatable {
                    state.cache.insert(job.request, (media_type.clone(), Arc::clone(&bytes)));
                }
                Spool::Memory(bytes)
            }
        };
        Ok(Answer { media_type, length, body })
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
    async fn run(&mut self, job: &Job, limits: &Limits, spool: &mut SpooledTempFile) -> Result<End, QueryError> {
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
