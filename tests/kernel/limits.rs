//! When a table or buffer is full, verdicts hold and the loss is counted.

use serde_json::json;
use sinkwatch_tests::{Scene, User, host, sys, wait_until};

use crate::POLICY;

#[test]
fn nothing_runs_unguarded_when_the_process_table_is_full() {
    let scene = Scene::private("--max-tasks 16", POLICY);
    let (agent, file) = (scene.agent(), scene.path("locked/file"));
    let tainted = agent.tainted();
    let children: Vec<_> = (0..32).filter_map(|_| tainted.try_fork().ok()).collect();
    for child in &children {
        assert!(child.write(&file, "text").is_err() && !host::exists(&file));
    }
    let working = children.iter().filter(|child| child.write(&scene.path("free"), "text").is_ok()).count();
    assert!((8..16).contains(&working), "{working} children could work");
    assert!(scene.metrics().faults("task_table_full") > 0.0);
    scene.agent_as("neighbour", User::Nobody).clean().assert_can_write(&file);

    drop(children);
    let free = scene.path("free");
    wait_until("room in the table", || agent.try_fork().and_then(|child| child.write(&free, "text")).is_ok());
}

#[test]
fn when_the_ring_overflows_verdicts_hold_denials_are_kept_and_the_loss_is_marked() {
    let scene = Scene::private("--ring-kib 64", POLICY);
    let (agent, locked) = (scene.agent(), scene.file("locked/file"));
    let tainted = agent.tainted();
    let noise = sys!(SYS_chmod, &scene.file("noise"), 0o600);

    scene.signal(libc::SIGSTOP);
    wait_until("the daemon to stop", || host::state_of(scene.pid()) == 'T');
    assert_eq!(tainted.repeat(1000, &noise), 1000);
    tainted.assert_cannot_write(&locked);
    scene.signal(libc::SIGCONT);

    scene.events().assert_blocked(&tainted, "no-write", &locked);
    wait_until("the loss to be marked", || scene.events_where("--kind lost").count(json!({})) > 0);
    assert!(scene.metrics().faults("events_dropped") > 0.0);
}

#[test]
fn repeats_of_a_violation_are_folded_into_a_count() {
    const TIMES: u32 = 500;
    let scene = Scene::new(POLICY);
    let (agent, file) = (scene.agent(), scene.file("locked/file"));
    let tainted = agent.tainted();
    assert_eq!(tainted.repeat(TIMES, &sys!(SYS_unlink, &file)), 0);

    let violation = || json!({"target": file, "verdict": "block"});
    wait_until("every repeat to be counted", || scene.events().count(violation()) == u64::from(TIMES));
    let rows = scene.events().like(violation()).len();
    assert!(rows < 50, "{rows} rows");
}

#[test]
fn a_streak_of_one_allowed_operation_is_counted_and_keeps_its_place_in_the_log() {
    const TIMES: u32 = 2000;
    let scene = Scene::new(POLICY);
    let (agent, files) = (scene.agent(), ["one", "other"].map(|name| scene.file(name)));
    let (tool, changes) = (agent.clean(), files.each_ref().map(|file| sys!(SYS_chmod, file, 0o600)));
    assert_eq!(tool.repeat(TIMES, &changes[0]), TIMES);
    assert_eq!(tool.take_turns(100, &[changes[1].clone(), changes[0].clone()]), 100);

    let events = scene.events_where(&format!("--call {} --kind write", tool.call.id));
    let lines = events.like(json!({}));
    let (streak, turns) = lines.split_at(lines.len() - 100);
    assert!(turns.iter().zip(files.iter().rev().cycle()).all(|(it, file)| it["target"] == **file && it["count"] == 1));
    assert_eq!(events.count(json!({"target": files[0]})), u64::from(TIMES) + 50);
    assert!(streak.len() < 500 && streak[..10].iter().all(|it| it["count"] == 1), "{} lines", streak.len());
}

#[test]
fn appending_in_a_loop_makes_a_streak_under_the_default_pack() {
    let scene = Scene::private("", "include: coding-agent");
    let (agent, file) = (scene.agent(), scene.file("app.log"));
    let tool = agent.clean();
    assert_eq!(tool.run(&["/bin/sh", "-c", &format!("for i in $(seq 2000); do echo $i >>{file}; done")]), Ok(0));
    let events = scene.events_where("--kind write");
    assert_eq!(events.count(json!({"target": file})), 2000);
    assert!(events.like(json!({"target": file})).len() < 1500);
}

#[test]
fn the_number_of_metric_series_does_not_grow_with_sessions_tools_or_paths() {
    let scene = Scene::new(POLICY);
    let agent = scene.agent();
    let series_after = |calls| {
        for name in (0..calls).map(|_| host::unique("name")) {
            let call = agent.call_in(&name, &name, &["web"]);
            agent.bind(call.token).unwrap();
            agent.assert_cannot_write(&scene.path(&format!("locked/{name}")));
            agent.end(&call);
        }
        scene.events();
        scene.metrics().0.into_keys().collect::<Vec<_>>()
    };
    assert_eq!(series_after(1), series_after(30));
}
