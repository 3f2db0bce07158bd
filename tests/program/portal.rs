//! A real task on each page, in Chromium.

use fantoccini::actions::{InputSource, MouseActions, PointerAction};
use fantoccini::key::Key;
use serde_json::json;

use crate::browser::{Browser, visit};
use crate::support::{Project, decision};

async fn in_the_demo<F: Future<Output = ()> + Send + 'static>(task: impl FnOnce(Browser) -> F) {
    let project = Project::new();
    visit(&project, &project.start(&["demo", "--write-token", "open-sesame"]), task).await;
    assert!(!project.path("jurigraph-store").exists());
}

#[tokio::test]
async fn a_lawyer_searches_and_follows_citations() {
    in_the_demo(async |browser| {
        browser.open("").await;
        browser.check().await;
        browser.type_into("main input", &format!("ferries{}", Key::Enter)).await;
        browser.click("ul[@id='facet-kind']//a", "Decision").await;
        browser.containing("a", "Any kind").await;
        assert!(browser.text(".excerpt mark").await.to_lowercase().starts_with("ferr"));
        browser.check().await;

        browser.click("main//a", "Quill v. Rudd").await;
        let citation = browser.containing("article//a", "Id., at 13").await;
        let hover = PointerAction::MoveToElement { element: citation.clone(), duration: None, x: 0.0, y: 0.0 };
        browser.client.perform_actions(MouseActions::new("mouse".into()).then(hover)).await.unwrap();
        browser.containing("div[@id='preview']", "ORR v. PIKE FERRY CO.").await;
        citation.click().await.unwrap();
        browser.containing("h1", "ORR v. PIKE FERRY CO.").await;
        browser.find("#cited-by .excerpt mark").await;
        browser.check().await;

        browser.click("section[@id='cited-by']//a", "Vane Mills").await;
        assert_eq!(browser.text("article .ambiguous").await, "904 U.S. 950");
        assert_eq!(browser.text("article .unresolved").await, "940 F.4th 18");
        browser.click("article//a", "River Crossing Act").await;
        assert_eq!(browser.text(":target").await, "(2) ice endangers the boat.");

        browser.click("footer//a", "missing works").await;
        browser.containing("td", "us/usc/77").await;
        browser.check().await;
        browser.click("nav//a", "Courts").await;
        browser.check().await;
        browser.click("main//a", "Supreme Court").await;
        browser.containing("h2", "Most cited").await;
        browser.check().await;
    })
    .await;
}

#[tokio::test]
async fn a_statute_shows_its_frames_its_changes_and_who_cites_a_provision() {
    in_the_demo(async |browser| {
        browser.open("search?q=Veerpontenbesluit").await;
        browser.click("main//a", "Veerpontenbesluit").await;
        browser.click("article//a", "artikel 3a").await;
        assert!(browser.text(":target").await.starts_with("Artikel 3a Nachtvaart"));
        browser.click("section[@id='art_3a']//a", "Artikel 3").await;
        assert!(browser.text(":target").await.starts_with("Artikel 3 Intrekking"));
        browser.click("section[@id='art_3']//summary", "frame").await;
        let actor = browser.text("#art_3 p mark.actor").await;
        assert!(actor == "De veermeester" && browser.text("#art_3 .frame").await.contains("veermeester"), "{actor}");
        browser.check().await;

        browser.click("nav[@class='contents']//a", "Artikel 2").await;
        browser.click("section[@id='art_2']//a", "Cited by 1 work").await;
        browser.containing("ul[@id='cited-by']", "Veerpontenbesluit").await;
        browser.check().await;
        browser.find("h1 a").await.click().await.unwrap();
        browser.click("a", "what changed").await;
        assert_eq!(
            [browser.text(".change del").await.trim(), browser.text(".change ins").await.trim()],
            ["drie", "vijf"]
        );
        browser.check().await;
        browser.open("id/nl/bwb/BWBR9990001/nl@2021-07-01/~action_intrekken").await;
        browser.containing("td", "flint:hasAction").await;
        browser.check().await;
    })
    .await;
}

