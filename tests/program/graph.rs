//! What the published RDF promises.

use std::collections::{BTreeSet, HashMap};

use oxigraph::io::{JsonLdProfileSet, RdfFormat, RdfParser};
use oxigraph::model::{Quad, Term};

use oxigraph::sparql::{QueryResults, SparqlEvaluator};

use crate::support::{ID, Project, decision, sorted};

fn parse(text: &str, format: RdfFormat) -> Vec<Quad> {
    RdfParser::from_format(format).for_slice(text).map(Result::unwrap).collect()
}

#[test]
fn every_export_format_has_the_same_triples() {
    let project = Project::with_sample();
    for (name, format) in
        [("trig", RdfFormat::TriG), ("jsonld", RdfFormat::JsonLd { profile: JsonLdProfileSet::empty() })]
    {
        let quads = parse(&project.ok(&["export", "--format", name]), format);
        assert_eq!(sorted(quads.iter().map(|quad| format!("{quad} ."))), project.dump(), "{name}");
    }
    project.assert_graph_matches_library();
}

#[test]
fn our_terms_are_defined_each_property_has_one_datatype_and_nothing_is_blank() {
    let defined: BTreeSet<_> =
        parse(jurigraph_ontology::ONTOLOGY, RdfFormat::Turtle).iter().map(|quad| quad.subject.to_string()).collect();
    let mut datatypes = HashMap::new();
    for quad in parse(&Project::with_everything().dump().join("\n"), RdfFormat::NQuads) {
        assert!(!quad.subject.is_blank_node() && !quad.object.is_blank_node(), "{quad}");
        for term in [quad.predicate.to_string(), quad.object.to_string()] {
            assert!(!term.contains("jurigraph/ontology#") || defined.contains(&term), "{term}");
        }
        if let Term::Literal(literal) = &quad.object {
            let datatype = literal.datatype().into_owned();
            assert_eq!(*datatypes.entry(quad.predicate.clone()).or_insert(datatype.clone()), datatype, "{quad}");
        }
    }
    assert!(datatypes.len() > 10);
}

#[test]
fn a_mention_names_its_origin_and_costs_at_most_eight_triples_unless_it_is_a_range() {
    let project = Project::with_sample();
    project.ingest(&[decision("ranges", &[], "See §§ 1-3 of the River Crossing Act; 77 U.S.C. §§ 1-3.")]);
    let most = "SELECT (MAX(?n) AS ?most) { SELECT (COUNT(*) AS ?n) { ?m a jg:Mention ; ?p ?o FILTER NOT EXISTS { ?m jg:refersTo ?a, ?b FILTER(?a != ?b) } } GROUP BY ?m }";
    assert_eq!(project.rows(most), ["8"]);
    assert_eq!(
        project.rows("SELECT ?m { ?m a jg:Mention FILTER NOT EXISTS { ?m jg:origin ?o ; jg:inDocument ?w } }"),
        [""; 0]
    );
}

#[test]
fn published_counts_equal_the_edges() {
    let project = Project::with_sample();
    let counted = project.rows("SELECT ?w (COUNT(*) AS ?n) { ?other cito:cites ?w } GROUP BY ?w");
    assert_eq!(project.rows("SELECT ?w ?n { ?w jg:citedByCount ?n FILTER(?n > 0) }"), counted);
    assert!(counted.contains(&"courtlistener/9990000001,3".into()), "{counted:?}");
}

/// Where the classes of other ontologies stand, as those say. A frame and an event are findings in our graph.
const OUTSIDE: &str = "eli:LegalResource rdfs:subClassOf eli:Work . eli:WorkSubdivision rdfs:subClassOf eli:Work .
    flint:Act rdfs:subClassOf jg:Finding . flint:Duty rdfs:subClassOf jg:Finding . flint:Fact rdfs:subClassOf jg:Finding .
    <http://data.europa.eu/eli/eli-draft-legislation-ontology#Activity> rdfs:subClassOf jg:Finding .";

#[test]
fn every_use_of_our_terms_fits_its_domain_and_range() {
    let (graph, project) = (oxigraph::store::Store::new().unwrap(), Project::with_everything());
    graph
        .load_from_slice(
            RdfFormat::Turtle,
            &[jurigraph_ontology::ONTOLOGY, OUTSIDE, &project.dump().join("\n")].concat(),
        )
        .unwrap();
    let misfits = |condition: &str| {
        let query =
            format!("PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#> SELECT DISTINCT ?p {{ {condition} }}");
        let query = SparqlEvaluator::new().parse_query(&query).unwrap();
        let QueryResults::Solutions(rows) = query.on_store(&graph).execute().unwrap() else { unreachable!() };
        rows.map(|row| row.unwrap()["p"].to_string()).collect::<Vec<_>>()
    };
    let is_ours = format!(
        "STRSTARTS(STR(?node), '{ID}') && ?class NOT IN (rdfs:Resource, <http://www.w3.org/2002/07/owl#Thing>)"
    );
    for uses in ["?p rdfs:domain ?class . ?node ?p ?o", "?p rdfs:range ?class . ?s ?p ?node"] {
        assert!(misfits(uses).len() > 60);
        assert_eq!(
            misfits(&format!("{uses} FILTER({is_ours}) FILTER NOT EXISTS {{ ?node a/rdfs:subClassOf* ?class }}")),
            [""; 0]
        );
    }
    let is_datatype = "CONTAINS(STR(?range), 'XMLSchema')";
    assert_eq!(
        misfits(&format!(
            "?p rdfs:range ?range . ?s ?p ?o FILTER(IF(isLiteral(?o), DATATYPE(?o) != ?range, {is_datatype}))"
        )),
        [""; 0]
    );
}

#[test]
fn a_query_comes_from_text_a_file_or_standard_input_in_each_format() {
    let project = Project::with_sample();
    let query = "SELECT ?title { <id/us/pl/990/12> dcterms:title ?title }";
    project.write("q.rq", query);
    assert_eq!(project.ok(&["query", query]), "title\nRiver Crossing Act\n");
    assert_eq!(project.ok(&["query", "q.rq", "--format", "tsv"]), "?title\n\"River Crossing Act\"\n");
    let json: serde_json::Value =
        serde_json::from_str(&project.run_with_input(&["query", "-", "--format", "json"], query).stdout).unwrap();
    assert_eq!(json["results"]["bindings"][0]["title"]["value"], "River Crossing Act");
    assert_eq!(project.ok(&["query", "ASK { ?s ?p ?o }"]), "true\n");

    let broken = project.run(&["query", "SELECT * {\n ?s ?p }"]);
    assert!(broken.status == 1 && broken.stderr.contains("at 2:"), "{broken:?}");
}
