//! `export TABLE`.

use std::collections::{BTreeMap, BTreeSet};

use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use crate::support::Project;

fn rows(project: &Project, table: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(project.ok(&["export", table]).as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_tables_join_and_parquet_has_the_same_rows() {
    let project = Project::with_everything();
    let names = ["documents", "provisions", "mentions", "citations", "frames", "topics", "forecasts", "lineage"];
    let tables = names.map(|name| rows(&project, name));
    let ids = |table: usize, column: &str| tables[table].iter().map(|row| row[column].clone()).collect::<BTreeSet<_>>();
    let targets = [("work", ids(0, "work")), ("document", ids(0, "document")), ("provision", ids(1, "provision"))];
    for (name, table) in names.iter().zip(&tables) {
        for (column, value) in table.iter().flatten().filter(|(_, value)| !value.is_empty()) {
            let target = targets.iter().find(|(id, _)| column.ends_with(id));
            assert!(target.is_none_or(|(_, ids)| ids.contains(value)), "{name}.{column}: {value}");
        }
        project.write("table", project.command(&["export", name, "--format", "parquet"]).output().unwrap().stdout);
        let parquet = SerializedFileReader::new(std::fs::File::open(project.path("table")).unwrap()).unwrap();
        let cells = |row: parquet::record::Row| {
            row.get_column_iter().filter(|(_, cell)| **cell != parquet::record::Field::Null).count()
        };
        let filled: Vec<_> = parquet.get_row_iter(None).unwrap().map(|row| cells(row.unwrap())).collect();
        assert!(!filled.is_empty() && filled.len() == table.len(), "{name}");
        assert!(
            filled
                .iter()
                .zip(table)
                .all(|(&filled, row)| filled >= row.values().filter(|value| !value.is_empty()).count()),
            "{name}"
        );
    }
    let edges = tables[3].iter().map(|row| format!("{},{}", row["work"], row["cited_work"]));
    assert_eq!(crate::support::sorted(edges), project.rows("SELECT ?a ?b { ?a cito:cites ?b }"));
}

#[test]
fn no_cell_is_a_formula() {
    let project = Project::new();
    let titles = ["=1+1", "@SUM(A1)", "a;=1+1", "+1", "-1", "Plain - title"];
    project.ingest(
        &titles
            .iter()
            .enumerate()
            .map(|(id, title)| json!({"id": id, "title": title, "text": "Text."}))
            .collect::<Vec<_>>(),
    );
    let written: Vec<_> = rows(&project, "documents").into_iter().map(|row| row["title"].clone()).collect();
    assert_eq!(written, ["'=1+1", "'@SUM(A1)", "a;'=1+1", "'+1", "'-1", "Plain - title"]);
    assert!(project.ok(&["export", "forecasts"]).starts_with("work,date,"));
    assert_eq!(
        [&["export", "--format", "csv"][..], &["export", "frames", "--format", "trig"]]
            .map(|call| project.run(call).status),
        [2, 2]
    );
}

/// util-linux's `script` gives the program a terminal.
#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_a_table_wraps_its_prose_and_keeps_its_iris_whole() {
    let (project, title) = (Project::new(), "A long title, ".repeat(15));
    project.ingest(&[serde_json::json!({"id": "a", "title": title, "text": "Denied."})]);
    project.write("q.rq", "SELECT ?work ?title { ?work a jg:Decision ; dcterms:title ?title }");
    let line = format!("stty cols 80 rows 24; '{}' query q.rq 2>/dev/null", env!("CARGO_BIN_EXE_jurigraph"));
    let mut script = std::process::Command::new("script");
    script.args(["-qec", &line, "/dev/null"]).current_dir(project.path("")).env_remove("JURIGRAPH_STORE");
    let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
    assert!(shown.lines().all(|line| line.len() <= 80) && shown.matches("title,").count() == 15, "{shown}");
    assert!(shown.contains("http://localhost:7878/id/local/c.jsonl/a "), "{shown}");
    assert_eq!(project.ok(&["query", "q.rq"]).lines().count(), 2);
}
