use serde_json::{Value, json};

use crate::support::{Project, SAMPLE, decision, json_lines};

#[test]
fn a_record_keeps_its_text_and_offsets_count_code_points() {
    let text = "𝔸\u{a0}é\r\nsee 77 U.S.C. § 1988(b). ";
    let run = Project::new().run_with_input(&["extract", "-"], &json_lines(&[decision("a1", &["901 U. S. 64"], text)]));
    let record: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&record["id"], &record["keys"], &record["text"]),
        (&json!("a1"), &json!(["us/case/901/us/64"]), &json!(text))
    );
    let target = json!({"key": "us/usc/77", "provision": ["1988", "b"], "path": "sec_1988/para_b"});
    let mention = json!({"kind": "act", "start": 9, "end": 28, "text": "77 U.S.C. § 1988(b)", "origin": "citations/2", "targets": [target]});
    assert_eq!(record["mentions"], json!([mention]));
}

#[test]
fn records_come_in_input_order_and_no_store_is_made() {
    let project = Project::new();
    let records: Vec<_> =
        (0..500).map(|id| decision(&id.to_string(), &[], &"See 901 U.S. 1. ".repeat(1 + id * 37 % 50))).collect();
    project.write("c.jsonl", json_lines(&records));
    let extracted = project.extract(&["c.jsonl", "--threads", "4", "--only", "text"]);
    assert!(extracted.iter().map(|record| &record["id"]).eq(records.iter().map(|record| &record["id"])));
    assert!(extracted.iter().all(|record| record["mentions"] == json!([])));
    assert!(!project.path("jurigraph-store").exists());
}

#[test]
fn records_read_the_same_as_lines_an_array_or_an_api_page_in_utf16() {
    let project = Project::new();
    let records = [decision("a", &[], "§ one"), decision("b", &[], "two")];
    let utf16: Vec<u8> = format!("\u{FEFF}{}", json_lines(&records).replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut results = Vec::new();
    for content in [
        json_lines(&records).into(),
        utf16,
        json!(records).to_string().into(),
        json!({"count": 2, "results": records}).to_string().into(),
    ] {
        project.write("c.json", content);
        results.push(project.extract(&["c.json"]));
    }
    assert_eq!(results[0].len(), 2);
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn nquads_have_the_same_mentions_as_a_store() {
    let project = Project::with_sample();
    let is_mention = |triple: &&str| triple.ends_with("#Mention> .");
    let extracted =
        crate::support::sorted(project.ok(&["extract", SAMPLE, "--format", "nquads"]).lines().filter(is_mention));
    assert!(extracted.len() > 20);
    assert_eq!(extracted, crate::support::sorted(project.dump().iter().map(String::as_str).filter(is_mention)));
}
