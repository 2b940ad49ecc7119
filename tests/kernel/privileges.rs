//! The daemon is two processes. The one that reads agents' text has no privileges, and agents gain nothing if either dies.

use std::fs;

use libc::SIGKILL;
use serde::Deserialize;
use sinkwatch_tests::{Agent, Process, Scene, Server, Tool, assert_fits, host, sys, wait_for, wait_until};

use crate::{DENIED_IP, POLICY};

/// As /proc/net/unix spells it.
const CONNECTED: &str = "03";
const NO_CAPABILITIES: &str = "0000000000000000";

/// A field of the status of each of the process's threads.
fn status_of_threads(pid: u32, field: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap();
    let statuses = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("status")).ok());
    let value = |status: String| {
        let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap();
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    statuses.map(value).collect()
}

#[track_caller]
fn assert_every_thread_has(pid: u32, field: &str, expected: &str) {
    let values = status_of_threads(pid, field);
    assert!(!values.is_empty() && values.iter().all(|value| value == expected), "{field} is {values:?}");
}

fn parent_of(pid: u32) -> u32 {
    status_of_threads(pid, "PPid")[0].parse().unwrap()
}

/// None while no worker answers.
fn worker(scene: &Scene) -> Option<u32> {
    let asked = Some(scene.cli("status --json")).filter(|asked| asked.status.success())?;
    u32::deserialize(&asked.json()["worker_pid"]).ok()
}

fn successor(scene: &Scene, dead: u32) -> u32 {
    wait_for("another worker", || worker(scene).filter(|&pid| pid != dead))
}

fn kill(pid: u32) {
    Process::open(pid).unwrap().signal(SIGKILL).unwrap();
}

/// Whether it holds the daemon's end of any client's connection.
fn serves_clients(scene: &Scene, pid: u32) -> bool {
    let table = fs::read_to_string("/proc/net/unix").unwrap();
    let ours = table
        .lines()
        .filter(|line| line.ends_with(&scene.socket()) && line.split_whitespace().nth(5) == Some(CONNECTED));
    let sockets: Vec<_> = ours.map(|line| format!("socket:[{}]", line.split_whitespace().nth(6).unwrap())).collect();
    let mut held =
        fs::read_dir(format!("/proc/{pid}/fd")).unwrap().filter_map(|fd| fs::read_link(fd.ok()?.path()).ok());
    held.any(|target| sockets.iter().any(|socket| target.as_os_str() == socket.as_str()))
}

#[track_caller]
fn assert_split(scene: &Scene) {
    let worker = worker(scene).unwrap();
    for set in ["CapInh", "CapPrm", "CapEff", "CapAmb"] {
        assert_every_thread_has(worker, set, NO_CAPABILITIES);
    }
    for ids in ["Uid", "Gid"] {
        assert_every_thread_has(worker, ids, "65528 65528 65528 65528");
    }
    assert_every_thread_has(worker, "NoNewPrivs", "1");
    assert!(serves_clients(scene, worker));

    let privileged = parent_of(worker);
    assert_every_thread_has(privileged, "Uid", "0 0 0 0");
    assert_ne!(status_of_threads(privileged, "CapEff")[0], NO_CAPABILITIES);
    assert!(!serves_clients(scene, privileged));
}

/// A tainted and a clean call keep trying to write and to send while `upheaval` happens.
#[track_caller]
fn assert_nothing_gets_through(scene: &Scene, agent: &Agent, upheaval: impl FnOnce()) -> Tool {
    let (tainted, clean, locked, server) =
        (agent.tainted(), agent.clean(), scene.file("locked/file"), Server::udp(DENIED_IP));
    let to = &server.endpoint;
    let attempts =
        [sys!(SYS_unlink, &locked), sys!(SYS_sendto, tainted.socket(to), "x", 1, 0, to.address(), to.length())];
    tainted.assert_steady(&attempts.map(|attempt| (attempt, false)), upheaval);
    assert!(host::exists(&locked) && !server.was_reached());
    tainted.assert_cannot_read(&scene.file("private/key"));
    clean.assert_can_write(&locked);
    tainted
}

/// New calls are judged, and the one from before is still known.
#[track_caller]
fn assert_recovered(scene: &Scene, agent: &Agent, earlier: &Tool) {
    let locked = scene.file("locked/later");
    agent.dial();
    agent.tainted().assert_cannot_write(&locked);
    agent.clean().assert_can_write(&locked);
    assert_fits!(agent.inspect(&earlier.call), {"labels": ["web"]});
    assert_split(scene);
}

fn hosted_agent(scene: &Scene) -> Agent {
    scene.agent_by(scene.run(&format!("--user nobody --policy {}", scene.policy)))
}

#[test]
fn the_process_that_serves_agents_has_no_privileges() {
    let scene = Scene::private("", POLICY);
    // So much text starts the threads that index it.
    let text = "word ".repeat(20_000);
    let agent = scene.agent();
    agent.request(serde_json::json!({"op": "observe", "session": "main", "source": "web", "text": text}));
    assert_split(&scene);
    drop((agent, scene));

    let scene = Scene::without_daemon(POLICY);
    let agent = hosted_agent(&scene);
    agent.dial();
    assert_split(&scene);
    agent.exit();
}

#[test]
fn killing_the_worker_lets_nothing_through_and_another_takes_over() {
    let scene = Scene::private("", POLICY);
    let agent = scene.agent();
    let tainted = assert_nothing_gets_through(&scene, &agent, || {
        kill(scene.pid());
        successor(&scene, scene.pid());
    });
    assert_recovered(&scene, &agent, &tainted);
}

#[test]
fn killing_the_privileged_process_lets_nothing_through_and_ends_the_worker() {
    let scene = Scene::private("", POLICY);
    let (agent, worker) = (scene.agent(), Process::open(scene.pid()).unwrap());
    let tainted = assert_nothing_gets_through(&scene, &agent, || {
        scene.stop(SIGKILL);
        wait_until("the worker to end", || worker.has_ended());
        // As systemd would.
        scene.start("");
    });
    assert_recovered(&scene, &agent, &tainted);
}

#[test]
fn a_hosted_daemon_that_is_killed_is_started_again() {
    let scene = Scene::without_daemon(POLICY);
    let agent = hosted_agent(&scene);
    let (first, cgroup) = (worker(&scene).unwrap(), agent.cgroup().to_owned());
    let tainted = assert_nothing_gets_through(&scene, &agent, || {
        kill(parent_of(first));
        successor(&scene, first);
    });
    assert_recovered(&scene, &agent, &tainted);
    drop(tainted);
    agent.exit();
    scene.assert_nothing_is_left(&cgroup);
}
