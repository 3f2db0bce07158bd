//! The JSON API, read as a client would.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ID, Project, Server, decision, seeded};

const ORR: &str = "courtlistener/9990000001";

/// One field of each item, over all pages.
fn all(server: &Server, path: &str, field: &str) -> Vec<Value> {
    let (mut values, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(escaped) = cursor.map(|cursor| cursor.replace('%', "%25")) {
        let page = server.json(&format!("{path}&cursor={escaped}"));
        values.extend(page["items"].as_array().unwrap().iter().map(|item| item[field].clone()));
        cursor = page["next"].as_str().map(String::from);
        assert!(cursor.is_some() || page["total"] == values.len(), "{path}: {page}");
    }
    values
}

#[test]
fn a_document_comes_with_its_provisions_and_citations_by_any_of_its_names() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    for name in [ORR, "courtlistener%2F9990000001", "us/case/991/sct/205", "901%20U.S.%2010"] {
        let document = server.json(&format!("api/documents/{name}"));
        assert_eq!((&document["id"], &document["cited_by"]), (&json!(ORR), &json!(3)), "{name}");
    }
    let act = "nl/bwb/BWBR9990001";
    assert!(
        server.json(&format!("api/documents/{act}/nl@2020-06-01"))["text"].as_str().unwrap().contains("drie jaren")
    );
    assert_eq!(all(&server, &format!("api/provisions/{act}%2F~art_2?limit=1"), "path")[..2], ["art_2", "art_2/para_1"]);
    assert_eq!(all(&server, &format!("api/cited-by/{act}/~art_2?limit=1"), "id"), ["nl/bwb/BWBR9990002"]);
    assert_eq!(all(&server, "api/authorities/nl/bwb/BWBR9990002?", "id"), [act]);
    let dates = all(&server, &format!("api/cited-by/{ORR}?limit=2"), "date");
    assert!(dates.len() == 3 && dates.is_sorted_by(|one, next| one.as_str() >= next.as_str()), "{dates:?}");
    let passages = all(&server, &format!("api/cited-by/{ORR}?passages=true"), "passage");
    assert!(
        passages
            .iter()
            .all(|pieces| pieces[1]["marked"] == true && pieces[1]["text"].as_str().unwrap().contains("901"))
    );
    assert_eq!(server.json("api/passages/us/pl/990/12/~sec_2/para_b")["provision"], "section 2, paragraph b");
    assert_eq!(server.json("api/missing")["items"][0]["key"], "us/usc/77");
}

#[test]
fn mentions_are_web_annotations_that_lead_to_their_words() {
    let project = Project::new();
    let text = "𝔸 § See 902 U.S. 1 and 903 U.S. 5.";
    project.ingest(&[decision("a", &[], text), decision("b", &["902 U.S. 1"], "Affirmed.")]);
    let server = project.start(&["serve"]);
    let first = server.json("api/mentions/local/c.jsonl/a?limit=1");
    let (annotation, selectors) = (&first["items"][0], &first["items"][0]["target"]["selector"]);
    assert_eq!((&first["type"], &annotation["type"]), (&json!("AnnotationPage"), &json!("Annotation")));
    assert_eq!(selectors[0], json!({"type": "TextPositionSelector", "start": 8, "end": 18}));
    assert_eq!((&selectors[1]["prefix"], &selectors[1]["exact"]), (&json!("𝔸 § See "), &json!("902 U.S. 1")));
    assert_eq!(annotation["body"][0]["source"], format!("{ID}local/c.jsonl/b"));
    let last = server.json(first["next"].as_str().unwrap().strip_prefix("http://localhost:7878/").unwrap());
    assert!(last["next"].is_null() && last["items"][0]["body"][2]["value"] == "unresolved", "{last}");
}

#[test]
fn posted_text_is_looked_up_and_posted_markup_is_linked() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    let text = "\u{FEFF}Zoë:\r\n\r\n901 U.S. 10; 904 U.S. 950; 940 F.4th 18.";
    let found = server
        .send("api/lookup", &[("content-type", "application/json")], Some(&json!({"text": text}).to_string()))
        .json();
    let described = found["citations"].as_array().unwrap().iter().map(|citation| {
        let [start, end] = ["start", "end"].map(|end| citation[end].as_u64().unwrap() as usize);
        format!(
            "{} {} {}",
            text.chars().take(end).skip(start).collect::<String>(),
            citation["status"],
            citation["works"].as_array().unwrap().len()
        )
    });
    assert!(
        described.eq(["901 U.S. 10 \"linked\" 1", "904 U.S. 950 \"ambiguous\" 2", "940 F.4th 18 \"unresolved\" 0"]),
        "{found}"
    );

    let linked = server.send(
        "api/link",
        &[("content-type", "text/html")],
        Some("<P class=x>See 901 U.S. 10 &amp; 904 U.S. 950"),
    );
    assert_eq!(linked.body, format!("<P class=x>See <a href=\"{ID}{ORR}\">901 U.S. 10</a> &amp; 904 U.S. 950"));
}

