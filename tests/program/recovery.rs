//! Kills, lost folders, concurrent writers and purges.

use std::fs;
use std::process::Command;
use std::time::Instant;

use serde_json::json;

use crate::removal::NAME;
use crate::support::{Process, Project, decision, eventually, json_lines};

fn chain(range: std::ops::Range<u32>) -> String {
    let link =
        |n: u32| decision(&n.to_string(), &[&format!("901 U.S. {}", n + 1)], &format!("See 901 U.S. {}.", n + 2));
    json_lines(&range.map(link).collect::<Vec<_>>())
}

#[test]
fn an_ingest_killed_at_any_stage_loses_nothing_and_a_rerun_completes_it() {
    let clean = Project::with_sample();
    clean.write("c.jsonl", chain(0..400));
    clean.ok(&["ingest", "c.jsonl"]);

    let stages: [&dyn Fn(&Project) -> bool; 3] = [
        &|_| true,
        &|project| project.library().query_row("SELECT count(*) > 100 FROM documents", [], |row| row.get(0)).unwrap(),
        &|project| project.path("jurigraph-store/graph/working").exists(),
    ];
    for has_reached_stage in stages {
        let project = Project::with_sample();
        project.write("c.jsonl", chain(0..400));
        let mut ingest = Process(project.command(&["ingest", "c.jsonl"]).spawn().unwrap());
        while !has_reached_stage(&project) && ingest.0.try_wait().unwrap().is_none() {}
        drop(ingest);

        assert_eq!(project.rows("SELECT ?n { <id/courtlistener/9990000001> jg:citedByCount ?n }").len(), 1);
        project.assert_graph_matches_library();
        project.ok(&["ingest", "c.jsonl"]);
        assert_eq!(project.dump(), clean.dump());
    }
}

/// Runs each command that writes after `mishap`, which gets it and the seconds that a clean run takes.
fn survives(rounds: usize, mut mishap: impl FnMut(&Project, &[&str], f64)) {
    let prepared = || {
        let project = Project::new();
        project.write("c.jsonl", format!("{}{}\n", chain(0..20), json!({"id": "secret", "title": NAME, "text": NAME})));
        project.ok(&["ingest", "c.jsonl"]);
        project.write("c.jsonl", chain(10..40).replace("See", "Compare"));
        project
    };
    let removing = ["remove", "local/c.jsonl/secret", "local/c.jsonl/3"];
    for command in [&["ingest", "c.jsonl"][..], &removing, &["rebuild", "--base-iri", "https://law.example.org/"]] {
        let (clean, start) = (prepared(), Instant::now());
        clean.ok(command);
        let seconds = start.elapsed().as_secs_f64();
        for _ in 0..rounds {
            let project = prepared();
            mishap(&project, command, seconds);
            let sql = "SELECT count(*) FROM documents JOIN contents ON document = id";
            assert!(project.library().query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() >= 19);
            project.ok(&["check"]);
            project.ok(command);
            assert_eq!(project.dump(), clean.dump());
            assert_eq!(project.files_with(NAME.as_bytes()).is_empty(), command == removing);
        }
    }
}

#[test]
fn a_kill_at_a_random_moment_costs_only_a_rerun() {
    let mut chance = fastrand::Rng::with_seed(1);
    survives(3, |project, command, seconds| {
        let _killed = Process(project.command(command).spawn().unwrap());
        std::thread::sleep(std::time::Duration::from_secs_f64(seconds * chance.f64()));
    });
}

#[test]
fn a_write_that_finds_no_room_gives_an_error_and_costs_only_a_rerun() {
    // No file may grow past this many blocks. The first stops the library, and the second lets a small change through.
    let (mut limits, mut failures) = ([70, 160].into_iter().cycle(), 0);
    survives(2, |project, command, _| {
        let script = format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", limits.next().unwrap());
        let mut limited = Command::new("bash");
        limited.args(["-c", &script, "-", env!("CARGO_BIN_EXE_jurigraph")]).args(command);
        let output = limited.args(["--store", "jurigraph-store"]).current_dir(project.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(String::from_utf8_lossy(&output.stderr).contains("error: ").into()));
        failures += usize::from(!output.status.success());
    });
    assert!(failures >= 3);
}

#[test]
fn the_search_index_recovers_from_a_kill_just_before_its_commit() {
    let project = Project::with_sample();
    let state = project.path("jurigraph-store/search/meta.json");
    let before = fs::read(&state).unwrap();
    project.ok(&["remove", "local/sample/order-1", "--purge-later"]);
    fs::write(state, before).unwrap();
    project.ok(&["check"]);
}

#[test]
fn check_finds_one_changed_byte_in_any_table_of_the_graph() {
    let project = Project::with_sample();
    project.ingest(&[decision("later", &[], "See 902 U.S. 1.")]);
    let files = walkdir::WalkDir::new(project.path("jurigraph-store/graph")).into_iter().flatten();
    let tables: Vec<_> =
        files.map(|file| file.into_path()).filter(|file| file.extension() == Some("sst".as_ref())).collect();
    assert!(tables.len() >= 4);
    for table in tables {
        let mut bytes = fs::read(&table).unwrap();
        let mut flip = || {
            bytes[10] ^= 1;
            fs::write(&table, &bytes).unwrap();
        };
        flip();
        let run = project.run(&["check"]);
        assert!(run.status == 1 && (run.stdout + &run.stderr).contains("is damaged"), "{table:?}");
        flip();
    }
    project.ok(&["check"]);
}