#[tokio::test]
async fn a_scholar_reads_topics_and_forecasts() {
    in_the_demo(async |browser| {
        browser.open("topics").await;
        browser.check().await;
        let label = browser.text(".cards a").await;
        browser.click("main//a", &label).await;
        browser.find("#topic-works .chart rect").await;
        browser.check().await;
        browser.find("#topic-works li a").await.click().await.unwrap();
        browser.containing("section[@id='topics']", &label).await;
        browser.find("#similar a").await;

        browser.click("nav//a", "Bills").await;
        let chance = browser.text("#forecasts .bar").await;
        browser.check().await;
        browser.find("#forecasts a").await.click().await.unwrap();
        assert_eq!(browser.text("#forecast h2").await, format!("Prediction {chance} chance of passing"));
        browser.containing("section[@id='forecast']", "later bills").await;
        browser.containing("section[@id='timeline']", "pending").await;
        browser.check().await;
    })
    .await;
}

#[tokio::test]
async fn a_negotiator_traces_a_clause_compares_treaties_and_drafts_one() {
    in_the_demo(async |browser| {
        browser.open("treaties").await;
        browser.check().await;
        assert_eq!(browser.find(".heat text").await.text().await.unwrap(), "1988 EREWHON–LILLIPUT");
        browser.find(".heat g:nth-of-type(3) a:nth-of-type(2) rect").await.click().await.unwrap();
        browser.find(".pair ins").await;
        browser.check().await;
        browser.find(".pair p:last-child a").await.click().await.unwrap();
        browser.find("#treaty").await;
        browser.check().await;
        browser.click("article//a", "Closest earlier text").await;
        browser.find(".timeline .self").await;
        browser.check().await;
        browser.open("countries").await;
        browser.check().await;
        browser.click("td/a", "Erewhon").await;
        browser.containing("h1", "Erewhon").await;
        browser.check().await;

        browser.open("draft?party=Erewhon&party=Utopia").await;
        let even = browser.text("#draft article").await;
        browser.type_into("fieldset:nth-of-type(2) [type=range]", &Key::Home).await;
        browser.containing("section[@id='draft']//li[1]", "100% of the power").await;
        let one_sided = browser.text("#draft article").await;
        browser.type_into("fieldset:nth-of-type(2) [type=range]", &Key::End).await;
        browser.type_into("fieldset:nth-of-type(1) [type=range]", &Key::Home).await;
        browser.containing("section[@id='draft']//li[2]", "100% of the power").await;
        assert!(even.contains("Article 1") && one_sided != browser.text("#draft article").await);
        browser.check().await;
    })
    .await;
}

#[tokio::test]
async fn an_editor_links_a_text_and_corrects_a_link_in_place() {
    in_the_demo(async |browser| {
        browser.open("link").await;
        browser.type_into("textarea", "As held in 901 U.S. 10, a toll is due.").await;
        browser.click("button", "Link it").await;
        browser.find("article a.citation").await;
        browser.check().await;
        browser.click("article//a", "901 U.S. 10").await;

        browser.click("section[@id='cited-by']//a", "Vane Mills").await;
        browser.click("label", "Correct links").await;
        browser.find("article .ambiguous").await.click().await.unwrap();
        browser.type_into("dialog [name=to]", "local/sample/order-2").await;
        browser.check().await;
        browser.type_into("dialog [name=token]", &format!("open-sesame{}", Key::Enter)).await;
        browser.containing("article//a[@title='Umber Barge Lines v. Wick']", "904 U.S. 950").await;
    })
    .await;
}

