//! The kill switch: by hand in every scope, and by itself after too many violations.

use std::fs;

use serde_json::{Value, json};
use sinkwatch_tests::{Actor, Finish, Scene, Server, User, assert_fits, fits, host, sys, wait_until};

use crate::{OTHER_IP, POLICY};

/// Returns `kill`'s report, once `ended` are seen to have ended by the time it returned.
#[track_caller]
fn kill(scene: &Scene, scope: &str, ended: &[&Actor]) -> Value {
    let report = scene.cli(&format!("kill {scope} --json --reason drill")).json();
    assert_eq!(ended.iter().position(|actor| !actor.has_ended()), None, "one survived: {report}");
    report
}

#[track_caller]
fn assert_latched(agent: &Actor, session: &str, tool: &str) {
    assert_fits!(agent.propose(session, tool, &[]), {"ok": {"proceed": false, "rule": "kill-switch"}});
}

fn is_frozen(actor: &Actor) -> bool {
    fs::read_to_string(format!("{}/cgroup.events", host::cgroup_of(actor.pid))).unwrap().contains("frozen 1")
}

#[test]
fn killing_a_call_ends_its_daemonised_and_forking_descendants_and_nothing_else() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let (runaway, beside) = (agent.clean(), agent.clean());
    let (orphan, stopped, hopper) = (runaway.daemonise(), runaway.fork(), runaway.fork_loop());
    runaway.must(&sys!(SYS_kill, stopped.pid, libc::SIGSTOP));

    let report = kill(&scene, &format!("--call {}", runaway.call.id), &[&runaway, &orphan, &stopped, &hopper]);
    assert!(report["processes"].as_u64() >= Some(4), "{report}");
    assert_fits!(report, {"calls": [runaway.call.id], "latches": [{"action": "kill", "reason": "drill"}]});
    assert_fits!(agent.inspect(&runaway.call), {"killed": {"rule": "kill-switch"}});
    beside.assert_can_write(&scene.path("file"));
    agent.clean().assert_can_write(&scene.path("file"));
}

#[test]
fn an_agent_s_own_thread_in_a_killed_call_is_denied_and_notified_but_not_signalled() {
    let scene = Scene::new(POLICY);
    let (agent, server, file) = (scene.agent(), Server::tcp(OTHER_IP), scene.file("file"));
    let (call, worker, watcher) = (agent.call("edit", &["user"]), agent.thread(), agent.thread());
    watcher.request(json!({"op": "watch"}));
    worker.bind(call.token).unwrap();
    worker.assert_can_write(&file);

    kill(&scene, &format!("--call {}", call.id), &[]);
    assert_fits!(watcher.next_message(), {"notice": "killed", "call": call.id, "rule": "kill-switch"});
    worker.assert_cannot_write(&file);
    worker.assert_cannot_reach(&server);
    assert!(matches!(worker.run_marking(&scene.marking_program("program"), &[]), (Err(_), false)));
    agent.assert_can_reach(&server);
    scene.events().assert_has(json!({"call": call.id, "target": file, "rule": "kill-switch"}));
}

#[test]
fn killing_a_session_or_a_tool_ends_its_calls_and_refuses_later_ones_until_resumed() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    for (scope, alike) in [("--session s", ("s", "other")), ("--tool t", ("other", "t"))] {
        let tools = [("s", "t"), alike, ("other", "other")];
        let [first, second, spared] = tools.map(|(session, tool)| agent.seal(agent.call_in(session, tool, &[])));
        kill(&scene, scope, &[&first, &second, &first.daemonise(), &second.fork_loop()]);
        assert!(spared.is_alive());
        assert_latched(&agent, "s", "t");
        agent.call_in("other", "other", &[]);

        scene.cli(&format!("resume {scope}")).assert_success();
        agent.seal(agent.call_in("s", "t", &[])).assert_can_write(&scene.path("file"));
    }
}

#[test]
fn killing_an_agent_ends_all_of_it_and_keeps_it_from_starting_until_resumed() {
    let scene = Scene::new(POLICY);
    let (agent, other) = (scene.agent(), scene.agent_as(&host::unique("other"), User::Nobody));
    let (tool, scope) = (agent.clean(), format!("--agent {}", scene.name));
    kill(&scene, &scope, &[&agent, &tool, &agent.daemonise(), &tool.fork_loop()]);
    assert!(other.is_alive());

    let start = || scene.run("").args(["touch", "mark"]).finish();
    start().assert_code(125).assert_says("drill");
    assert!(!host::exists(&scene.path("mark")));
    scene.cli(&format!("resume {scope}")).assert_success();
    start().assert_success();
}

#[test]
fn killing_everything_ends_every_agent_even_in_monitor_mode_and_no_other_process() {
    let scene = Scene::new("mode: monitor");
    let (agent, other) = (scene.agent(), scene.agent_as(&host::unique("other"), User::Root));
    let outsider = scene.outsider(User::Nobody);
    kill(&scene, "--all", &[&agent, &other, &agent.clean().fork_loop(), &other.daemonise()]);
    assert_latched(&outsider, "any", "any");
    scene.cli("run --agent not-seen-before -- true").assert_code(125);
    scene.events_where("--kind switch").assert_has(json!({"reason": "drill"}));
}

