//! Linking across a corpus by version, docket number and title.

use serde_json::{Value, json};

use crate::support::{Project, changed};

fn czech(id: &str, fields: Value) -> Value {
    changed(json!({"id": id, "kind": "decision", "jurisdiction": "cz", "language": "cs", "text": "Zamítá se."}), fields)
}

fn act(version: &str) -> Value {
    let text = "§ 1\n\nPřívoz jezdí.\n\n§ 2\n\nPlatí se předem.\n\n§ 2a\n\nDěti neplatí.\n\n§ 3\n\nPsi také ne.";
    czech(version, json!({"kind": "statute", "citations": ["901/2010 Sb."], "version": version, "text": text}))
}

#[test]
fn a_link_goes_to_the_version_in_force_and_fills_in_a_range() {
    let project = Project::new();
    project.ingest(&[
        czech("then", json!({"date": "2015-06-01", "text": "Podle § 1 zákona č. 901/2010 Sb."})),
        czech("said", json!({"date": "2024-06-01", "text": "Podle § 1 zákona č. 901/2010 Sb., ve znění účinném do 31. 12. 2019."})),
        czech("now", json!({"date": "2024-06-01", "text": "Podle § 2 až 3 zákona č. 901/2010 Sb."})),
        act("2010-01-01"),
        act("2020-01-01"),
    ]);
    assert_eq!(
        project.rows("SELECT ?d ?v { ?m jg:inDocument ?d ; jg:refersToVersion ?v }"),
        [
            "now,cz/sb/2010/901/cs@2020-01-01/~sec_2",
            "said,cz/sb/2010/901/cs@2010-01-01/~sec_1",
            "then,cz/sb/2010/901/cs@2010-01-01/~sec_1"
        ]
    );
    assert_eq!(
        project
            .rows("SELECT ?l { ?m jg:inDocument/dcterms:identifier 'local/c.jsonl/now' ; jg:refersTo/rdfs:label ?l }"),
        ["section 2", "section 2a", "section 3"]
    );
    project.assert_graph_matches_library();
}

#[test]
fn a_docket_links_only_where_court_and_date_agree_and_appeals_are_told_apart() {
    let project = Project::new();
    let below = |id, court| czech(id, json!({"court": court, "docket": "9 C 901/2022", "date": "2023-05-03"}));
    project.ingest(&[
        below("kolin", "Okresní soud v Kolíně"),
        below("most", "Okresní soud v Mostě"),
        czech("appeal", json!({"text": "Odvolání proti rozsudku Okresního soudu v Mostě ze dne 3. 5. 2023, č. j. 9 C 901/2022-40."})),
        czech("cites", json!({"text": "Viz rozsudek Okresního soudu v Kolíně sp. zn. 9 C 901/2022."})),
        czech("other-day", json!({"text": "Viz usnesení Okresního soudu v Mostě ze dne 4. 1. 2023, sp. zn. 9 C 901/2022."})),
        czech("either", json!({"text": "Viz sp. zn. 9 C 901/2022."})),
    ]);
    assert_eq!(project.rows("SELECT ?a ?b { ?a cito:cites ?b }"), ["appeal,most", "cites,kolin"]);
    assert_eq!(
        project.rows("SELECT ?a ?c { ?a jg:reviews/jg:court ?c . ?c a jg:Court }"),
        ["appeal,cz/court/okresni-soud-v-moste"]
    );
    assert!(project.ok(&["status"]).contains("2 linked, 1 ambiguous, 1 unresolved"));
    let court = project.start(&["serve"]).get("data/cz/court/okresni-soud-v-moste");
    assert!(court.body.contains("jg:Court"), "{court:?}");

    project.ingest(&[below("kolin", "Okresní soud v Berouně"), czech("cites", json!({}))]);
    project.assert_graph_matches_library();
}

#[test]
fn titles_that_are_held_and_a_table_of_the_user_name_acts() {
    let project = Project::new();
    let dutch = |id: &str, kind: &str, title: &str, text: &str| json!({"id": id, "kind": kind, "jurisdiction": "nl", "title": title, "text": text});
    project.ingest(&[
        dutch(
            "act",
            "statute",
            "Wet vervoer van personen per veerpont",
            "Artikel 1\n\nVaren mag.\n\nArtikel 2\n\nZinken niet.",
        ),
        dutch("a", "decision", "A", "Gelet op artikel 2 van de Wet vervoer van personen per veerpont is dit fout."),
    ]);
    assert_eq!(project.rows("SELECT ?t { ?m jg:refersTo ?t }"), ["act/~art_2"]);

    project.write("acts.csv", "Onze wetten\n\nKEY;Name\nBWBR9990001;Pontwet|Pw9\n");
    project.write("b.txt", "Zie artikel 3 Pw9.");
    let [record] = &project.extract(&["b.txt", "--jurisdiction", "nl", "--acts", "acts.csv"])[..] else { panic!() };
    assert_eq!(record["mentions"][0]["targets"][0]["iri"], "https://wetten.overheid.nl/jci1.3:c:BWBR9990001&artikel=3");
}
