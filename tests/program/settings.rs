//! The configuration file, the logs and the exit status.

use serde_json::Value;

use crate::support::{Project, SAMPLE, parse_lines};

#[test]
fn the_file_gives_defaults_that_the_environment_and_the_command_line_override() {
    let project = Project::new();
    let settings = "store = 'configured'\n[ingest]\nbase_iri = 'https://law.example.org/'\nformat = 'json'\n\
                    [serve]\ncors = ['https://a.example', 'https://b.example']\nquery-timeout = 2.5\n[remove]\npurge-later = true";
    project.write("jurigraph.toml", format!("\u{FEFF}{}", settings.replace('\n', "\r\n")));
    assert!(project.ok(&["ingest", SAMPLE]).starts_with('{'));
    assert!(project.ok(&["ingest", SAMPLE, "--format", "text"]).starts_with("0 stored"));
    project.ok(&["remove", "local/sample/order-1"]);
    let status = project.ok(&["status"]);
    assert!(["configured", "https://law.example.org/", "Purge"].iter().all(|words| status.contains(words)), "{status}");
    let reply = project.start(&["serve"]).send("", &[("origin", "https://b.example")], None);
    assert_eq!(reply.header("access-control-allow-origin"), "https://b.example");

    let output = project.command(&["status"]).env("JURIGRAPH_STORE", "from-the-environment").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no store in from-the-environment"));
    project.write("other.toml", "store = 'other'");
    assert!(project.run(&["status", "--config", "other.toml"]).stderr.contains("no store in other"));
}

#[test]
fn a_mistake_in_the_file_is_named() {
    let project = Project::new();
    for (settings, message) in [
        ("bind = 'x'", "no option `bind`"),
        ("[serv]", "no command `serv`"),
        ("[serve]\nquery-timeout = 'soon'", "invalid value 'soon'"),
        ("threads = [1, 2]", "takes one value"),
        ("store =", "line 1"),
    ] {
        project.write("a.toml", settings);
        let run = project.run(&["--config=a.toml", "status"]);
        assert!(run.status == 2 && run.stderr.contains("a.toml") && run.stderr.contains(message), "{run:?}");
    }
    assert_eq!(project.run(&["status", "--config", "missing.toml"]).status, 2);
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/systemd/jurigraph.toml");
    project.ok(&["extract", SAMPLE, "--config", shipped]);
}

#[test]
fn logs_can_be_json_and_can_be_cut_by_level() {
    let project = Project::new();
    project.write("empty.txt", "");
    let logs = |arguments: &[&str]| -> Vec<Value> {
        let run = project.run(&[arguments, &["--log-format", "json"]].concat());
        parse_lines(&run.stderr)
    };
    let [failure, summary] = &logs(&["extract", "empty.txt"])[..] else { panic!("not two lines") };
    assert_eq!([&failure["level"], &failure["file"], &summary["level"]], ["ERROR", "empty.txt", "INFO"]);
    assert!(failure["timestamp"].is_string());
    assert_eq!(logs(&["extract", "empty.txt", "--log-level", "warn"]).len(), 1);
    assert!(logs(&["status"])[0]["message"].as_str().unwrap().contains("no store"));
    assert!(logs(&["export", "--format", "csv"])[0]["message"].as_str().unwrap().contains("for a table"));
    project.write("note.txt", "See Directive 95/46/EC.");
    assert_eq!(logs(&["link", "note.txt"])[0]["message"], "1 references, 1 with an address");
}

#[test]
fn naming_what_is_not_there_is_a_wrong_call_in_every_command() {
    let project = Project::with_everything();
    for call in [
        &["topics", "of", "absent"][..],
        &["treaties", "compare", "absent"],
        &["frames", "export", "absent"],
        &["correct", "absent", "--text", "x", "--suppress"],
        &["query", "absent query.rq"],
    ] {
        let run = project.run(call);
        assert!(run.status == 2 && run.stderr.contains("absent"), "{run:?}");
    }
}
