use crate::support::{ID, Project, decision};

const COUNT: &str = "SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }";

#[test]
fn sparql_answers_get_and_both_kinds_of_post() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let form = "query=ASK+%7B+%3Fs+a+jg%3AStatute+%7D";
    let form_type = ("content-type", "application/x-www-form-urlencoded");
    for reply in [server.get(&format!("sparql?{form}")), server.send("sparql", &[form_type], Some(form))] {
        assert_eq!(reply.header("content-type"), "application/sparql-results+json");
        assert!(reply.body.contains("\"boolean\":true"), "{reply:?}");
    }
    assert!(server.get(&format!("sparql?{form}&default-graph-uri=urn:none")).body.contains("false"));
    assert_eq!(server.query(COUNT).body, "n\r\n9\r\n");

    let accept = "application/sparql-results+json, text/turtle;q=0.5, application/rdf+xml;charset=utf-8;q=0.9";
    let described = server.send("sparql", &[form_type, ("accept", accept)], Some("query=DESCRIBE+<id/us/pl/990/12>"));
    assert!(
        described.header("content-type") == "application/rdf+xml" && described.body.contains("River Crossing Act"),
        "{described:?}"
    );
    assert_eq!(server.send(&format!("sparql?{form}"), &[("accept", "image/png")], None).status, 406);
    assert_eq!(
        (server.get("sparql?query=ASK%7B%7D&query=ASK%7B%7D").status, server.query("SELECT {").status),
        (400, 400)
    );
}

#[test]
fn by_default_nothing_is_written_and_no_other_site_can_read() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    for reply in [
        server.query("DROP ALL"),
        server.send("sparql", &[("content-type", "application/sparql-update")], Some("DROP ALL")),
    ] {
        assert!(reply.status == 400 && reply.body.contains("jurigraph ingest"), "{reply:?}");
    }
    let origin = ("origin", "https://pages.example.org");
    assert_eq!(server.send("health", &[origin], None).header("access-control-allow-origin"), "");
    assert_eq!(server.send("health", &[("host", "rebound.example.org")], None).status, 403);
    assert!(project.ok(&["serve", "--help"]).contains("[default: 127.0.0.1:7878]"));

    let open = project.start(&["serve", "--cors", origin.1, "--allow-host", "law.example.org"]);
    assert_eq!(open.send("health", &[origin], None).header("access-control-allow-origin"), origin.1);
    assert_eq!(
        open.send("health", &[("origin", "https://else.example.org")], None).header("access-control-allow-origin"),
        ""
    );
    assert_eq!(open.send("health", &[("host", "LAW.example.org:443")], None).status, 200);
}

#[test]
fn any_key_leads_to_the_page_or_the_data() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let location = |path, accept| {
        let reply = server.send(path, &[("accept", accept)], None);
        assert_eq!((reply.status, reply.header("vary")), (303, "accept"));
        reply.header("location").trim_start_matches("../").to_owned()
    };
    assert_eq!(location("id/us/case/991/sct/205", "text/html"), "doc/courtlistener/9990000001");
    assert_eq!(location("id/us/case/991/sct/205", "text/turtle"), "data/courtlistener/9990000001");
    assert_eq!(location("id/nl/bwb/BWBR9990001/~art_2/para_1", "*/*"), "doc/nl/bwb/BWBR9990001#art_2/para_1");
    assert!(server.get("doc/nl/bwb/BWBR9990001/nl@2019-01-01").body.contains("drie jaren"));
    assert!(server.get("doc/nl/bwb/BWBR9990001").body.contains("vijf jaren"));

    let shared = server.get("id/us/case/904/us/950");
    assert!(shared.status == 300 && shared.body.contains("Sedge") && shared.body.contains("Umber"));
    for absent in [
        "id/us/case/1/us/1",
        "id/nl/bwb/BWBR9990001/~art_9",
        "id/nl/bwb/BWBR9990001/nl@1999-01-01",
        "doc/x",
        "data/x",
        "x",
    ] {
        assert_eq!(server.get(absent).status, 404, "{absent}");
    }
}

