//! Bills and their forecasts in the graph.

use serde_json::{Value, json};

use super::{bill, bills, chance, noise};
use crate::support::{Project, changed, json_lines, parse_lines};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/bills/bills.jsonl");
const CHANCES: &str = "SELECT ?bill ?p { ?f a jg:Forecast ; jg:inDocument ?bill ; jg:probabilityOfPassing ?p }";

fn sample() -> Vec<Value> {
    parse_lines(&std::fs::read_to_string(SAMPLE).unwrap())
}

fn sample_bill(id: &str) -> Value {
    sample().into_iter().find(|record| record["id"] == id).unwrap()
}

fn chance_of(project: &Project, bill: &str) -> Option<f64> {
    project.rows(CHANCES).iter().find_map(|row| row.strip_prefix(bill)?.strip_prefix(',')?.parse().ok())
}

#[test]
fn pending_bills_get_forecasts_and_bills_link_to_their_acts() {
    let project = Project::new();
    project.ok(&["ingest", SAMPLE]);
    assert_eq!(
        project.rows("SELECT ?b { ?b jg:isPending true }"),
        project.rows("SELECT ?b { ?f a jg:Forecast ; jg:inDocument ?b }")
    );
    assert_eq!(project.rows("bill-forecasts").len(), 6);
    assert_eq!(
        project.rows("SELECT ?b ?s { ?b jg:status ?s }"),
        ["ca/bill/99-1/c/209,defeated", "us/bill/999/hr/212,enacted"]
    );
    assert!(
        chance_of(&project, "ca/bill/99-1/c/18") > Some(0.5) && chance_of(&project, "ca/bill/99-1/c/274") < Some(0.1)
    );
    let amended = [
        "ca/bill/99-1/c/18,ca/sc/2004/901",
        "ca/bill/99-1/c/209,ca/sc/2004/901",
        "us/bill/999/hr/212,us/pl/990/31",
        "us/bill/999/hr/640,us/pl/990/31",
        "us/bill/999/s/355,us/pl/990/31",
    ];
    assert_eq!(project.rows("SELECT ?b ?a { ?b jg:amends ?a . ?f jg:inDocument ?b ; jg:amendedAct ?a ; jg:amendingMention/a jg:Mention }"), amended);
    assert!(
        project.rows("bill-enactments")[0]
            .ends_with("2026-01-14,2026-06-18,us/pl/999/7,us/pl/999/7,us/bill/999/hr/212")
    );
    assert!(project.rows("bill-acts-facing-change")[1].starts_with("us/pl/990/31,2,"));
    assert!(project.rows("bill-sponsors").contains(&"Tobias Fennwhistle,ca,defeated,1".into()));
    let reasons =
        project.ok(&["query", "bill-forecast-reasons", "--param", "bill=us/bill/999/hr/640", "--format", "csv"]);
    assert!(reasons.contains("events up to day 71") && reasons.contains(",passage,"), "{reasons}");

    let dump = project.dump().join("\n");
    let terms = dump.split("/jurigraph/ontology#").skip(1).filter_map(|rest| rest.split('>').next());
    terms.for_each(|term| assert!(jurigraph_ontology::ONTOLOGY.contains(&format!("\njg:{term} a ")), "{term}"));
    let predicted = &parse_lines(&project.ok(&["bills", "predict", "--legislature", "us", "--days", "71"]));
    let predicted = predicted.iter().find(|line| line["id"] == "us/bill/999/hr/640").unwrap();
    assert!((chance(predicted) - chance_of(&project, "us/bill/999/hr/640").unwrap()).abs() < 1e-4);
}

#[test]
fn the_graph_is_the_same_in_whatever_order_the_records_come_and_go() {
    let (whole, piecemeal) = (Project::new(), Project::new());
    whole.ingest(&sample());
    let twin =
        changed(sample_bill("us-999-HR640"), json!({"id": "twin", "number": "HR 5", "introduced": "2026-01-05"}));
    for records in [twin].iter().chain(sample().iter().rev()).collect::<Vec<_>>().chunks(3) {
        piecemeal.ingest(&Vec::from_iter(records.iter().copied().cloned()));
        piecemeal.rows(CHANCES);
    }
    assert_ne!(chance_of(&piecemeal, "us/bill/999/hr/640"), chance_of(&whole, "us/bill/999/hr/640"));
    piecemeal.ok(&["remove", "us/bill/999/hr/5"]);
    assert_eq!(piecemeal.dump(), whole.dump());
    piecemeal.assert_graph_matches_library();

    piecemeal.ok(&["remove", "us/pl/999/7", "ca/bill/99-1/c/18", "ca/bill/99-1/c/274"]);
    assert_eq!(piecemeal.rows("SELECT ?l { ?m a jg:ForecastModel ; jg:legislature ?l }"), ["us"]);
    assert!(
        piecemeal.files_with(b"snowshoe").is_empty() && piecemeal.rows("SELECT ?b { ?b jg:became ?act }").is_empty()
    );
    piecemeal.assert_graph_matches_library();
}

