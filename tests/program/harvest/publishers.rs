//! Each source's own lists and files.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;

use super::{Publisher, ok, refusal, works};
use crate::support::{Project, SAMPLE};

/// Harvests twice, and gives the works. The second run must fetch nothing.
#[track_caller]
fn harvested(publisher: &Publisher, project: &Project, arguments: &[&str]) -> Vec<String> {
    publisher.ok(project, arguments);
    assert!(publisher.ok(project, arguments).starts_with("0 fetched"));
    works(project)
}

#[test]
fn dutch_statutes_come_in_all_their_versions() {
    const FILES: [&str; 3] = ["BWBR9990001_2019-01-01", "BWBR9990001_2021-07-01", "BWBR9990002_2021-07-01"];
    let publisher = Publisher::new(|request, earlier| {
        if let Some(file) = request.target.strip_prefix("/bwb/") {
            return ok(fs::read(format!("{SAMPLE}/{file}")).unwrap());
        }
        let start: usize = request.parameter("startRecord").parse().unwrap();
        let records = FILES.iter().skip(start - 1).take(if start == 3 && earlier == 0 { 0 } else { 2 }).map(|file| {
            let about = format!("<d:identifier>{}</d:identifier><d:modified>2021-07-20</d:modified>", &file[..11]);
            format!("<record>{about}<d:locatie_toestand>/bwb/{file}.xml</d:locatie_toestand></record>")
        });
        let records = format!("<numberOfRecords>3</numberOfRecords><records>{}</records>", records.collect::<String>());
        ok(format!("<searchRetrieveResponse xmlns:d='urn:d'>{records}</searchRetrieveResponse>"))
    });
    let project = Project::new();
    assert_eq!(harvested(&publisher, &project, &["dutch-statutes"]), ["nl/bwb/BWBR9990001", "nl/bwb/BWBR9990002"]);
    assert_eq!(project.rows("SELECT ?date { ?e eli:version_date ?date }").len(), 3);
    assert_eq!(publisher.asked_for("sru/Search").pop().unwrap().parameter("query"), "dcterms.modified>=2021-07-13");
}

#[test]
fn czech_decisions_come_by_day_and_a_day_with_a_gap_is_read_again() {
    let item = |n: u32| {
        json!({"ecli": format!("ECLI:CZ:OSXX:2090:{n}.C.1.2090.1"), "jednaciCislo": format!("{n} C 1/2020-30"),
               "soud": "Okresní soud v Lhotě", "datumVydani": "2024-01-05", "odkaz": format!("/api/finaldoc/{n}")})
    };
    let publisher = Publisher::new(move |request, earlier| {
        let page = |items| ok(json!({"items": items, "totalPages": 3, "totalElements": 3}).to_string());
        match &*request.target {
            "/api/opendata/2024/2/1?page=0" => page(vec![item(1)]),
            "/api/opendata/2024/2/1?page=1" => page(Vec::from_iter((earlier > 2).then(|| item(2)))),
            "/api/opendata/2024/2/1?page=2" => page(vec![item(3)]),
            "/api/opendata/2024/2/20?page=0" => ok(json!({"items": [item(4)], "totalPages": 1}).to_string()),
            "/api/opendata/2024/2/2?page=0" => ok(json!({"items": [], "totalPages": 0}).to_string()),
            "/api/finaldoc/1" => ok(json!({"header": null, "verdictText": "Viz č. j. 3 C 1/2020-30."}).to_string()),
            target if target.starts_with("/api/finaldoc") => {
                ok(json!({"verdict": [{"texts": [{"text": "Žaloba se "}, {"text": "zamítá."}]}]}).to_string())
            }
            _ => refusal("404 Not Found"),
        }
    });
    let (project, arguments) = (Project::new(), ["czech-courts", "--since", "2024-02-01", "--until", "2024-02-21"]);
    let run = publisher.harvest(&project, &arguments);
    assert!(run.stdout.starts_with("3 fetched") && run.stderr.contains("shorter than it says"), "{run:?}");
    assert_eq!(harvested(&publisher, &project, &arguments).len(), 4);
    assert_eq!(publisher.asked_for("2024/2/2?").len(), 2);
    assert_eq!(
        project.rows("SELECT ?title { ?a cito:cites/dcterms:title ?title }"),
        ["\"Okresní soud v Lhotě, 3 C 1/2020-30\""]
    );
    assert!(
        project.start(&["serve"]).get("doc/ecli/ECLI:CZ:OSXX:2090:2.C.1.2090.1").body.contains("Žaloba se zamítá.")
    );
}

