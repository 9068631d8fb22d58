//! `woundbook serve` as a child process, with a small client for it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{Request, Response, request};

use crate::harness::Table;

pub struct Server {
    child: Child,
    pub gm: String,
    pub players: String,
    pub origin: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

fn begin(request: request::Builder, body: &[u8]) -> Response<ureq::Body> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let agent = config.timeout_global(Some(Duration::from_secs(60))).build().new_agent();
    if body.is_empty() {
        agent.run(request.body(()).unwrap())
    } else {
        agent.run(request.body(body).unwrap())
    }
    .unwrap()
}

pub fn send(request: request::Builder, body: &[u8]) -> Reply {
    let (head, mut body) = begin(request, body).into_parts();
    Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec().unwrap() }
}

impl Server {
    pub fn new(table: &Table) -> Self {
        Self::with(table, &["--port", "0"])
    }

    pub fn with(table: &Table, flags: &[&str]) -> Self {
        Self::started_by(table.command(&["serve", "--no-open"]).args(flags))
    }

    pub fn started_by(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut link = |label| lines.next().unwrap().unwrap().strip_prefix(label).unwrap().to_owned();
        let (gm, players) = (link("GM: "), link("Players: "));
        let (origin, token) = gm.split_once("/?token=").unwrap();
        Self { child, origin: origin.to_owned(), token: token.to_owned(), gm, players }
    }

    pub fn port(&self) -> &str {
        self.origin.rsplit(':').next().unwrap()
    }

    pub fn anyone(&self, method: &str, route: &str) -> request::Builder {
        Request::builder().method(method).uri(format!("{}{route}", self.origin))
    }

    pub fn as_gm(&self, method: &str, route: &str) -> request::Builder {
        self.anyone(method, route).header("Authorization", format!("Bearer {}", self.token))
    }

    pub fn get(&self, route: &str) -> Reply {
        send(self.as_gm("GET", route), b"")
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        send(self.as_gm("POST", route), body.to_string().as_bytes())
    }

    /// Plays lines separated by `;`, which must all succeed.
    #[track_caller]
    pub fn play(&self, script: &str) {
        for line in script.split(';') {
            let reply = self.post("/api/command", &json!({"line": line}));
            assert_eq!(reply.status, 200, "{line}: {}", reply.text());
        }
    }

    /// Everything that an event stream sends, a line at a time.
    pub fn events(&self, request: request::Builder) -> impl Iterator<Item = String> + use<> {
        let lines = BufReader::new(begin(request, b"").into_body().into_reader()).lines();
        lines.map(Result::unwrap).filter(|line| !line.is_empty())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