#[test]
fn errors_are_problem_details() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    for (path, status, cause) in [
        ("documents/us/case/1/us/1", 404, "nothing"),
        ("documents/us/case/904/us/950", 409, "order-2"),
        ("documents?limit=1001", 400, "1 to 1000"),
        ("documents?limit=many", 400, "limit"),
        ("documents?cursor=x", 400, "cursor"),
        ("cited-by/us/pl/990/12/~sec_9", 404, "nothing"),
        ("queries/cited-by", 400, "needs the parameter work"),
        ("lookup", 405, ""),
        ("nowhere", 404, "nothing"),
    ] {
        let reply = server.get(&format!("api/{path}"));
        assert_eq!((reply.status, reply.header("content-type")), (status, "application/problem+json"), "{path}");
        assert!(
            reply.json()["status"] == status && reply.json()["detail"].as_str().unwrap().contains(cause),
            "{reply:?}"
        );
    }
}

#[test]
fn every_described_route_answers_with_findings() {
    let project = Project::new();
    let server = project.start(&["demo"]);
    let bill = server.json("api/forecasts")["items"][0]["id"].as_str().unwrap().to_owned();
    let treaty = "local/treaties/erewhon-laputa-1995";
    let description = server.json("api/openapi.json");
    let reads = description["paths"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(path, item)| item["get"].is_object() && !path.contains("queries/"));
    for (path, _) in reads {
        let route = path.split('/').nth(2).unwrap();
        let (id, query) = match route {
            "bills" | "forecasts" => (bill.clone(), String::new()),
            "topics" | "topic-works" => ("topic/en/1".into(), String::new()),
            "treaties" | "lineage" | "topic-weights" | "similar" => (treaty.into(), String::new()),
            "clauses" => (format!("{treaty}/~art_3"), String::new()),
            "comparison" => (String::new(), format!("?left={treaty}&right=local/treaties/utopia-laputa-1997")),
            "draft" => (String::new(), "?party=Erewhon&party=Utopia&weight=3&weight=1".into()),
            "authorities" | "mentions" => ("nl/bwb/BWBR9990002".into(), String::new()),
            _ => ("nl/bwb/BWBR9990001".into(), String::new()),
        };
        let answer = server.json(&format!("{}{query}", path[1..].replace("{id}", &id)));
        let list = ["items", "articles", "clauses", "family"]
            .map(|field| &answer[field])
            .into_iter()
            .find(|list| list.is_array());
        assert_ne!(list.unwrap_or(&answer), &json!([]), "{path}");
    }
    let schemas = description["components"]["schemas"].as_object().unwrap();
    for reference in description.to_string().split("#/components/schemas/").skip(1) {
        assert!(schemas.contains_key(reference.split('"').next().unwrap()), "{reference:.40}");
    }
}

#[test]
fn the_feed_names_the_documents_whose_links_changed() {
    let project = Project::new();
    project.ingest(&[decision("citing", &[], "See 902 U.S. 1."), decision("other", &[], "See 903 U.S. 1.")]);
    let server = project.start(&["serve"]);
    let mut cursor = String::new();
    let mut news = || {
        let mut changes = std::collections::BTreeSet::new();
        loop {
            let page = server.json(&format!("api/changes?limit=2&cursor={cursor}"));
            let items = page["items"].as_array().unwrap().iter().filter(|item| item["change"] != "work");
            changes.extend(items.map(|item| {
                format!("{} {}", item["change"], item["id"]).replace('"', "").replace("local/c.jsonl/", "")
            }));
            cursor = page["next"].as_str().unwrap().into();
            if page["has_more"] == false {
                return Vec::from_iter(changes);
            }
        }
    };
    assert_eq!(news(), ["document citing", "document other"]);
    assert_eq!(news(), [""; 0]);
    project.ingest(&[decision("cited", &["902 U.S. 1"], "Affirmed.")]);
    assert_eq!(news(), ["document cited", "document citing"]);
    project.ok(&["remove", "local/c.jsonl/cited"]);
    assert_eq!(news(), ["document citing", "removed cited"]);
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn pages_of_any_size_give_each_item_once(years in prop::collection::vec(prop::option::of(2000..2003), 1..25), limit in 1..9) {
        let citing = years.iter().enumerate().map(|(id, year)| json!({"id": id, "date": year.map(|year| format!("{year}-01-01")), "text": "A ferry. See 902 U.S. 1."}));
        let project = Project::new();
        project.ingest(&citing.chain([decision("cited", &["902 U.S. 1"], "Affirmed.")]).collect::<Vec<_>>());
        let server = project.start(&["serve"]);
        for (list, more) in [("cited-by/local/c.jsonl/cited?", 0), ("search?q=ferry", 0), ("documents?order=newest", 1)] {
            let paged = all(&server, &format!("api/{list}&limit={limit}"), "id");
            prop_assert_eq!(paged.len(), years.len() + more);
            prop_assert_eq!(paged, all(&server, &format!("api/{list}&limit=1000"), "id"));
        }
    }
}
