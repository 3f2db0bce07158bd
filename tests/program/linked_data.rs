//! Following IRIs.

use std::collections::{BTreeMap, BTreeSet};

use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::Quad;

use crate::support::{ID, Project, Reply, Server, decision};

fn triples(reply: &Reply) -> Vec<Quad> {
    let format = RdfFormat::from_media_type(reply.header("content-type")).unwrap_or_else(|| panic!("{reply:?}"));
    RdfParser::from_format(format).for_slice(&reply.body).map(Result::unwrap).collect()
}

fn lines(reply: &Reply) -> BTreeSet<String> {
    triples(reply).iter().map(Quad::to_string).collect()
}

/// A redirect must be relative and lead exactly to the root, or it would break under a proxy's path prefix.
fn follow(server: &Server, name: &str, accept: &str) -> Reply {
    let reply = server.send(&format!("id/{name}"), &[("accept", accept)], None);
    assert_eq!((reply.status, reply.header("vary").contains("accept")), (303, true), "{name}");
    let target = reply.header("location").strip_prefix(&"../".repeat(name.split('/').count())).unwrap();
    let (path, anchor) = target.split_once('#').unzip();
    let reply = server.send(path.unwrap_or(target), &[("accept", accept)], None);
    assert_eq!(reply.status, 200, "{target}");
    assert!(anchor.is_none_or(|anchor| reply.body.contains(&format!("id=\"{anchor}\""))), "{target}");
    reply
}

#[test]
fn a_thing_of_every_class_has_a_page_and_the_same_triples_in_every_syntax() {
    let project = Project::new();
    let server = project.start(&["demo"]);
    let dump = triples(&server.get("download/dump.nq"));
    let subjects: BTreeSet<_> = dump.iter().map(|triple| triple.subject.to_string()).collect();
    let dangling = dump
        .iter()
        .map(|triple| triple.object.to_string())
        .find(|object| object.contains(ID) && !subjects.contains(object));
    assert_eq!(dangling, None);

    let by_predicate = |triple: &Quad| {
        (
            if triple.predicate.as_str().ends_with("#type") {
                triple.object.to_string()
            } else {
                triple.predicate.to_string()
            },
            triple.subject.clone(),
        )
    };
    let examples: BTreeMap<_, _> = dump.iter().map(by_predicate).collect();
    let examples: BTreeSet<_> = examples.values().map(ToString::to_string).collect();
    assert!(examples.len() > 30);
    for iri in examples {
        let name = iri.trim_matches(['<', '>']).strip_prefix(ID).unwrap();
        let turtle = lines(&follow(&server, name, "text/turtle"));
        let mut own = dump.iter().filter(|triple| triple.subject.to_string() == iri);
        assert!(own.all(|triple| turtle.contains(&triple.to_string())), "{name}");
        for syntax in ["application/ld+json", "application/n-triples", "application/rdf+xml"] {
            assert_eq!(lines(&follow(&server, name, syntax)), turtle, "{name} as {syntax}");
        }
        let page = follow(&server, name, "text/html").body;
        assert!(
            page.contains("<h1") && !page.contains("href=\"/") && !page.contains("href=\"http://localhost"),
            "{name}"
        );
    }
}

#[test]
fn suffixes_dates_and_etags_work() {
    let project = Project::with_sample();
    project.write("notes/a.txt", "A note on 901 U.S. 10.");
    project.ok(&["ingest", "notes"]);
    let server = project.start(&["serve"]);
    for (name, media_type) in [
        ("us/pl/990/12.jsonld", "application/ld+json"),
        ("us/pl/990/12/~sec_2.txt", "text/plain"),
        ("local/notes/a.txt", "text/html"),
        ("local/notes/a.txt.ttl", "text/turtle"),
    ] {
        assert!(follow(&server, name, "*/*").header("content-type").starts_with(media_type), "{name}");
    }
    assert!(follow(&server, "nl/bwb/BWBR9990001/nl@2021-06-30/~art_2", "text/plain").body.contains("drie jaren"));
    assert!(follow(&server, "nl/bwb/BWBR9990001/nl%402021-07-02/~art_2", "text/plain").body.contains("vijf jaren"));

    let tag = server.get("data/us/pl/990/12.ttl").header("etag").to_owned();
    let status = || server.send("data/us/pl/990/12.ttl", &[("if-none-match", &tag)], None).status;
    assert_eq!(status(), 304);
    project.ingest(&[decision("new", &[], "See Pub. L. 990-12.")]);
    assert_eq!(status(), 200);

    project.ok(&["remove", "us/pl/990/12"]);
    for path in [
        "id/us/stat/995/40",
        "id/us/pl/990/12/~sec_2",
        "doc/us/pl/990/12",
        "data/us/pl/990/12.ttl",
        "api/documents/us/pl/990/12",
    ] {
        assert_eq!(server.get(path).status, 410, "{path}");
    }
}

#[test]
fn inbound_links_are_paged() {
    let project = Project::new();
    let citing = (0..300).map(|id| decision(&id.to_string(), &[], "See 902 U.S. 1."));
    project.ingest(&citing.chain([decision("lead", &["902 U.S. 1"], "Affirmed.")]).collect::<Vec<_>>());
    let server = project.start(&["serve"]);
    let first = server.get("data/local/c.jsonl/lead");
    let second = server.get(first.header("link").trim_start_matches(['<', '.', '/']).split('>').next().unwrap());
    assert_eq!(second.header("link"), "");
    assert_eq!(lines(&first).union(&lines(&second)).filter(|line| line.contains("cito/cites")).count(), 300);
}

#[test]
fn the_dataset_the_service_and_the_ontology_describe_themselves() {
    let project = Project::new();
    project.ok(&["ingest", crate::support::SAMPLE, "--base-iri", "https://law.example.org/graph/"]);
    let server = project.start(&["serve"]);
    let void = lines(&server.get(".well-known/void"));
    let dumps =
        void.iter().filter(|line| line.contains("void#dataDump")).filter_map(|line| line.rsplit("/graph/").next());
    assert_eq!(
        dumps.map(|path| triples(&server.get(path.trim_end_matches('>'))).len()).collect::<Vec<_>>(),
        [project.dump().len(); 3]
    );
    let endpoint = "description#endpoint> <https://law.example.org/graph/sparql>";
    assert!(lines(&server.get("sparql")).iter().any(|line| line.ends_with(endpoint)));
    assert!(server.send("ontology", &[("accept", "text/html")], None).body.contains("id=\"citedByCount\""));
    assert!(triples(&server.get("ontology")).len() > 300 && triples(&server.get("shapes")).len() > 300);

    let unplaced = Project::new();
    let server = unplaced.start(&["serve"]);
    assert!(server.get("sparql").body.contains(&format!("sd:endpoint <{}sparql>", server.url)));
}
