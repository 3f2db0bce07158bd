use crate::support::{Project, decision};

const LINKS: &str = "SELECT ?text ?to ?by { ?m jg:text ?text ; jg:origin ?origin BIND(?origin = jg:editor AS ?by) OPTIONAL { ?m jg:refersTo ?to } }";

#[test]
fn corrections_add_retarget_and_suppress_and_outlast_a_changed_text() {
    let project = Project::new();
    let text = "See 902 U.S. 1 and 902 U.S. 2. The ferry case agrees; so does the other ferry case.";
    project.ingest(&[
        decision("a", &[], text),
        decision("b", &["902 U.S. 1"], "Denied."),
        decision("c", &["902 U.S. 2"], "Granted."),
    ]);
    let correct = |arguments: &[&str]| project.run(&[&["correct", "local/c.jsonl/a", "--text"], arguments].concat());
    assert_eq!(correct(&["902 U.S. 1", "--to", "902 U.S. 2"]).stderr, "linked to local/c.jsonl/c\n");
    assert_eq!(correct(&["902 U.S. 2", "--suppress"]).status, 0);
    let unclear = correct(&["ferry case", "--to", "us/case/903/us/1"]);
    assert!(unclear.status == 2 && unclear.stderr.contains("--occurrence 1 to 2"), "{unclear:?}");
    assert_eq!(correct(&["ferry case", "--occurrence", "2", "--to", "us/case/903/us/1"]).status, 0);

    project.ingest(&[
        decision("a", &[], &format!("A third ferry case is new. {text}")),
        decision("d", &["903 U.S. 1"], "Late."),
    ]);
    assert_eq!(project.rows(LINKS), ["902 U.S. 1,c,true", "902 U.S. 2,,true", "ferry case,d,true"]);
    assert_eq!(
        project.rows("SELECT ?start { ?m jg:text 'ferry case' ; jg:start ?start }"),
        [(27 + text.rfind("ferry").unwrap()).to_string()]
    );

    assert_eq!(correct(&["902 U.S. 1", "--undo"]).stderr, "linked to local/c.jsonl/b\n");
    assert_eq!(project.rows("SELECT ?b { ?a cito:cites ?b }"), ["b", "d"]);
    project.assert_graph_matches_library();
}

#[test]
fn link_follows_the_corrections_of_the_stored_document() {
    let project = Project::new();
    project.ingest(&[decision("b", &["902 U.S. 1"], "Denied."), decision("c", &["902 U.S. 2"], "Granted.")]);
    let page = "<html><body><p>See 902 U.S. 1 and <i>902 U.S. 2</i>. The ferry\n  case agrees.</p></body></html>";
    project.write("own/a.html", page);
    project.write("other.html", page.replace("agrees", "differs"));
    project.ok(&["ingest", "own", "--jurisdiction", "us"]);
    project.ok(&["correct", "local/own/a.html", "--text", "902 U.S. 1", "--suppress"]);
    project.ok(&["correct", "local/own/a.html", "--text", "ferry case", "--to", "902 U.S. 2"]);
    let links = |file| {
        let linked = project.ok(&["link", file, "--jurisdiction", "us"]);
        ["c.jsonl/b", "c.jsonl/c"].map(|work| linked.matches(work).count())
    };
    assert_eq!([links("own/a.html"), links("other.html")], [[0, 2], [1, 1]]);
}
