//! Cleaning, issues and parties. All wording is invented.

use jurigraph_document::Metadata;
use jurigraph_treaties::{Clause, Party, clauses, issues, parties_of};

fn titled(title: &str) -> Metadata {
    Metadata { title: Some(title.into()), ..Metadata::default() }
}

fn clause(text: &str) -> Clause {
    clauses(&titled("Investment Agreement"), text, &[]).remove(0)
}

#[test]
fn footnotes_their_marks_and_signatures_go_but_other_numbers_stay() {
    for (written, expected) in [
        (
            "1. It binds there;1 and here.2\n\n1 For clarity, no.\n2  See Annex I.\n\n2. It ends.",
            "1. It binds there; and here.\n2. It ends.",
        ),
        ("Except:\n17, 18\n(a) \tfor a purpose14 (Scope).3", "Except:\n(a) for a purpose (Scope)."),
        ("1 Each Party acts.\n2 No Party errs.", "1 Each Party acts.\n2 No Party errs."),
        ("1. One.\n2 Two.\n3. Three.", "1. One.\n2 Two.\n3. Three."),
        ("It ends on\n31 December 1995.", "It ends on\n31 December 1995."),
        ("See Article12, paragraph3 and 9.4 on 5 m2 of CO2.", "See Article12, paragraph3 and 9.4 on 5 m2 of CO2."),
        (
            "It is in line with the\nTRIPS rules as they\nstand; and\nship means a boat.",
            "It is in line with the TRIPS rules as they stand; and\nship means a boat.",
        ),
        ("It ends. IN WITNESS WHEREOF we sign.", "It ends."),
    ] {
        assert_eq!(clause(written).text, expected);
    }
}

#[test]
fn a_body_alone_gives_its_issues() {
    for (text, expected) in [
        ("No Party may nationalise a mine, save for a public purpose.", "expropriation"),
        ("EachParty shall permit all transfers.", "transfers"),
        ("Treatment is no less favorable than that of investors of any non-Party.", "most-favoured-nation"),
        ("A disputing investor and the disputing Party each name one of three arbitrators.", "isds-arbitrators"),
        (
            "Each gives fair and equitable treatment, and shall observe any obligation.",
            "umbrella fair-and-equitable-treatment",
        ),
        ("The flag is blue.", ""),
    ] {
        let mut found: Vec<_> = clause(text).issues.iter().map(|issue| issue.id).collect();
        found.sort_by_key(|id| *id != "umbrella");
        assert_eq!(found.join(" "), expected, "{text}");
    }
}

#[test]
fn a_heading_overrules_the_body() {
    let headed = Clause { heading: Some("Subrogation".into()), ..clause("No Party may expropriate.") };
    assert_eq!(issues::classify(&headed)[0].id, "subrogation");
}

#[test]
fn every_issue_has_one_id_and_an_area_that_comes_before_it() {
    for issue in issues::scheme() {
        assert_eq!(issues::by_id(issue.id), Some(issue));
        assert!(
            issue.area.is_none_or(|area| issues::by_id(area).is_some_and(|area| area.rank < issue.rank)),
            "{}",
            issue.id
        );
    }
    let meant = |name: &str| {
        issues::meant_by(&[name.into()]).map(|issues| issues.iter().map(|issue| issue.id).collect::<Vec<_>>())
    };
    assert_eq!(meant("MFN").unwrap(), ["most-favoured-nation"]);
    assert_eq!(meant("State-State dispute settlement").unwrap(), ["state-disputes", "panel-procedure"]);
    assert!(meant("weather").is_err());
}

#[test]
fn a_country_is_known_by_its_codes_and_names() {
    for written in ["NLD", "nl", " netherlands ", "The Kingdom of the Netherlands", "Pays-Bas", "the netherlands"] {
        assert_eq!(Party::named(written).code, "NLD", "{written}");
    }
    assert_eq!(
        Party::named("New Guinea Company"),
        Party { code: "new-guinea-company".into(), name: "New Guinea Company".into() }
    );
}

#[test]
fn a_title_gives_the_parties_only_if_it_names_two() {
    let codes = |title| parties_of(&[titled(title)]).into_iter().map(|party| party.code).collect::<Vec<_>>();
    assert_eq!(codes("Agreement between Papua New Guinea and the Republic of Niger"), ["NER", "PNG"]);
    assert_eq!(codes("Verdrag tussen het Koninkrijk der Nederlanden en de Republiek Estland"), ["EST", "NLD"]);
    assert_eq!(codes("Convention of Luxembourg"), [""; 0]);
}
