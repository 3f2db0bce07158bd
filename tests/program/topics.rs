//! Topics through the program: on a store, and on bag files.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Project, SAMPLE, decision};

const THEMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/topics/themes.jsonl");
const LEASE: &str = "The landlord must repair the roof before the tenant owes rent under the lease.";

fn fitted() -> Project {
    let project = Project::new();
    project.ok(&["ingest", THEMES]);
    project.ok(&["topics", "fit", "--topics", "6"]);
    project
}

#[track_caller]
fn ask(project: &Project, arguments: &[&str]) -> Vec<Value> {
    project.json(&["topics"], arguments).as_array().unwrap().clone()
}

fn main_topic(project: &Project, work: &str) -> String {
    ask(project, &["of", work])[0]["topic"].as_str().unwrap().into()
}

fn sample(id: &str) -> String {
    format!("local/themes.jsonl/{id}")
}

#[test]
fn each_theme_of_the_sample_gets_a_topic_with_its_works_shares_and_triples() {
    let project = fitted();
    let mut topics = BTreeSet::new();
    for theme in ["search", "labor", "tax", "water", "speech", "lease"] {
        let work = sample(&format!("{theme}-1"));
        let topic = main_topic(&project, &work);
        for rows in
            [ask(&project, &["works", &topic, "--limit", "7"]), ask(&project, &["similar", &work, "--limit", "7"])]
        {
            assert!(
                rows.len() == 7 && rows.iter().all(|row| row["work"].as_str().unwrap().starts_with(&sample(theme))),
                "{rows:?}"
            );
        }
        topics.insert(topic);
    }
    assert_eq!(topics.len(), 6);
    let list = project.ok(&["topics", "list", "--format", "csv"]);
    assert!(
        list.contains("probable cause") && list.contains("freedom of speech") && !list.contains("invented"),
        "{list}"
    );

    let water = main_topic(&project, &sample("water-1"));
    let shares = ask(&project, &["shares", &water]);
    assert_eq!((&shares[0]["group"], &shares[5]["group"]), (&json!("2000"), &json!("2005")));
    assert!(shares[0]["share"].as_f64() < Some(0.1) && shares[5]["share"].as_f64() > Some(0.1), "{shares:?}");
    assert_eq!(ask(&project, &["shares", "--by", "court"]).len(), 6 * 3);

    let weighed =
        "SELECT (COUNT(DISTINCT ?w) AS ?n) { ?w jg:topic ?t . ?t a jg:Topic, skos:Concept ; skos:prefLabel ?label .
                   ?f jg:ofTopic ?t ; jg:inDocument ?w ; jg:weight ?weight ; jg:origin ?origin ; jg:start ?start }";
    assert_eq!(project.rows(weighed), ["48"]);
    for quad in project.dump().iter().filter(|quad| quad.contains("topic")) {
        for term in quad.split("jurigraph/ontology#").skip(1).filter_map(|rest| rest.split('>').next()) {
            assert!(jurigraph_ontology::ONTOLOGY.contains(&format!("\njg:{term} a ")), "{term}");
        }
    }
    project.assert_graph_matches_library();
}

#[test]
fn the_named_queries_agree_with_the_commands() {
    let project = fitted();
    let water = main_topic(&project, &sample("water-1"));
    let share = &ask(&project, &["shares", &water])[5]["share"];
    let has = |name: &str, part: &str| project.rows(name).iter().any(|row| row.contains(part) && row.ends_with(&water));
    assert!(has("topic-by-year", &format!(",2005,{share},")));
    assert!(has("topic-list", "discharge") && has("topic-by-court", "us/court/"));

    let csv = |arguments: &[&str]| project.ok(&[&["query"], arguments, &["--format", "csv"]].concat());
    assert!(csv(&["topic-leading-works", "--param", "least=1"]).contains(&sample("water-1")));
    let nearest = &ask(&project, &["similar", &sample("water-1")])[0];
    let rows = csv(&["topic-similar", "--param", &format!("work={}", sample("water-1"))]);
    let first = rows.lines().nth(1).unwrap();
    assert!(first.starts_with(&format!("{},", nearest["score"])) && first.ends_with(nearest["work"].as_str().unwrap()));
}