#[tokio::test]
async fn an_engineer_runs_an_example_and_writes_a_query_with_completion() {
    in_the_demo(async |browser| {
        browser.open("sparql").await;
        browser.click("aside//a", "Who cites a work").await;
        browser.type_into("[name='$work']", &format!("901 U.S. 10{}", Key::Enter)).await;
        browser.containing("h2", "3 rows").await;
        browser.check().await;
        let csv = browser.run("return fetch(document.querySelector('.choices a').href).then(reply => reply.text())").await;
        assert!(csv.as_str().unwrap().contains("Quill v. Rudd"), "{csv}");
        browser.find("#result a").await.click().await.unwrap();
        browser.find("article").await;

        browser.open("query?query=").await;
        browser.find("#editor").await.click().await.unwrap();
        let typed = browser.client.active_element().await.unwrap();
        typed.send_keys("ASK { ?f jg:probabilityOfPa").await.unwrap();
        let offered = "document.querySelector('#editor').shadowRoot.querySelector('[aria-selected]')?.textContent";
// CodeMirror takes no key for a list that has only just opened.
let waiting = format!("while ({offered} !== 'jg:probabilityOfPassing') await new Promise(go => setTimeout(go, 50)); await new Promise(go => setTimeout(go, 200))");
browser.run(&format!("return (async () => {{ {waiting} }})()")).await;
        typed.send_keys(&format!("{} ?p{}{}", Key::Tab, Key::Control, Key::Enter)).await.unwrap();
        browser.containing("table[@id='result']", "true").await;

        for page in ["ontology", "api"] {
            browser.open(page).await;
            browser.check().await;
        }
    })
    .await;
}

#[test]
fn markup_and_script_addresses_stay_text_on_every_page() {
    let (project, markup, script) = (Project::new(), "\"><img src=x onerror=alert(1)>", "javascript:alert(1)");
    let record = |id: &str, kind, date, text: String| {
        json!({"id": id, "kind": kind, "jurisdiction": "us", "language": "en", "title": markup, "court": markup,  "date": date,
            "parties": [markup, "Peru"], "sponsor": markup, "after": {"events": [[date, markup]]}, "text": text})
    };
    let treaty = |id, date| {
        record(
            id,
            "treaty",
            date,
            format!("Article 1 Expropriation {markup}\n\nNo Party shall expropriate an investment {markup} {id}."),
        )
    };
    let mut marked = record(markup, "decision", "2001-01-01", format!("{markup} 901 U.S. 1 {markup} 905 U.S. 5"));
    marked["citations"] = json!(["902 U.S. 1"]);
    project.ingest(&[
        marked,
        decision("plain", &["901 U.S. 1"], "See 902 U.S. 1."),
        record(
            "act",
            "statute",
            "2001-01-01",
            format!("SEC. 1. {markup}\n\nThe Secretary may sell {markup} to an operator."),
        ),
        record("bill", "bill", "2025-03-01", format!("SEC. 1. {markup}\n\nThe Secretary shall report {markup}.")),
        treaty("one", "2001-01-01"),
        treaty("two", "2002-01-01"),
    ]);
    project.write("own.ttl", format!("<{script}> <{script}> {markup:?} ."));
    project.ok(&["ingest", "own.ttl"]);
    let server = project.start(&["serve", "--write-token", "any"]);
    let own_page = server.get("id/us/case/902/us/1").header("location").trim_start_matches("../").to_owned();
    let escaped = "%22%3E%3Cimg+src%3Dx+onerror%3Dalert(1)%3E";
    let documents = ["plain", "act", "bill", "two", "act/en@/~action_sell"].map(|id| format!("doc/local/c.jsonl/{id}"));
    let others = format!(
        "? {own_page} search?q={escaped}&court={escaped} search?q=alert cited-by/local/c.jsonl/plain versions/local/c.jsonl/act bills treaties countries draft \
         lineage/local/c.jsonl/two/~art_1 compare?left=local/c.jsonl/one&right=local/c.jsonl/two compare?left={escaped}&right=a link?text={escaped} \
         query?query=SELECT+*+%7BGRAPH+%3Fg+%7B%3Fs+%3Fp+%3Fo%7D%7D query?query={escaped}"
    );
    for path in others.split(' ').chain(documents.iter().map(String::as_str)) {
        let page = server.send(path, &[("accept", "text/html")], None);
        assert!(page.body.contains("alert(1)") || path.contains('~'), "{path}: {}", page.body);
        assert!(
            page.body.contains("<h1") && !page.body.contains("<img") && !page.body.contains("href=\"javascript"),
            "{path}: {}",
            page.body
        );
        assert!(
            page.header("content-security-policy").starts_with("default-src 'none'")
                && !page.header("content-security-policy").contains("unsafe")
        );
    }
}
