//! Named queries and their parameters.

use crate::support::{ID, Project, decision};

#[test]
fn each_built_in_query_answers_its_question() {
    let project = Project::with_everything();
    project.ingest(&[
        serde_json::json!({"id": "low", "kind": "decision", "jurisdiction": "uk", "citations": ["[2023] EWHC 9001"], "text": "Dismissed."}),
        serde_json::json!({"id": "high", "kind": "decision", "jurisdiction": "uk", "text": "This is an appeal from [2023] EWHC 9001."}),
    ]);
    let server = project.start(&["serve"]);
    let topic_of = |work| server.json(&format!("api/topic-weights/{work}"))[0]["topic"].as_str().unwrap().to_owned();
    let treaty_topic = topic_of("local/treaties/erewhon-laputa-1995");
    let on_ferries = format!("theme-authorities?topic={}", topic_of("us/case/901/us/10"));
    // Each with how one of its rows ends.
    let expected = [
        ("case-history", "high,low,High Court,"),
        ("case-law-at-stake", ",us/pl/990/31,1"),
        ("citations-by-year?work=901+U.S.+10", "2004,1"),
        ("cited-by?work=us/case/901/us/10&since=2004", "2004-10-04,Sedge v. Tern River Authority,local/sample/order-1"),
        ("cited-together?work=us/case/901/us/10", "2,River Crossing Act,us/pl/990/12"),
        (
            "court-to-court?court=us/court/court-of-appeals-for-the-first-circuit",
            "First Circuit,us/court/court-of-appeals-for-the-first-circuit",
        ),
        ("leading-cases?words=ferry", "3,River Crossing Act,us/pl/990/12"),
        ("litigated-powers?statute=BWBR9990001", ",nl/bwb/BWBR9990001/~art_3"),
        ("most-cited", "3,2001-03-05,ORR v. PIKE FERRY CO.,courtlistener/9990000001"),
        ("most-cited-missing", "2,us/usc/77"),
        ("most-cited-provisions", "3,article 2,nl/bwb/BWBR9990001/~art_2,Veerpontenwet"),
        ("novel-themes", &treaty_topic),
        (
            "provision-case-law?provision=us/pl/990/12/~sec_2",
            "ORR v. PIKE FERRY CO.,§ 2 of the River Crossing Act,courtlistener/9990000001/en@/~mention_334-363",
        ),
        ("statute-duties?statute=us/pl/990/12", "operator,must,refund the fare,us/pl/990/12/en@/~sec_2/para_a"),
        (&on_ferries, "River Crossing Act,us/pl/990/12"),
        ("works-by-year", "ca,2026,3"),
    ];
    for (call, row) in expected {
        let answer = server
            .send(&format!("api/queries/{call}"), &[("accept", "text/csv")], None)
            .body
            .replace(ID, "")
            .replace("local/c.jsonl/", "");
        assert!(answer.lines().any(|line| line.ends_with(row)), "{call}: {answer}");
    }

    let tests = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program")).into_iter().flatten();
    let elsewhere: String = tests.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let (listed, files) =
        (server.json("api/queries"), std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/queries")).unwrap());
    assert_eq!(listed.as_array().unwrap().len(), files.count());
    for name in listed.as_array().unwrap().iter().map(|query| query["name"].as_str().unwrap()) {
        let is_here = expected.iter().any(|(call, _)| call.split('?').next() == Some(name));
        assert!(is_here || elsewhere.contains(&format!("\"{name}\"")), "{name} has no test");
    }
}

#[test]
fn an_operators_query_is_a_command_and_a_route_and_its_parameters_stay_terms() {
    let project = Project::new();
    project.ingest(&[decision("a", &["901 U.S. 1"], "Affirmed."), decision("b", &[], "See 901 U.S. 1.")]);
    let declarations =
        "# Mine\r# $words string: Any\r\n# $day date = 2 January 2003: A day\r\n# $work iri = 901 U.S. 1: A work\r\n";
    project.write("own/mine.rq", format!("\u{FEFF}{declarations}SELECT ?words ?day ?n {{ {{ SELECT (COUNT(*) AS ?n) {{ ?w a jg:Decision FILTER EXISTS {{ ?w cito:cites ?work }} }} }} }}"));
    let ask = |parameter| project.run(&["query", "mine", "--queries", "own", "--format", "tsv", "--param", parameter]);
    let row = ask(r#"words=" } UNION { ?s ?p ?o } # \u0022"#).stdout;
    assert_eq!(
        row.lines().nth(1).unwrap(),
        "\"\\\" } UNION { ?s ?p ?o } # \\\\u0022\"\t\"2003-01-02\"^^<http://www.w3.org/2001/XMLSchema#date>\t1"
    );
    assert!(
        ask("wrods=a").stderr.contains("it has words, day, work")
            && ask("day=2003").stderr.contains("needs the parameter words")
    );

    let server = project.start(&["serve", "--queries", "own"]);
    assert_eq!(
        server.get("api/queries/mine?words=x&work=local/c.jsonl/b&format=csv").body,
        "words,day,n\r\nx,2003-01-02,0\r\n"
    );
    for (wrong, cause) in
        [("day=soon", "of type date"), ("work=us/case/1/us/1", "no document"), ("work=urn:a%3E%7D", "of type iri")]
    {
        assert!(server.get(&format!("api/queries/mine?words=x&{wrong}")).body.contains(cause), "{wrong}");
    }
    assert_eq!(server.json("api/openapi.json")["paths"]["/api/queries/mine"]["get"]["parameters"][0]["name"], "words");
    project.write("own/bad.rq", "# $n number: A number\nASK {}");
    assert!(project.run(&["query", "mine", "--queries", "own"]).stderr.contains("bad.rq"));
}

#[test]
fn the_editor_is_offered_every_term_of_the_graph_and_of_the_users_own() {
    let project = Project::with_everything();
    project.write("own.ttl", "<urn:a> a <urn:Note> ; <urn:about> <urn:b> .");
    project.ok(&["ingest", "own.ttl"]);
    let terms: Vec<String> = serde_json::from_value(project.start(&["serve"]).json("api/terms")).unwrap();
    assert!(
        ["<urn:Note>", "<urn:about>", "jg:matches", "jg:score"].iter().all(|term| terms.contains(&term.to_string()))
    );
    let lacking = format!(
        "SELECT DISTINCT ?term {{ {{ SELECT DISTINCT ?term {{ {{ ?s a ?term }} UNION {{ ?s ?term ?o }} }} }} FILTER(?term NOT IN ({})) }}",
        terms.join(", ")
    );
    assert_eq!(project.rows(&lacking), [""; 0]);
}
