//! `vastmap serve`, run as a program and asked over loopback.

mod maps;
mod refusals;
mod world;

use super::{PROGRAM, Shell};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;
use ureq::http::{Request, Response};

/// Only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(300);

/// Dropping it kills it.
pub struct Server {
    child: Child,
    /// Such as `127.0.0.1:4000`.
    address: String,
}

type Answer = Response<Vec<u8>>;

impl Server {
    pub(super) fn start(shell: &Shell, arguments: &str) -> Self {
        // Tests that run in a script's background would pass on that they ignore SIGINT.
        let mut command = shell.prepare("env", "--default-signal=INT,TERM,HUP");
        command.arg(PROGRAM).args(["serve", "--port", "0"]).args(arguments.split_whitespace());
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut server, mut line) = (Self { child, address: String::new() }, String::new());
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:");
        let port = port.and_then(|rest| rest.strip_suffix("/tiles/{z}/{x}/{y}.png\n"));
        server.address = format!("127.0.0.1:{}", port.expect("it prints its template"));
        server
    }

    pub(super) fn plain(shell: &Shell, arguments: &str) -> Self {
        Self::start(shell, &format!("--backend cpu {arguments}"))
    }

    /// `line` is a method and a path.
    fn ask(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        let (method, path) = line.split_once(' ').unwrap();
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, it| request.header(it.0, it.1));
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        let response = match body {
            [] => agent.run(request.body(()).unwrap()),
            _ => agent.run(request.body(body).unwrap()),
        };
        response.expect(line).map(|mut body| body.read_to_vec().unwrap())
    }

    pub fn get(&self, path: &str) -> Vec<u8> {
        let answer = self.ask(&format!("GET {path}"), &[], b"");
        assert_eq!(answer.status(), 200, "{path}: {}", String::from_utf8_lossy(answer.body()));
        answer.into_body()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path)).unwrap()
    }

    /// Gives the new map's id.
    fn generate(&self, body: &str) -> i64 {
        let answer = self.ask("POST /generate", &[], body.as_bytes());
        let text = str::from_utf8(answer.body()).unwrap();
        assert_eq!(answer.status(), 200, "{body}: {text}");
        text.parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn check_refusal(answer: &Answer, status: u16, words: &str) {
    let text = String::from_utf8_lossy(answer.body());
    assert_eq!(answer.status(), status, "{text}");
    assert_eq!(answer.headers()["content-type"], "application/json");
    let object: Value = serde_json::from_str(&text).unwrap();
    assert!(object["message"].as_str().unwrap().contains(words), "`{words}` is not in {text}");
}
