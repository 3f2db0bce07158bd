use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/sample");
pub const ID: &str = "http://localhost:7878/id/";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() }
}

/// A US decision as a record.
pub fn decision(id: &str, citations: &[&str], text: &str) -> Value {
    json!({"id": id, "kind": "decision", "jurisdiction": "us", "citations": citations, "text": text})
}

pub fn json_lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn parse_lines(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The record with these fields added or replaced.
pub fn changed(mut record: Value, fields: Value) -> Value {
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A folder to run the program in. Its store is the default one, `jurigraph-store`.
pub struct Project(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_sample() -> Self {
        let project = Self::new();
        project.ok(&["ingest", SAMPLE]);
        project
    }

    /// What `demo` holds.
    pub fn with_everything() -> Self {
        let project = Self::new();
        let folders = ["bills", "disputes", "sample", "topics", "treaties"].map(|name| format!("{SAMPLE}/../{name}"));
        project.ok(&[&["ingest"][..], &folders.each_ref().map(String::as_str)].concat());
        project.ok(&["topics", "fit"]);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jurigraph"));
        command.args(arguments).current_dir(self.0.path()).env_remove("JURIGRAPH_STORE").env("TMPDIR", self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        let mut process = self.command(arguments).spawn().unwrap();
        process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = process.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout
    }

    /// What a command that must succeed prints with `--format json`.
    #[track_caller]
    pub fn json(&self, command: &[&str], arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[command, arguments, &["--format", "json"]].concat())).unwrap()
    }

    /// Saves the records as `c.jsonl` and ingests that.
    #[track_caller]
    pub fn ingest(&self, records: &[Value]) -> String {
        self.write("c.jsonl", json_lines(records));
        self.ok(&["ingest", "c.jsonl"])
    }

    #[track_caller]
    pub fn extract(&self, arguments: &[&str]) -> Vec<Value> {
        parse_lines(&self.ok(&[&["extract"], arguments].concat()))
    }

    /// The sorted rows of a query as CSV, with our IRIs cut to their names.
    #[track_caller]
    pub fn rows(&self, query: &str) -> Vec<String> {
        sorted(
            self.ok(&["query", query, "--format", "csv"]).replace(ID, "").replace("local/c.jsonl/", "").lines().skip(1),
        )
    }

    pub fn dump(&self) -> Vec<String> {
        sorted(self.ok(&["export", "--format", "nquads"]).lines())
    }

    /// Checks that the graph that queries see is the one that the library gives.
    #[track_caller]
    pub fn assert_graph_matches_library(&self) {
        let turtle = self.ok(&["query", "CONSTRUCT WHERE { ?s ?p ?o }", "--format", "turtle"]);
        let triples = oxigraph::io::RdfParser::from_format(oxigraph::io::RdfFormat::Turtle).for_slice(&turtle);
        assert_eq!(sorted(triples.map(|triple| format!("{} .", triple.unwrap()))), self.dump());
    }

    pub fn library(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("jurigraph-store/library.sqlite")).unwrap()
    }

    /// The files of the store that contain these bytes.
    pub fn files_with(&self, bytes: &[u8]) -> Vec<PathBuf> {
        let files =
            walkdir::WalkDir::new(self.path("jurigraph-store")).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let has_bytes =
            |file: &Path| fs::read(file).is_ok_and(|content| memchr::memmem::find(&content, bytes).is_some());
        files.filter(|file| has_bytes(file)).collect()
    }

    /// Runs `serve` or `demo` on a free port.
    pub fn start(&self, arguments: &[&str]) -> Server {
        let mut process = Process(self.command(arguments).args(["--bind", "127.0.0.1:0"]).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        let announcement = lines.find(|line| line.starts_with("Serving")).expect("the server should start");
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        Server { url: announcement.split(' ').find(|word| word.starts_with("http")).unwrap().into(), process }
    }
}

pub fn sorted(lines: impl Iterator<Item: Into<String>>) -> Vec<String> {
    let mut lines: Vec<String> = lines.map(Into::into).collect();
    lines.sort();
    lines
}

/// Killed when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Server {
    /// Ends in `/`.
    pub url: String,
    pub process: Process,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Server {
    /// Sends one request and follows no redirect. With a body it is a POST.
    pub fn send(&self, path: &str, headers: &[(&str, &str)], body: Option<&str>) -> Reply {
        self.request(if body.is_some() { "POST" } else { "GET" }, path, headers, body)
    }

    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: Option<&str>) -> Reply {
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().new_agent();
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response = match body {
            Some(body) => agent.run(request.body(body).unwrap()),
            None => agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.with_config().read_to_string().unwrap(),
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(path, &[], None)
    }

    /// The answer of a request that must succeed.
    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        let reply = self.get(path);
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        reply.json()
    }

    /// Asks for CSV.
    pub fn query(&self, query: &str) -> Reply {
        self.send("sparql", &[("content-type", "application/sparql-query"), ("accept", "text/csv")], Some(query))
    }
}

/// Waits for something that another process is about to make true.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let is_met = (0..1200).any(|_| {
        condition() || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            false
        }
    });
    assert!(is_met, "never happened: {what}");
}
