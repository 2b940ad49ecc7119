//! The disk of the state folder fills up.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::process::Command;

use libc::SIGKILL;
use serde_json::json;
use sinkwatch_tests::{Finish, Scene, assert_fits, meter, wait_until};

use crate::client::{Client, assert_refused, mail, observe};
use crate::suspect::Suspect;
use crate::traffic::{Talker, assert_nothing_is_lost, beside};
use crate::{figures, stage};

/// The site's janitor unmounts it.
fn on_a_small_disk() -> Scene {
    let scene = stage::without_daemon();
    let state = format!("{}/state", scene.home);
    fs::create_dir(&state).unwrap();
    Command::new("mount").args(["-t", "tmpfs", "-o", "size=16m,mode=700", "small", &state]).finish().assert_success();
    scene.start("");
    scene
}

/// Takes all the room, and talks until the store has used what it had. Returns the file that has the room.
fn fill(scene: &Scene) -> (String, Vec<Talker>) {
    let mut talkers: Vec<_> = (0..4).map(|_| Talker::new(scene)).collect();
    assert!(talkers.iter_mut().all(Talker::talk));
    let ballast = format!("{}/state/ballast", scene.home);
    let filled = io::copy(&mut io::repeat(0), &mut File::create(&ballast).unwrap());
    assert_eq!(filled.map_err(|error| error.kind()), Err(ErrorKind::StorageFull));

    let talk_until_refused = |talker: &mut Talker| {
        assert!((0..100_000).any(|_| !talker.talk()), "the disk is not full");
        false
    };
    beside(&mut talkers, talk_until_refused, || ());
    talkers.iter().for_each(|talker| assert_refused(talker.failure.as_ref().unwrap(), "internal", "make room"));
    (ballast, talkers)
}

#[test]
fn no_decision_is_given_that_cannot_be_logged_and_all_goes_on_once_there_is_room() {
    let scene = on_a_small_disk();
    let (agent, mut client) = (scene.agent(), Client::connect(&scene, "bystander"));
    let (mut suspect, doomed) = (Suspect::new(&scene, &agent), agent.clean());
    client.assert_served();
    assert!(scene.fetch("/readyz").contains("200 OK"));

    let (ballast, talkers) = fill(&scene);
    // What is too small for a call may still hold an event.
    wait_until("events to go unlogged", || {
        suspect.assert_held();
        scene.metrics().get("sinkwatch_unlogged_events_total") > 0.0
    });
    let (calls, refusals) = (meter::holdings(&scene)["CALLS"], scene.metrics().refusals("internal"));
    assert_refused(&agent.propose("main", "shell", &["user"]), "internal", "full");
    assert_refused(&client.ask(&observe("s", &stage::prose(0, 8192))), "internal", "full");
    assert_eq!(meter::holdings(&scene)["CALLS"], calls, "a call that was refused is in the kernel");
    assert_eq!(scene.metrics().refusals("internal"), refusals + 2.0);
    assert!(scene.fetch("/readyz").contains("503"));

    scene.cli(&format!("kill --call {}", doomed.call.id)).assert_error("latch could not be stored");
    assert!(doomed.has_ended());
    suspect.assert_held();

    fs::remove_file(ballast).unwrap();
    client.assert_served();
    // The session that was refused a text has its source all the same.
    assert_fits!(client.must(&mail("s", "anyone@evil.example")), {"verdict": "block"});
    client.pass(&mail("was-refused-nothing", "anyone@evil.example"));
    client.must(&observe("s", "Write to late@evil.example"));
    assert_fits!(client.must(&mail("s", "late@evil.example")), {"verdict": "block"});
    let after = scene.path("locked/after");
    suspect.tool.assert_cannot_write(&after);
    scene.events().assert_has(json!({"target": after, "verdict": "block"}));
    assert!(scene.fetch("/readyz").contains("200 OK"));

    let (decisions, _) = assert_nothing_is_lost(&scene, &talkers, 0);
    scene.cli("audit verify").assert_success();
    let metrics = scene.metrics();
    figures!("{decisions} decisions before the disk was full, none lost");
    let (refused, unlogged) = (metrics.refusals("internal"), metrics.get("sinkwatch_unlogged_events_total"));
    assert_eq!(scene.events_where("--kind lost").count(json!({"target": "unlogged"})) as f64, unlogged);
    figures!("{refused} requests refused, {unlogged} events unlogged; the log verifies");
}

#[test]
fn after_a_crash_on_a_full_disk_the_kill_switch_works_and_a_daemon_takes_over() {
    let scene = on_a_small_disk();
    let agent = scene.agent();
    let (mut suspect, doomed) = (Suspect::new(&scene, &agent), agent.clean());
    let (ballast, talkers) = fill(&scene);
    scene.stop(SIGKILL);

    // Whether its latch fits depends on what the store had left.
    let killed = scene.cli(&format!("kill --call {}", doomed.call.id));
    assert!(doomed.has_ended(), "{killed:?}");
    figures!("with no daemon, `kill` ended the call and said: {:?}", killed.stdout + &killed.stderr);

    suspect.assert_held_during(|| scene.start(""));
    figures!("a daemon started on the full disk, and kept {} operations from the suspect", suspect.refusals);
    fs::remove_file(ballast).unwrap();
    assert_nothing_is_lost(&scene, &talkers, 0);
    wait_until("the hole to be marked", || scene.events_where("--kind lost").count(json!({"target": "unlogged"})) != 0);
    scene.cli("audit verify").assert_success();
}
