use std::collections::BTreeSet;

use jurigraph_treaties::similarity::{Normalization, between};
use oxigraph::io::{RdfFormat, RdfParser};
use serde_json::{Value, json};

use super::{ask, key, sample, with_treaties};
use crate::support::{Project, sorted};

#[test]
fn the_graph_has_the_closest_earlier_clause_that_brute_force_finds() {
    let project = with_treaties();
    let clauses = ask(&project, &["lineage"]).as_array().unwrap().clone();
    let field = |clause: &Value, name: &str| clause[name].as_str().unwrap().replace("local/c.jsonl/", "");
    let name = |clause: &Value| format!("{}/~{}", field(clause, "treaty"), field(clause, "clause"));
    let expected = clauses.iter().filter_map(|clause| {
        let earlier = clauses.iter().filter(|other| field(other, "date") < field(clause, "date"));
        let scored = earlier
            .map(|other| (between(&field(clause, "text"), &field(other, "text"), Normalization::Letters), other));
        let (similarity, closest) = scored.min_by(|one, other| other.0.total_cmp(&one.0))?;
        Some(format!("{},{},{}", name(clause), name(closest), (similarity * 1e6).round() / 1e6))
    });
    let found =
        project.rows("SELECT ?c ?e ?j { ?l a jg:Lineage ; jg:clause ?c ; jg:closestEarlier ?e ; jg:similarity ?j }");
    assert!(found.len() > 100);
    assert_eq!(found, sorted(expected));

    let clause = ask(&project, &["lineage", &key("erewhon-brobdingnag-2005"), "5"]);
    assert_eq!([&clause["issue"], &clause["earliest_date"]], ["expropriation", "1988-03-14"]);
    assert_eq!(clause["family"].as_array().unwrap().len(), 5);
    let new = ask(&project, &["lineage", &key("utopia-brobdingnag-2015"), "--new"]);
    assert!(new.as_array().unwrap().len() == 1 && new[0]["issue"] == "social-responsibility", "{new}");
}

#[test]
fn a_late_or_corrected_treaty_takes_its_place() {
    let (whole, piecemeal) = (with_treaties(), Project::new());
    let mut misdated = sample().swap_remove(5);
    misdated["date"] = json!("1950-01-01");
    piecemeal.ingest(&[misdated]);
    for records in sample().rchunks(4) {
        piecemeal.ingest(records);
    }
    piecemeal.assert_graph_matches_library();
    assert_eq!(piecemeal.dump(), whole.dump());
    piecemeal.ok(&["treaties", "lineage", "--retrace"]);
    assert_eq!(piecemeal.dump(), whole.dump());
}

#[test]
fn a_removed_treaty_leaves_no_trace() {
    let (project, without, mut records) = (Project::new(), Project::new(), sample());
    records[0]["text"] = records[0]["text"].as_str().unwrap().replace("wages", "doubloons").into();
    project.ingest(&records);
    assert!(project.dump().iter().any(|triple| triple.contains("[-doubloons,-]")));
    project.ok(&["remove", &key("erewhon-lilliput-1988")]);
    without.ingest(&records[1..]);
    project.assert_graph_matches_library();
    assert_eq!(project.dump(), without.dump());
    assert!(project.files_with(b"doubloons").is_empty());
}

#[test]
fn a_year_is_not_before_its_own_days_and_countries_are_linked() {
    let project = Project::new();
    let treaty = |id, date| json!({"id": id, "kind": "treaty", "language": "en", "date": date, "parties": ["pe", "Chile"], "text": "No duty is due."});
    project.ingest(&[
        treaty("year", "2004"),
        treaty("day", "2004-05-01"),
        treaty("twin", "2004-05-01"),
        treaty("next", "2005"),
    ]);
    assert_eq!(project.rows("SELECT ?c ?e { ?l jg:clause ?c ; jg:closestEarlier ?e }"), ["next,day"]);
    let countries = project.rows("SELECT DISTINCT ?c { ?w jg:party/jg:country ?c }");
    assert!(countries.len() == 2 && countries[1].ends_with("authority/country/PER"), "{countries:?}");
}

#[test]
fn every_term_is_defined_and_every_issue_is_in_the_scheme() {
    let project = with_treaties();
    let ontology = RdfParser::from_format(RdfFormat::Turtle).for_slice(jurigraph_ontology::ONTOLOGY);
    let defined: BTreeSet<_> = ontology.map(|quad| quad.unwrap().subject.to_string()).collect();
    let dump = project.dump().join(" ");
    assert!(dump.split(' ').filter(|term| term.contains("jurigraph/ontology#")).all(|term| defined.contains(term)));
    let areas = project.rows(
        "SELECT DISTINCT ?area { ?a jg:issue/skos:broader ?area . ?area skos:topConceptOf/a skos:ConceptScheme }",
    );
    assert!(areas.contains(&"issues/standards-of-treatment".into()), "{areas:?}");
}
