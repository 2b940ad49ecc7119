//! What a process of sinkwatch's has in hand when it is killed is not lost.

use libc::SIGKILL;
use serde_json::json;
use sinkwatch_tests::{Process, Scene, Tier, assert_fits, sys, wait_for, wait_until};

use crate::POLICY;

fn kill_supervisor(scene: &Scene) {
    let process = Process::open(wait_for("a supervisor", || scene.supervisor())).unwrap();
    process.signal(SIGKILL).unwrap();
    wait_until("the supervisor to end", || process.has_ended());
}

#[test]
fn a_supervisor_that_is_killed_is_replaced_and_no_call_fails_or_hangs() {
    let scene = Scene::private("--tier compat", POLICY);
    let (agent, locked, free) = (scene.agent(), scene.file("locked/file"), scene.file("free"));
    let tainted = agent.tainted();
    let attempts = [(sys!(SYS_unlink, &locked), false), (sys!(SYS_chmod, &free, 0o600), true)];
    tainted.assert_steady(&attempts, || (0..5).for_each(|_| kill_supervisor(&scene)));
    // Also one that an earlier daemon started.
    scene.stop(SIGKILL);
    scene.start("--tier compat");
    tainted.assert_steady(&attempts, || kill_supervisor(&scene));
    assert_eq!((scene.tier(), &scene.status()["agents"][0]["degraded"]), (Tier::Compat, &json!([])));

    tainted.assert_can_write(&free);
    scene.stop(SIGKILL);
    kill_supervisor(&scene);
    scene.start("--tier compat");
    assert!(scene.status()["agents"][0]["degraded"][0].as_str().unwrap().contains("supervisor"));
    assert_eq!(scene.metrics().get("sinkwatch_degraded_agents"), 1.0);
}

#[test]
fn events_that_a_killed_daemon_had_read_are_stored_once() {
    const BURST: u32 = 800;
    let scene = Scene::private("", POLICY);
    let (agent, file) = (scene.agent(), scene.file("free"));
    let tool = agent.clean();
    for round in 0..4 {
        scene.signal(libc::SIGSTOP);
        let changes = [sys!(SYS_chmod, &file, 0o600), sys!(SYS_truncate, &file, 0)];
        assert_eq!(tool.take_turns(BURST / 2, &changes) + tool.repeat(BURST / 2, &changes[0]), BURST);
        scene.signal(libc::SIGCONT);
        std::thread::sleep(std::time::Duration::from_millis(1 << round));
        Process::open(scene.pid()).unwrap().signal(SIGKILL).unwrap();
        scene.stop(SIGKILL);
        scene.start("");
    }
    assert_eq!(scene.events().count(json!({"kind": "write", "target": file})), u64::from(4 * BURST));
    scene.events_where("--kind lost").assert_none(json!({}));
}

#[test]
fn the_automatic_kill_switch_goes_on_counting_after_a_restart() {
    let switch = "kill_switch: [{violations: 3, within: 600s, scope: session, action: kill}]";
    let scene = Scene::private("", &format!("    {switch}{POLICY}"));
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let [bad, other] = ["bad", "other"].map(|session| agent.seal(agent.call_in(session, "t", &["web"])));
    [&bad, &bad, &other].into_iter().for_each(|tool| tool.assert_cannot_write(&file));
    assert_fits!(scene.status(), {"latches": []});
    scene.stop(SIGKILL);
    scene.start("");
    other.assert_cannot_write(&file);
    assert!(bad.write(&file, "text").is_err());
    wait_until("the session to be killed", || bad.has_ended());
    assert!(other.is_alive());
}
