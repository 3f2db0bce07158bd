//! Changing the store over HTTP.

use serde_json::json;

use crate::support::{Project, Reply, Server};

const TOKEN: (&str, &str) = ("authorization", "Bearer open-sesame");

fn write(server: &Server, method: &str, path: &str, media_type: &str, body: &str) -> Reply {
    server.request(method, path, &[TOKEN, ("content-type", media_type)], Some(body))
}

#[test]
fn no_write_gets_through_without_the_token() {
    let project = Project::with_sample();
    let (closed, open, before) = (
        project.start(&["serve", "--write-token", ""]),
        project.start(&["serve", "--write-token", "other"]),
        project.dump(),
    );
    for (method, path) in [
        ("POST", "api/documents?name=a.txt"),
        ("DELETE", "api/documents/us/pl/990/12"),
        ("POST", "api/corrections"),
        ("PUT", "graph/a"),
        ("POST", "graph"),
        ("DELETE", "graph?graph=urn:a"),
    ] {
        assert_eq!(
            [&closed, &open].map(|server| write(server, method, path, "text/turtle", "").status),
            [403, 401],
            "{path}"
        );
        assert_eq!(open.request(method, path, &[], Some("")).header("www-authenticate"), "Bearer");
    }
    assert_eq!(project.dump(), before);
}

#[test]
fn an_upload_a_correction_and_a_removal_are_seen_as_soon_as_they_are_answered() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--write-token", "open-sesame"]);
    let upload = |text| write(&server, "POST", "api/documents?name=memo.txt&jurisdiction=us", "text/plain", text);
    let cited = || {
        server
            .query("SELECT ?title { <id/local/uploads/memo.txt> cito:cites/dcterms:title ?title } ORDER BY ?title")
            .body
    };
    let stored = upload("A zeppelin. 903 U.S. 77; 904 U.S. 950; 904 U.S. 950.");
    assert_eq!((stored.status, &stored.json()["ids"]), (201, &json!(["local/uploads/memo.txt"])));
    assert_eq!(cited(), "title\r\nQuill v. Rudd\r\n");
    assert_eq!(server.json("api/search?q=zeppelin")["total"], 1);
    assert_eq!(upload("A zeppelin. 903 U.S. 77; 904 U.S. 950; 904 U.S. 950.").status, 200);
    assert_eq!(write(&server, "POST", "api/documents?name=a.pdf", "application/pdf", "%PDF-1.7 broken").status, 422);

    let correction = json!({"document": "local/uploads/memo.txt", "text": "904 U.S. 950", "start": 39, "action": "link", "to": "local/sample/order-2"});
    assert_eq!(write(&server, "POST", "api/corrections", "application/json", &correction.to_string()).status, 200);
    assert_eq!(cited(), "title\r\nQuill v. Rudd\r\nUmber Barge Lines v. Wick\r\n");

    assert_eq!(write(&server, "DELETE", "api/documents/local/uploads/memo.txt", "", "").status, 204);
    assert_eq!((cited().as_str(), server.get("doc/local/uploads/memo.txt").status), ("title\r\n", 410));
    assert_eq!(server.json("api/search?q=zeppelin")["total"], 0);
    assert_eq!(upload("A zeppelin.").status, 422);
    crate::support::eventually("its words are purged", || project.files_with(b"zeppelin").is_empty());
}

#[test]
fn the_graph_store_protocol_keeps_the_users_own_graphs() {
    let project = Project::with_sample();
    let server = project.start(&["serve", "--write-token", "open-sesame"]);
    let (direct, indirect) = ("graph/notes", "graph?graph=http%3A%2F%2Flocalhost%3A7878%2Fgraph%2Fnotes");
    let count = || {
        server
            .query("SELECT (COUNT(DISTINCT ?s) AS ?n) { GRAPH <graph/notes> { ?s ?p ?o } }")
            .body
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    let turtle = |method, path, body| write(&server, method, path, "text/turtle", body).status;
    assert_eq!(server.get(direct).status, 404);
    assert_eq!((turtle("PUT", direct, "[] <urn:p> 1 ."), count()), (201, "1".into()));
    assert_eq!((turtle("POST", indirect, "[] <urn:p> 1 ."), count()), (204, "2".into()));
    assert_eq!((turtle("PUT", direct, "<urn:s> <urn:p> 1 . <broken"), count()), (400, "2".into()));
    assert_eq!(
        write(&server, "PUT", direct, "application/n-quads", "<urn:s> <urn:p> <urn:o> <urn:other> .").status,
        400
    );
    assert_eq!(write(&server, "PUT", direct, "image/png", "").status, 415);
    assert_eq!(turtle("PUT", indirect, "<urn:s> <urn:p> <urn:o> ."), 204);
    assert_eq!(server.send(direct, &[("accept", "application/n-triples")], None).body, "<urn:s> <urn:p> <urn:o> .\n");
    assert_eq!(turtle("PUT", "graph?default", ""), 403);
    assert!(
        server.get("graph?default").body.contains("River Crossing Act")
            && !server.get("graph?default").body.contains("urn:s")
    );

    let created = write(&server, "POST", "graph", "text/turtle", "");
    assert_eq!(server.get(&format!("graph?graph={}", created.header("location"))).status, 200);
    assert_eq!(
        [turtle("DELETE", direct, ""), turtle("DELETE", direct, ""), server.get(indirect).status],
        [204, 404, 404]
    );
    assert_eq!(count(), "0");
}
