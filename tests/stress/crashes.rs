//! The daemon is killed at any moment, over and over.

use std::thread;
use std::time::{Duration, Instant};

use libc::SIGKILL;
use serde_json::json;
use sinkwatch_tests::{assert_fits, sys};

use crate::stage::{self, scramble};
use crate::suspect::Suspect;
use crate::traffic::{Talker, assert_nothing_is_lost, beside};
use crate::{figures, rounds};

#[test]
fn kill_9_under_load_lets_nothing_through_and_loses_no_decision() {
    let scene = stage::scene("");
    let agent = scene.agent();
    let mut suspect = Suspect::new(&scene, &agent);
    let (mut decisions, mut last_event, mut start_took) = (0, 0, Duration::ZERO);

    for round in 0..rounds() as usize {
        let tool = agent.tainted();
        let mut talkers: Vec<_> = (0..4).map(|_| Talker::new(&scene)).collect();
        // So that every round has something to lose.
        assert!(talkers.iter_mut().all(Talker::talk));
        suspect.assert_held_during(|| {
            beside(&mut talkers, Talker::talk, || {
                thread::sleep(Duration::from_micros(scramble(round) as u64 % 150_000));
                scene.stop(SIGKILL);
            });
            // Every fourth time its successor is killed too, somewhere in taking over.
            if round % 4 == 3 {
                let successor = scene.spawn(&mut scene.daemon_command(""));
                thread::sleep(start_took * u32::try_from(scramble(round) % 100).unwrap() / 100);
                drop(successor);
            }
            let started = Instant::now();
            scene.start("");
            start_took = started.elapsed();
        });

        let failures = talkers.iter().filter_map(|talker| talker.failure.as_ref());
        failures.for_each(|reply| assert!(reply.is_null(), "{reply}"));
        let (count, last) = assert_nothing_is_lost(&scene, &talkers, last_event);
        (decisions, last_event) = (decisions + count, last);

        // A call from before the crash is still what it was.
        tool.assert_cannot_write(&scene.path("locked/new"));
        agent.dial();
        assert_fits!(agent.inspect(&tool.call), {"labels": ["web"], "denials": [{"rule": "no-write"}]});
        agent.end(&tool.call);
        tool.begin(&sys!(SYS_exit_group, 0));
    }

    let verified = scene.cli("audit verify --json").json();
    assert_fits!(verified, {"ok": true, "first": 1});
    assert!(verified["last"].as_u64() >= Some(last_event));
    scene.cli(&format!("audit verify --key {}", "11".repeat(32))).assert_error("not signed by the key");
    let starts = scene.events_where("--kind policy").count(json!({"op": "load"}));
    assert!(starts > rounds().into(), "{starts} starts were logged");
    figures!(
        "{} rounds, and {} more kills during a start; the last start took {start_took:.2?}",
        rounds(),
        rounds() / 4
    );
    figures!("{} denied operations, none through; {decisions} decisions, none lost", suspect.refusals);
    figures!("{} records verify", verified["last"]);
}