#[test]
fn uk_legislation_follows_the_feed_and_takes_a_pdf_where_there_is_no_text() {
    let entry = |n, links| {
        let about = format!("<id>urn://publisher/id/ukpga/2090/{n}</id><title>Ferries (No. {n}) Act 2090</title>");
        format!(
            "<entry>{about}<updated>2024-01-01T00:00:00Z</updated><link href='/ukpga/2090/{n}/data.xml'/>{links}</entry>"
        )
    };
    let act = |n, body| {
        let about = format!(
            "<DocumentMainType Value='UnitedKingdomPublicGeneralAct'/><Year Value='2090'/><Number Value='{n}'/>"
        );
        ok(format!("<Legislation><Metadata>{about}</Metadata>{body}</Legislation>"))
    };
    let pdf = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
               3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R\
               /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n\
               4 0 obj<</Length 83>>stream\nBT/F 12 Tf 50 700 Td(The master of a ferry must keep a log of all the crossings.)Tj ET\n\
               endstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF";
    let publisher = Publisher::new(move |request, _| match &*request.target {
        "/ukpga/2090/data.feed" => ok(format!("<feed><link rel='next' href='?page=2'/>{}</feed>", entry(1, ""))),
        "/ukpga/2090/data.feed?page=2" => ok("<feed><link rel='next' href='?page=3'/></feed>"),
        "/ukpga/2090/data.feed?page=3" => ok(format!("<feed>{}</feed>", entry(2, "<link href='/pdfs/2.pdf'/>"))),
        "/ukpga/2090/1/data.xml" => refusal("307 Temporary Redirect\r\nLocation: enacted/data.xml"),
        "/ukpga/2090/1/enacted/data.xml" => {
            act(1, "<Primary><Body><P><Text>Ferries are free.</Text></P></Body></Primary>")
        }
        "/ukpga/2090/2/data.xml" => act(2, ""),
        "/pdfs/2.pdf" => ok(pdf),
        _ => refusal("404 Not Found"),
    });
    let project = Project::new();
    assert_eq!(
        harvested(&publisher, &project, &["legislation-gov-uk", "ukpga/2090"]),
        ["uk/ukpga/2090/1", "uk/ukpga/2090/2"]
    );
    assert_eq!(
        project.rows("SELECT ?title { <id/uk/ukpga/2090/2> dcterms:title ?title }"),
        ["Ferries (No. 2) Act 2090"]
    );
}

#[test]
fn a_volume_of_the_caselaw_access_project_gives_each_case_once() {
    let publisher = Publisher::new(|request, _| {
        let Some(volume) = request.target.strip_prefix("/us/").and_then(|file| file.strip_suffix(".zip")) else {
            return ok(
                json!([{"volume_number": "901"}, {"volume_number": "901", "volume_folder": "901-2"}]).to_string()
            );
        };
        let case = json!({"id": volume.len(), "casebody": {"opinions": [{"text": "Affirmed."}]}}).to_string();
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in
            [("json/1.json", &*case), ("html/1.html", "<p>Affirmed."), ("metadata/CasesMetadata.json", "[]")]
        {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
        ok(zip.finish().unwrap().into_inner())
    });
    let project = Project::new();
    assert_eq!(harvested(&publisher, &project, &["cap", "us/901"]), ["cap/3"]);
    project.ok(&["remove", "cap/3"]);
    publisher.ok(&project, &["cap", "us", "--refetch"]);
    assert_eq!(works(&project), ["cap/5"]);
}

#[test]
fn govinfo_gives_prints_and_outcomes() {
    let publisher = Publisher::new(|request, _| {
        let folder = |name| ok(json!({"files": [{"name": name, "folder": true}]}).to_string());
        let files = |name| {
            let file = |ending| json!({"link": format!("/files/{name}.{ending}"), "formattedLastModifiedTime": "01-Feb-2024 10:00"});
            ok(json!({"files": [file("xml"), file("zip")]}).to_string())
        };
        match request.target.trim_start_matches("/bulkdata/json") {
            "/files/BILLS-990hr7ih.xml" => ok("<bill><form><congress>990th</congress><legis-num>H. R. 7</legis-num>\
                <action><action-date>January 9, 2024</action-date></action></form><legis-body>Ferries are free.</legis-body></bill>"),
            "/files/BILLSTATUS-990hr7.xml" => {
                ok("<billStatus><bill><number>7</number><type>HR</type><congress>990</congress>\
                <title>Free Ferries Act</title></bill></billStatus>")
            }
            _ if !request.headers.contains("accept: application/json") => refusal("406 Not Acceptable"),
            "/BILLS/990" => folder("1"),
            "/BILLS/990/1" | "/BILLSTATUS/990" => folder("hr"),
            "/BILLS/990/1/hr" => files("BILLS-990hr7ih"),
            "/BILLSTATUS/990/hr" => files("BILLSTATUS-990hr7"),
            _ => refusal("404 Not Found"),
        }
    });
    let project = Project::new();
    assert_eq!(harvested(&publisher, &project, &["govinfo", "990"]), ["us/bill/990/hr/7"]);
    assert_eq!(project.rows("SELECT ?source { ?e dcterms:source ?source }").len(), 2);
    assert!(publisher.ok(&project, &["govinfo", "990/1/hr"]).starts_with("0 fetched"));
}
