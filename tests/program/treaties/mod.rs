//! Treaties: pairs, lineage, comparison and drafting, on the invented sample.

mod drafting;
mod lineage;

use serde_json::{Value, json};

use crate::support::{Project, json_lines, parse_lines};

fn sample() -> Vec<Value> {
    parse_lines(include_str!("../../../data/treaties/treaties.jsonl"))
}

fn with_treaties() -> Project {
    let project = Project::new();
    project.ingest(&sample());
    project
}

fn key(id: &str) -> String {
    format!("local/c.jsonl/{id}")
}

/// The JSON of a `treaties` command.
#[track_caller]
fn ask(project: &Project, arguments: &[&str]) -> Value {
    project.json(&["treaties"], arguments)
}

#[test]
fn pairs_come_once_each_and_a_bad_line_costs_only_itself() {
    let records = [
        json!({"id": "a", "text": "abcdefg"}),
        json!({"id": 2, "text": " ABCDEFH\n"}),
        json!({"id": "c", "text": "1. abcdefg;"}),
        json!({"id": "d", "text": "abc"}),
    ];
    let (project, input) = (Project::new(), json_lines(&records));
    let pairs =
        |options: &[&str], input: &str| project.run_with_input(&[&["treaties", "pairs", "-"], options].concat(), input);
    assert_eq!(pairs(&["--min", "0.5"], &input).stdout, "id_a\tid_b\tjaccard\na\t2\t0.500000\n");
    assert_eq!(
        pairs(&["--min", "1", "--normalize", "letters"], &input).stdout,
        "id_a\tid_b\tjaccard\na\tc\t1.000000\n"
    );

    let damaged = pairs(&[], &format!("\u{feff}{{\"id\": 9}}\r\n\r\n{input}{}", records[0]));
    assert!(damaged.status == 1 && damaged.stdout.ends_with("a\t2\t0.500000\n"), "{damaged:?}");
    assert!(
        damaged.stderr.contains("-:1: ") && damaged.stderr.contains("-:7: an earlier record has the id a"),
        "{damaged:?}"
    );
    assert_eq!(pairs(&[], &format!("{:#}", json!(records))).stdout, damaged.stdout);
    assert_eq!(pairs(&["--min", "0"], "").status, 2);

    let by_cosine = pairs(&["--measure", "cosine", "--min", "0.9"], &json_lines(&sample())).stdout;
    assert!(by_cosine.contains("utopia-lilliput-2003\tutopia-ruritania-2008"), "{by_cosine}");
    assert!(!by_cosine.contains("erewhon-lilliput-1988\tutopia"), "{by_cosine}");
}

#[test]
fn treaties_are_ranked_aligned_and_tabled() {
    let project = with_treaties();
    let (old, newer) = (key("erewhon-ruritania-1991"), key("erewhon-laputa-1995"));
    let ranking = ask(&project, &["compare", &key("utopia-ruritania-2008"), "--cosine"]);
    assert_eq!(ranking["similar"][0]["treaty"], key("utopia-lilliput-2003"));
    assert_eq!(ranking["closer_to"], "utopia");
    assert!(ranking["similar"][0]["cosine"].as_f64() > ranking["similar"][9]["cosine"].as_f64());
    // In an investment treaty the chapter is the whole, so the stored figures must equal fresh ones.
    assert_eq!(ask(&project, &["compare"]), ask(&project, &["compare", "--chapter", "Investment"]));

    let aligned = project.ok(&["treaties", "compare", &old, &newer, "--format", "tsv"]);
    assert!(aligned.contains("[-90-] {+60+}"), "{aligned}");
    let aligned = ask(&project, &["compare", &key("erewhon-lilliput-1988"), &old]);
    let lone: Vec<_> = aligned["clauses"].as_array().unwrap().iter().filter(|row| row["left"].is_null()).collect();
    assert!(lone.len() == 1 && lone[0]["right"]["issue"] == "subrogation", "{lone:?}");

    let matrix = ask(&project, &["compare", "--party", "Erewhon"])["similarities"].clone();
    let pairs: Vec<_> = (0..4).flat_map(|row| (0..row).map(move |column| (row, column))).collect();
    let mean = pairs.iter().map(|&(row, column)| matrix[row][column].as_f64().unwrap()).sum::<f64>() / 6.0;
    let parties = ask(&project, &["parties"]);
    let erewhon = parties.as_array().unwrap().iter().find(|party| party["code"] == "erewhon").unwrap();
    assert!((erewhon["consistency"].as_f64().unwrap() - mean).abs() < 1e-5, "{erewhon} {mean}");
}

#[test]
fn each_built_in_query_answers_its_question() {
    let project = with_treaties();
    for (name, row) in [
        ("treaty-clause-family", "6,Compensation for Losses,1988-03-14,"),
        ("treaty-innovations", "1,1997-11-18,"),
        ("treaty-issue-history", "[-90-] {+60+}"),
        ("treaty-issue-spread", "social-responsibility,2015,2"),
        ("treaty-rule-makers", ",Utopia,4,"),
    ] {
        let rows = project.rows(name);
        assert!(rows.iter().any(|found| found.contains(row)), "{name}: {rows:?}");
    }
}

#[test]
fn what_cannot_be_compared_or_drafted_gets_a_clear_message() {
    let project = Project::new();
    let text = "Artikel 1\n\nGeen partij onteigent een investering.\n\nArtikel 2\n\nDit verdrag treedt in werking.";
    let mut records = sample();
    records.push(json!({"id": "dutch", "kind": "treaty", "language": "nl", "date": "2001", "parties": ["BE", "Suriname"], "text": text}));
    records.push(json!({"id": "undated", "kind": "treaty", "language": "en", "parties": ["Utopia", "Laputa"], "text": records[3]["text"]}));
    project.ingest(&records);
    for (arguments, status, message) in [
        (&["draft", "Utopia", "Atlantis"][..], 2, "\"Atlantis\" is an unknown country"),
        (&["draft", "Peru", "CHL"], 2, "no treaties of Peru, Chile"),
        (&["draft", "Utopia", "Peru"], 0, "Peru has no treaties"),
        (&["draft", "Utopia", "Erewhon"], 0, "undated is undated"),
        (&["draft", "Utopia", "Belgium"], 2, "mix of languages (en, nl)"),
        (&["draft", "Utopia", "utopia"], 2, "named twice"),
        (&["draft", "Utopia"], 2, "two or more"),
        (&["draft", "Utopia=-1", "Erewhon"], 2, "weight"),
        (&["draft", "Utopia", "Erewhon", "--issues", "weather"], 2, "\"weather\" is no issue"),
        (&["draft", "Utopia", "Erewhon", "--before", "1950"], 2, "before 1950"),
        (&["lineage"], 0, "undated is undated"),
        (&["lineage"], 0, "mix of languages (en, nl)"),
        (&["compare", &key("dutch"), &key("undated")], 2, "only texts in one language"),
        (&["compare", &key("dutch"), "--chapter", "fisheries"], 2, "no chapter on fisheries"),
        (&["backtest", "--min-earlier", "50"], 2, "50 such treaties before it"),
    ] {
        let run = project.run(&[&["treaties"], arguments].concat());
        assert!(run.status == status && run.stderr.contains(message), "{arguments:?}: {} {}", run.status, run.stderr);
    }
}