#[test]
fn deleted_projections_are_made_again() {
    let mut folders = ["graph", "search"].into_iter().cycle();
    survives(2, |project, _, _| {
        let _ = fs::remove_dir_all(project.path("jurigraph-store").join(folders.next().unwrap()));
    });
}

#[test]
fn readers_during_ingests_get_no_error_and_whole_documents() {
    let project = Project::new();
    let version = |n: usize| {
        let text = format!("Version {n}. {}", format!("See 90{n} U.S. 1. ").repeat(20));
        (0..30).map(|id| decision(&id.to_string(), &[], &text)).collect::<Vec<_>>()
    };
    project.ingest(&version(0));
    let server = project.start(&["serve"]);
    std::thread::scope(|threads| {
        let writer = threads.spawn(|| (1..5).for_each(|n| drop(project.ingest(&version(n)))));
        while !writer.is_finished() {
            let query =
                "SELECT (COUNT(*) AS ?n) { ?m jg:inDocument ?w ; jg:citedKey ?key ; jg:text ?t } GROUP BY ?w ?key";
            assert_eq!(server.query(query).body, format!("n\r\n{}", "20\r\n".repeat(30)));
            let page = server.get("doc/local/c.jsonl/7").body;
            let is_shown = |n| [format!("Version {n}."), format!("90{n} U.S. 1")].map(|words| page.contains(&words));
            assert_eq!((0..5).map(is_shown).filter(|shown| *shown != [false; 2]).collect::<Vec<_>>(), [[true; 2]]);
        }
    });
}

#[test]
fn two_ingests_at_once_lose_nothing() {
    let project = Project::new();
    project.write("a.jsonl", chain(0..150));
    project.write("b.jsonl", chain(150..300));
    let ingests = ["a.jsonl", "b.jsonl"].map(|file| project.command(&["ingest", file]).spawn().unwrap());
    assert!(ingests.into_iter().all(|ingest| ingest.wait_with_output().unwrap().status.success()));
    assert_eq!(project.rows("SELECT (COUNT(*) AS ?n) { ?a cito:cites ?b }"), ["299"]);
}

#[test]
fn the_graph_follows_the_library_when_it_is_deleted_or_the_library_is_put_back() {
    let project = Project::with_sample();
    fs::remove_dir_all(project.path("jurigraph-store/graph")).unwrap();
    project.assert_graph_matches_library();

    fs::copy(project.path("jurigraph-store/library.sqlite"), project.path("copy")).unwrap();
    project.ingest(&[decision("first", &[], "Affirmed.")]);
    fs::copy(project.path("copy"), project.path("jurigraph-store/library.sqlite")).unwrap();
    project.ingest(&[decision("other", &[], "Affirmed.")]);
    assert!(!project.dump().concat().replace("ns#first", "").contains("first"));
    project.assert_graph_matches_library();
}

#[test]
fn a_newer_format_or_a_foreign_file_is_refused() {
    let project = Project::with_sample();
    project.library().pragma_update(None, "user_version", 99).unwrap();
    let run = project.run(&["status"]);
    assert!(run.status == 1 && run.stderr.contains("format 99"), "{run:?}");

    project.write(
        "other/library.sqlite",
        "These are my notes, and they are long enough to fill a header of a hundred bytes. ".repeat(9),
    );
    assert!(project.run(&["status", "--store", "other"]).stderr.contains("not a Jurigraph library"));
    project.write("mine/graph/working/notes.txt", "Mine.");
    assert!(project.run(&["ingest", "x", "--store", "mine"]).stderr.contains("holds other files"));
}

#[test]
fn replaced_text_is_hidden_at_once_and_purged_from_every_file_when_due() {
    let project = Project::new();
    let server = project.start(&["serve"]);
    project.ingest(&[json!({"id": "a", "title": NAME, "text": format!("{NAME} is the claimant.")})]);
    let packed: Vec<u8> = project.library().query_row("SELECT text FROM contents", [], |row| row.get(0)).unwrap();
    let holders = |bytes: &[u8]| project.files_with(bytes);
    assert!(!holders(&packed).is_empty());

    project.ingest(&[json!({"id": "a", "title": "X", "text": "X is the claimant."})]);
    assert!(
        !server.get("doc/local/c.jsonl/a").body.contains(NAME)
            && !server.query("SELECT * { ?s ?p ?o }").body.contains(NAME)
    );
    assert!(holders(&packed).is_empty());
    assert!(!holders(NAME.as_bytes()).is_empty());
    assert!(project.ok(&["status"]).contains("Purge"));

    let moved =
        project.library().execute("UPDATE settings SET value = value - 86400 WHERE name = 'purge_at'", []).unwrap();
    assert_eq!(moved, 1);
    eventually("the name leaves every file", || holders(NAME.as_bytes()).is_empty());
    assert_eq!(server.query("SELECT ?title { ?w dcterms:title ?title }").body, "title\r\nX\r\n");
}
