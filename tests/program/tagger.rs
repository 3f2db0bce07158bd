use serde_json::json;

use crate::support::Project;

/// Invented sentences of a language that has no grammar, with the words of an act in the middle.
fn sentences(numbers: std::ops::Range<usize>) -> impl Iterator<Item = [String; 3]> {
    let (before, after) = (["Segundo o", "Viola o", "O juiz aplicou o"], ["sem razão .", "no caso ."]);
    numbers.map(move |n| {
        [before[n % 3].into(), format!("art {} da Lei {}/{}", n % 9 + 1, 900 + n, 70 + n % 20), after[n % 2].into()]
    })
}

fn conll(numbers: std::ops::Range<usize>) -> String {
    let lines = |words: &str, first: &str, rest: &str| -> String {
        words
            .split(' ')
            .enumerate()
            .map(|(index, word)| format!("{word} {}\n", if index == 0 { first } else { rest }))
            .collect()
    };
    sentences(numbers)
        .map(|[before, act, after]| {
            lines(&before, "O", "O") + &lines(&act, "B-LEI", "I-LEI") + &lines(&after, "O", "O") + "\n"
        })
        .collect()
}

#[test]
fn each_method_learns_and_tag_keeps_the_tokens() {
    let project = Project::new();
    project.write("train.conll", conll(0..60));
    project.write("new.conll", conll(60..70).replace("B-LEI", "O").replace("I-LEI", "B-WRONG").replace('\n', "\r\n"));
    for method in ["crf", "paum", "hmm"] {
        project.ok(&["train", "tagger", "train.conll", "--method", method, "--out", "model"]);
        assert_eq!(project.ok(&["tag", "new.conll", "--model", "model"]), conll(60..70), "{method}");
    }
    project.write("model", &std::fs::read(project.path("model")).unwrap()[..100]);
    assert!(project.run(&["tag", "new.conll", "--model", "model"]).stderr.contains("damaged"));
}

#[test]
fn eval_tells_strict_from_lenient_and_cross_validates() {
    let project = Project::new();
    project.write("train.conll", conll(0..60));
    // In half of these the label leaves out the first of five words.
    project.write("test.conll", conll(60..70) + &conll(70..80).replace("art B-LEI", "art O"));
    project.ok(&["train", "tagger", "train.conll", "--out", "model"]);
    let all = |arguments: &[&str]| project.json(&["eval", "tagger"], arguments)[1].clone();
    let scores = all(&["test.conll", "--model", "model"]);
    let figure = |measure: &str, field: &str| scores[measure][field].as_f64().unwrap();
    assert_eq!([figure("strict", "f1"), figure("lenient", "f1"), figure("token", "f1").round()], [50.0, 100.0, 95.0]);
    assert!(figure("strict", "low") < 40.0 && figure("strict", "high") > 60.0);
    assert_eq!(all(&["train.conll"])["strict"]["f1"], 100.0);
}

#[test]
fn labels_in_brat_alone_bring_a_new_jurisdiction() {
    let (project, mut text, mut annotations) = (Project::new(), String::new(), String::new());
    for ([before, act, after], number) in sentences(0..60).zip(1..) {
        let start = text.chars().count() + before.chars().count() + 1;
        annotations += &format!("T{number}\tLEI {start} {}\t{act}\n", start + act.len());
        text += &format!("{before} {act} {after}\n\n");
    }
    project.write("labels/one.txt", text);
    project.write("labels/one.ann", annotations);
    project.ok(&["train", "tagger", "labels", "--map", "LEI=act", "--out", "model"]);

    let records = [
        json!({"id": "lei", "kind": "statute", "jurisdiction": "br", "title": "Lei 999/93", "text": "As barcas navegam."}),
        json!({"id": "caso", "kind": "decision", "jurisdiction": "br", "text": "Viola o art 4 da Lei 999/93 no caso."}),
    ];
    project.ingest(&records);
    assert_eq!(project.rows("SELECT ?m { ?m a jg:Mention }"), [""; 0]);
    project.ok(&["ingest", "c.jsonl", "--tagger", "model"]);
    assert_eq!(project.rows("SELECT ?text ?to { ?m jg:text ?text ; jg:refersTo ?to }"), ["art 4 da Lei 999/93,lei"]);
}
