//! What must never reach a forecast.

use serde_json::{Value, json};

use super::{bill, bills, chance, predict, trained_on};
use crate::support::{changed, json_lines, parse_lines};

#[test]
fn changing_everything_after_its_date_leaves_a_forecast_as_it_was() {
    let (project, new) = (trained_on(&bills(0..200)), bills(200..230));
    for days in [&[][..], &["--days", "0"], &["--days", "20"], &["--days", "45"]] {
        let options = [days, &["--explain"]].concat();
        let before = predict(&project, &new, &options);
        let rewrite = |(bill, forecast): (&Value, &Value)| {
            let is_known = |event: &&Value| !days.is_empty() && event[0].as_str() <= forecast["date"].as_str();
            let mut events: Vec<_> =
                bill["after"]["events"].as_array().unwrap().iter().filter(is_known).cloned().collect();
            events.extend([json!(["2009-01-01", "Hearing held"]), json!(["2009-01-02", "Signed into law"])]);
            let after = json!({"events": events, "status": "passed", "public_law": "9-9"});
            changed(bill.clone(), json!({"outcome": "passed", "after": after, "split": "x", "text_source": "y"}))
        };
        let mut rewritten: Vec<_> = new.iter().zip(&before).map(rewrite).collect();
        // Copies of the bills that the same sponsors bring later.
        let copy = |(bill, number)| changed(bill, json!({"introduced": "2009-01-01", "number": format!("C {number}")}));
        rewritten.extend(new.iter().cloned().zip(1..).map(copy));
        assert_eq!(predict(&project, &rewritten, &options)[..new.len()], before, "{days:?}");
    }
}

#[test]
fn what_only_describes_the_record_is_never_learnt() {
    let telling = |bill: Value| {
        let outcome = &bill["outcome"];
        let change = json!({"id": format!("{outcome} {}", bill["id"]), "split": outcome, "text_source": outcome, "status": outcome});
        changed(bill, change)
    };
    let models = [trained_on(&bills(0..80)), trained_on(&Vec::from_iter((0..80).map(bill).map(telling)))];
    assert!(std::fs::read(models[0].path("m")).unwrap() == std::fs::read(models[1].path("m")).unwrap());
}

#[test]
fn the_mere_absence_of_text_tells_nothing() {
    // Exactly the bills that passed lack a text, and the others' texts say nothing of the outcome.
    let hollow = |number: usize| {
        let text = (bill(number)["outcome"] != "passed").then(|| bill(number + 1000)["text"].clone());
        changed(bill(number), json!({"text": text}))
    };
    let project = trained_on(&Vec::from_iter((0..400).map(hollow)));
    let mean = |bills: &[Value]| predict(&project, bills, &[]).iter().map(chance).sum::<f64>() / bills.len() as f64;
    let without = Vec::from_iter((400..500).map(|number| changed(bill(number), json!({"text": null}))));
    let (with, without) = (mean(&bills(400..500)), mean(&without));
    assert!((with - without).abs() < 0.03, "{with} with a text, {without} without");
}

#[test]
fn only_the_text_as_introduced_is_read() {
    let project = trained_on(&bills(0..200));
    let later = |text: Value| changed(bill(200), json!({"version": "2009-01-01", "text": text}));
    let forecasts = [json!("A technical correction."), json!("A sweeping reform."), Value::Null]
        .map(|text| predict(&project, &[later(text)], &[]));
    assert!(forecasts[0] == forecasts[1] && forecasts[1] == forecasts[2]);

    for cover in
        ["ASSENTED TO 17th JUNE, 2016", "Begun and held at the City of Washington", "CERTIFICATION OF ENROLLMENT"]
    {
        let enacted = changed(bill(200), json!({"text": format!("{cover}\nA technical correction.")}));
        let run =
            project.run_with_input(&["bills", "predict", "-", "--model", "m"], &json_lines(&[enacted, bill(201)]));
        assert!(run.status == 1 && run.stderr.contains("b200: its text is the enrolled or assented one"), "{run:?}");
        assert_eq!(parse_lines(&run.stdout).len(), 1);
    }
}
