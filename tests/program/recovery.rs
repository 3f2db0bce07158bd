//! Kills, lost folders, concurrent writers and purges.

use std::fs;

use serde_json::json;

use crate::support::{Process, Project, decision, eventually, json_lines};

fn chain(range: std::ops::Range<u32>) -> String {
    let link =
        |n: u32| decision(&n.to_string(), &[&format!("901 U.S. {}", n + 1)], &format!("See 901 U.S. {}.", n + 2));
    json_lines(&range.map(link).collect::<Vec<_>>())
}

#[test]
fn an_ingest_killed_at_any_stage_loses_nothing_and_a_rerun_completes_it() {
    let clean = Project::with_sample();
    clean.write("c.jsonl", chain(0..400));
    clean.ok(&["ingest", "c.jsonl"]);

    let stages: [&dyn Fn(&Project) -> bool; 3] = [
        &|_| true,
        &|project| project.library().query_row("SELECT count(*) > 100 FROM documents", [], |row| row.get(0)).unwrap(),
        &|project| project.path("jurigraph-store/graph/working").exists(),
    ];
    for has_reached_stage in stages {
        let project = Project::with_sample();
        project.write("c.jsonl", chain(0..400));
        let mut ingest = Process(project.command(&["ingest", "c.jsonl"]).spawn().unwrap());
        while !has_reached_stage(&project) && ingest.0.try_wait().unwrap().is_none() {}
        drop(ingest);

        assert_eq!(project.rows("SELECT ?n { <id/courtlistener/9990000001> jg:citedByCount ?n }").len(), 1);
        project.assert_graph_matches_library();
        project.ok(&["ingest", "c.jsonl"]);
        assert_eq!(project.dump(), clean.dump());
    }
}

#[test]
fn two_ingests_at_once_lose_nothing() {
    let project = Project::new();
    project.write("a.jsonl", chain(0..150));
    project.write("b.jsonl", chain(150..300));
    let ingests = ["a.jsonl", "b.jsonl"].map(|file| project.command(&["ingest", file]).spawn().unwrap());
    assert!(ingests.into_iter().all(|ingest| ingest.wait_with_output().unwrap().status.success()));
    assert_eq!(project.rows("SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }"), ["299"]);
}

#[test]
fn the_graph_follows_the_library_when_it_is_deleted_or_the_library_is_put_back() {
    let project = Project::with_sample();
    fs::remove_dir_all(project.path("jurigraph-store/graph")).unwrap();
    project.assert_graph_matches_library();

    fs::copy(project.path("jurigraph-store/library.sqlite"), project.path("copy")).unwrap();
    project.ingest(&[decision("first", &[], "Affirmed.")]);
    fs::copy(project.path("copy"), project.path("jurigraph-store/library.sqlite")).unwrap();
    project.ingest(&[decision("other", &[], "Affirmed.")]);
    assert!(!project.dump().concat().replace("ns#first", "").contains("first"));
    project.assert_graph_matches_library();
}

#[test]
fn a_newer_format_or_a_foreign_file_is_refused() {
    let project = Project::with_sample();
    project.library().pragma_update(None, "user_version", 99).unwrap();
    let run = project.run(&["status"]);
    assert!(run.status == 1 && run.stderr.contains("format 99"), "{run:?}");

    project.write(
        "other/library.sqlite",
        "These are my notes, and they are long enough to fill a header of a hundred bytes. ".repeat(9),
    );
    assert!(project.run(&["status", "--store", "other"]).stderr.contains("not a Jurigraph library"));
    project.write("mine/graph/working/notes.txt", "Mine.");
    assert!(project.run(&["ingest", "x", "--store", "mine"]).stderr.contains("holds other files"));
}

#[test]
fn replaced_text_is_hidden_at_once_and_purged_from_every_file_when_due() {
    let project = Project::new();
    let server = project.start(&["serve"]);
    // RocksDB compresses, so the name must have nothing that repeats.
    let name = "Qzx7Wv9KpJ3hYt5Bn2MfLd8Rg4Cs6";
    project.ingest(&[json!({"id": "a", "title": name, "text": format!("{name} is the claimant.")})]);
    let packed: Vec<u8> = project.library().query_row("SELECT text FROM contents", [], |row| row.get(0)).unwrap();
    let holders = |bytes: &[u8]| project.files_with(bytes);
    assert!(!holders(&packed).is_empty());

    project.ingest(&[json!({"id": "a", "title": "X", "text": "X is the claimant."})]);
    assert!(
        !server.get("doc/local/c.jsonl/a").body.contains(name)
            && !server.query("SELECT * { ?s ?p ?o }").body.contains(name)
    );
    assert!(holders(&packed).is_empty());
    assert!(!holders(name.as_bytes()).is_empty());
    assert!(project.ok(&["status"]).contains("Purge"));

    let moved =
        project.library().execute("UPDATE settings SET value = value - 86400 WHERE name = 'purge_at'", []).unwrap();
    assert_eq!(moved, 1);
    eventually("the name leaves every file", || holders(name.as_bytes()).is_empty());
    assert_eq!(server.query("SELECT ?title { ?w dcterms:title ?title }").body, "title\r\nX\r\n");
}