#[test]
fn every_mention_leads_back_to_its_passage() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let json = project.ok(&["query", "SELECT * { ?m jg:start ?start ; jg:text ?text }", "--format", "json"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let mentions = json["results"]["bindings"].as_array().unwrap();
    assert!(mentions.len() > 20);
    for mention in mentions {
        let value = |name: &str| mention[name]["value"].as_str().unwrap();
        let name = value("m").strip_prefix(ID).unwrap();
        let (expression, anchor) = name.split_once("/~").unwrap();
        let text = server.get(&format!("data/{expression}?format=txt")).body;
        assert!(
            text.chars().skip(value("start").parse().unwrap()).collect::<String>().starts_with(value("text")),
            "{name}"
        );
        assert!(server.get(&format!("data/{name}")).body.contains("jg:Mention"));
        assert!(server.get(&format!("doc/{expression}")).body.contains(&format!("id=\"{anchor}\"")));
    }
}

#[test]
fn what_is_ingested_beside_a_server_is_served_when_the_ingest_ends() {
    let project = Project::new();
    let server = project.start(&["serve"]);
    assert!(server.get("").body.contains("This store is empty"));
    project.ingest(&[decision("a", &[], "See 902 U.S. 1.")]);
    assert_eq!(server.query(COUNT).body, "n\r\n0\r\n");
    project.ingest(&[decision("b", &["902 U.S. 1"], "Affirmed.")]);
    assert_eq!(server.query(COUNT).body, "n\r\n1\r\n");
    assert!(server.get("doc/local/c.jsonl/a").body.contains("id/local/c.jsonl/b"));
    project.assert_graph_matches_library();
}

#[test]
fn long_lists_are_paged() {
    let project = Project::new();
    let citing = (0..60).map(|id| decision(&format!("citing-{id:02}"), &[], "See 902 U.S. 1."));
    project.ingest(&citing.chain([decision("lead", &["902 U.S. 1"], "Affirmed.")]).collect::<Vec<_>>());
    let server = project.start(&["serve"]);
    for (first, works) in [("search", 61), ("cited-by/local/c.jsonl/lead", 60)] {
        let (mut listed, mut query) = (std::collections::BTreeSet::new(), Some(String::new()));
        while let Some(page) = query.map(|query| server.get(&format!("{first}{query}")).body) {
            let links = page
                .split("<li><a href=\"")
                .skip(1)
                .filter_map(|item| item.split('"').next())
                .filter(|href| href.contains("id/"));
            assert!(links.map(|href| listed.insert(href.to_owned())).filter(|&is_new| is_new).count() <= 20);
            query = page
                .split("rel=\"next\" href=\"")
                .nth(1)
                .map(|rest| rest.split('"').next().unwrap().replace("&#38;", "&"));
        }
        assert_eq!(listed.len(), works, "{first}");
    }
}

#[test]
fn a_decisions_page_gives_its_citations_under_the_title() {
    let project = Project::new();
    project.ingest(&[
        decision("a", &["902 U.S. 1"], "902 U.S. 1\n\nDenied; see 903 U.S. 5."),
        decision("b", &["902 U.S. 2"], "Granted."),
        decision("c", &["ECLI:NL:HR:2099:1"], "Verworpen."),
    ]);
    let server = project.start(&["serve"]);
    for (id, citation) in [
        ("local/c.jsonl/a", "902 U.S. 1"),
        ("local/c.jsonl/b", "us/case/902/us/2"),
        ("ecli/ECLI:NL:HR:2099:1", "ECLI:NL:HR:2099:1"),
    ] {
        let page = server.get(&format!("doc/{id}")).body;
        let facts = page.split("class=\"facts\"").nth(1).unwrap().split("</p>").next().unwrap();
        assert!(facts.contains(&format!("<span>{citation}</span>")) && !facts.contains("903"), "{facts}");
    }
}
