//! Queries that a public endpoint must survive.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use crate::support::{Project, Server, eventually};

const CROSS_PRODUCT: &str = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?a";
const ENDLESS: &str = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }";

#[track_caller]
fn assert_still_answers(server: &Server) {
    assert_eq!(server.query("ASK { ?s ?p ?o }").body, "true");
}

/// The process ids of the server's workers, on Linux.
fn workers(server: &Server) -> Vec<String> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.process.0.id())).unwrap().flatten();
    let children: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    children.split_whitespace().map(String::from).collect()
}

fn is_running(process: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn deep_and_wide_queries_get_their_answers() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--query-timeout", "120"]);
    let patterns: String = (0..200).map(|n| format!("?w jg:year ?y{n} . ")).collect();
    for query in [
        format!("ASK {{ FILTER({}1{}) }}", "(".repeat(1000), ")".repeat(1000)),
        format!("ASK {{ {} }}", vec!["{ ?s a jg:Statute }"; 1000].join(" UNION ")),
        format!("ASK {{ FILTER({}true{}) }}", "!(".repeat(40), ")".repeat(40)),
        format!("ASK {{ {patterns} }}"),
    ] {
        assert_eq!(server.query(&query).body, "true", "{}", &query[..40]);
    }
}

#[test]
fn numbers_and_strings_sort_together() {
    let project = Project::new();
    let values: String = (0..300).map(|n| n * 37 % 300).map(|n| format!("{n} \"{n}A\" ")).collect();
    let sorted = project.start(&["serve"]).query(&format!("SELECT ?v {{ VALUES ?v {{ {values} }} }} ORDER BY ?v")).body;
    let expected = (0..300).map(|n| n.to_string()).chain(crate::support::sorted((0..300).map(|n| format!("{n}A"))));
    assert!(sorted.lines().skip(1).eq(expected), "{sorted}");
}

#[test]
fn each_limit_is_named_and_the_server_goes_on() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--query-timeout", "120", "--query-memory", "96"]);
    let long_rows = format!("SELECT * {{ ?a ?b ?c . ?d ?e ?f BIND('{}' AS ?x) }}", "x".repeat(20_000));
    for (query, status, limit) in [
        (CROSS_PRODUCT.into(), 503, "memory limit of 96 MB"),
        (long_rows, 503, "size limit of 96 MB"),
        (format!("ASK {{}} #{}", " ".repeat(1 << 20)), 413, "limit of 1 MB"),
    ] {
        let reply = server.query(&query);
        assert!(reply.status == status && reply.body.contains(limit), "{}: {:.200}", reply.status, reply.body);
        assert_still_answers(&server);
    }
    let roomy = project.start(&["serve", "--query-timeout", "120"]);
    let nested = roomy.query(&format!("ASK {{ FILTER({} }}", "(".repeat(1_000_000)));
    assert!(nested.status == 400 && nested.body.contains("nested deeper"), "{nested:?}");
    assert_still_answers(&roomy);
}

