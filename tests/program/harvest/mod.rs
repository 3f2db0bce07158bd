//! Harvests from servers on loopback that answer as the publishers are documented to.

mod manners;
mod publishers;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::support::{Project, Run};

#[derive(Clone)]
struct Request {
    /// The path and the query, unescaped.
    target: String,
    /// In lower case.
    headers: String,
    at: Instant,
}

impl Request {
    fn parameter(&self, name: &str) -> &str {
        self.target.split(['?', '&']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or_default()
    }
}

/// The status with any headers, and the body.
type Answer = (String, Vec<u8>);

fn ok(body: impl Into<Vec<u8>>) -> Answer {
    ("200 OK".into(), body.into())
}

fn refusal(status: &str) -> Answer {
    (status.into(), Vec::new())
}

struct Publisher {
    url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Publisher {
    /// `answer` is also told how often the target was asked for before.
    fn new(answer: impl Fn(&Request, usize) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let publisher = Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = Arc::clone(&publisher.requests);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
                let target = percent_encoding::percent_decode_str(target).decode_utf8_lossy().replace('+', " ");
                let request = Request { target, headers: head[1..].join("\n").to_lowercase(), at: Instant::now() };
                let earlier = requests.lock().unwrap().iter().filter(|other| other.target == request.target).count();
                requests.lock().unwrap().push(request.clone());
                let (status, body) = answer(&request, earlier);
                let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        publisher
    }

    fn harvest(&self, project: &Project, arguments: &[&str]) -> Run {
        let pace = if arguments[0] == "rechtspraak" { &[][..] } else { &["--rate", "1000"] };
        project.run(&[&["harvest", "--url", &self.url], arguments, pace].concat())
    }

    /// The summary of a harvest that must succeed.
    #[track_caller]
    fn ok(&self, project: &Project, arguments: &[&str]) -> String {
        let run = self.harvest(project, arguments);
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout
    }

    fn asked_for(&self, part: &str) -> Vec<Request> {
        self.requests.lock().unwrap().iter().filter(|request| request.target.contains(part)).cloned().collect()
    }
}

/// The number, the day in March 2024, and the text unless it is deleted.
type Decision = (u32, u32, Option<String>);

/// Rechtspraak's decisions in order of change.
#[derive(Clone)]
struct Court(Arc<Mutex<Vec<Decision>>>);

impl Court {
    fn with(count: u32) -> Self {
        let court = Self(Arc::default());
        (1..=count).for_each(|n| court.publish(n, n, Some(&format!("Zie ECLI:NL:HR:2090:{}.", n + 1))));
        court
    }

    fn publish(&self, number: u32, day: u32, text: Option<&str>) {
        let mut decisions = self.0.lock().unwrap();
        decisions.retain(|decision| decision.0 != number);
        decisions.push((number, day, text.map(String::from)));
    }

    /// Its pages are shorter than what is asked for.
    fn answer(&self, request: &Request) -> Answer {
        let (decisions, ecli) = (self.0.lock().unwrap(), |number| format!("ECLI:NL:HR:2090:{number}"));
        if request.target.starts_with("/uitspraken/content") {
            let Some((number, _, Some(text))) = decisions.iter().find(|one| ecli(one.0) == request.parameter("id"))
            else {
                return refusal("404 Not Found");
            };
            let about = format!("<RDF><Description><identifier>{}</identifier></Description></RDF>", ecli(*number));
            return ok(format!(
                "<open-rechtspraak>{about}<uitspraak><para>{text}</para></uitspraak></open-rechtspraak>"
            ));
        }
        let time = |day| format!("2024-03-{day:02}T12:00:00");
        let listed: Vec<_> = decisions.iter().filter(|one| *time(one.1) >= *request.parameter("modified")).collect();
        let entries =
            listed.iter().skip(request.parameter("from").parse().unwrap()).take(2).map(|(number, day, text)| {
                let deleted = if text.is_none() { " deleted='doc'" } else { "" };
                format!("<entry{deleted}><id>{}</id><updated>{}Z</updated></entry>", ecli(*number), time(*day))
            });
        let (total, entries) = (listed.len(), entries.collect::<String>());
        ok(format!(
            "<feed xmlns='http://www.w3.org/2005/Atom'><subtitle>Aantal gevonden ECLI's: {total}</subtitle>{entries}</feed>"
        ))
    }

    fn serve(&self) -> Publisher {
        let court = self.clone();
        Publisher::new(move |request, _| court.answer(request))
    }
}

fn works(project: &Project) -> Vec<String> {
    project.rows("SELECT DISTINCT ?w { ?e a eli:Expression ; eli:realizes ?w }")
}
