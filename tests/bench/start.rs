//! How soon a policy is in force: after a start, and after a reload.

use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use sinkwatch_tests::{Scene, host};

use crate::options::Options;
use crate::policy::{self, Reads};
use crate::report::{Report, Row, Target, Unit};
use crate::sample::{Sample, repeat, seconds};

/// The usual policy, whose last rule locks one file.
fn locking(name: &str) -> String {
    policy::mixed(policy::USUAL - 1, Reads::Ruled) + &format!("  - {{rule: lock, sink: {{write: '$DIR/{name}'}}}}\n")
}

/// From starting the daemon, with nothing attached, until an agent has been started and refused a write.
fn start(scene: &Scene) -> f64 {
    let (locked, free) = (scene.path("locked"), scene.path(&host::unique("free")));
    let mut attempt = scene.run("--user nobody");
    attempt.args(["/bin/sh", "-c", &format!("true > {free}; true > {locked}")]).stderr(Stdio::null());
    let mut running = None;
    let taken = seconds(|| {
        let daemon = running.insert(scene.spawn(&mut scene.daemon_command("")));
        // The usual wait backs off, which would add to the time.
        while UnixStream::connect(scene.socket()).is_err() {
            assert!(!daemon.has_ended(), "the daemon did not start");
            thread::sleep(Duration::from_millis(2));
        }
        attempt.status().unwrap();
    });
    assert!(host::exists(&free) && !host::exists(&locked), "the agent did not run, or was not refused");
    let daemon = running.unwrap();
    daemon.signal(libc::SIGTERM);
    daemon.finish().assert_success();
    assert_eq!(host::mounts_below(&scene.home), [""; 0], "the next start would find pins");
    taken
}

fn reloads(options: &Options, report: &Report) {
    let scene = Scene::private("", &locking("even"));
    let (agent, mut names) = (scene.agent(), ["even", "odd"]);
    // `meanwhile` is repeated until the command has ended.
    let mut reload = |meanwhile: Option<&mut dyn FnMut()>| {
        names.reverse();
        scene.write_policy(&locking(names[0]));
        let taken = seconds(|| {
            let mut command = scene.command("policy reload").stdout(Stdio::null()).spawn().unwrap();
            if let Some(meanwhile) = meanwhile {
                while command.try_wait().unwrap().is_none() {
                    meanwhile();
                }
            }
            assert!(command.wait().unwrap().success());
        });
        agent.assert_cannot_write(&scene.path(names[0]));
        agent.assert_can_write(&scene.path(names[1]));
        taken
    };
    let rounds = options.rounds(20);
    let times = repeat(rounds, || reload(None));
    report.add(Row::new("A reload, by `sinkwatch policy reload`", Unit::Seconds, &times).target(Target::Under(0.2)));

    let stalls = repeat(rounds, || {
        let mut waits = Vec::new();
        reload(Some(&mut || waits.push(seconds(|| agent.end(&agent.call("lookup", &["user"]))))));
        Sample::from_iter(waits).percentile(100)
    });
    report.add(Row::new("The slowest tool call during a reload", Unit::Seconds, &stalls));
}

pub fn run(options: &Options, report: &Report) {
    let scene = Scene::without_daemon(&locking("locked"));
    let times = repeat(options.rounds(10), || start(&scene));
    report.add(Row::new("Start to enforcing", Unit::Seconds, &times).target(Target::Under(1.0)));
    // Scenes take turns.
    drop(scene);
    reloads(options, report);
}
