//! Stores of earlier formats, stale findings and a new base IRI.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Project, decision, eventually};

const STORES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stores");

fn with_sources() -> Project {
    let project = Project::new();
    project.ok(&["ingest", &format!("{STORES}/sources"), "--jurisdiction", "us"]);
    project.ok(&["correct", "local/sources/second", "--text", "the ferry case", "--to", "local/sources/first"]);
    project
}

fn stale_documents(project: &Project) -> Value {
    project.json(&["status"], &[])["stale_documents"].clone()
}

#[test]
fn a_store_of_each_format_opens_whole_and_a_rebuild_gives_what_an_ingest_would() {
    let expected = with_sources().dump();
    let current: u32 = with_sources().library().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    for format in 1..=current {
        let (project, packed) = (Project::new(), fs::read(format!("{STORES}/format-{format}.sqlite.zst")).unwrap());
        project.write("jurigraph-store/library.sqlite", zstd::decode_all(&packed[..]).unwrap());
        assert!(project.ok(&["check"]).contains("sound: 4 documents"));
        assert_eq!(project.rows("SELECT ?a { ?a cito:cites <id/local/sources/first> }"), ["local/sources/second"]);
        assert_eq!(project.rows("SELECT ?text { ?m jg:origin jg:editor ; jg:text ?text }"), ["the ferry case"]);
        assert_eq!(project.rows("SELECT ?note { GRAPH ?g { ?w rdfs:comment ?note } }"), ["The leading case"]);

        project.ok(&["rebuild"]);
        assert_eq!((project.dump(), stale_documents(&project)), (expected.clone(), json!(0)));
        project.ingest(&[decision("late", &["911 U.S. 500"], "Affirmed.")]);
        assert_eq!(project.rows("SELECT ?a { ?a cito:cites <id/local/c.jsonl/late> }"), ["local/sources/first"]);
    }
}

#[test]
fn the_bills_and_treaties_of_a_format_1_store_get_their_analyses() {
    let (project, packed) = (Project::new(), fs::read(format!("{STORES}/format-1-analyses.sqlite.zst")).unwrap());
    project.write("jurigraph-store/library.sqlite", zstd::decode_all(&packed[..]).unwrap());
    assert!(project.ok(&["check"]).contains("sound: 22 documents"));
    assert_eq!(project.rows("SELECT DISTINCT ?w { ?l a jg:Lineage ; jg:inDocument ?w }").len(), 11);
    assert_eq!(project.rows("SELECT ?b { ?b jg:isPending ?is }").len(), 8);
}

/// Makes the library say that an older extractor made the documents that `condition` selects.
fn age(project: &Project, extractor: &str, condition: &str) {
    let sql = format!(
        "INSERT INTO recipes (recipe) SELECT json_set(recipe, '$.versions.{extractor}) FROM recipes
         WHERE id = (SELECT recipe FROM documents WHERE {condition});
         UPDATE documents SET recipe = last_insert_rowid(), fingerprint = randomblob(32) WHERE {condition}"
    );
    project.library().execute_batch(&sql).unwrap();
}

#[test]
fn only_stale_findings_are_made_again_and_a_dry_run_lists_the_links_gained_and_lost() {
    let project = Project::new();
    project.write("acts.csv", "key,name\nus/pl/991/4,Skiff Law\n");
    project.write("table.csv", "id,title\nstale,From the table\n");
    let act = json!({"id": "act", "kind": "statute", "citations": ["Pub. L. 991-4"], "text": "The Board may act."});
    let text = "See 901 U.S. 1 and the Skiff Law.";
    let cited = [decision("one", &["901 U.S. 1"], "Affirmed."), decision("two", &["902 U.S. 1"], "Affirmed.")];
    let records = [&cited[..], &[act, decision("stale", &[], text), decision("fresh", &[], text)]].concat();
    project.write("c.jsonl", crate::support::json_lines(&records));
    project.ok(&["ingest", "c.jsonl", "--acts", "acts.csv", "--metadata", "table.csv"]);
    let expected = project.dump();

    // The older extractor misread the volume in both.
    let (library, citing) = (project.library(), "SELECT id FROM documents WHERE mentions = 2");
    let sql = format!("SELECT mentions FROM contents WHERE document IN ({citing})");
    let packed: Vec<u8> = library.query_row(&sql, [], |row| row.get(0)).unwrap();
    let misread = String::from_utf8(zstd::decode_all(&packed[..]).unwrap()).unwrap().replace("901", "902");
    let sql = format!("UPDATE contents SET mentions = ? WHERE document IN ({citing})");
    library.execute(&sql, [zstd::bulk::compress(misread.as_bytes(), 1).unwrap()]).unwrap();
    library.execute(&format!("INSERT INTO relink_queue {citing}"), []).unwrap();
    let misled = project.dump();
    age(&project, "citations', 'citations/0'", "metadata ->> 'record_id' = 'stale'");
    assert_eq!(stale_documents(&project), 1);

    let listed = project.ok(&["rebuild", "--dry-run"]).replace("local/c.jsonl/", "");
    let summary = "1 documents have stale findings: 1 links gained, 1 lost";
    assert_eq!(listed, format!("+\tstale\t901 U.S. 1\tone\n-\tstale\t901 U.S. 1\ttwo\n{summary}\n"));
    assert_eq!(project.dump(), misled);

    project.ok(&["rebuild"]);
    assert_eq!(project.rows("SELECT ?a { ?a cito:cites <id/local/c.jsonl/two> }"), ["fresh"]);
    age(&project, "frames', 0", "metadata ->> 'record_id' = 'fresh'");
    assert!(project.ok(&["rebuild", "--dry-run"]).starts_with("1 documents have stale findings: 0 links gained"));
    age(&project, "readers', 0", "metadata ->> 'record_id' = 'fresh'");
    project.ok(&["rebuild"]);
    assert_eq!((project.dump(), stale_documents(&project)), (expected, json!(0)));
}

#[test]
fn a_rebuild_under_a_new_base_iri_moves_everything_while_the_server_answers() {
    let (project, new) = (with_sources(), "https://law.example.org/");
    let moved = project.dump().into_iter().map(|line| line.replace("http://localhost:7878/", new));
    let server = project.start(&["serve"]);
    let joined = "SELECT ?w { ?w a jg:Decision GRAPH ?g { ?w rdfs:comment ?note } }";
    let mut rebuild = project.command(&["rebuild", "--base-iri", new]).spawn().unwrap();
    while rebuild.try_wait().unwrap().is_none() {
        assert!(server.query(joined).body.ends_with("/id/local/sources/first\r\n"));
        assert_eq!(server.get("doc/local/sources/first").status, 200);
    }
    assert!(rebuild.wait().unwrap().success());
    eventually("the new IRIs are served", || server.query(joined).body.contains(new));
    assert_eq!(project.dump(), crate::support::sorted(moved));
    project.ok(&["check"]);
}
