//! These need ONNX Runtime, which `scripts/test` installs. The encoder is downloaded once.

use serde_json::json;

use super::{bills, chance, predict};
use crate::support::{Project, json_lines, parse_lines};

#[test]
fn a_head_on_an_encoder_learns_from_its_vectors_alone() {
    let (project, new) = (Project::new(), bills(60..70));
    project.write("train.jsonl", json_lines(&bills(0..60)));
    let options = [
        "--encoder",
        "Xenova/all-MiniLM-L6-v2",
        "--view",
        "end",
        "--window",
        "32",
        "--without",
        "facts,title,text,history",
    ];
    project.ok(&[&["bills", "train", "train.jsonl", "--out", "m"], &options[..]].concat());
    for (bill, forecast) in new.iter().zip(predict(&project, &new, &[])) {
        assert_eq!(chance(&forecast) > 0.35, bill["text"].as_str().unwrap().contains("technical"), "{forecast}");
    }
}

/// One length-delimited field of a Protocol Buffers message, of less than 16 kB.
fn field(number: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&[number << 3 | 2, content.len() as u8 | 0x80, (content.len() >> 7) as u8], &content[..]].concat()
}

/// An ONNX model that gives the mean of its tokens' logits: `aye` is for the second label, and `nay` for the first.
fn classifier() -> Vec<u8> {
    let text = |number, text: &str| field(number, &[text.as_bytes()]);
    let typed = |number, name, element: u8| field(number, &[&text(1, name), &field(2, &[&field(1, &[&[8, element]])])]);
    let logits = [0.0_f32, 0.0, 0.0, 4.0, 4.0, 0.0].map(f32::to_le_bytes).concat();
    let table = field(5, &[&[8, 3, 8, 2, 16, 1], &text(8, "table"), &field(9, &[&logits])]);
    let gather = field(1, &[&text(1, "table"), &text(1, "input_ids"), &text(2, "each"), &text(4, "Gather")]);
    let axes = field(5, &[&text(1, "axes"), &[64, 1, 160, 1, 7]]);
    let keep = field(5, &[&text(1, "keepdims"), &[24, 0, 160, 1, 2]]);
    let mean = field(1, &[&text(1, "each"), &text(2, "logits"), &text(4, "ReduceMean"), &axes, &keep]);
    let graph =
        field(7, &[&gather, &mean, &text(2, "votes"), &table, &typed(11, "input_ids", 7), &typed(12, "logits", 1)]);
    [vec![8, 8], graph, field(8, &[&[16, 13]])].concat()
}

#[test]
fn a_users_classifier_reads_each_view_of_a_long_bill() {
    let project = Project::new();
    project.write("own/model.onnx", classifier());
    project.write("own/config.json", json!({"id2label": {"0": "failed", "1": "passed"}}).to_string());
    let words = json!({"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0, "aye": 1, "nay": 2}});
    project.write("own/tokenizer.json", json!({"pre_tokenizer": {"type": "Whitespace"}, "model": words}).to_string());
    project.write("b.jsonl", json!({"id": "long", "text": (["aye ", "well ", "nay "].map(|word| word.repeat(80)).concat() + &"nay ".repeat(16))}).to_string());
    let sure = 1.0 / (1.0 + (-4.0_f64).exp());
    for (view, expected) in
        [("start", sure), ("middle", 0.5), ("end", 1.0 - sure), ("all", (15.0 + 2.0 * (1.0 - sure)) / 32.0)]
    {
        let lines = parse_lines(&project.ok(&[
            "bills",
            "predict",
            "b.jsonl",
            "--classifier",
            "own",
            "--view",
            view,
            "--window",
            "8",
        ]));
        assert!((chance(&lines[0]) - expected).abs() < 1e-4, "{view}: {lines:?}");
    }
}

#[test]
fn without_onnx_runtime_the_message_says_how_to_get_it() {
    let project = Project::new();
    project.write("train.jsonl", json_lines(&bills(0..20)));
    let mut command = project.command(&["bills", "train", "train.jsonl", "--out", "m", "--encoder", "."]);
    let output = command.env("ORT_DYLIB_PATH", project.path("none.so")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("pip install onnxruntime")
    );
}
