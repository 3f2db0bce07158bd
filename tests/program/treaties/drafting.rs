use serde_json::{Value, json};

use super::{ask, key, sample, with_treaties};
use crate::support::Project;

fn article<'a>(draft: &'a Value, issue: &str) -> &'a Value {
    draft["articles"].as_array().unwrap().iter().find(|article| article["issue"] == issue).unwrap()
}

fn text<'a>(draft: &'a Value, issue: &str) -> &'a str {
    article(draft, issue)["text"].as_str().unwrap()
}

#[test]
fn weight_moves_the_draft_towards_a_party() {
    let project = with_treaties();
    let closeness = |weights: [&str; 2]| {
        let draft =
            ask(&project, &["draft", weights[0], weights[1], "--issues", "definitions,expropriation,transfers,ISDS"]);
        [0, 1].map(|party| draft["parties"][party]["closeness"].as_f64().unwrap())
    };
    let (first, second) = (closeness(["Utopia=9", "Erewhon"]), closeness(["Utopia=10%", "Erewhon=90%"]));
    assert!(first[0] > second[0] + 0.3 && second[1] > first[1] + 0.3, "{first:?} {second:?}");
}

#[test]
fn names_numbers_and_references_are_mended_and_the_rest_is_listed() {
    let project = with_treaties();
    let draft = ask(&project, &["draft", "Utopia=0", "Erewhon=1", "--issues", "transfers,expropriation,preamble"]);
    assert!(text(&draft, "preamble").starts_with("Erewhon and Utopia,"), "{draft}");
    assert_eq!([&article(&draft, "expropriation")["number"], &article(&draft, "transfers")["number"]], [1, 2]);
    assert!(text(&draft, "expropriation").ends_with("under Article 2."), "{draft}");
    assert!(article(&draft, "transfers")["source"]["treaty"].as_str().unwrap().contains("erewhon"));

    let draft = ask(&project, &["draft", "Utopia=1", "Erewhon=0", "--issues", "expropriation,isds-general"]);
    assert!(text(&draft, "isds-general").contains("over Article [5] or Article 1,"), "{draft}");
    for note in ["Article 5 is not in the draft", "Annex A is not in the draft", "“covered investment” is defined in"]
    {
        assert!(draft["notes"].to_string().contains(note), "{note}: {}", draft["notes"]);
    }

    let many = ask(&project, &["draft", "Erewhon", "Ruritania", "Lilliput=0", "--like", &key("erewhon-lilliput-1988")]);
    assert_eq!(many["title"], "Draft agreement among Erewhon, Ruritania and Lilliput");
    assert!(
        text(&many, "national-treatment").starts_with("No Party shall treat the investors of another Party"),
        "{many}"
    );
    assert_eq!(many["articles"].as_array().unwrap().len(), 10);
}

#[test]
fn each_format_keeps_a_source_text_as_text() {
    let (project, mut records) = (Project::new(), sample());
    records
        .iter_mut()
        .for_each(|record| record["text"] = json!(record["text"].as_str().unwrap().replace("wages", "<b>&pay")));
    project.ingest(&records);
    for (format, escaped) in
        [("markdown", r"\<b\>\&pay"), ("html", "&#60;b&#62;&#38;pay"), ("akn", "&#60;b&#62;&#38;pay")]
    {
        let draft = project.ok(&["treaties", "draft", "Erewhon", "Ruritania", "--format", format]);
        assert!(draft.contains(escaped) && draft.contains("From article 1 of Investment Agreement"), "{draft}");
        project.write("draft.xml", draft);
    }
    assert!(project.extract(&["draft.xml"])[0]["text"].as_str().unwrap().contains("<b>&pay"));
}

#[test]
fn a_backtest_sees_no_later_treaty() {
    let (project, earlier) = (with_treaties(), Project::new());
    earlier.ingest(&sample()[..8]);
    let (all, first) = (ask(&project, &["backtest"]), ask(&earlier, &["backtest"]));
    assert_eq!(all[0]["trials"].as_array().unwrap()[..3], first[0]["trials"].as_array().unwrap()[..]);
    assert!(all[0]["similarity"].as_f64() > all[0]["latest_similarity"].as_f64(), "{}", all[0]["similarity"]);
    let shares: f64 = all[0]["shares"].as_array().unwrap().iter().map(|row| row["share"].as_f64().unwrap()).sum();
    assert!((shares - 1.0).abs() < 1e-9);
}

#[test]
fn generated_text_is_marked_and_tested_only_on_treaties_that_the_model_never_saw() {
    let project = with_treaties();
    let small = ["--layers", "1", "--hidden", "8", "--sequence", "10", "--batch", "2", "--steps", "1"];
    let scores =
        ask(&project, &[&["train", "--out", "m", "--issues", "transfers", "--before", "2010"][..], &small].concat());
    assert!(scores[0]["loss"].as_f64() > scores[0]["five_gram_loss"].as_f64(), "{scores}");
    let draft = project.ok(&[
        "treaties",
        "draft",
        "Utopia",
        "Erewhon",
        "--pool",
        "generated",
        "--model",
        "m",
        "--samples",
        "2",
    ]);
    assert!(draft.contains("> Generated text") && !draft.contains("> From"), "{draft}");

    let pools = ask(&project, &["backtest", "--model", "m", "--samples", "2"]);
    assert_eq!([&pools[1]["pool"], &pools[1]["trials"][0]["date"]], ["generated", "2011-12-05"]);
    assert!(pools[0]["similarity"].as_f64() > pools[1]["similarity"].as_f64());
    assert_eq!(project.run(&["treaties", "draft", "Utopia", "Erewhon", "--pool", "generated"]).status, 2);
}
