//! The portal in Chromium.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::support::{Process, Project};

async fn open_browser(project: &Project) -> (Process, Client) {
    let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
    let mut driver = Process(driver.expect("chromedriver should be installed; scripts/test does that"));
    let mut lines = BufReader::new(driver.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let started = lines.find(|line| line.contains("started successfully")).unwrap();
    std::thread::spawn(move || lines.count());
    let port = started.trim_end_matches('.').rsplit(' ').next().unwrap();

    let mut arguments =
        vec!["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"];
    // Chromium's sandbox doesn't start as root.
    if project.path("").metadata().unwrap().uid() == 0 {
        arguments.push("--no-sandbox");
    }
    let capabilities = [("goog:chromeOptions".into(), json!({"args": arguments}))].into_iter().collect();
    let browser = ClientBuilder::new(HttpConnector::new())
        .capabilities(capabilities)
        .connect(&format!("http://127.0.0.1:{port}"))
        .await;
    (driver, browser.unwrap())
}

async fn click(browser: &Client, within: &str, words: &str) {
    let link = format!("//{within}//a[contains(., '{words}')]");
    browser.find(Locator::XPath(&link)).await.unwrap().click().await.unwrap();
}

async fn text(browser: &Client, selector: &str) -> String {
    browser.find(Locator::Css(selector)).await.unwrap().text().await.unwrap()
}

async fn read_the_demo(browser: Client, home: String) {
    browser.goto(&home).await.unwrap();
    click(&browser, "main", "Quill v. Rudd").await;
    click(&browser, "article", "Id., at 13").await;
    assert_eq!(text(&browser, "h1").await, "ORR v. PIKE FERRY CO.");
    click(&browser, "section[@id='cited-by']", "Vane Mills").await;
    assert_eq!(text(&browser, "article .ambiguous").await, "904 U.S. 950");
    assert_eq!(text(&browser, "article .unresolved").await, "940 F.4th 18");
    click(&browser, "article", "River Crossing Act").await;
    assert_eq!(text(&browser, ":target").await, "(2) ice endangers the boat.");

    browser.goto(&home).await.unwrap();
    click(&browser, "main", "Veerpontenbesluit").await;
    click(&browser, "article", "artikel 3a").await;
    assert!(text(&browser, ":target").await.starts_with("Artikel 3a Nachtvaart"));
    click(&browser, "section[@id='art_3a']", "Artikel 3").await;
    assert!(text(&browser, ":target").await.starts_with("Artikel 3 Intrekking"));
}

#[tokio::test]
async fn a_click_on_a_citation_opens_what_it_cites() {
    let project = Project::new();
    let server = project.start(&["demo"]);
    let (_driver, browser) = open_browser(&project).await;
    // As a task, so that the browser is closed after a failed assertion too.
    let result = tokio::spawn(read_the_demo(browser.clone(), server.url.clone())).await;
    browser.close().await.unwrap();
    result.unwrap();
    assert!(!project.path("jurigraph-store").exists());
}
