//! Starting and ending a headless browser: Chromium, or Firefox with `WOUNDBOOK_BROWSER=firefox`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use fantoccini::wd::WindowHandle;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

const CLOSING: Duration = Duration::from_secs(15);

pub fn is_firefox() -> bool {
    std::env::var("WOUNDBOOK_BROWSER").is_ok_and(|browser| browser == "firefox")
}

/// What a browser keeps from one start to the next, and its downloads.
#[derive(Clone)]
pub struct Profile(Rc<TempDir>);

impl Profile {
    pub fn new() -> Self {
        let profile = Self(Rc::new(TempDir::new().unwrap()));
        [profile.data(), profile.downloads()].iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
        profile
    }

    fn data(&self) -> PathBuf {
        self.0.path().join("data")
    }

    pub fn downloads(&self) -> PathBuf {
        self.0.path().join("downloads")
    }
}

pub struct Session {
    pub runtime: Runtime,
    pub client: Client,
    pub driver_url: String,
    /// The one that the driver's next command goes to.
    pub window: RefCell<WindowHandle>,
    pub profile: Profile,
    browser_pid: String,
    driver: Child,
}

fn chromium(profile: &Profile, private: bool) -> (Command, &'static str, Value) {
    let data = format!("--user-data-dir={}", profile.data().display());
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        &data,
    ];
    flags.extend(private.then_some("--incognito"));
    // Chromium will not start as root with its sandbox on.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        flags.push("--no-sandbox");
    }
    let prefs = json!({"download.default_directory": profile.downloads()});
    (Command::new("chromedriver"), "goog:chromeOptions", json!({"args": flags, "prefs": prefs}))
}

fn firefox(profile: &Profile, private: bool) -> (Command, &'static str, Value) {
    let prefs = json!({
        "browser.download.dir": profile.downloads(),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
        "browser.privatebrowsing.autostart": private,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        // Only the tests' own servers, on loopback, are ever reached.
        "network.dns.disabled": true,
    });
    let mut driver = Command::new("geckodriver");
    driver.arg("--websocket-port=0").stderr(Stdio::null());
    (driver, "moz:firefoxOptions", json!({"args": ["-headless", "-profile", profile.data()], "prefs": prefs}))
}

impl Session {
    pub fn start(profile: Profile, private: bool) -> Self {
        let (mut driver, key, options) =
            if is_firefox() { firefox(&profile, private) } else { chromium(&profile, private) };
        let mut driver = driver
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("the browser's driver is on the PATH");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| {
            let (_, port) =
                line.split_once("successfully on port ").or(line.split_once("Listening on 127.0.0.1:"))?;
            Some(port.trim_end_matches('.').to_owned())
        });
        // A driver stalls once its pipe is full.
        std::thread::spawn(move || lines.count());
        let driver_url = format!("http://127.0.0.1:{}", port.unwrap());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([(key.to_owned(), options)].into_iter().collect());
        let client = runtime.block_on(builder.connect(&driver_url)).unwrap();
        let window = RefCell::new(runtime.block_on(client.window()).unwrap());
        let told = client.capabilities().unwrap();
        let browser_pid = told.get("moz:processID").or(told.get("goog:processID")).unwrap().to_string();
        Self { runtime, client, driver_url, window, profile, browser_pid, driver }
    }

    /// As a power cut would, for the browser and each process under it.
    pub fn kill(&self) {
        let mut family = vec![self.browser_pid.clone()];
        let mut looked_at = 0;
        while let Some(parent) = family.get(looked_at) {
            let children = Command::new("pgrep").args(["-P", parent]).output().unwrap().stdout;
            family.extend(String::from_utf8(children).unwrap().lines().map(str::to_owned));
            looked_at += 1;
        }
        Command::new("kill").arg("-KILL").args(&family).status().unwrap();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Firefox waits for ever if a window in the background asks whether to leave.
        let closing = async { tokio::time::timeout(CLOSING, self.client.clone().close()).await };
        if self.runtime.block_on(closing).is_err() {
            self.kill();
        }
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }
}

/// The first whole file in `folder` that has this extension.
pub fn finished_download(folder: &Path, extension: &str) -> Option<PathBuf> {
    let files: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    let ends = |path: &PathBuf, wanted: &str| path.extension().is_some_and(|found| found == wanted);
    let under_way = files.iter().any(|path| ends(path, "part") || ends(path, "crdownload"));
    files
        .into_iter()
        .find(|path| !under_way && ends(path, extension) && path.metadata().is_ok_and(|file| file.len() > 0))
}
