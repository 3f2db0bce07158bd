//! What all sources share: the cursor, the rate, retries and deletions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Court, Publisher, ok, refusal, works};
use crate::removal::NAME;
use crate::support::{Process, Project, eventually};

#[test]
fn daily_harvests_take_what_is_new_and_purge_what_is_deleted_or_replaced() {
    let (project, court) = (Project::new(), Court::with(3));
    court.publish(4, 4, Some(&format!("Zie ECLI:NL:HR:2090:{}.", NAME.to_uppercase().split_at(20).0)));
    court.publish(5, 5, Some(NAME));
    let publisher = court.serve();
    assert!(publisher.ok(&project, &["rechtspraak", "--contact", "me@example.org"]).starts_with("5 fetched: 5 stored"));
    let requests = publisher.asked_for("");
    assert!(requests[0].headers.contains("user-agent: jurigraph/") && requests[0].headers.contains("me@example.org"));
    assert!(requests[requests.len() - 1].at - requests[1].at > Duration::from_millis(60 * (requests.len() as u64 - 2)));
    let terms = project
        .rows("SELECT * { ?e eli:realizes <id/ecli/ECLI:NL:HR:2090:1> ; dcterms:source ?s ; dcterms:license ?l }");
    assert!(terms[0].contains("/uitspraken/content?id=ECLI:NL:HR:2090:1") && terms[0].contains("publicdomain/zero"));
    assert!(publisher.ok(&project, &["rechtspraak"]).starts_with("0 fetched"));
    assert!(publisher.asked_for("zoeken").pop().unwrap().parameter("modified").starts_with("2024-03-05"));

    let replaced = NAME.to_uppercase();
    let replaced = &replaced.as_bytes()[..20];
    assert!(!project.files_with(replaced).is_empty() && !project.files_with(NAME.as_bytes()).is_empty());
    project.ok(&["remove", "ECLI:NL:HR:2090:2"]);
    court.publish(2, 6, Some("Herzien."));
    court.publish(4, 6, Some("Geanonimiseerd."));
    court.publish(5, 7, None);
    let summary = publisher.ok(&project, &["rechtspraak"]);
    assert_eq!(summary, "1 fetched: 1 stored (1 replaced), 0 unchanged, 1 deleted, 1 skipped, 0 failed\n");
    assert_eq!(works(&project), [1, 3, 4].map(|n| format!("ecli/ECLI:NL:HR:2090:{n}")));
    assert!(project.files_with(replaced).is_empty() && project.files_with(NAME.as_bytes()).is_empty());

    court.publish(5, 8, Some("Geanonimiseerd."));
    publisher.ok(&project, &["rechtspraak", "--refetch"]);
    assert_eq!(works(&project), [1, 3, 4, 5].map(|n| format!("ecli/ECLI:NL:HR:2090:{n}")));
    assert!(project.ok(&["status"]).contains("rechtspraak: last completed"));
}

#[test]
fn passing_faults_are_waited_out() {
    let (project, court) = (Project::new(), Court::with(3));
    let publisher =
        Publisher::new(move |request, earlier| match (request.parameter("id"), request.parameter("from"), earlier) {
            ("ECLI:NL:HR:2090:1", _, 0) => refusal("429 Too Many Requests\r\nRetry-After: 2"),
            ("ECLI:NL:HR:2090:2", _, 0) => refusal("503 Service Unavailable"),
            ("ECLI:NL:HR:2090:2", _, 1) => ok("<!doctype html><p>Down for maintenance"),
            (_, "2", 0) => ok("<feed><subtitle>Aantal gevonden ECLI's: 3</subtitle></feed>"),
            _ => court.answer(request),
        });
    assert!(publisher.ok(&project, &["rechtspraak"]).starts_with("3 fetched: 3 stored"));
    let pauses =
        |id| publisher.asked_for(id).windows(2).map(|pair| (pair[1].at - pair[0].at).as_secs()).collect::<Vec<_>>();
    assert!(matches!((&pauses("2090:1")[..], &pauses("2090:2")[..]), ([(2..)], [(1..), (2..)])));
}

#[test]
fn what_a_run_misses_the_next_one_gets() {
    let (project, court, is_broken) = (Project::new(), Court::with(6), Arc::new(AtomicBool::new(true)));
    let is_still_broken = Arc::clone(&is_broken);
    let publisher = Publisher::new(move |request, _| match (request.parameter("id"), request.parameter("from")) {
        _ if !is_still_broken.load(Ordering::Relaxed) => court.answer(request),
        ("ECLI:NL:HR:2090:1", _) => refusal("500 Internal Server Error"),
        ("ECLI:NL:HR:2090:2", _) => ok("<open-rechtspraak/>"),
        (_, "4") => refusal("503 Service Unavailable\r\nRetry-After: 86400"),
        _ => court.answer(request),
    });
    let run = publisher.harvest(&project, &["rechtspraak", "--retries", "0"]);
    assert!(run.status == 1 && run.stdout.contains("3 failed") && run.stderr.contains("1440 minutes"), "{run:?}");
    assert_eq!(works(&project).len(), 2);

    is_broken.store(false, Ordering::Relaxed);
    assert!(publisher.ok(&project, &["rechtspraak", "--limit", "1"]).contains("more to do"));
    assert!(publisher.ok(&project, &["rechtspraak"]).starts_with("3 fetched: 3 stored"));
    assert_eq!((works(&project).len(), publisher.asked_for("2090:3").len()), (6, 1));
}

#[test]
fn a_killed_harvest_resumes_and_two_do_not_run_at_once() {
    let (project, publisher) = (Project::new(), Court::with(5).serve());
    let slow = ["harvest", "rechtspraak", "--url", &publisher.url, "--rate", "0.5"];
    let harvest = Process(project.command(&slow).spawn().unwrap());
    eventually("it has begun", || !publisher.asked_for("content").is_empty());
    assert!(publisher.harvest(&project, &["rechtspraak"]).stderr.contains("another harvest"));
    drop(harvest);
    publisher.ok(&project, &["rechtspraak"]);
    assert_eq!(works(&project).len(), 5);
}

#[test]
fn a_plan_that_cannot_work_is_refused_before_any_request() {
    let (project, publisher) = (Project::new(), Court::with(1).serve());
    for (arguments, message) in [
        (&["govinfo"][..], "name a Congress"),
        (&["cap", "../x"], "name a reporter"),
        (&["rechtspraak", "2024"], "takes no selection"),
        (&["rechtspraak", "--since", "2024"], "whole date"),
        (&["govinfo", "119", "--since", "2024-01-01"], "no dates"),
    ] {
        let run = publisher.harvest(&project, arguments);
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
    assert!(publisher.asked_for("").is_empty() && !project.path("jurigraph-store").exists());
}
