//! Headless Chromium, as the tests of the portal drive it.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use crate::support::{Process, Project, Server};

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/api/editor/node_modules/axe-core/axe.min.js");

pub struct Browser {
    pub client: Client,
    home: String,
    session: String,
}

/// Runs `task` in a browser, which is closed after a failed assertion too.
pub async fn visit<F: Future<Output = ()> + Send + 'static>(
    project: &Project,
    server: &Server,
    task: impl FnOnce(Browser) -> F,
) {
    let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
    let mut driver = Process(driver.expect("chromedriver should be installed; scripts/test does that"));
    let mut lines = BufReader::new(driver.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let started = lines.find(|line| line.contains("started successfully")).unwrap();
    std::thread::spawn(move || lines.count());
    let address = format!("http://127.0.0.1:{}", started.trim_end_matches('.').rsplit(' ').next().unwrap());

    let mut arguments = vec![
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--window-size=1400,900",
    ];
    // Chromium's sandbox doesn't start as root.
    if project.path("").metadata().unwrap().uid() == 0 {
        arguments.push("--no-sandbox");
    }
    let capabilities = json!({"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}, "timeouts": {"script": 120_000}});
    let client = ClientBuilder::new(HttpConnector::new())
        .capabilities(capabilities.as_object().unwrap().clone())
        .connect(&address)
        .await
        .unwrap();
    let session = format!("{address}/session/{}", client.session_id().await.unwrap().unwrap());
    let result = tokio::spawn(task(Browser { client: client.clone(), home: server.url.clone(), session })).await;
    client.close().await.unwrap();
    result.unwrap();
}

impl Browser {
    pub async fn open(&self, path: &str) {
        self.client.goto(&format!("{}{path}", self.home)).await.unwrap();
    }

    async fn wait_for(&self, locator: Locator<'_>) -> Element {
        self.client
            .wait()
            .every(Duration::from_millis(50))
            .for_element(locator)
            .await
            .unwrap_or_else(|_| panic!("no {locator:?}"))
    }

    pub async fn find(&self, selector: &str) -> Element {
        self.wait_for(Locator::Css(selector)).await
    }

    /// `path` is an XPath without its opening slashes.
    pub async fn containing(&self, path: &str, words: &str) -> Element {
        self.wait_for(Locator::XPath(&format!("//{path}[contains(., \"{words}\")]"))).await
    }

    pub async fn click(&self, path: &str, words: &str) {
        self.containing(path, words).await.click().await.unwrap();
    }

    pub async fn text(&self, selector: &str) -> String {
        self.find(selector).await.text().await.unwrap()
    }

    pub async fn type_into(&self, selector: &str, keys: &str) {
        self.find(selector).await.send_keys(keys).await.unwrap();
    }

    pub async fn run(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// A command that only chromedriver has.
    fn command(&self, path: &str, body: &Value) -> Value {
        let request = ureq::post(format!("{}/{path}", self.session)).config().proxy(None).build();
        serde_json::from_reader::<_, Value>(request.send(body.to_string()).unwrap().into_body().into_reader()).unwrap()
            ["value"]
            .take()
    }

    /// The console has no error, nothing came from another host, the page fits a phone, and axe finds no serious
    /// fault in light or in dark.
    pub async fn check(&self) {
        let page = self.client.current_url().await.unwrap();
        let log = self.command("se/log", &json!({"type": "browser"}));
        assert!(log.as_array().unwrap().iter().all(|entry| entry["level"] != "SEVERE"), "{page}: {log}");
        let loaded = self.run("return performance.getEntriesByType('resource').map(entry => entry.name)").await;
        assert!(
            loaded.as_array().unwrap().iter().all(|url| url.as_str().unwrap().starts_with(&self.home)),
            "{page}: {loaded}"
        );

        self.run(&std::fs::read_to_string(AXE).expect("axe-core should be installed; scripts/test does that")).await;
        for (scheme, width) in [("dark", 375), ("light", 1400)] {
            let emulate = |command: &str, parameters| {
                self.command("goog/cdp/execute", &json!({"cmd": command, "params": parameters}))
            };
            emulate(
                "Emulation.setEmulatedMedia",
                json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
            );
            emulate(
                "Emulation.setDeviceMetricsOverride",
                json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false}),
            );
            let faults = self.run(
                "return axe.run({resultTypes: ['violations'], preload: false}).then(({violations}) => violations
                   .filter(({impact}) => impact === 'serious' || impact === 'critical').map(({id, nodes}) => `${id}: ${nodes[0].html}`))",
            );
            assert_eq!(faults.await, json!([]), "{page} in {scheme}");
            assert_eq!(
                self.run("return document.documentElement.scrollWidth <= innerWidth").await,
                true,
                "{page} at {width}"
            );
        }
    }
}
