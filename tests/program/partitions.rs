//! Extracting in several processes, as the Spark job does, and ingesting the results.

use crate::support::{Project, SAMPLE, decision, json_lines};

#[test]
fn the_results_of_any_number_of_partitions_give_the_dump_of_a_plain_ingest() {
    let plain = Project::new();
    let citing = |n| decision(&format!("{n}"), &[&format!("91{n} U.S. 1")], &"See 913 U.S. 1, 2. ".repeat(100));
    plain.write("in/many.jsonl", json_lines(&(0..9).map(citing).collect::<Vec<_>>()));
    plain.write("in/notes.ttl", "<a> <b> [] .");
    plain.write("in/void.txt", "");
    let folder = plain.path("in");
    let input = [SAMPLE, folder.to_str().unwrap(), "--jurisdiction", "us"];
    let summary = plain.run(&[&["ingest"], &input[..]].concat()).stdout;

    for count in [2, 7] {
        let (project, mut failures) = (Project::new(), 0);
        for number in 1..=count {
            let options = ["extract", "--format", "ingest", "--partition", &format!("{number}/{count}")];
            let run = project.run(&[&options[..], &input].concat());
            failures += run.status;
            if !run.stdout.is_empty() {
                project.write(&format!("out/{number}.jsonl"), run.stdout);
            }
        }
        assert_eq!((project.ok(&["ingest", "out"]), failures), (summary.replace("1 failed", "0 failed"), 1));
        assert_eq!(project.dump(), plain.dump());
        assert!(project.run(&[&["ingest"], &input[..]].concat()).stdout.starts_with("0 stored"));
    }
}

#[test]
fn an_ingest_takes_the_findings_as_they_come_unless_they_are_damaged() {
    let project = Project::new();
    project.write("c.jsonl", json_lines(&[decision("a", &[], "See 901 U.S. 1.")]));
    let line = project.ok(&["extract", "c.jsonl", "--format", "ingest"]);
    for (damaged, message) in [
        (line.replace("See 901 U.S. 1.", "See"), "don't fit"),
        (line.replace("extracted\":1", "extracted\":2"), "another release"),
        (line[..line.len() / 2].into(), "EOF"),
    ] {
        let run = project.run_with_input(&["ingest", "-"], &damaged);
        assert!(run.status == 1 && run.stderr.contains(message), "{run:?}");
    }
    project.run_with_input(&["ingest", "-"], &line.replace("us/case/901/us/1", "us/case/1/us/1"));
    assert_eq!(project.rows("SELECT ?key { ?m jg:citedKey ?key }"), ["us/case/1/us/1"]);
}
