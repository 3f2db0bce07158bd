//! Takedowns, backups and `check`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use serde_json::{Value, json};
use walkdir::{DirEntry, WalkDir};

use crate::support::{Project, SAMPLE, decision, eventually, json_lines, seeded};

/// Compression leaves a name that has nothing that repeats.
pub const NAME: &str = "qzx7wv9kpj3hyt5bn2mfld8rg4cs6";
const SECRET: &str = "local/c.jsonl/secret";

fn records() -> [Value; 2] {
    let text = format!("{NAME} is the claimant. See 902 U.S. 1. {}", "The appeal is dismissed. ".repeat(10));
    let mut secret = decision("secret", &["901 U.S. 1"], &text);
    secret["title"] = NAME.into();
    [secret, decision("other", &["902 U.S. 1"], "See 901 U.S. 1.")]
}

fn files_ending_in(project: &Project, extension: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(project.path("jurigraph-store")).into_iter().flatten().map(DirEntry::into_path);
    files.filter(|file| file.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn a_removed_work_is_not_served_is_in_no_file_and_does_not_come_back() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    project.ingest(&records());
    project.ok(&["correct", SECRET, "--text", "The appeal", "--occurrence", "1", "--to", "902 U.S. 1"]);
    let sql = "SELECT text, bytes FROM contents JOIN originals USING (document) ORDER BY document DESC LIMIT 1, 1";
    let (text, original): (Vec<u8>, Vec<u8>) = project.library().query_row(sql, [], |row| row.try_into()).unwrap();
    let traces = [NAME.as_bytes(), &text, &original];
    let titles = "SELECT ?title { ?w dcterms:title ?title }";
    eventually("it is served", || server.query(titles).body.contains(NAME));
    assert!(traces.iter().all(|trace| !project.files_with(trace).is_empty()));

    let segments = files_ending_in(&project, "term");
    assert!(!segments.is_empty() && server.get(&format!("api/search?q={NAME}")).body.contains(SECRET));

    assert_eq!(project.ok(&["remove", "901 U.S. 1"]), format!("{SECRET}: removed\n"));
    assert_eq!(traces.map(|trace| project.files_with(trace)).concat(), Vec::<PathBuf>::new());
    // The index spells its words in a way that no search for bytes would find.
    assert!(segments.iter().all(|segment| !segment.exists()));
    assert!(
        !server.query(titles).body.contains(NAME) && !server.get(&format!("api/search?q={NAME}")).body.contains(SECRET)
    );
    assert!(matches!(server.get(&format!("doc/{SECRET}")).status, 404 | 410));
    let unresolved = "SELECT ?key { ?m jg:inDocument <id/local/c.jsonl/other> ; jg:citedKey ?key }";
    assert_eq!(project.rows(unresolved), ["us/case/901/us/1"]);
    assert!(!project.ok(&["status"]).contains("Purge") && project.ok(&["remove", "--list"]).contains(SECRET));
    project.ok(&["check"]);

    assert!(project.ingest(&records()).starts_with("0 stored, 1 unchanged, 0 failed, 1 skipped"));
    project.write("renamed.jsonl", json_lines(&records()[..1]));
    assert!(project.run(&["ingest", "renamed.jsonl"]).stderr.contains("was removed"));
    assert!(project.files_with(NAME.as_bytes()).is_empty());
    assert!(project.ok(&["remove", SECRET]).contains("already removed"));

    project.ok(&["remove", "--undo", &format!("http://localhost:7878/id/{SECRET}")]);
    project.ingest(&records());
    assert_eq!(project.rows("SELECT ?b { <id/local/c.jsonl/other> cito:cites ?b }"), ["secret"]);
}

#[test]
fn remove_takes_only_what_is_named_beyond_doubt() {
    let project = Project::with_sample();
    let before = project.dump();
    for (key, status, message) in [
        ("904 U.S. 950", 2, "fits several works"),
        ("nl/bwb/BWBR9990001/nl@2019-01-01", 2, "name the whole work"),
        ("local/none", 1, "has no document"),
    ] {
        let run = project.run(&["remove", key]);
        assert!(run.status == status && run.stderr.contains(message), "{run:?}");
    }
    assert_eq!(project.dump(), before);
    project.ok(&["remove", "local/sample/order-1"]);
    assert_eq!(project.run(&["remove", "904 U.S. 950"]).status, 2);
}

#[test]
fn a_file_of_several_documents_and_an_rdf_file_keep_nothing_of_what_is_removed() {
    let project = Project::new();
    let bill = |number, title| {
        let session = "<ParliamentNumber>99</ParliamentNumber><SessionNumber>1</SessionNumber>";
        format!("<Bill>{session}<NumberCode>C-{number}</NumberCode><LongTitleEn>{title}</LongTitleEn></Bill>")
    };
    project.write("in/bills.xml", format!("<Bills>{}{}</Bills>", bill(1, NAME), bill(2, "Another")));
    project.write("in/notes.ttl", format!("<urn:a> <urn:b> '{NAME}' ."));
    project.ok(&["ingest", "in"]);
    let original: Vec<u8> = project.library().query_row("SELECT bytes FROM originals", [], |row| row.get(0)).unwrap();
    project.ok(&["remove", "ca/bill/99-1/c/1", "local/in/notes.ttl"]);
    assert!(project.ok(&["ingest", "in"]).contains("1 unchanged, 0 failed, 2 skipped"));
    assert!(project.files_with(&original).is_empty() && project.files_with(NAME.as_bytes()).is_empty());
}

#[test]
fn a_backup_beside_the_server_restores_but_for_what_was_removed_since() {
    let project = Project::with_sample();
    let server = project.start(&["serve"]);
    project.ingest(&records());
    let before = project.dump();
    project.ok(&["backup", "monday"]);
    for wrong in [["backup", "monday"], ["backup", "jurigraph-store/copy"], ["restore", "monday"]] {
        assert_eq!(project.run(&wrong).status, 2, "{wrong:?}");
    }
    let elsewhere = Project::new();
    elsewhere.ok(&["restore", project.path("monday").to_str().unwrap()]);
    assert_eq!(elsewhere.dump(), before);

    project.ok(&["remove", SECRET]);
    let without_secret = project.dump();
    project.ingest(&[decision("mistake", &[], "Affirmed.")]);
    project.write("torn/library.sqlite", &fs::read(project.path("monday/library.sqlite")).unwrap()[..50_000]);
    assert!(project.run(&["restore", "torn", "--replace"]).stderr.contains("can't be restored"));
    assert!(project.ok(&["restore", "monday", "--replace"]).contains("without 1 works"));
    assert_eq!(project.dump(), without_secret);
    assert!(project.files_with(NAME.as_bytes()).is_empty());
    assert!(!server.query("SELECT ?w { ?w a jg:Decision }").body.contains("mistake"));
    project.ok(&["check"]);
}

#[test]
fn check_finds_what_differs_and_rebuild_mends_it() {
    let project = Project::new();
    project.ok(&["ingest", SAMPLE]);
    let fault = |message: &str| {
        let run = project.run(&["check"]);
        assert!(run.status == 1 && run.stdout.contains(message), "{run:?}");
    };
    project.library().execute("UPDATE works SET title = 'Another' WHERE identity = 'us/pl/990/12'", []).unwrap();
    fault("the graph lacks 1 triples of us/pl/990/12\nthe graph has 1 triples that");
    project.ok(&["rebuild"]);
    project.ok(&["check"]);

    for (extension, message) in [("sst", "the graph failed"), ("pos", "the search index's file")] {
        for file in files_ending_in(&project, extension) {
            let mut bytes = fs::read(&file).unwrap();
            bytes[0] ^= 1;
            fs::write(file, bytes).unwrap();
        }
        fault(message);
        project.ok(&["rebuild"]);
        project.ok(&["check"]);
    }

    project.library().execute("UPDATE contents SET text = x'00' WHERE document = 1", []).unwrap();
    fault("The library is damaged");
}

#[derive(Clone, Debug)]
enum Step {
    /// By id: the volume that it is in, and the volumes that it cites.
    Store(BTreeMap<u8, (u8, Vec<u8>)>),
    /// With whether the purge is left for later.
    Remove(prop::sample::Index, bool),
}

fn step() -> impl Strategy<Value = Step> {
    let batch = prop::collection::btree_map(0..7_u8, (0..5_u8, prop::collection::vec(0..5_u8, 0..4)), 1..5);
    prop_oneof![3 => batch.prop_map(Step::Store), 2 => any::<(prop::sample::Index, bool)>().prop_map(|(which, later)| Step::Remove(which, later))]
}

/// Every third is a statute, which the others cite by section.
fn record((id, (volume, cited)): (&u8, &(u8, Vec<u8>))) -> Value {
    let text: String = cited.iter().map(|n| format!(" See 90{n} U.S. 1 and section 1 of Pub. L. 991-{n}.")).collect();
    match id % 3 {
        0 => json!({"kind": "statute", "id": id.to_string(), "jurisdiction": "us", "language": "en",
                    "citations": [format!("Pub. L. 991-{id}")], "text": format!("SEC. {}. RULE.\n\n{text}", volume % 2 + 1)}),
        _ => decision(&id.to_string(), &[&format!("90{volume} U.S. 1")], &format!("Affirmed.{text}")),
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn any_adds_changes_and_removals_give_the_dump_of_what_remains(steps in prop::collection::vec(step(), 4..8)) {
        let (stepwise, at_once) = (Project::new(), Project::new());
        let (mut held, kept) = (BTreeMap::new(), decision("kept", &[], "See 901 U.S. 1."));
        stepwise.ingest(std::slice::from_ref(&kept));
        for step in steps {
            match step {
                Step::Store(batch) => {
                    stepwise.ingest(&batch.iter().map(record).collect::<Vec<_>>());
                    held.extend(batch);
                }
                Step::Remove(..) if held.is_empty() => {}
                Step::Remove(which, later) => {
                    let id = *held.keys().nth(which.index(held.len())).unwrap();
                    held.remove(&id);
                    let key = if id % 3 == 0 { format!("us/pl/991/{id}") } else { format!("local/c.jsonl/{id}") };
                    stepwise.ok(&["remove", &key, "--purge-later"][..2 + usize::from(later)]);
                    stepwise.ok(&["remove", "--undo", &key]);
                }
            }
        }
        at_once.ingest(&held.iter().rev().map(record).chain([kept]).collect::<Vec<_>>());
        prop_assert_eq!(stepwise.dump(), at_once.dump());
        stepwise.ok(&["check"]);
    }
}
