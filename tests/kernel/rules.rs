//! How a rule's conditions and its verdict play out in the kernel.

use libc::{O_CREAT, O_RDONLY, O_WRONLY};
use serde_json::json;
use sinkwatch_tests::actor::execve;
use sinkwatch_tests::{DIED, REFUSED, Scene, Server, Syscall, User, assert_fits, host, sys, wait_until};

use crate::{DENIED_IP, POLICY};

#[test]
fn allowed_sources_needs_every_label_of_the_call_to_be_allowed() {
    let scene =
        Scene::new(r#"rules: [{rule: trusted, sink: {write: "$DIR/file"}, allowed_sources: [user, retrieval]}]"#);
    let (agent, file) = (scene.agent(), scene.file("file"));
    agent.tool("edit", &["user", "retrieval"]).assert_can_write(&file);
    agent.tool("edit", &["user", "memory"]).assert_cannot_write(&file);
    agent.assert_can_write(&file);
}

#[test]
fn after_catches_untraced_text_once_the_session_has_seen_the_source() {
    let scene = Scene::new(r#"rules: [{rule: strict, sink: {write: "$DIR/file"}, denied_sources: ["after:web"]}]"#);
    let (agent, file) = (scene.agent(), scene.file("file"));
    agent.request(json!({"op": "observe", "session": "browsed", "text": "a page", "source": "web"}));
    agent.seal(agent.call_in("browsed", "edit", &["model"])).assert_cannot_write(&file);
    agent.seal(agent.call_in("fresh", "edit", &["model"])).assert_can_write(&file);
}

#[test]
fn except_narrows_only_its_own_rule() {
    let scene = Scene::new(
        r#"
        rules:
          - {rule: broad, sink: {write: "$DIR/**"}, except: ["**/*.sample"]}
          - {rule: narrow, sink: {write: "$DIR/vault/*"}}
        "#,
    );
    let agent = scene.agent();
    agent.assert_cannot_write(&scene.path("hook"));
    agent.assert_can_write(&scene.path("hook.sample"));
    agent.assert_cannot_write(&scene.path("vault/key.sample"));
    agent.assert_can_write(&scene.path("vault/star-stays-in-its-segment/key.sample"));
}

#[test]
fn only_and_unless_select_by_agent_tool_and_program() {
    let scene = Scene::new(
        r#"
        rules:
          - {rule: a, sink: {write: "$DIR/only-agent"}, only: {agent: $AGENT}}
          - {rule: b, sink: {write: "$DIR/unless-agent"}, unless: {agent: $AGENT}}
          - {rule: c, sink: {write: "$DIR/only-tool"}, only: {tool: "fetch_*"}}
          - {rule: d, sink: {write: "$DIR/unless-tool"}, unless: {tool: "fetch_*"}}
          - {rule: e, sink: {write: "$DIR/only-program"}, only: {program: "$DIR/program"}}
          - {rule: f, sink: {write: "$DIR/unless-program"}, unless: {program: "$DIR/program"}}
        "#,
    );
    let (agent, other) = (scene.agent(), scene.agent_as(&host::unique("other"), User::Nobody));
    let (fetch, shell) = (agent.tool("fetch_page", &[]), agent.tool("shell", &[]));
    for (condition, selected, unselected) in [("agent", &*agent, &*other), ("tool", &fetch, &shell)] {
        let [only, unless] = ["only", "unless"].map(|kind| scene.path(&format!("{kind}-{condition}")));
        selected.assert_cannot_write(&only);
        unselected.assert_can_write(&only);
        unselected.assert_cannot_write(&unless);
        selected.assert_can_write(&unless);
    }

    let [only, unless] = ["only-program", "unless-program"].map(|name| scene.path(name));
    agent.assert_cannot_write(&unless);
    assert_eq!(agent.shell(&format!("{} {only} {unless} 2>/dev/null", scene.marking_program("program"))), Ok(1));
    assert_eq!([host::exists(&only), host::exists(&unless)], [false, true]);
    agent.assert_can_write(&only);
}

/// Has a tainted call break all four rules of [`POLICY`] unhindered, and checks what each event says besides.
fn assert_only_recorded(policy: &str, would: Option<&str>) {
    let scene = Scene::new(policy);
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let tainted = agent.tainted();
    tainted.assert_can_write(&scene.file("locked/file"));
    tainted.assert_can_read(&scene.file("private/file"));
    tainted.assert_can_run(&scene.marking_program("denied/program"), &[]);
    tainted.assert_can_reach(&server);

    let events = scene.events();
    for rule in ["no-write", "no-read", "no-exec", "no-connect"] {
        events.assert_has(json!({"call": tainted.call.id, "rule": rule, "verdict": "alert", "would": would}));
    }
}

#[test]
fn alert_lets_the_operation_through_and_records_it() {
    assert_only_recorded(&POLICY.replace("[web]", "[web], on_violation: ALERT"), None);
}

#[test]
fn monitor_mode_records_what_it_would_have_done() {
    assert_only_recorded(&format!("    mode: monitor{POLICY}"), Some("block"));
    assert_only_recorded(&POLICY.replace("[web]", "[web], on_violation: kill, mode: monitor"), Some("kill"));
}

#[test]
fn the_strictest_enforced_rule_decides_and_a_monitored_one_never_masks_it() {
    let scene = Scene::new(
        r#"
        rules:
          - {rule: watched, sink: {write: "$DIR/*"}, on_violation: kill, mode: monitor}
          - {rule: mild, sink: {write: "$DIR/*"}, on_violation: alert}
          - {rule: firm, sink: {write: "$DIR/file"}}
        "#,
    );
    let (agent, file) = (scene.agent(), scene.file("file"));
    let tool = agent.clean();
    tool.assert_cannot_write(&file);
    tool.assert_can_write(&scene.path("other"));
    assert_fits!(scene.events().assert_blocked(&tool, "firm", &file), {"would": "kill", "would_rule": "watched"});
}

fn killing_policy() -> String {
    POLICY.replace("[web]", "[web], on_violation: kill")
}

#[test]
fn a_kill_verdict_on_any_sink_ends_the_call_and_spares_the_agent() {
    let scene = Scene::new(&killing_policy());
    let (agent, server) = (scene.agent(), Server::tcp(DENIED_IP));
    let (mark, to) = (scene.path("locked/mark"), &server.endpoint);
    let (socket, beside) = (agent.socket(to), agent.tainted());
    let violations: [(&str, Syscall); 4] = [
        ("no-write", sys!(SYS_open, &mark, O_WRONLY | O_CREAT, 0o644)),
        ("no-read", sys!(SYS_open, &scene.file("private/file"), O_RDONLY)),
        ("no-exec", execve(&scene.marking_program("denied/program"), &["touch", "mark"])),
        ("no-connect", sys!(SYS_connect, socket, to.address(), to.length())),
    ];
    for (rule, violation) in &violations {
        let tool = agent.tainted();
        let bystander = tool.daemonise();
        assert!([DIED, REFUSED].contains(&tool.perform(violation)), "{violation}");
        wait_until("the call's processes to be killed", || tool.has_ended() && bystander.has_ended());
        assert_fits!(agent.inspect(&tool.call), {"killed": {"rule": rule}});
    }
    assert!(!host::exists(&mark) && !host::exists(&scene.path("mark")) && !server.was_reached());
    beside.assert_can_write(&scene.path("free"));

    let events = scene.events();
    for (rule, _) in violations {
        events.assert_has(json!({"rule": rule, "verdict": "kill"}));
    }
}

#[test]
fn a_kill_verdict_latches_an_agent_s_own_thread_and_never_signals_it() {
    let scene = Scene::new(&killing_policy());
    let (agent, free) = (scene.agent(), scene.path("free"));
    let (call, worker) = (agent.call("edit", &["web"]), agent.thread());
    worker.bind(call.token).unwrap();
    worker.assert_can_write(&free);
    worker.assert_cannot_write(&scene.path("locked/file"));
    worker.assert_cannot_write(&free);
    agent.assert_can_write(&free);
}

#[test]
fn a_kill_verdict_outside_any_call_kills_the_offender_alone() {
    let scene = Scene::new(r#"rules: [{rule: deadly, sink: {write: "$DIR/mark"}, on_violation: kill}]"#);
    let (agent, mark) = (scene.agent(), scene.path("mark"));
    assert_eq!(agent.fork().write(&mark, "text"), DIED);
    assert!(!host::exists(&mark));
    agent.assert_can_write(&scene.path("free"));
    scene.events().assert_has(json!({"target": mark, "verdict": "kill", "rule": "deadly", "call": null}));
}