#[test]
fn a_slow_query_is_stopped_at_the_deadline_while_others_are_served() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--query-timeout", "4"]);
    thread::scope(|threads| {
        let slow = threads.spawn(|| server.query(ENDLESS));
        while !slow.is_finished() {
            assert_still_answers(&server);
            assert_eq!(server.get("").status, 200);
        }
        let reply = slow.join().unwrap();
        assert!(reply.status == 503 && reply.body.contains("time limit of 4 seconds"), "{reply:?}");
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn a_worker_does_not_outlive_a_killed_server() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--query-timeout", "600"]);
    let url = format!("{}sparql", server.url);
    thread::spawn(move || {
        ureq::post(url).config().proxy(None).build().content_type("application/sparql-query").send(ENDLESS).map(drop)
    });
    eventually("a worker starts", || !workers(&server).is_empty());
    let worker = workers(&server).remove(0);
    drop(server);
    eventually("the worker ends", || !is_running(&worker));
}

#[test]
fn service_makes_no_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let project = Project::new();
    let reply = project
        .start(&["serve"])
        .query(&format!("SELECT * {{ SERVICE <http://{}/> {{ ?s ?p ?o }} }}", listener.local_addr().unwrap()));
    assert!(reply.status == 400 && reply.body.contains("SERVICE is not allowed"), "{reply:?}");
    assert_eq!(listener.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn sorting_follows_sparql_with_several_keys_unbound_values_and_subqueries() {
    let project = Project::new();
    let server = project.start(&["serve"]);
    let rows = |query: &str| server.query(query).body.lines().skip(1).collect::<Vec<_>>().join(" ");
    let values = "VALUES (?n ?key) { (1 2.0) (2 UNDEF) (3 <urn:a>) (4 2) (5 -1e0) (6 'a') }";
    assert_eq!(rows(&format!("SELECT ?n {{ {values} }} ORDER BY ?key DESC(?n)")), "2 3 5 4 1 6");
    assert_eq!(server.query("SELECT * { VALUES ?n { 2 1 2 } } ORDER BY ?n").body, "n\r\n1\r\n2\r\n2\r\n");
    let instants =
        "VALUES (?n ?t) { (1 '2020-01-01T09:00:00Z'^^xsd:dateTime) (2 '2020-01-01T10:00:00+05:00'^^xsd:dateTime) }";
    assert_eq!(rows(&format!("SELECT ?n {{ {instants} }} ORDER BY ?t")), "2 1");
    let nearest = "SELECT ?a ?b { VALUES ?b { 0 10 20 } } ORDER BY ABS(?a - ?b) LIMIT 1";
    assert_eq!(
        rows(&format!("SELECT ?a ?b {{ VALUES ?a {{ 1 19 }} LATERAL {{ {nearest} }} }} ORDER BY DESC(?a)")),
        "19,20 1,0"
    );
}

fn metric(server: &Server, name: &str) -> u32 {
    server
        .get("metrics")
        .body
        .lines()
        .find_map(|line| line.strip_prefix(&format!("jurigraph_{name} "))?.parse().ok())
        .unwrap()
}

#[test]
fn a_quick_query_passes_slow_ones_and_a_full_queue_refuses_at_once() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--query-timeout", "600", "--query-workers", "1", "--query-queue", "2"]);
    let start_slow = |running| {
        let request = ureq::post(format!("{}sparql", server.url)).config().proxy(None).build();
        thread::spawn(move || request.content_type("application/sparql-query").send(ENDLESS).map(drop));
        eventually("it is taken in", || metric(&server, "queries") == running);
    };
    [1, 2].into_iter().for_each(start_slow);
    // On a machine so busy that even this query is slow, the client gives up and asks again.
    let quick = || {
        ureq::get(format!("{}sparql?query=ASK%7B?s?p?o%7D", server.url))
            .config()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(3)))
            .build()
    };
    eventually("a quick one is answered", || quick().call().is_ok());
    eventually("it has left", || metric(&server, "queries") == 2);
    start_slow(3);
    let refused = server.query("ASK {}");
    assert_eq!((refused.status, refused.header("retry-after")), (429, "5"));
}

#[test]
fn a_repeated_query_is_cached_until_the_data_changes_unless_it_is_random() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let count = || server.query("SELECT (COUNT(*) AS ?n) { ?w a jg:Decision }").body;
    assert_eq!([count(), count()], ["n\r\n5\r\n"; 2]);
    assert_ne!(server.query("SELECT (STRUUID() AS ?u) {}").body, server.query("SELECT (STRUUID() AS ?u) {}").body);
    assert_eq!(metric(&server, "query_cache_hits_total"), 1);
    project.ingest(&[crate::support::decision("new", &[], "Affirmed.")]);
    assert_eq!(count(), "n\r\n6\r\n");
}

#[test]
fn service_reaches_a_listed_endpoint_and_no_other() {
    let (remote, local) = (Project::with_sample(), Project::new());
    let remote = remote.start(&["serve"]);
    let (endpoint, broken) = (format!("{}sparql", remote.url), format!("{}health", remote.url));
    let server = local.start(&["serve", "--service", &endpoint, "--service", &broken]);
    let ask = |url: &str| {
        server.query(&format!("SELECT ?t {{ SERVICE <{url}> {{ SELECT ?t {{ ?w a jg:Statute ; dcterms:title ?t }} ORDER BY ?t LIMIT 1 }} }}"))
    };
    assert_eq!(ask(&endpoint).body, "t\r\nRiver Crossing Act\r\n");
    assert_eq!([ask(&format!("{endpoint}?other")).status, ask(&broken).status], [400, 502]);
}

#[test]
fn a_large_result_comes_whole_and_compressed() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let query = format!("SELECT+?x%7B?s?p?o+BIND(%27{}%27AS?x)%7D", "x".repeat(5000));
    // Our client would unpack it unasked.
    let (mut connection, mut reply) =
        (TcpStream::connect(&server.url["http://".len()..server.url.len() - 1]).unwrap(), Vec::new());
    write!(connection, "GET /sparql?format=csv&query={query} HTTP/1.0\r\naccept-encoding: gzip\r\n\r\n").unwrap();
    connection.read_to_end(&mut reply).unwrap();
    let body = &reply[memchr::memmem::find(&reply, b"\r\n\r\n").unwrap() + 4..];
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(body)).unwrap();
    assert!(text.len() > 3 << 20 && text.lines().count() == project.dump().len() + 1);
}

#[test]
fn a_running_query_is_answered_after_the_signal_to_stop() {
    let project = Project::with_sample();
    let mut server = project.start(&["serve"]);
    thread::scope(|threads| {
        let slow = threads.spawn(|| server.query("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f }"));
        eventually("it runs", || slow.is_finished() || metric(&server, "queries") == 1);
        assert!(std::process::Command::new("kill").arg(server.process.0.id().to_string()).status().unwrap().success());
        assert_eq!(slow.join().unwrap().status, 200);
    });
    assert!(server.process.0.wait().unwrap().success());
}
