//! Bad requests, web pages, idle clients, and starting and stopping.

use super::*;
use std::io::{Read, Write};
use std::net::TcpStream;

fn connect(server: &Server, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(bytes).unwrap();
    stream
}

/// All that the server sends before it closes the connection.
fn rest_of(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_bad_request_gets_a_4xx_with_a_message() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "");
    for (line, status, words) in [
        ("GET /", 404, "/tiles/{level}/{x}/{z}.png"),
        ("GET /chunks/1", 404, "`/chunks/1`"),
        ("GET /generate", 405, "no GET"),
        ("DELETE /chunks/0/0", 405, "no DELETE"),
        ("GET /tiles/41/0/0.png", 404, "0 to 40"),
        ("GET /tiles/-1/0/0.png", 404, "0 to 40"),
        ("GET /tiles/0/0/0.jpg", 404, ".png"),
        ("GET /tiles/40/16385/0.png", 404, "±16384"),
        ("GET /tiles/0/0/-9223372036854775808.png", 404, "outside the world"),
        ("GET /tiles/0/0.5/0.png", 400, "`x`"),
        ("GET /tiles/%FF/0/0.png", 400, "UTF-8"),
        ("GET /sample?x=1", 400, "`z` is missing"),
        ("GET /sample?x=1&z=NaN", 400, "`z`"),
        ("GET /sample?x=1&z=1&x=2", 400, "twice"),
        ("GET /sample?x=1&y=1", 400, "no `y`"),
        ("GET /sample?x=1&z=1&authoritative=maybe", 400, "`true`"),
        ("GET /sample?x=4611686018427387905&z=0", 400, "2^62"),
        ("GET /chunks/9223372036854775807/0", 400, "2^62"),
        ("GET /chunks/0/9223372036854775808", 400, "`cz`"),
        ("GET /generate/1", 404, "no map 1"),
        ("GET /generate/one", 400, "`id`"),
        ("GET /generate/1/chunks", 404, "no map 1"),
        ("GET /generate/1/chunks?afterId=", 400, "`afterId`"),
        ("GET /generate/1/chunks?afterid=3", 400, "`afterId`"),
    ] {
        check_refusal(&server.ask(line, &[], b""), status, words);
    }
    for (body, status, words) in [
        ("", 400, "not JSON"),
        ("{\"size\": 1", 400, "not JSON"),
        ("[100, 1]", 400, "object"),
        ("{}", 400, "`size` is missing"),
        (r#"{"size": 0}"#, 400, "1 to 8192"),
        (r#"{"size": 8193}"#, 400, "1 to 8192"),
        (r#"{"size": 1.5}"#, 400, "whole"),
        (r#"{"size": "1"}"#, 400, "whole"),
        (r#"{"size": 1, "sead": 1}"#, 400, "`seed`"),
        (r#"{"size": 1, "seed": " "}"#, 400, "empty"),
        (r#"{"size": 1, "seed": null}"#, 400, "`seed`"),
        (r#"{"size": 1, "seed": 18446744073709551616}"#, 400, "2^64-1"),
        (&"[".repeat(4000), 400, "not JSON"),
        (&" ".repeat(1 << 20), 413, "4096 bytes"),
    ] {
        check_refusal(&server.ask("POST /generate", &[], body.as_bytes()), status, words);
    }
    assert_eq!(server.generate(r#"{"size": 1}"#), 1);
}

#[test]
fn what_is_hardly_http_gets_a_message_too() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "");
    let chunked =
        "POST /generate HTTP/1.1\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n";
    for (request, status, words) in [
        ("hello there\r\n\r\n".into(), "400", "well-formed"),
        (format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(40_000)), "431", "32768 bytes"),
        (format!("{chunked}1001\r\n{}\r\n0\r\n\r\n", " ".repeat(4097)), "413", "4096 bytes"),
        (format!("{chunked}xyz\r\n"), "400", "cannot read the body"),
    ] {
        let answer = rest_of(connect(&server, request.as_bytes()));
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        let object: Value = serde_json::from_str(body).unwrap();
        assert!(head.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
        assert!(object["message"].as_str().unwrap().contains(words), "{answer}");
    }
}

#[test]
fn only_pages_of_this_machine_and_of_allowed_origins_can_read_the_world() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "--allow-origin HTTPS://Maps.game.test:443/");
    let lines =
        ["GET /tiles/9/0/0.png", "GET /sample?x=0&z=0", "GET /chunks/0/0", "OPTIONS /sample"];
    for line in lines {
        for origin in [
            "http://localhost:5173",
            "http://127.0.0.1",
            "http://[::1]:80",
            "https://maps.game.test",
        ] {
            let answer = server.ask(line, &[("origin", origin)], b"");
            assert!(answer.status().is_success() && answer.headers()["vary"] == "origin");
            assert_eq!(answer.headers()["access-control-allow-origin"], origin);
        }
        for origin in
            ["null", "http://maps.game.test", "http://localhost.game.test", "http://10.0.0.1"]
        {
            let answer = server.ask(line, &[("origin", origin)], b"");
            check_refusal(&answer, 403, "--allow-origin");
            assert!(!answer.headers().contains_key("access-control-allow-origin"));
        }
        assert!(!server.ask(line, &[], b"").headers().contains_key("access-control-allow-origin"));
    }
    let asking =
        [("origin", "http://localhost"), ("access-control-request-headers", "if-none-match")];
    let answer = server.ask("OPTIONS /tiles/0/0/0.png", &asking, b"");
    assert!(
        answer.status() == 204
            && answer.headers()["access-control-allow-headers"] == "if-none-match"
    );
    for origin in ["game.test", "https://game.test/map", "https://*.game.test"] {
        shell.fails(2, &format!("serve --allow-origin {origin}"), "a scheme and a host");
    }
}

#[test]
fn no_web_page_can_reach_the_store() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "--allow-origin *");
    let (page, order) = ([("origin", "http://game.test")], br#"{"size": 1}"#);
    assert_eq!(server.ask("GET /chunks/0/0", &page, b"").status(), 200);
    check_refusal(&server.ask("POST /generate", &page, order), 403, "web pages");
    check_refusal(&server.ask("POST /generate", &[("origin", "null")], order), 403, "web pages");
    let first = server.ask("POST /generate", &[], order);
    assert!(first.body() == b"1" && !first.headers().contains_key("access-control-allow-origin"));

    let named = |host: &str| server.ask("GET /generate/1", &[("host", host)], b"");
    for host in ["game.test:80", "localhost.game.test", "127.0.0.1.game.test"] {
        check_refusal(&named(host), 403, host);
    }
    for host in ["LocalHost:80", "map.localhost", "[::1]:80"] {
        assert_eq!(named(host).status(), 200, "{host}");
    }
}

#[test]
fn stalled_clients_are_dropped_and_those_beyond_the_limit_wait_their_turn() {
    let shell = Shell::new();
    let server = Server::plain(&shell, "");
    let no_body = connect(&server, b"POST /generate HTTP/1.1\r\ncontent-length: 9\r\n\r\n{");
    let stalled: Vec<_> = (0..210).map(|_| connect(&server, b"GET /sam")).collect();
    assert_eq!(server.json("/sample?x=3&z=4")["x"], 3);
    assert!(stalled.into_iter().take(100).all(|stream| rest_of(stream).is_empty()));
    assert!(rest_of(no_body).starts_with("HTTP/1.1 408"));
}

#[test]
fn a_port_in_use_is_named_and_a_signal_ends_the_server_cleanly() {
    let shell = Shell::new();
    let mut server = Server::start(&shell, "");
    let port = server.address.rsplit(':').next().unwrap();
    shell.fails(1, &format!("serve --backend cpu --port {port}"), "the port is in use");
    shell.fails(2, "serve --port 65536", "--port");
    shell.fails(2, "serve --port 0 --layer hight", "no layer");

    server.generate(r#"{"size": 8192}"#);
    server.get("/tiles/1/0/0.png");
    let _idle = connect(&server, b"");
    let interrupt = format!("-INT {}", server.child.id());
    assert!(shell.prepare("kill", &interrupt).status().unwrap().success());
    crate::program::wait_until("the end", || server.child.try_wait().unwrap().is_some());
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
