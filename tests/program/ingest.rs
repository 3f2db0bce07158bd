use std::fs;

use serde_json::json;

use crate::support::{Project, SAMPLE, decision, json_lines};

#[test]
fn the_summary_counts_documents_and_mentions() {
    let project = Project::new();
    let records = [
        decision("a", &["901 U.S. 1"], "See 902 U.S. 1, and 903 U.S. 1, and 904 U.S. 1."),
        decision("b", &["902 U.S. 1"], "Affirmed."),
        decision("c", &["903 U.S. 1"], "Denied."),
        decision("d", &["903 U.S. 1"], "Granted."),
    ];
    assert_eq!(
        project.ingest(&records),
        "4 stored, 0 unchanged, 0 failed\n3 mentions: 1 linked, 1 ambiguous, 1 unresolved\n"
    );
    assert_eq!(
        project.ingest(&records),
        "0 stored, 4 unchanged, 0 failed\n3 mentions: 1 linked, 1 ambiguous, 1 unresolved\n"
    );
    let status = project.json(&["status"], &[]);
    assert_eq!(
        (&status["works"], &status["citations"], &status["graph_changes_behind"]),
        (&json!(4), &json!(1), &json!(0))
    );
}

#[test]
fn a_bad_file_costs_only_itself_and_is_named_with_its_cause() {
    let project = Project::new();
    let half = |name: &str| {
        let bytes = fs::read(format!("{SAMPLE}/{name}")).unwrap();
        bytes[..bytes.len() / 2].to_vec()
    };
    project.write("in/good.txt", "Orr v. Pike\n\nAffirmed. See 901 U.S. 10.");
    project.write("in/.hidden", [0, 1, 2]);
    project.write("in/empty.json", "");
    project.write("in/binary.txt", (0..=255).cycle().take(4000).collect::<Vec<u8>>());
    project.write("in/cut.json", half("9990000001.json"));
    project.write("in/cut.xml", half("BWBR9990001_2019-01-01.xml"));
    project.write("in/cut.html", half("quill-v-rudd.html"));
    project.write("in/other.xml", "<recipe>soup</recipe>");
    project.write("in/lines.jsonl", "{\"text\": \"Fine.\"}\n\n{\"text\": \"Dated.\", \"date\": \"01/02/2024\"}\n{\"title\": \"x\"}\n{\"text\": \"cu");

    let run = project.run(&["ingest", "in", "absent"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.starts_with("2 stored, 0 unchanged, 10 failed"), "{run:?}");
    for (name, cause) in [
        ("in/empty.json", "empty"),
        ("in/binary.txt", "binary"),
        ("in/cut.json", "truncated"),
        ("in/cut.xml", "truncated"),
        ("in/cut.html", "truncated"),
        ("in/other.xml", "<recipe>"),
        ("in/lines.jsonl, line 3", "ambiguous"),
        ("in/lines.jsonl, line 4", "`text`: it is missing"),
        ("in/lines.jsonl, line 5", "truncated"),
        ("absent", "No such file"),
    ] {
        let cause_given = run.stderr.lines().find_map(|line| line.strip_prefix(&format!("failed: {name}: ")));
        assert!(cause_given.is_some_and(|given| given.contains(cause)), "{name}: {}", run.stderr);
    }
    assert_eq!(project.rows("SELECT ?w { ?w a jg:Decision }").len(), 2);
}

#[test]
fn a_changed_document_is_replaced_whole() {
    let project = Project::new();
    let cited = [decision("b", &["902 U.S. 1"], "Affirmed."), decision("c", &["903 U.S. 1"], "Reversed.")];
    project.ingest(&[&cited[..], &[decision("a", &["901 U.S. 1"], "See 902 U.S. 1.")]].concat());
    let summary = project.ingest(&[&cited[..], &[decision("a", &[], "On reflection, see 903 U.S. 1.")]].concat());

    assert!(summary.starts_with("1 stored (1 replaced), 2 unchanged"), "{summary}");
    assert_eq!(project.rows("SELECT ?w ?n { ?w jg:citedByCount ?n }"), ["a,0", "b,0", "c,1"]);
    assert_eq!(project.rows("SELECT ?text { ?m a jg:Mention ; jg:text ?text }"), ["903 U.S. 1"]);
    assert_eq!(project.rows("SELECT ?w { ?w dcterms:identifier 'us/case/901/us/1' }"), [""; 0]);
    project.assert_graph_matches_library();
}

#[test]
fn a_text_whose_guessed_language_changes_is_still_one_document() {
    let project = Project::new();
    project.write(
        "in/a.txt",
        "The court holds that the tenant must pay the rent, because the lease says so and nothing excuses him from it.",
    );
    project.ok(&["ingest", "in"]);
    project.write("in/a.txt", "De rechtbank oordeelt dat de huurder de huur moet betalen, omdat de overeenkomst dat bepaalt en niets hem daarvan ontslaat.");
    project.ok(&["ingest", "in"]);
    assert_eq!(project.rows("SELECT ?e { ?e eli:realizes ?w }"), ["local/in/a.txt/nl@"]);
}

#[test]
fn identity_is_the_ecli_then_the_official_number_then_the_local_name() {
    let project = Project::new();
    project.ingest(&[
        json!({"id": 1, "text": "Uitspraak.", "citations": ["ecli:nl:xx:2999:1"]}),
        json!({"id": 2, "kind": "statute", "text": "An act.", "citations": ["995 Stat. 40", "Pub. L. 990-12"]}),
        decision("a b/../c", &["901 U.S. 1"], "Affirmed."),
    ]);
    assert_eq!(
        project.rows("SELECT ?w { ?w jg:citesCount ?n }"),
        ["a%20b%2F../c", "ecli/ECLI:NL:XX:2999:1", "us/pl/990/12"]
    );
}

#[test]
fn different_documents_never_overwrite_each_other() {
    let project = Project::new();
    project.write("x/cases/1.txt", "The first court affirms.");
    project.write("y/cases/1.txt", "The second court reverses.");
    project.ok(&["ingest", "x/cases"]);
    let refused = project.run(&["ingest", "y/cases"]);
    assert!(refused.status == 1 && refused.stderr.contains("--collection"), "{refused:?}");
    project.ok(&["ingest", "y/cases", "--collection", "second"]);

    project.write("twins.jsonl", json_lines(&[decision("t", &[], "One."), decision("t", &[], "Another.")]));
    for _ in 0..2 {
        let refused = project.run(&["ingest", "twins.jsonl"]);
        assert!(refused.status == 1 && refused.stderr.contains("twins.jsonl, line 2: its identity"), "{refused:?}");
    }

    let piped = |text| project.run_with_input(&["ingest", "-"], &json_lines(&[decision("p", &[], text)])).status;
    assert_eq!([piped("One."), piped("One."), piped("Another.")], [0, 0, 1]);
    assert_eq!(
        project.rows("SELECT ?w { ?w a jg:Decision }"),
        ["local/cases/1.txt", "local/second/1.txt", "local/stdin/p", "local/twins.jsonl/t"]
    );
}

#[test]
fn a_folder_that_has_moved_can_be_updated_from_its_new_place() {
    let project = Project::new();
    project.write("old/cases/1.txt", "Affirmed.");
    project.ok(&["ingest", "old/cases"]);
    fs::rename(project.path("old"), project.path("new")).unwrap();
    assert!(project.ok(&["ingest", "new/cases"]).starts_with("0 stored, 1 unchanged"));
    project.write("new/cases/1.txt", "Reversed.");
    assert!(project.ok(&["ingest", "new/cases"]).starts_with("1 stored (1 replaced)"));
}

#[test]
fn a_store_inside_the_ingested_folder_is_not_read() {
    let project = Project::new();
    project.write("a.txt", "Affirmed.");
    assert!(project.ok(&["ingest", "."]).starts_with("1 stored, 0 unchanged, 0 failed"));
}

#[test]
fn the_first_ingest_sets_the_base_iri() {
    let project = Project::new();
    project.ok(&["ingest", SAMPLE, "--base-iri", "https://law.example.org/x"]);
    project.ingest(&[decision("a", &[], "Affirmed.")]);
    assert!(project.dump().iter().all(|triple| triple.starts_with("<https://law.example.org/x/id/")));
    assert_eq!(project.run(&["ingest", SAMPLE, "--base-iri", "https://other.example.org/"]).status, 2);
}

#[test]
fn wrong_calls_exit_with_two_and_a_missing_store_with_one() {
    let project = Project::new();
    for call in [
        &["ingest"][..],
        &["ingest", "x", "--kind", "poem"],
        &["query", "no-such-name"],
        &["serve", "--query-timeout", "0"],
    ] {
        assert_eq!(project.run(call).status, 2, "{call:?}");
    }
    let run = project.run(&["status"]);
    assert!(run.status == 1 && run.stderr.contains("no store"), "{run:?}");
    assert!(!project.path("jurigraph-store").exists());
}

#[test]
fn the_program_gives_out_its_sample_and_overwrites_nothing() {
    let project = Project::new();
    project.ok(&["sample", "data"]);
    project.ok(&["ingest", "data/sample"]);
    assert_eq!(project.dump(), Project::with_sample().dump());
    project.write("data/README.md", "Mine.");
    assert_eq!(project.run(&["sample", "data"]).status, 2);
    assert_eq!(project.read("data/README.md"), "Mine.");
}

#[test]
fn a_run_of_records_that_fail_alike_takes_few_lines() {
    let project = Project::new();
    let (bad, good) = ("{\"id\": \"x\"}\n", "{\"text\": \"Denied.\"}\n");
    project.write("a.jsonl", [bad.repeat(40), good.into(), bad.repeat(6)].concat());
    for command in ["ingest", "extract"] {
        let run = project.run(&[command, "a.jsonl"]);
        let lines =
            run.stderr.lines().filter_map(|line| line.strip_prefix("failed: a.jsonl, line ")?.split(':').next());
        assert_eq!(Vec::from_iter(lines).join(","), "1,2,3,4,5,6 to 40,42,43,44,45,46,47");
        assert!(run.status == 1 && (run.stdout + &run.stderr).contains("46 failed"));
    }
}
