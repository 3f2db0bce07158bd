//! Full-text search, through the API and SPARQL.

use serde_json::json;

use crate::support::{Project, Server, decision, eventually};

fn found(server: &Server, words: &str) -> String {
    let escaped = words.replace('"', "%22").replace(' ', "+").replace('§', "%C2%A7");
    let page = server.json(&format!("api/search?q={escaped}"));
    let ids =
        page["items"].as_array().unwrap().iter().map(|hit| hit["cited_as"].as_str().or(hit["id"].as_str()).unwrap());
    ids.collect::<Vec<_>>().join(" ").replace("local/c.jsonl/", "")
}

#[test]
fn words_are_stemmed_in_each_language_and_phrases_stand_together() {
    let project = Project::new();
    let record = |id, language, text| json!({"id": id, "language": language, "jurisdiction": "us", "date": "2001-02-03", "text": text});
    project.ingest(&[
        record("ferry", "en", "The ferries were carrying goods across the river."),
        record("barge", "en", "The goods that the barge carried sank in the river."),
        record("dutch", "nl", "De vergunningen zijn ingetrokken."),
        record("czech", "cs", "Soud rozhodl podle zákonů."),
    ]);
    let server = project.start(&["serve"]);
    for (words, expected) in [
        ("FERRY", "ferry"),
        ("carry goods", "ferry barge"),
        ("\"carry goods\"", "ferry"),
        ("river -barge", "ferry"),
        ("river -\"barge carried\"", "ferry"),
        ("sank OR vergunning river", "barge"),
        ("vergunning", "dutch"),
        ("zakon", "czech"),
        ("title:ferry) AND (\"", ""),
    ] {
        assert_eq!(found(&server, words), expected, "{words}");
    }
    for (words, marked) in [("ferry", "ferries"), ("%22carry+goods%22", "carrying goods"), ("zakon", "zákonů")] {
        assert_eq!(
            server.json(&format!("api/search?q={words}"))["items"][0]["snippet"][1],
            json!({"text": marked, "marked": true})
        );
    }
    assert_eq!(server.get(&format!("api/search?q={}", "a+".repeat(101))).status, 400);
}

#[test]
fn the_more_cited_of_two_equal_works_comes_first_and_changes_are_followed() {
    let project = Project::new();
    let twins =
        [decision("a", &["901 U.S. 1"], "The toll is void."), decision("b", &["902 U.S. 1"], "The toll is void.")];
    project.ingest(&twins);
    let server = project.start(&["serve"]);
    assert_eq!(found(&server, "toll"), "a b");
    project.ingest(&[decision("c", &[], "See 902 U.S. 1.")]);
    eventually("the cited one leads", || found(&server, "toll") == "b a");
    project.ingest(&[decision("b", &["902 U.S. 1"], "The fare is due.")]);
    eventually("the new text is found", || found(&server, "fare") == "b");
    assert_eq!(found(&server, "toll"), "a");
    assert_eq!(
        project.rows("SELECT ?w ?n { ?w jg:matches 'fare' ; jg:score ?s ; jg:citedByCount ?n FILTER(?s > 0) }"),
        ["b,1"]
    );
    assert_eq!(
        project.rows("SELECT ?w { ?w a jg:Decision FILTER NOT EXISTS { ?w jg:matches 'toll OR fare' } }"),
        ["c"]
    );
    assert!(project.run(&["query", "ASK { ?w jg:matches ?words }"]).stderr.contains("write a search as"));
}

#[test]
fn a_citation_finds_its_document_and_facets_narrow_a_search() {
    let project = Project::new();
    let server = project.start(&["demo"]);
    for (citation, first) in [
        ("901 U.S. 10", "courtlistener/9990000001"),
        ("901 u.s. 10", "courtlistener/9990000001"),
        ("Orr v. Pike Ferry Co., 991 S. Ct. 205 (2001)", "courtlistener/9990000001"),
        ("Pub. L. 990-12, § 2", "us/pl/990/12/~sec_2"),
        ("BWBR9990002", "nl/bwb/BWBR9990002"),
    ] {
        assert_eq!(found(&server, citation).split(' ').next(), Some(first), "{citation}");
    }
    let facets = server.json("api/search?q=the")["facets"].clone();
    for facet in ["kind", "jurisdiction", "court", "year", "topic"] {
        let first = facets.as_array().unwrap().iter().find(|value| value["facet"] == facet).expect(facet);
        let narrowed = server.json(&format!("api/search?q=the&{facet}={}", first["value"].as_str().unwrap()));
        assert_eq!(narrowed["total"], first["works"], "{facet}");
    }
    assert_eq!(server.json("api/search?q=the&year=1066")["total"], 0);
}

#[test]
fn words_that_stand_together_come_before_one_of_them_in_a_title() {
    let project = Project::new();
    let record = |id, title, text| json!({"id": id, "language": "en", "title": title, "text": text});
    project.ingest(&[
        record("palm", "Processing Act", "A fee is due for each process."),
        record(
            "case",
            "Orr v. Quill",
            "The long hearing in the court below denied the ferry company due process of law.",
        ),
    ]);
    assert_eq!(found(&project.start(&["serve"]), "due process"), "case palm");
}
