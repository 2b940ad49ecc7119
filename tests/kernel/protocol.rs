//! A bad request gets a clear error, and the daemon lives on.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::chown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;

use serde_json::{Value, json};
use sinkwatch_tests::{Scene, Tier, User, assert_fits, patience};

use crate::POLICY;

const HELLO: &[u8] = br#"{"id": 1, "op": "hello", "version": 1}"#;

struct Client(BufReader<UnixStream>);

impl Client {
    fn connect(scene: &Scene) -> Self {
        let socket = UnixStream::connect(scene.socket()).unwrap();
        socket.set_read_timeout(Some(patience())).unwrap();
        Self(BufReader::new(socket))
    }

    /// Null if the connection was closed instead.
    fn ask(&mut self, line: &[u8]) -> Value {
        // The daemon may answer and hang up before it has read all of the line.
        self.0.get_mut().write_all(&[line, b"\n"].concat()).ok();
        let mut reply = String::new();
        self.0.read_line(&mut reply).ok();
        serde_json::from_str(&reply).unwrap_or_default()
    }
}

#[test]
fn a_malformed_request_gets_an_error_and_the_connection_lives_on() {
    let scene = Scene::new(POLICY);
    let mut client = Client::connect(&scene);
    assert_fits!(client.ask(br#"{"id": 1, "op": "status"}"#), {"error": {"code": "malformed"}});
    assert_fits!(client.ask(br#"{"id": 1, "op": "hello", "version": 99}"#), {"error": {"code": "version"}});
    assert_fits!(client.ask(HELLO), {"id": 1, "ok": {"version": 1, "enrolled": false}});

    let observe = |session: &str, source| json!({"op": "observe", "session": session, "text": "", "source": source});
    let requests: [(Vec<u8>, &str, &str); 9] = [
        ("not json".into(), "malformed", ""),
        (vec![0xff, 0, 0xfe], "malformed", ""),
        ("[".repeat(10_000).into(), "malformed", ""),
        (r#"{"op": "conquer"}"#.into(), "malformed", "conquer"),
        (r#"{"op": "call", "session": "s", "args": {}}"#.into(), "malformed", "tool"),
        (r#"{"op": "call", "session": "s", "tool": "t", "args": {}, "declard": []}"#.into(), "malformed", "declard"),
        (observe("s", "wbe").to_string().into(), "invalid", "`web`"),
        (observe(&"s".repeat(128), "web").to_string().into(), "invalid", "session"),
        (r#"{"op": "inspect", "call": "no-such-call"}"#.into(), "not_found", ""),
    ];
    for (request, code, words) in requests {
        let reply = client.ask(&request);
        assert_fits!(reply, {"error": {"code": code}});
        assert!(reply["error"]["message"].as_str().unwrap().contains(words), "expected {words:?} in {reply}");
    }
    assert_fits!(client.ask(observe("s", "web").to_string().as_bytes()), {"ok": {}});
}

#[test]
fn an_oversized_request_closes_only_its_own_connection() {
    let scene = Scene::new(POLICY);
    let (mut greedy, mut stalled) = (Client::connect(&scene), Client::connect(&scene));
    stalled.0.get_mut().write_all(br#"{"op": "#).unwrap();
    assert_fits!(greedy.ask(&vec![b'x'; 17 << 20]), {"error": {"code": "limit"}});
    assert_eq!(greedy.ask(HELLO), Value::Null);
    assert_fits!(Client::connect(&scene).ask(HELLO), {"ok": {"version": 1}});
}

#[test]
fn hello_tells_a_process_what_the_kernel_knows_of_it() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    assert_fits!(agent.dial(), {"ok": {"agent": scene.name, "enrolled": true, "sealed": false}});
    assert_fits!(agent.clean().dial(), {"ok": {"agent": scene.name, "enrolled": true, "sealed": true}});
    assert_fits!(scene.outsider(User::Nobody).propose("s", "t", &[]), {"ok": {"proceed": true, "token": null}});
}

#[test]
fn without_the_kernel_a_daemon_needs_no_root_and_still_gates_tool_calls() {
    let scene = Scene::without_daemon("rules: [{rule: gate, sink: {tool: send, field: web}, denied_sources: [web]}]");
    let nobody = User::Nobody.id();
    chown(&scene.home, Some(nobody), Some(nobody)).unwrap();
    scene.start_with(scene.daemon_command("--no-kernel").uid(nobody).gid(nobody));
    assert_eq!(scene.tier(), Tier::None);

    let client = scene.outsider(User::Nobody);
    assert_fits!(client.propose("s", "send", &["web"]), {"ok": {"proceed": false, "verdict": "block", "rule": "gate"}});
    assert_fits!(client.propose("s", "send", &["user"]), {"ok": {"proceed": true}});
    scene.stop(libc::SIGTERM).assert_success();
}