#[test]
fn the_dump_depends_on_neither_order_nor_threads() {
    let project = Project::new();
    let records = std::fs::read_to_string(THEMES).unwrap();
    project.write("themes.jsonl", records.lines().rev().collect::<Vec<_>>().join("\n"));
    project.ok(&["ingest", "themes.jsonl"]);
    project.ok(&["topics", "fit", "--topics", "9"]);
    project.ok(&["topics", "fit", "--topics", "6", "--threads", "1"]);
    assert_eq!(project.dump(), fitted().dump());
    project.assert_graph_matches_library();
}

#[test]
fn a_later_document_is_weighed_at_ingest_again_when_replaced_and_learned_by_an_update() {
    let project = fitted();
    let (lease, tax) = (main_topic(&project, &sample("lease-1")), main_topic(&project, &sample("tax-1")));
    let topic = "SELECT ?t { <id/local/c.jsonl/new> jg:topic ?t }";
    project.ingest(&[decision("new", &[], LEASE)]);
    assert_eq!(project.rows(topic), [&*lease]);
    project.ingest(&[decision("new", &[], "The taxpayer may claim a refund of the income tax after the deduction.")]);
    assert_eq!(project.rows(topic), [&*tax]);

    assert_eq!(ask(&project, &["update"])[0]["documents"], 49);
    assert_eq!(project.rows(topic), [&*tax]);
    assert!(project.run(&["topics", "update"]).stderr.contains("No document has come"));
    project.assert_graph_matches_library();
}

#[test]
fn an_editors_label_outlasts_a_new_fit_until_it_is_reset() {
    let project = fitted();
    let label = "SELECT ?label ?origin { <id/local/themes.jsonl/lease-1> jg:topic ?t . ?t skos:prefLabel ?label ; jg:labelOrigin ?origin FILTER(?origin = jg:editor) }";
    project.ok(&["topics", "label", &main_topic(&project, &sample("lease-1")), "Housing law"]);
    project.ok(&["topics", "fit", "--topics", "6", "--method", "batch", "--seed", "5"]);
    assert_eq!(project.rows(label), ["Housing law,https://w3id.org/jurigraph/ontology#editor"]);
    project.ok(&["topics", "label", &main_topic(&project, &sample("lease-1")), "--reset"]);
    assert_eq!(project.rows(label), [""; 0]);
    assert_eq!(project.run(&["topics", "label", "topic/en/99", "Nothing"]).status, 2);
    assert_eq!(project.run(&["topics", "label", "1", " "]).status, 2);
}

#[test]
fn a_word_leaves_the_model_with_the_last_text_that_has_it() {
    let project = Project::new();
    let secret = format!("{LEASE} {}", "Then Zorblatt, the tenant, paid the landlord. ".repeat(9));
    let records = |first: &str, second: &str| [decision("a", &[], first), decision("b", &[], second)];
    project.ingest(&records(&secret, &secret));
    project.ok(&["topics", "fit"]);
    let lexicon = || {
        let packed: Vec<u8> =
            project.library().query_row("SELECT lexicon FROM topic_lexicons", [], |row| row.get(0)).unwrap();
        String::from_utf8(zstd::decode_all(&packed[..]).unwrap()).unwrap() + &project.dump().concat().to_lowercase()
    };
    project.ingest(&records(&format!("{secret} So ordered."), &format!("{secret} Affirmed.")));
    project.ingest(&records(&secret, LEASE));
    assert!(lexicon().matches("zorblatt").count() > 1);
    project.ingest(&records(LEASE, LEASE));
    assert!(!lexicon().contains("zorblatt") && lexicon().contains("landlord"));
    project.assert_graph_matches_library();
}

#[test]
fn a_takedown_leaves_no_word_of_the_work_in_any_file() {
    let project = Project::new();
    project.ingest(&[decision("a", &[], &"Zorblatt, the tenant. ".repeat(9)), decision("b", &[], LEASE)]);
    project.ok(&["topics", "fit"]);
    assert!(project.ok(&["topics", "list"]).contains("zorblatt"));
    project.ok(&["remove", "local/c.jsonl/a"]);
    assert!(project.files_with(b"orblatt").is_empty() && !project.dump().concat().contains("orblatt"));
    assert!(ask(&project, &["similar", "local/c.jsonl/b"]).is_empty());
    project.ok(&["remove", "local/c.jsonl/b"]);
    assert_eq!(project.dump(), [""; 0]);
    project.assert_graph_matches_library();
}

