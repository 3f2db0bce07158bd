//! Training, forecasting and testing without a store.

use serde_json::{Value, json};

use super::{bill, bills, chance, day, predict, trained_on};
use crate::support::{Project, changed, json_lines, parse_lines};

fn is_technical(bill: &Value) -> bool {
    bill["text"].as_str().unwrap().contains("technical")
}

#[test]
fn forecasts_are_calibrated_and_follow_the_events() {
    let (project, new) = (trained_on(&bills(0..400)), bills(400..460));
    let (first, later) = (predict(&project, &new, &[]), predict(&project, &new, &["--days", "30"]));
    let technical = Vec::from_iter(new.iter().zip(&first).filter(|(bill, _)| is_technical(bill)));
    let mean = technical.iter().map(|(_, forecast)| chance(forecast)).sum::<f64>() / technical.len() as f64;
    assert!((mean - 0.8).abs() < 0.1, "{mean}");
    let error =
        |(bill, forecast): (&Value, &Value)| (chance(forecast) - f64::from(bill["outcome"] == "passed")).powi(2);
    let [before, after] = [&first, &later].map(|forecasts| new.iter().zip(forecasts).map(error).sum::<f64>());
    assert!(after < 0.75 * before, "{before}, then {after}");
    for (number, ((bill, first), later)) in (400..).zip(new.iter().zip(&first).zip(&later)) {
        assert_eq!(
            (&first["id"], &first["date"], &later["date"].is_string()),
            (&bill["id"], &json!(day(number)), &true)
        );
        let expected = if is_technical(bill) { 0.3..1.0 } else { 0.0..0.1 };
        assert!(expected.contains(&chance(first)), "{first}");
        if bill["outcome"] == "passed" || !is_technical(bill) {
            assert_eq!(later["predicted_outcome"], bill["outcome"], "{later}");
        }
        let total: f64 = first["probabilities"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
        assert!((total - 1.0).abs() < 1e-5 && first["probabilities"]["passed"] == first["p_positive"]);
    }
}

#[test]
fn a_forecast_is_explained_by_the_passage_that_decides() {
    let (project, new) = (trained_on(&bills(0..400)), bills(400..410));
    let plain = predict(&project, &new, &[]);
    for ((bill, forecast), plain) in new.iter().zip(predict(&project, &new, &["--explain"])).zip(plain) {
        let (reason, passage) = (&forecast["reasons"][0], &forecast["passages"][0]);
        assert_eq!(
            (&reason["feature"], &forecast["p_positive"]),
            (&json!("wording of the text"), &plain["p_positive"])
        );
        assert_eq!([reason, passage].map(|part| part["effect"].as_f64().unwrap() > 0.0), [is_technical(bill); 2]);
        let [start, end] = ["start", "end"].map(|end| passage[end].as_u64().unwrap() as usize);
        let words: String = bill["text"].as_str().unwrap().chars().take(end).skip(start).collect();
        assert!(passage["text"] == words && words.starts_with("Section 2."), "{passage}");
    }
}

#[test]
fn the_model_depends_on_neither_order_nor_threads_nor_the_form_of_the_file() {
    let mut all = bills(0..120);
    let project = trained_on(&all);
    all.reverse();
    project.write("reversed.jsonl", json_lines(&all));
    let names: Vec<_> = all[0].as_object().unwrap().keys().cloned().collect();
    let cell = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => flag.to_string().to_uppercase(),
        Value::Array(list) => format!("['{}', \"{}\"]", list[0].as_str().unwrap(), list[1].as_str().unwrap()),
        other => other.to_string(),
    };
    let row = |bill: &Value| {
        Vec::from_iter(names.iter().map(|name| format!("\"{}\"", cell(&bill[name]).replace('"', "\"\"")))).join(";")
    };
    project.write(
        "table.csv",
        format!("My bills\n\n{}\n{}", names.join(";").to_uppercase(), Vec::from_iter(all.iter().map(row)).join("\r\n")),
    );
    let forecasts = |model| project.ok(&["bills", "predict", "train.jsonl", "--model", model, "--days", "20"]);
    for (file, threads) in [("reversed.jsonl", "1"), ("table.csv", "3")] {
        project.ok(&["bills", "train", file, "--positive", "Passed", "--out", "other", "--threads", threads]);
        assert_eq!(forecasts("other"), forecasts("m"), "{file}");
    }
}

