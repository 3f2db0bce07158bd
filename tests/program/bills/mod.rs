//! Forecasts, on invented bills whose outcomes follow known rules.

mod files;
mod leaks;
mod store;
mod transformers;

use serde_json::{Value, json};

use crate::support::{Project, json_lines, parse_lines};

const SUBJECTS: [&str; 7] = ["ferries", "bridges", "orchards", "mills", "canals", "beacons", "markets"];

fn day(number: usize) -> String {
    format!("{}-{:02}-{:02}", 2001 + number / 336, 1 + number / 28 % 12, 1 + number % 28)
}

/// A number that looks random, and is the same in each run.
fn noise(bill: usize, purpose: u64) -> usize {
    (1..4).fold(bill as u64 ^ purpose << 32, |mixed, _| (mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 7)
        as usize
}

/// Four in five technical bills pass, after a hearing. Of the rest, those of the opposition are withdrawn.
fn bill(number: usize) -> Value {
    let (is_technical, is_opposed) = (noise(number, 1).is_multiple_of(3), noise(number, 2).is_multiple_of(2));
    let passes = is_technical && !noise(number, 3).is_multiple_of(5);
    let (subject, aim) =
        (SUBJECTS[noise(number, 4) % 7], if is_technical { "technical correction" } else { "sweeping reform" });
    let later = [(12, "Hearing held"), (60, "Signed into law")].into_iter().filter(|_| passes);
    let events: Vec<_> =
        [(0, "Read once")].into_iter().chain(later).map(|(days, action)| (day(number + days), action)).collect();
    json!({
        "id": format!("b{number}"), "legislature": "zz", "session": "1", "number": format!("B {}", number + 1),
        "introduced": day(number), "title": format!("An Act on {subject}"), "opposition": is_opposed,
        "sponsor": format!("Member {}", noise(number, 5) % 9), "committees": [subject, "Ways' Means"], "cosponsors": noise(number, 6) % 4,
        "outcome": if passes { "passed" } else if is_opposed { "withdrawn" } else { "lapsed" },
        "after": {"events": events},
        "text": format!("Section 1. The “{subject}” of the realm are kept in good order by the warden, who reports on them each year.\nSection 2. This Act makes a {aim} of the law, and it comes into force on the first day of spring."),
    })
}

fn bills(numbers: std::ops::Range<usize>) -> Vec<Value> {
    numbers.map(bill).collect()
}

fn chance(forecast: &Value) -> f64 {
    forecast["p_positive"].as_f64().unwrap()
}

/// With `train.jsonl`, and the model `m` of it.
fn trained_on(bills: &[Value]) -> Project {
    let project = Project::new();
    project.write("train.jsonl", json_lines(bills));
    project.ok(&["bills", "train", "train.jsonl", "--positive", "passed", "--out", "m"]);
    project
}

#[track_caller]
fn predict(project: &Project, bills: &[Value], options: &[&str]) -> Vec<Value> {
    project.write("new.jsonl", json_lines(bills));
    parse_lines(
        &project.ok(&[&["bills", "predict", "new.jsonl", "--model", "m", "--format", "jsonl"], options].concat()),
    )
}
