//! Archives, tables and the user's own RDF.

use crate::support::{Project, zip};

fn titles(project: &Project, arguments: &[&str]) -> Vec<String> {
    project
        .extract(arguments)
        .iter()
        .map(|record| format!("{} {} {}", record["title"], record["date"], record["text"]))
        .collect()
}

#[test]
fn archives_nest_and_write_nothing_and_a_bomb_is_refused() {
    let project = Project::new();
    let packed = zstd::encode_all(&br#"{"id": "a", "text": "Denied."}"#[..], 1).unwrap();
    project.write(
        "in/all.zip",
        zip(&[("inner.zip", &zip(&[("r.jsonl.zst", &packed)])), ("../../escape.txt", b"Granted.")]),
    );
    let texts: Vec<_> = project.extract(&["in"]).iter().map(|record| record["text"].clone()).collect();
    assert_eq!(texts, ["Denied.", "Granted."]);
    assert!(!project.path("escape.txt").exists());

    project.write("bomb.txt.zst", zstd::encode_all(&vec![b'a'; 1 << 20][..], 1).unwrap().repeat(5000));
    let run = project.run(&["extract", "bomb.txt.zst"]);
    assert!(run.status == 1 && run.stderr.contains("past the limit"), "{run:?}");
}

#[test]
fn a_table_gives_the_same_documents_however_it_was_saved() {
    let project = Project::new();
    project.write(
        "clean.csv",
        "title,date,text\nPřívoz,2024-03-04,\"Žaloba se zamítá, protože řeka zamrzla a přívoz nejezdil.\"\n",
    );
    let saved = "Naše rozsudky;;\r\n;;\r\nTITLE;Date;Text\r\n\r\nPřívoz;4. 3. 2024;Žaloba se zamítá, protože řeka zamrzla a přívoz nejezdil.\r\n";
    project
        .write("utf16.csv", format!("\u{FEFF}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("1250.csv", encoding_rs::WINDOWS_1250.encode(saved).0);
    let row = |cells: [&str; 3]| {
        format!("<row>{}</row>", cells.map(|cell| format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>")).concat())
    };
    let rows = row(["Title", "Date", "Text"])
        + &row(["Přívoz", "2024-03-04", "Žaloba se zamítá, protože řeka zamrzla a přívoz nejezdil."]);
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    project.write(
        "book.xlsx",
        zip(&[
            ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
            ("xl/workbook.xml", br#"<workbook><sheets><sheet name="s" sheetId="1" r:id="r"/></sheets></workbook>"#),
            ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/s.xml").as_bytes()),
            ("xl/worksheets/s.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
        ]),
    );
    for name in ["utf16.csv", "1250.csv", "book.xlsx"] {
        assert_eq!(titles(&project, &[name]), titles(&project, &["clean.csv"]), "{name}");
    }
    project.write("unclear.csv", "date,text\n03/04/2024,Denied.\n");
    assert!(project.run(&["extract", "unclear.csv"]).stderr.contains("ambiguous"));
}

#[test]
fn metadata_names_a_file_and_makes_it_citable() {
    let project = Project::new();
    project.write("in/a.txt", "See 902 U.S. 1.");
    project.write("in/b.txt", "Denied.");
    project.write("about.csv", "File,Title,Citations,Jurisdiction\nb,Orr v. Pike,902 U.S. 1,us\ntypo.txt,Lost,,\n");
    let run = project.run(&["ingest", "in", "--metadata", "about.csv"]);
    assert!(run.stderr.contains("no document matches row 3"), "{run:?}");
    assert_eq!(project.rows("SELECT ?title { ?a cito:cites/dcterms:title ?title }"), ["Orr v. Pike"]);
}

#[test]
fn rdf_files_become_named_graphs_and_are_replaced_whole() {
    let project = Project::new();
    for note in ["first", "second"] {
        project.write("notes.ttl", format!("<urn:x:a> <urn:x:note> '{note}' ."));
        project.ok(&["ingest", "notes.ttl"]);
        assert_eq!(project.rows("SELECT ?note { GRAPH ?g { ?s <urn:x:note> ?note } }"), [note]);
    }
    let entities: String =
        (1..12).map(|level| format!("<!ENTITY e{level} \"{}\">", format!("&e{};", level - 1).repeat(10))).collect();
    let root = r#"<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:value="&e11;"/></rdf:RDF>"#;
    project.write("bomb.rdf", format!("<!DOCTYPE rdf:RDF [<!ENTITY e0 \"lol\">{entities}]>{root}"));
    let run = project.run(&["ingest", "bomb.rdf"]);
    assert!(run.status == 1 && run.stderr.contains("entit"), "{run:?}");
}