#[test]
fn the_switch_is_idempotent_and_a_dry_run_changes_nothing() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tool = agent.tool("runaway", &[]);
    let rehearsal = kill(&scene, "--tool runaway --dry-run", &[]);
    assert_fits!(rehearsal, {"dry_run": true, "calls": [tool.call.id], "processes": 1});
    assert!(tool.is_alive());
    assert_fits!(scene.status(), {"latches": []});

    let [first, again] = [&[&*tool][..], &[]].map(|ended| kill(&scene, "--tool runaway", ended));
    assert_eq!(again["latches"], first["latches"]);
    assert_fits!(again, {"processes": 0});
    let id = &first["latches"][0]["id"];
    assert_fits!(scene.status(), {"latches": [{"id": id, "scope": "tool", "target": "runaway"}]});
    for _ in 0..2 {
        scene.cli("resume --tool runaway").assert_success();
    }
    agent.call("runaway", &[]);
}

#[test]
fn a_frozen_process_makes_no_progress_until_resumed_in_every_scope() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tool = agent.seal(agent.call_in("s", "t", &[]));
    let (orphan, beside) = (tool.daemonise(), agent.clean());
    let narrow = [format!("--call {}", tool.call.id), "--session s".into(), "--tool t".into()];
    let wide = [format!("--agent {}", scene.name), "--all".into()];
    for scope in narrow.iter().chain(&wide) {
        let mark = scene.path(&host::unique("mark"));
        scene.cli(&format!("freeze {scope}")).assert_success();
        assert!(is_frozen(&tool) && is_frozen(&orphan), "{scope}");
        orphan.begin(&sys!(SYS_mkdir, &mark, 0o755));
        if wide.contains(scope) {
            assert!(is_frozen(&agent) && is_frozen(&beside), "{scope}");
        } else {
            agent.assert_can_write(&scene.path("file"));
            beside.assert_can_write(&scene.path("file"));
        }
        assert_fits!(scene.status(), {"latches": [{"action": "freeze"}]});
        assert!(!orphan.has_answered() && !host::exists(&mark), "{scope}");

        scene.cli(&format!("resume {scope}")).assert_success();
        assert_eq!(orphan.outcome(), Ok(0), "{scope}");
    }
}

#[test]
fn a_frozen_call_with_a_fork_loop_can_still_be_killed() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let tool = agent.clean();
    let (hopper, scope) = (tool.fork_loop(), format!("--call {}", tool.call.id));
    scene.cli(&format!("freeze {scope}")).assert_success();
    assert!(!hopper.has_ended());
    kill(&scene, &scope, &[&tool, &hopper]);
}

#[test]
fn an_ordinary_user_cannot_work_the_switch() {
    let scene = Scene::new(POLICY);
    let (agent, outsider) = (scene.root_agent(), scene.outsider(User::Nobody));
    let line = format!("SINKWATCH_HOME={} {} kill --agent {} 2>/dev/null", scene.home, host::sinkwatch(), scene.name);
    assert!(matches!(outsider.shell(&line), Ok(1..126)));
    assert!(agent.is_alive());
    assert_eq!(scene.outsider(User::Root).shell(&line), Ok(0));
    assert!(agent.has_ended());
}

fn automatic(scope: &str, action: &str) -> String {
    format!("    kill_switch: [{{violations: 3, within: 600s, scope: {scope}, action: {action}}}]{POLICY}")
}

#[test]
fn enough_violations_kill_their_session() {
    let scene = Scene::new(&automatic("session", "kill"));
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let [first, second, beside] =
        ["bad", "bad", "other"].map(|session| agent.seal(agent.call_in(session, "t", &["web"])));
    for tool in [&first, &second, &beside, &beside] {
        tool.assert_cannot_write(&file);
    }
    assert_eq!(scene.events().count(json!({"verdict": "block"})), 4);
    assert!(first.is_alive());

    assert!(second.write(&file, "text").is_err());
    wait_until("the session to be killed", || first.has_ended() && second.has_ended());
    assert_latched(&agent, "bad", "any");
    assert!(beside.is_alive());
}

#[test]
fn enough_violations_freeze_their_agent() {
    let scene = Scene::new(&automatic("agent", "freeze"));
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let [first, second, third] = ["a", "b", "c"].map(|session| agent.seal(agent.call_in(session, "t", &["web"])));
    first.assert_cannot_write(&file);
    second.assert_cannot_write(&file);
    third.begin(&sys!(SYS_unlink, &file));
    let latch = json!({"latches": [{"action": "freeze", "scope": "agent", "target": scene.name}]});
    wait_until("the agent to be frozen", || is_frozen(&agent) && fits(&scene.status(), &latch));

    scene.cli(&format!("resume --agent {}", scene.name)).assert_success();
    assert!(agent.is_alive() && host::exists(&file));
}

#[test]
fn a_process_started_in_a_call_after_it_was_frozen_does_not_run() {
    let scene = Scene::new("rules: []");
    let (agent, program) = (scene.agent(), scene.marking_program("program"));
    let call = agent.call("shell", &["user"]);
    agent.bind(call.token).unwrap();
    scene.cli(&format!("freeze --call {}", call.id)).assert_success();
    assert!(agent.try_fork().and_then(|child| child.write(&scene.path("file"), "text")).is_err());
    assert!(!host::exists(&scene.path("file")));

    scene.cli(&format!("resume --call {}", call.id)).assert_success();
    agent.assert_can_run(&program, &[]);
}
