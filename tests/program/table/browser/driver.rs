//! A headless browser, used as a person would. Every step waits for the page to be ready for it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::error::CmdError;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::super::server::send;

pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";
pub const ESCAPE: &str = "\u{e00c}";
pub const DOWN: &str = "\u{e015}";
pub const BACKSPACE: &str = "\u{e003}";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Browser {
    runtime: Runtime,
    client: Client,
    driver: Child,
    driver_url: String,
}

fn flags() -> Vec<&'static str> {
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
    ];
    // Chromium will not start as root with its sandbox on.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        flags.push("--no-sandbox");
    }
    flags
}

impl Browser {
    pub fn at(url: &str) -> Self {
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is on the PATH");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        let driver_url = format!("http://127.0.0.1:{}", port.unwrap());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(
            [("goog:chromeOptions".to_owned(), json!({"args": flags()}))].into_iter().collect(),
        );
        let client = runtime.block_on(builder.connect(&driver_url)).unwrap();
        let browser = Self { runtime, client, driver, driver_url };
        browser.emulate(1366, 768, "light");
        browser.go(url);
        browser
    }

    pub fn devtools(&self, command: &str, parameters: &Value) {
        let session = self.runtime.block_on(self.client.session_id()).unwrap().unwrap();
        let request =
            ureq::http::Request::post(format!("{}/session/{session}/goog/cdp/execute", self.driver_url));
        let reply = send(request, json!({"cmd": command, "params": parameters}).to_string().as_bytes());
        assert_eq!(reply.status, 200, "{}", reply.text());
    }

    /// A narrow screen is a phone's, with touch.
    pub fn emulate(&self, width: u32, height: u32, scheme: &str) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", &metrics);
        self.devtools("Emulation.setTouchEmulationEnabled", &json!({"enabled": width < 600}));
        self.devtools(
            "Emulation.setEmulatedMedia",
            &json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
    }

    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    #[track_caller]
    fn retry<T>(&self, goal: &str, step: impl AsyncFn(&Client) -> Result<Option<T>, CmdError>) -> T {
        let start = Instant::now();
        loop {
            match self.runtime.block_on(step(&self.client)) {
                Ok(Some(done)) => return done,
                failure if start.elapsed() > PATIENCE => {
                    panic!(
                        "could not {goal} ({:?}) on this page:\n{}",
                        failure.err(),
                        self.run("return document.body.innerText").as_str().unwrap()
                    )
                }
                _ => std::thread::sleep(Duration::from_millis(25)),
            }
        }
    }

    pub fn run(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        let script = format!("return Boolean({condition})");
        self.retry(condition, async |client| {
            Ok((client.execute(&script, Vec::new()).await? == true).then_some(()))
        });
    }

    /// Waits until what `selector` finds shows `text`.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        let (selector, text) = (json!(selector), json!(text));
        self.until(&format!("[...document.querySelectorAll({selector})].some((e) => e.checkVisibility() && e.innerText.includes({text}))"));
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.retry(selector, async |client| {
            client.find(Locator::Css(selector)).await?.click().await.map(Some)
        });
    }

    /// Clicks the button or label that says `text`, in the dialog if one is open.
    #[track_caller]
    pub fn press(&self, text: &str) {
        let path = format!(
            "(//dialog[@open] | //body[not(dialog[@open])])//*[self::button or self::label][not(ancestor::*[@hidden] or ancestor::dialog[not(@open)] or @data-tab)]\
             [normalize-space(descendant::text()[1]) = \"{text}\"]"
        );
        self.retry(text, async |client| client.find(Locator::XPath(&path)).await?.click().await.map(Some));
    }

    #[track_caller]
    pub fn pick(&self, name: &str) {
        self.click(&format!(
            ".row[data-name={0}]:not([hidden]) .name, .chip[aria-label^={1}]",
            json!(name),
            json!(format!("{name},"))
        ));
        self.sees("#card h2", name);
    }

    /// The pause is longer than the server takes, as a real double click's is.
    pub fn double_click(&self, selector: &str) {
        let (down, up) = (
            || PointerAction::Down { button: MOUSE_BUTTON_LEFT },
            || PointerAction::Up { button: MOUSE_BUTTON_LEFT },
        );
        self.retry(selector, async |client| {
            let element = client.find(Locator::Css(selector)).await?;
            let mouse = MouseActions::new("mouse".to_owned()).then(PointerAction::MoveToElement {
                element,
                duration: None,
                x: 0.0,
                y: 0.0,
            });
            let clicks =
                mouse.then(down()).then(up()).pause(Duration::from_millis(120)).then(down()).then(up());
            client.perform_actions(clicks).await.map(Some)
        });
    }

    /// Types wherever the cursor is.
    #[track_caller]
    pub fn types(&self, keys: &str) {
        self.retry(keys, async |client| client.active_element().await?.send_keys(keys).await.map(Some));
    }

    /// Types into a field, chooses from a list by its text, or gives a file chooser its paths.
    #[track_caller]
    pub fn fill(&self, selector: &str, keys: &str) {
        self.retry(selector, async |client| {
            let field = client.find(Locator::Css(selector)).await?;
            if field.tag_name().await? == "select" {
                field.select_by_label(keys).await
            } else {
                field.send_keys(keys).await
            }
            .map(Some)
        });
    }

    #[track_caller]
    pub fn dialog_closes(&self) {
        self.until("!document.querySelector('dialog').open");
    }

    pub fn screenshot(&self) -> Vec<u8> {
        self.runtime.block_on(self.client.screenshot()).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.runtime.block_on(self.client.clone().close()));
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }
}

/// The selector of a creature's row.
pub fn row(name: &str) -> String {
    format!(".row[data-name={}]", json!(name))
}
