//! What is recorded, and what each record says.

use libc::{AT_FDCWD, O_CREAT, O_WRONLY};
use serde_json::json;
use sinkwatch_tests::{Scene, Server, User, assert_fits, sys};

use crate::{DENIED_IP, OTHER_IP, POLICY};

#[test]
fn every_file_operation_is_recorded_with_its_resolved_path() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    let tool = agent.clean();
    let nobody = User::Nobody.id();
    scene.file("real/old");
    scene.symlink("alias", "real");
    let operations = [
        ("open", "old", None, sys!(SYS_openat, AT_FDCWD, "alias/old", O_WRONLY)),
        ("create", "new", None, sys!(SYS_openat, AT_FDCWD, "alias/new", O_WRONLY | O_CREAT, 0o644)),
        ("truncate", "old", None, sys!(SYS_truncate, "alias/../real/./old", 0)),
        ("chmod", "old", None, sys!(SYS_chmod, "alias/old", 0o600)),
        ("chown", "old", None, sys!(SYS_chown, "alias/old", nobody, nobody)),
        ("link", "twin", Some("old"), sys!(SYS_link, "alias/old", "alias/twin")),
        ("rename", "moved", Some("new"), sys!(SYS_rename, "alias/new", "alias/moved")),
        ("symlink", "pointer", None, sys!(SYS_symlink, "old", "alias/pointer")),
        ("mkdir", "folder", None, sys!(SYS_mkdir, "alias/folder", 0o755)),
        ("delete", "moved", None, sys!(SYS_unlink, "alias/moved")),
    ];
    for (.., syscall) in &operations {
        tool.must(syscall);
    }

    let events = scene.events();
    let resolved = |name| scene.path(&format!("real/{name}"));
    for (op, target, from, _) in operations {
        let (target, from) = (resolved(target), from.map(resolved));
        events.assert_has(json!({"kind": "write", "op": op, "target": target, "from": from, "verdict": "allow"}));
    }
}

#[test]
fn an_exec_is_recorded_with_its_arguments_and_joined_to_its_call() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    let tool = agent.seal(agent.call_in("ticket-42", "build", &["web", "user"]));
    let program = scene.marking_program("real/program");
    tool.assert_can_run(&scene.symlink("alias", &program), &["two words", "é"]);

    let events = scene.events();
    let exec = events.assert_has(json!({"kind": "exec", "op": "exec", "target": program, "verdict": "allow"}));
    assert_fits!(exec, {"agent": scene.name, "session": "ticket-42", "call": tool.call.id, "tool": "build"});
    assert_fits!(exec, {"labels": ["user", "web"], "args": ["--", "two words", "é"]});
    for field in ["id", "time", "host", "pid"] {
        assert!(!exec[field].is_null(), "no {field} in {exec}");
    }
    events.assert_has(json!({"kind": "write", "call": tool.call.id, "program": program}));
    events.assert_has(json!({"kind": "call", "call": tool.call.id, "tool": "build", "verdict": "allow"}));
}

#[test]
fn connections_and_datagrams_are_recorded_for_ipv4_and_ipv6() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    let tool = agent.clean();
    let servers = [OTHER_IP, "::1"].map(|ip| [("connect", Server::tcp(ip)), ("send", Server::udp(ip))]);
    for (_, server) in servers.as_flattened() {
        tool.assert_can_reach(server);
    }

    let events = scene.events();
    for (op, server) in servers.as_flattened() {
        let event = events.assert_has(json!({"kind": "connect", "op": op, "target": server.target()}));
        assert_fits!(event, {"call": tool.call.id, "pid": tool.pid, "verdict": "allow"});
    }
}

#[test]
fn ordinary_reads_are_recorded_only_on_request() {
    let scene = Scene::new(r#"log_reads: ["$DIR/watched"]"#);
    let agent = scene.agent();
    let (watched, ordinary) = (scene.file("watched"), scene.file("ordinary"));
    agent.assert_can_read(&ordinary);
    agent.assert_can_read(&watched);

    let events = scene.events();
    events.assert_has(json!({"kind": "read", "op": "read", "target": watched, "call": null, "labels": []}));
    events.assert_none(json!({"target": ordinary}));
}

#[test]
fn a_denial_reaches_the_call_s_report_the_log_and_the_metrics() {
    const SERIES: [&str; 2] = [
        r#"sinkwatch_violations_total{rule="no-write",verdict="block"}"#,
        r#"sinkwatch_events_total{kind="write",verdict="block"}"#,
    ];
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (tainted, clean) = (agent.tainted(), agent.clean());
    let file = scene.file("locked/file");
    let before = scene.metrics();
    clean.assert_can_write(&file);
    tainted.assert_cannot_write(&file);

    let denial =
        json!({"kind": "write", "target": file, "verdict": "block", "rule": "no-write", "reason": "It is locked."});
    assert_fits!(agent.inspect(&tainted.call), {"denials": [denial], "killed": null});
    assert_fits!(agent.inspect(&clean.call), {"denials": []});
    let events = scene.events_where(&format!("--call {} --kind write", tainted.call.id));
    assert_eq!(events.like(json!({})), [events.assert_has(denial)]);
    let after = scene.metrics();
    assert_eq!(SERIES.map(|series| after.get(series) - before.get(series)), [1.0; 2]);
}

#[test]
fn following_the_log_shows_events_as_they_happen() {
    let scene = Scene::new("rules: []");
    let agent = scene.agent();
    let mut follower = scene.spawn(&mut scene.command(&format!("events --json --follow --agent {}", scene.name)));
    for name in ["first", "second"] {
        agent.assert_can_write(&scene.path(name));
        follower.expect(&scene.path(name));
    }
}

#[test]
fn a_process_that_is_not_enrolled_is_unhindered_and_unrecorded() {
    let scene = Scene::new(&POLICY.replace(", denied_sources: [web]", ""));
    let (agent, outsider) = (scene.agent(), scene.outsider(User::Nobody));
    let (locked, private) = (scene.file("locked/file"), scene.file("private/file"));
    let (program, server) = (scene.marking_program("denied/program"), Server::tcp(DENIED_IP));
    let dropped = scene.metrics().faults("events_dropped");

    outsider.assert_can_write(&locked);
    outsider.assert_can_read(&private);
    outsider.assert_can_run(&program, &[]);
    outsider.assert_can_reach(&server);
    assert_eq!(outsider.repeat(10_000, &sys!(SYS_chmod, &locked, 0o644)), 10_000);
    for kind in ["write", "read", "exec", "connect"] {
        let events = scene.events_where(&format!("--kind {kind}"));
        for target in [&locked, &private, &program, server.target()] {
            events.assert_none(json!({"target": target}));
        }
    }
    assert_eq!(scene.metrics().faults("events_dropped"), dropped);

    agent.assert_cannot_write(&locked);
    agent.assert_cannot_read(&private);
    agent.assert_cannot_run(&program, &[]);
    agent.assert_cannot_reach(&server);
}