#[test]
fn deep_parliaments_five_outcomes_are_told_apart() {
    let (project, outcomes) = (Project::new(), ["Passed", "Negatived", "Lapsed", "Removed", "Withdrawn"]);
    let row = |number: usize| {
        let (word, status) = (["salt", "tea", "silk", "jute", "rice"][number % 5], outcomes[number % 5]);
        format!("k{number},{},A bill on {word} and on the trade in {word},{status}\n", 1990 + number / 10)
    };
    project.write("bills.csv", format!("key,bill_year,bill_content,status\n{}", (0..200).map(row).collect::<String>()));
    for split in ["date", "random"] {
        let test =
            &parse_lines(&project.ok(&["bills", "backtest", "bills.csv", "--split", split, "--format", "json"]))[0];
        assert_eq!((&test["model"]["outcome_f1"]["value"], &test["tested_on"]), (&json!(1.0), &json!(40)));
        assert_eq!(test["first_tested"] == "2006", split == "date");
    }
}

#[test]
fn a_backtest_scores_the_latest_bills_beside_both_baselines() {
    let project = Project::new();
    project.write("all.jsonl", json_lines(&bills(0..400)));
    let test =
        &parse_lines(&project.ok(&["bills", "backtest", "all.jsonl", "--format", "json", "--plot", "plot.svg"]))[0];
    assert_eq!((&test["trained_on"], &test["first_tested"]), (&json!(320), &json!(day(320))));
    let brier = |model: &str, end: &str| test[model]["brier"][end].as_f64().unwrap();
    assert!(brier("model", "low") < brier("model", "value") && brier("model", "high") < brier("metadata_only", "low"));

    let passed = |numbers| bills(numbers).iter().filter(|bill| bill["outcome"] == "passed").count() as f64;
    let (base, later) = (passed(0..320) / 320.0, passed(320..400) / 80.0);
    assert!((brier("base_rate", "value") - (later * (1.0 - base).powi(2) + (1.0 - later) * base * base)).abs() < 1e-6);
    let circles = project.read("plot.svg").matches("<circle").count();
    assert_eq!(circles, test["model"]["calibration"].as_array().unwrap().len());
    assert!(project.ok(&["bills", "backtest", "all.jsonl"]).contains("The model beats the base rate."));
}

#[test]
fn bills_that_cannot_be_learnt_from_get_a_message_with_the_cause() {
    let project = Project::new();
    let cases = [
        (json!({"outcome": "passed"}), "passed", "every bill has the outcome \"passed\""),
        (json!({"outcome": null}), "passed", "column `outcome`"),
        (json!({"introduced": null}), "passed", "no dates"),
        (json!({}), "enacted", "\"enacted\" is an unknown outcome; the outcomes are: lapsed, passed, withdrawn"),
        (json!({}), "lapsed,passed,withdrawn", "one class only"),
    ];
    for (change, positive, cause) in cases {
        project
            .write("b.jsonl", json_lines(&Vec::from_iter((0..40).map(|number| changed(bill(number), change.clone())))));
        for task in [&["train", "--out", "m"][..], &["backtest"]] {
            let run = project.run(&[&["bills"], task, &["b.jsonl", "--positive", positive]].concat());
            assert!(run.status == 1 && run.stderr.contains(cause) && !project.path("m").exists(), "{run:?}");
        }
    }
    project.write("b.csv", "id,outcome\n1,passed\n");
    assert!(project.run(&["bills", "train", "b.csv", "--out", "m"]).stderr.contains("no column `text`"));
    assert!(project.run(&["bills", "predict", "b.jsonl", "--model", "b.csv"]).stderr.contains("no bill model"));
}

#[test]
fn a_model_is_refused_for_a_bill_of_another_legislature() {
    let project = trained_on(&bills(0..60));
    let new = [changed(bill(61), json!({"legislature": "us"})), changed(bill(62), json!({"legislature": null}))];
    let run = project.run_with_input(&["bills", "predict", "-", "--model", "m"], &json_lines(&new));
    assert!(run.status == 1 && run.stderr.contains("its legislature is us, and the model is for zz"), "{run:?}");
    assert_eq!(Vec::from_iter(parse_lines(&run.stdout).iter().map(|line| line["id"].clone())), ["b62"]);
}

#[test]
fn a_table_gives_a_table_and_its_total_row_is_no_bill() {
    let project = trained_on(&bills(0..60));
    project.write("b.csv", "id,introduced,outcome,text\n=1,2003-01-01,NA,A sweeping reform\nTotal,,,\n");
    let run = project.run(&["bills", "predict", "b.csv", "--model", "m", "--format", "csv"]);
    assert!(run.status == 1 && run.stderr.contains("Total: it has no text, title or date"), "{run:?}");
    let header = "id,date,predicted_outcome,p_positive,probability_lapsed,probability_passed,probability_withdrawn";
    assert!(
        matches!(Vec::from_iter(run.stdout.lines())[..], [first, row] if first == header && row.starts_with("'=1,2003-01-01,"))
    );
}