#[test]
fn a_forecast_follows_the_events_and_ends_with_the_outcome() {
    let (project, key, mut record) = (Project::new(), "us/bill/999/hr/1873", sample_bill("us-999-HR1873"));
    project.ingest(std::slice::from_ref(&record));
    let first = chance_of(&project, key).unwrap();
    let event = json!(["2026-05-20", "Committee Consideration and Mark-up Session Held"]);
    record["after"]["events"].as_array_mut().unwrap().push(event);
    project.ingest(std::slice::from_ref(&record));
    let second = chance_of(&project, key).unwrap();
    assert!(second > 2.0 * first, "{first}, then {second}");
    assert_eq!(project.rows("SELECT ?day { ?f jg:forecastDate ?day }"), ["2026-05-20"]);

    project
        .ingest(&[changed(record.clone(), json!({"version": "2026-05-20", "text": "The post office is designated."}))]);
    assert_eq!(chance_of(&project, key), Some(second));
    project.ingest(&[changed(record, json!({"outcome": "withdrawn"}))]);
    assert_eq!(chance_of(&project, key), None);
    project.assert_graph_matches_library();
}

#[test]
fn a_publishers_status_and_texts_make_one_bill() {
    let project = Project::new();
    let text = |stage: &str, day: &str| {
        format!(
            r#"<bill bill-stage="{stage}"><form><congress>999th CONGRESS</congress><legis-num>H. R. 7</legis-num><action><action-date>May {day}, 2024</action-date>
        <action-desc><sponsor>Mr. Orr</sponsor> introduced it</action-desc></action></form><legis-body><section><text>Ferries run.</text></section></legis-body></bill>"#
        )
    };
    let status = |laws: &str| {
        format!("<billStatus><bill><congress>999</congress><type>HR</type><number>7</number><introducedDate>2024-05-06</introducedDate>
        <sponsors><item><party>R</party></item></sponsors>{laws}</bill></billStatus>")
    };
    project.write("b/first.xml", text("Introduced-in-House", "6"));
    project.write("b/status.xml", status(""));
    let forecast = parse_lines(&project.ok(&["bills", "predict", "b", "--explain"]));
    assert_eq!(forecast.len(), 1);
    assert_eq!(
        forecast[0]["lacking"],
        json!(["committees", "sponsor chairs committee", "sponsor id", "sponsor on committee"])
    );
    project.ok(&["ingest", "b"]);
    assert!(chance_of(&project, "us/bill/999/hr/7").is_some());

    project.write("b/last.xml", text("Enrolled-Bill", "30"));
    assert!(project.run(&["bills", "predict", "b/last.xml"]).stderr.contains("enrolled"));
    project.ok(&["ingest", "b"]);
    assert_eq!(chance_of(&project, "us/bill/999/hr/7"), None);
    project.write("b/status.xml", status("<laws><item><type>Public Law</type><number>999-8</number></item></laws>"));
    project.ok(&["ingest", "b"]);
    assert_eq!(project.rows("SELECT ?key { ?b jg:becameKey ?key }"), ["us/pl/999/8"]);
}

#[test]
fn a_bill_that_was_stored_without_its_facts_is_forecast_from_the_rest() {
    let project = Project::new();
    project.ingest(&[sample_bill("ca-99-1-C-18")]);
    let as_in_format_1 = "UPDATE documents SET metadata = json_remove(metadata, '$.bill'); INSERT INTO analysis_queue SELECT id FROM works";
    project.library().execute_batch(as_in_format_1).unwrap();
    assert!(
        project
            .rows("SELECT ?lacking { ?f a jg:Forecast ; jg:lackingFeature ?lacking }")
            .contains(&"government".into())
    );
}

#[test]
fn only_a_model_that_beats_the_base_rate_is_published() {
    let project = Project::new();
    project.ingest(&[bills(0..150), vec![changed(bill(150), json!({"outcome": null}))]].concat());
    assert!(project.rows(CHANCES).is_empty());
    // In the latest fifth, the rule that the earlier bills teach is turned round.
    let turned = |number: usize| {
        let passes = noise(number, 1).is_multiple_of(3) == (number < 120);
        changed(bill(number), json!({"outcome": if passes { "passed" } else { "lapsed" }}))
    };
    project.write("turned.jsonl", json_lines(&Vec::from_iter((0..150).map(turned))));
    let run = project.run(&["bills", "train", "turned.jsonl", "--publish"]);
    assert!(run.status == 1 && run.stderr.contains("not published: it loses to the base rate"), "{run:?}");
    assert!(project.rows(CHANCES).is_empty());

    project.ok(&["bills", "train", "--publish"]);
    let record = "SELECT ?bill ?n { ?f jg:inDocument ?bill ; jg:forecastModel ?m . ?m jg:testedBills ?n ; jg:brierScore ?own ; jg:baseRateBrierScore ?base FILTER(?own < ?base) }";
    assert_eq!(project.rows(record), ["zz/bill/1/b/151,30"]);
    project.ok(&["bills", "unpublish", "zz"]);
    assert!(project.rows(CHANCES).is_empty());
    project.assert_graph_matches_library();
}