#[test]
fn languages_are_modelled_apart_and_a_tiny_store_will_do() {
    let project = Project::new();
    project.ok(&["ingest", SAMPLE]);
    assert!(project.run(&["topics", "list"]).stderr.contains("topics fit"));
    let languages: Vec<_> = ask(&project, &["fit"]).iter().map(|row| row["language"].clone()).collect();
    assert_eq!(languages, ["en", "nl"]);
    assert!(main_topic(&project, "nl/bwb/BWBR9990001").starts_with("topic/nl/"));

    let refused = project.run(&["topics", "fit", "--topics", "50"]);
    assert!(refused.status == 2 && refused.stderr.contains("more topics (50) than documents"), "{refused:?}");
    assert!(main_topic(&project, "courtlistener/9990000001").starts_with("topic/en/"));
    assert!(project.run(&["topics", "fit", "--language", "de"]).stderr.contains("the corpus is empty"));
}

const FIT: &[&str] = &["topics", "fit", "--bags", "b.ldac", "--vocabulary", "v.txt", "--out", "m", "--topics", "2"];

fn with_bags(bags: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write("v.txt", "rent\nlease\ntax\nincome\n");
    project.write("b.ldac", bags);
    project
}

fn matrix(text: &str) -> Vec<Vec<f64>> {
    text.lines().map(|row| row.split('\t').map(|cell| cell.parse().unwrap()).collect()).collect()
}

fn topic_words(project: &Project) -> Vec<Vec<f64>> {
    matrix(&project.read("m/topic-word.tsv"))
}

#[test]
fn a_bag_file_gives_a_matrix_a_report_and_a_model_to_update_and_infer_with() {
    let project = with_bags("2 0:9 1:9\n2 2:4 3:4\n".repeat(15));
    let run = project.run(&[FIT, &["--method", "online"]].concat());
    assert!(run.stderr.contains("Fitting: 100%") && run.stdout.contains("perplexity"), "{run:?}");
    let before = topic_words(&project);
    assert!(before.len() == 2 && before[0][0] > 0.45 && before[1][3] > 0.45 && before[1].len() == 4, "{before:?}");

    project.write("more.ldac", "1 2:60\n1 2:60\n");
    project.ok(&["topics", "update", "--bags", "more.ldac", "--model", "m"]);
    let after = topic_words(&project);
    assert!((after[1][2] - 0.75).abs() < 0.03 && (after[0][0] - 0.5).abs() < 0.01, "{after:?}");
    let weights =
        matrix(&project.run_with_input(&["topics", "infer", "--bags", "-", "--model", "m"], "1 3:20\n0\n").stdout);
    assert!(weights[0][1] > 0.95 && weights[1] == [0.5, 0.5], "{weights:?}");
    assert!(!project.path("jurigraph-store").exists());
}

#[test]
fn a_bag_file_may_be_saved_in_any_usual_way() {
    let fit = |bags: &[u8]| {
        let project = with_bags(bags);
        project.ok(FIT);
        topic_words(&project)
    };
    let untidy = "\u{FEFF}3\t1:2 0:1.0  0:2 \r\n\r\n0\r\n3 2:1 3:1 0:0";
    let clean = fit(b"2 0:3 1:2\n2 2:1 3:1\n");
    assert_eq!(fit(untidy.as_bytes()), clean);
    assert_eq!(fit(&untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_bad_bag_file_is_refused_with_the_cause() {
    for (bags, cause) in [
        ("", "the corpus is empty"),
        ("0\n0\n", "the corpus is empty"),
        ("1 0:1\n", "more topics (2) than documents with words (1)"),
        ("1 0:1\n2 0:1\n", "b.ldac: line 2: it announces 2 words and has 1"),
        ("0:1 1:1\n", "not with a number of words"),
        ("1 4:1\n", "it has word 4, and the vocabulary's words are 0 to 3"),
        ("1 rent:1\n", "\"rent:1\" is not a word's number and its count"),
        ("1 0:-1\n", "is not between"),
        ("1 0:NaN\n", "is not between"),
        ("1 0:1e30\n", "is not between"),
    ] {
        let project = with_bags(bags);
        let run = project.run(FIT);
        assert!(run.status != 0 && run.stderr.contains(cause) && !project.path("m/topic-word.tsv").exists(), "{run:?}");
    }
}
