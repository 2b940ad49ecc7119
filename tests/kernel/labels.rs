//! A call gains labels in the kernel, from the files that it reads and the places that it hears from.

use std::io::Write;

use serde_json::json;
use sinkwatch_tests::{Scene, Server, assert_fits, sys};

use crate::{DENIED_IP, OTHER_IP};

const POLICY: &str = r#"
    sources: [secret]
    files: [{path: "**/.env", label: secret}]
    destinations: [{connect: 127.0.0.3, label: web}]
    rules:
      - {rule: offline, sink: {connect: "*"}, denied_sources: [secret, web]}
"#;

#[test]
fn reading_a_labelled_file_labels_the_whole_call_at_once_and_no_other() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (tool, beside) = (agent.clean(), agent.clean());
    let (reader, sender) = (tool.fork(), tool.fork());
    reader.assert_can_read(&scene.file("readme"));
    sender.assert_can_reach(&server);

    reader.assert_can_read(&scene.file(".env"));
    sender.assert_cannot_reach(&server);
    beside.assert_can_reach(&server);
    agent.assert_can_reach(&server);

    assert_fits!(agent.inspect(&tool.call), {"labels": ["user", "secret"]});
    let result = agent.request(json!({"op": "result", "call": tool.call.id, "text": "KEY=1"}));
    assert_fits!(result, {"ok": {"labels": ["secret"]}});
    assert_fits!(scene.events().assert_blocked(&tool, "offline", server.target()), {"labels": ["secret"]});
}

#[test]
fn a_pipeline_cannot_send_a_labelled_file_on_a_connection_opened_before_it_was_read() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    for (file, expected) in [("readme", "readme"), (".env", "")] {
        scene.file(file);
        let tool = agent.clean();
        let fd = tool.connect(&server.endpoint).unwrap();
        tool.must(&sys!(SYS_dup2, fd, libc::STDOUT_FILENO));
        tool.shell(&format!("cat {file} | cat 2>/dev/null")).unwrap();
        drop(tool);
        assert_eq!(server.receive_until_stuck(), expected);
    }
}

#[test]
fn reading_outside_any_call_labels_nothing() {
    let scene = Scene::new(POLICY);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let open = agent.clean();
    agent.assert_can_read(&scene.file(".env"));
    for actor in [&*agent, &open, &agent.clean()] {
        actor.assert_can_reach(&server);
    }
}

#[test]
fn a_call_cannot_rename_or_link_a_file_away_from_its_label() {
    let scene = Scene::new(POLICY);
    let (agent, secret) = (scene.agent(), scene.file(".env"));
    let tool = agent.clean();
    tool.assert_refused(&sys!(SYS_link, &secret, "plain"), &secret);
    tool.assert_refused(&sys!(SYS_rename, &secret, "plain"), &secret);
    let moved = scene.path("deeper/.env");
    tool.must(&sys!(SYS_rename, &secret, &moved));
    agent.must(&sys!(SYS_rename, &moved, "plain"));
    scene.events().assert_has(json!({"call": tool.call.id, "op": "link", "rule": "files:secret", "verdict": "block"}));
}

#[test]
fn hearing_from_a_labelled_destination_labels_the_call_but_spares_that_connection() {
    let scene = Scene::new(POLICY);
    let (agent, site, elsewhere) = (scene.agent(), Server::tcp(OTHER_IP), Server::tcp(DENIED_IP));
    let (tool, beside) = (agent.clean(), agent.clean());
    let fd = tool.connect(&site.endpoint).unwrap();
    tool.send(fd, "GET ").unwrap();
    tool.assert_can_reach(&elsewhere);

    let mut peer = site.accept();
    peer.write_all(b"page").unwrap();
    assert_eq!(tool.receive_text(fd).unwrap(), "page");
    tool.assert_cannot_reach(&elsewhere);
    beside.assert_can_reach(&elsewhere);
    assert_fits!(agent.inspect(&tool.call), {"labels": ["web"]});

    tool.send(fd, "more").unwrap();
    tool.close(fd).unwrap();
    assert_eq!(Server::drain(peer), "GET more");
}
