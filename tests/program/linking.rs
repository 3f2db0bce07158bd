use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Project, decision, json_lines, seeded};

const EDGES: &str = "SELECT ?a ?b { ?a cito:cites ?b }";

fn titled(mut record: Value, title: &str) -> Value {
    record["title"] = title.into();
    record
}

#[test]
fn a_citation_waits_as_a_key_links_when_its_target_arrives_and_lets_go_when_a_rival_does() {
    let project = Project::new();
    let keys = "SELECT ?key { ?m jg:citedKey ?key }";
    project.ingest(&[decision("a", &[], "See 902 U.S. 1.")]);
    assert_eq!((project.rows(keys), project.rows(EDGES).len()), (vec!["us/case/902/us/1".into()], 0));
    project.ingest(&[decision("b", &["902 U.S. 1"], "Denied.")]);
    assert_eq!((project.rows(keys).len(), project.rows(EDGES)), (0, vec!["a,b".into()]));
    project.ingest(&[decision("c", &["902 U.S. 1"], "Granted.")]);
    assert_eq!((project.rows(keys).len(), project.rows(EDGES).len()), (1, 0));
    assert!(project.ok(&["status"]).contains("0 linked, 1 ambiguous"));
}

#[test]
fn parallel_citations_and_names_tell_apart_the_orders_on_one_page() {
    let project = Project::new();
    project.ingest(&[
        titled(decision("orr", &["902 U.S. 700", "992 S. Ct. 10"], "Denied."), "Orr v. Pike"),
        titled(decision("quill", &["902 U.S. 700", "992 S. Ct. 11"], "Denied."), "Quill v. Rudd"),
        decision("by-parallel", &[], "Certiorari denied, 902 U.S. 700, 992 S. Ct. 11."),
        decision("by-name", &[], "See Orr v. Pike, 902 U.S. 700."),
        decision("other-parallel", &[], "Certiorari denied, 902 U.S. 700, 992 S. Ct. 12."),
        decision("other-name", &[], "See Vane v. Wick, 902 U.S. 700."),
    ]);
    assert_eq!(project.rows(EDGES), ["by-name,orr", "by-parallel,quill"]);
}

#[test]
fn a_document_that_is_one_section_does_not_answer_for_its_code() {
    let project = Project::new();
    project.ingest(&[
        json!({"id": "s", "kind": "statute", "jurisdiction": "us", "citations": ["77 U.S.C. § 410"], "text": "Costs are allowed."}),
        decision("a", &[], "See 77 U.S.C. § 410(b)."),
        decision("b", &[], "See 77 U.S.C. § 411."),
    ]);
    assert_eq!(project.rows(EDGES), ["a,us/usc/77/sec/410"]);
}

#[test]
fn part_of_an_act_answers_to_the_title_only_for_its_own_sections() {
    let project = Project::new();
    let part = r#"<Legislation DocumentURI="http://www.legislation.gov.uk/ukpga/2099/1/section/4">
        <Metadata><title>Ferries Act 2099</title></Metadata><Primary><Body><P1group><Title>Fares</Title>
        <P1><Pnumber>4</Pnumber><P1para><Text>A fare is due.</Text></P1para></P1></P1group></Body></Primary></Legislation>"#;
    project.write("part.xml", part);
    project.ok(&["ingest", "part.xml"]);
    let citing = |id, cited| json!({"id": id, "jurisdiction": "uk", "language": "en", "text": format!("See {cited} Ferries Act 2099.")});
    project.ingest(&[citing("a", "section 4(1) of the"), citing("b", "section 5 of the"), citing("c", "the")]);
    assert_eq!(project.rows(EDGES), ["a,uk/ukpga/2099/1/sec/4"]);
}

#[test]
fn a_file_that_comes_again_by_way_of_another_folder_is_the_same_work() {
    let project = Project::new();
    project.write("cases/2020/a.txt", "The appeal is dismissed.");
    project.ok(&["ingest", "cases"]);
    for (path, text) in
        [("cases/2020", "The appeal is allowed."), ("cases/2020/a.txt", "It is remanded."), (".", "It is stayed.")]
    {
        project.write("cases/2020/a.txt", text);
        assert!(project.ok(&["ingest", path, "--format", "json"]).contains(r#""replaced":1"#), "{path}");
    }
    assert_eq!(project.rows("SELECT ?work { ?work a jg:Decision }"), ["local/cases/2020/a.txt"]);
}

#[test]
fn statutes_are_linked_by_number_and_name_down_to_the_provision() {
    let project = Project::with_sample();
    let targets =
        |work: &str| project.rows(&format!("SELECT DISTINCT ?t {{ ?m jg:inDocument <id/{work}> ; jg:refersTo ?t }}"));
    assert_eq!(
        targets("courtlistener/9990000001"),
        ["us/pl/990/12", "us/pl/990/12/~sec_2", "us/pl/990/12/~sec_3/para_a"]
    );
    assert_eq!(targets("nl/bwb/BWBR9990002"), ["nl/bwb/BWBR9990001/~art_2", "nl/bwb/BWBR9990001/~art_3a"]);
    let origins = "SELECT DISTINCT ?o { ?m jg:inDocument <id/nl/bwb/BWBR9990002> ; jg:origin ?o ; jg:refersTo ?t }";
    assert_eq!(project.rows(origins), ["https://w3id.org/jurigraph/ontology#publisher"]);
    let versions = "SELECT ?date { ?e eli:realizes <id/nl/bwb/BWBR9990001> ; eli:version_date ?date }";
    assert_eq!(project.rows(versions), ["2019-01-01", "2021-07-01"]);
}

/// A document's id, the volume that it is in, and the volumes that it cites.
type Draft = (u8, u8, Vec<u8>);

fn record((id, volume, cited): &Draft) -> Value {
    let text: String = cited.iter().map(|volume| format!(" See 90{volume} U.S. 1.")).collect();
    decision(&id.to_string(), &[&format!("90{volume} U.S. 1")], &format!("Affirmed.{text}"))
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_graph_depends_only_on_the_documents_now_held(
        batches in prop::collection::vec(prop::collection::btree_map(0..8_u8, (0..6_u8, prop::collection::vec(0..6_u8, 0..4)), 1..5), 2..5),
    ) {
        let (stepwise, at_once) = (Project::new(), Project::new());
        let records = |batch: &std::collections::BTreeMap<u8, (u8, Vec<u8>)>| -> Vec<_> {
            batch.iter().map(|(&id, (volume, cited))| record(&(id, *volume, cited.clone()))).collect()
        };
        for batch in &batches {
            stepwise.ingest(&records(batch));
        }
        let mut remaining = records(&batches.into_iter().flatten().collect());
        remaining.reverse();
        at_once.write("c.jsonl", json_lines(&remaining));
        at_once.ok(&["ingest", "c.jsonl", "--threads", "1"]);

        prop_assert_eq!(stepwise.dump(), at_once.dump());
        stepwise.assert_graph_matches_library();
    }
}
