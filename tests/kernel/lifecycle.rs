//! Enforcement outlives the daemon, and ends only when it is told to.

use libc::{SIGKILL, SIGTERM};
use serde_json::json;
use sinkwatch_tests::{Finish, Scene, Server, assert_fits, host, sys, wait_until};

use crate::{DENIED_IP, POLICY};

#[test]
fn rules_labels_and_the_kill_switch_outlive_the_daemon_and_its_successor_takes_over() {
    let scene = Scene::private("", &format!("    files: [{{path: '**/page', label: web}}]{POLICY}"));
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (tainted, clean, reader, doomed) = (agent.tainted(), agent.clean(), agent.clean(), agent.clean());
    let (locked, private) = (scene.file("locked/file"), scene.file("private/key"));
    let program = scene.marking_program("denied/program");
    let assert_rules_hold = || {
        for tool in [&tainted, &reader] {
            tool.assert_cannot_write(&locked);
            tool.assert_cannot_read(&private);
            tool.assert_cannot_run(&program, &[]);
            tool.assert_cannot_reach(&server);
        }
        clean.assert_can_write(&locked);
        clean.assert_can_run(&program, &[]);
        clean.assert_can_reach(&server);
    };

    scene.stop(SIGKILL);
    reader.assert_can_read(&scene.file("page"));
    assert_rules_hold();
    let unseen = scene.path("locked/unseen");
    tainted.assert_cannot_write(&unseen);
    scene.cli(&format!("kill --call {}", doomed.call.id)).assert_success();
    assert!(doomed.has_ended());
    scene.cli("kill --tool latched-meanwhile").assert_success();

    scene.start("");
    assert_rules_hold();
    assert_fits!(scene.status(), {"calls": [{"id": tainted.call.id, "agent": scene.name, "labels": ["web"]}]});
    assert_fits!(scene.events().assert_blocked(&tainted, "no-write", &unseen), {"session": "main", "tool": "shell"});
    agent.dial();
    assert_fits!(agent.inspect(&reader.call), {"labels": ["user", "web"]});
    assert_fits!(agent.propose("main", "latched-meanwhile", &[]), {"ok": {"proceed": false}});
    agent.tainted().assert_cannot_write(&locked);
    scene.cli(&format!("kill --call {}", tainted.call.id)).assert_success();
    assert!(tainted.has_ended());
}

#[test]
fn a_takeover_leaves_no_gap_and_detaching_removes_everything() {
    let scene = Scene::private("", POLICY);
    let (agent, server, locked) = (scene.agent(), Server::udp(DENIED_IP), scene.file("locked/file"));
    let (tainted, cgroup, to) = (agent.tainted(), agent.cgroup().to_owned(), &server.endpoint);
    scene.cli("detach").assert_error("daemon");
    scene.daemon_command("").finish().assert_error("already");
    scene.stop(SIGTERM).assert_success();

    let attempts =
        [sys!(SYS_unlink, &locked), sys!(SYS_sendto, tainted.socket(to), "x", 1, 0, to.address(), to.length())];
    tainted.assert_steady(&attempts.map(|attempt| (attempt, false)), || scene.start(""));
    assert!(host::exists(&locked) && !server.was_reached());

    scene.stop(SIGTERM).assert_success();
    scene.cli("detach --kill").assert_success();
    wait_until("the agent to be killed", || agent.has_ended() && tainted.has_ended());
    drop(agent);
    scene.assert_nothing_is_left(&cgroup);
}

#[test]
fn a_daemon_with_no_agents_leaves_nothing_but_its_log_and_latches() {
    let scene = Scene::private("", POLICY);
    let (agent, file) = (scene.agent(), scene.path("file"));
    let cgroup = agent.cgroup().to_owned();
    agent.assert_can_write(&file);
    agent.exit();
    scene.cli(&format!("freeze --agent {} --reason overnight", scene.name)).assert_success();
    scene.stop(SIGTERM).assert_success();
    scene.assert_nothing_is_left(&cgroup);
    scene.cli("status").assert_error("daemon");
    scene.events().assert_has(json!({"target": file}));

    // With the pins gone, this start is like one after a reboot.
    scene.start("");
    assert_fits!(scene.status(), {"latches": [{"action": "freeze", "target": scene.name, "reason": "overnight"}]});
    scene.run("").arg("true").finish().assert_code(125);
    scene.cli(&format!("resume --agent {}", scene.name)).assert_success();
    scene.run("").arg("true").finish().assert_success();
}
