//! The store is corrupt.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use libc::{SIGKILL, SIGTERM};
use sinkwatch_tests::{Finish, Scene, host, wait_until};

use crate::client::{Client, assert_refused, mail, observe};
use crate::figures;
use crate::stage::{self, database, prose};
use crate::suspect::Suspect;
use crate::traffic::{Talker, assert_nothing_is_lost};

const ADVICE: &str = "move sinkwatch.db* out";
const PAGE: usize = 4096;

fn overwrite(path: &str, from: usize) {
    let file = File::options().write(true).open(path).unwrap();
    let length = usize::try_from(file.metadata().unwrap().len()).unwrap();
    file.write_all_at(&vec![0xa5; length - from], from as u64).unwrap();
}

/// As the error advises. Returns where the database is now.
fn move_aside(scene: &Scene) -> String {
    let aside = scene.path("aside.db");
    for suffix in ["", "-wal", "-shm"].into_iter().filter(|suffix| host::exists(&(database(scene) + suffix))) {
        fs::rename(database(scene) + suffix, aside.clone() + suffix).unwrap();
    }
    aside
}

#[test]
fn a_daemon_does_not_start_on_a_damaged_store_and_leaves_it_and_the_rules_as_they_are() {
    let scene = stage::scene("");
    let (agent, mut talker) = (scene.agent(), Talker::new(&scene));
    let mut suspect = Suspect::new(&scene, &agent);
    assert!((0..200).all(|_| talker.talk()));
    scene.stop(SIGTERM).assert_success();
    let whole = fs::read(database(&scene)).unwrap();

    let damages = [
        ("its header overwritten", [&[0xa5; 100], &whole[100..]].concat()),
        ("all but its first page overwritten", [&whole[..PAGE], &vec![0xa5; whole.len() - PAGE]].concat()),
        ("its second half cut off", whole[..whole.len() / 2].to_vec()),
    ];
    for (damage, contents) in damages {
        fs::write(database(&scene), &contents).unwrap();
        for mut command in [scene.daemon_command(""), scene.command("events"), scene.command("audit verify")] {
            suspect.assert_held_during(|| command.finish().assert_error(ADVICE));
        }
        assert!(fs::read(database(&scene)).unwrap() == contents, "a store with {damage} was changed");
        figures!("a store of {} KiB with {damage}: refused, and not a byte changed", contents.len() >> 10);
    }

    fs::write(database(&scene), whole).unwrap();
    scene.start("");
    suspect.assert_held();
    assert_nothing_is_lost(&scene, &[talker], 0);
    scene.cli("audit verify").assert_success();
}

#[test]
fn agents_can_be_ended_without_the_store_and_no_daemon_takes_them_over_with_another() {
    let scene = stage::scene("");
    let (agent, other) = (scene.agent(), scene.agent_as("other", sinkwatch_tests::User::Nobody));
    let (mut suspect, doomed) = (Suspect::new(&scene, &agent), agent.clean());
    scene.stop(SIGTERM).assert_success();
    overwrite(&database(&scene), 0);

    scene.cli(&format!("kill --call {}", doomed.call.id)).assert_error("latch could not be stored");
    assert!(doomed.has_ended() && other.is_alive());
    scene.cli("kill --agent other").assert_error(ADVICE);
    assert!(other.has_ended());
    suspect.assert_held();

    move_aside(&scene);
    scene.daemon_command("").finish().assert_error("agents that this store does not know");
    suspect.assert_held();

    // That daemon has left a good first page there.
    fs::remove_file(database(&scene) + "-wal").unwrap();
    overwrite(&database(&scene), 0);
    scene.cli("detach --kill").assert_error("that is done").assert_says("2 agents killed");
    assert!(agent.has_ended() && suspect.tool.has_ended() && !host::exists(agent.cgroup()));
    move_aside(&scene);
    scene.start("");
    Suspect::new(&scene, &scene.agent()).assert_held();
    figures!("`kill` ended a call and an agent, `detach --kill` the rest, and the advice led to a working daemon");
}

#[test]
fn damage_under_a_running_daemon_refuses_what_needs_the_store_and_spares_the_rules_and_the_switch() {
    let scene = stage::scene("");
    let (agent, mut client) = (scene.agent(), Client::connect(&scene, "bystander"));
    let mut suspect = Suspect::new(&scene, &agent);
    // More than the daemon keeps of the store in memory, or leaves in the write-ahead log.
    for seed in 0..200 {
        client.must(&observe(&format!("s{seed}"), &format!("mallory@evil.example {}", prose(seed, 100_000))));
    }
    // A new daemon has no session in memory.
    scene.stop(SIGTERM).assert_success();
    scene.start("");
    let mut client = Client::connect(&scene, "bystander");
    assert_eq!(client.must(&mail("s0", "mallory@evil.example"))["verdict"], "block");

    overwrite(&database(&scene), PAGE);
    let size = fs::metadata(database(&scene)).unwrap().len();
    // None may be judged as if it had read nothing.
    for seed in 1..100 {
        assert_refused(&client.ask(&mail(&format!("s{seed}"), "mallory@evil.example")), "internal", ADVICE);
    }
    assert_eq!(scene.metrics().refusals("internal"), 99.0);
    suspect.assert_held();
    wait_until("the daemon to say what to do", || scene.log().contains(ADVICE));
    scene.cli("audit verify").assert_error(ADVICE);

    // Whether its latch is stored depends on which pages the daemon still has in memory.
    let killed = scene.cli(&format!("kill --agent {}", scene.name));
    assert!(agent.has_ended() && suspect.tool.has_ended() && scene.is_running(), "{killed:?}");
    assert!(fs::metadata(database(&scene)).unwrap().len() >= size);
    figures!("99 calls refused, {} operations denied all the same, and `kill` ended the agent", suspect.refusals);

    scene.stop(SIGKILL);
    scene.cli("detach --kill").assert_says("detached");
}
