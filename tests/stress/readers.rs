//! Readers of the log that stop reading.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::iter::repeat_n;
use std::process::Command;

use libc::{SIGCONT, SIGSTOP};
use serde_json::{Value, json};
use sinkwatch_tests::{Finish, Running, Scene, host, wait_until};

use crate::client::{Client, call, observe};
use crate::figures;
use crate::stage;

const MIB: f64 = 1_048_576.0;
/// What the write-ahead log stays below, unless a reader holds it.
const USUAL_JOURNAL_MIB: f64 = 64.0;

fn journal_mib(scene: &Scene) -> f64 {
    scene.metrics().get("sinkwatch_store_journal_bytes") / MIB
}

/// Adds 200 calls to the log, and 5 MiB to the store: a text that is too long to index, and so quick to take.
fn write_some(client: &mut Client) {
    client.pass_all(repeat_n(call("s", "note", json!({})), 200));
    client.must(&observe(&host::unique("session"), &" ".repeat(5 << 20)));
}

/// `events --follow` into a pipe, and the pipe's other end.
fn follow(scene: &Scene) -> (Running, impl Iterator<Item = u64> + use<>) {
    let pipe = scene.path(&host::unique("pipe"));
    Command::new("mkfifo").arg(&pipe).finish().assert_success();
    let script = r#"exec "$0" events --follow --json > "$1""#;
    let follower = scene.spawn(scene.program("sh").args(["-c", script, host::sinkwatch(), &pipe]));
    let id = |line: String| serde_json::from_str::<Value>(&line).unwrap()["id"].as_u64().unwrap();
    (follower, BufReader::new(File::open(pipe).unwrap()).lines().map(Result::unwrap).map(id))
}

fn last_event(scene: &Scene) -> u64 {
    scene.cli("audit checkpoint").json()["id"].as_u64().unwrap()
}

#[test]
fn a_stalled_follower_costs_the_daemon_nothing_and_misses_nothing() {
    let scene = stage::scene("");
    let (mut client, (follower, ids)) = (Client::connect(&scene, "agent"), follow(&scene));
    let mut journal = 0.0_f64;
    while scene.metrics().get("sinkwatch_store_bytes") < 2.0 * USUAL_JOURNAL_MIB * MIB {
        write_some(&mut client);
        journal = journal.max(journal_mib(&scene));
    }
    let waits_in = fs::read_to_string(format!("/proc/{}/syscall", follower.pid())).unwrap();
    assert!(waits_in.starts_with(&format!("{} 0x1 ", libc::SYS_write)), "it is not stalled: {waits_in}");

    let last = last_event(&scene);
    figures!("{last} events behind, with the write-ahead log at {journal:.1} MiB at most");
    assert!(journal <= USUAL_JOURNAL_MIB);
    assert!(ids.take_while(|&id| id < last).eq(1..last));
}

#[test]
fn a_follower_that_retention_overtakes_says_which_events_it_missed() {
    let scene = stage::without_daemon();
    scene.start(&format!("--config {}", scene.file_with("config.toml", "retention = {max_size = '1MiB'}")));
    let (mut client, (follower, ids)) = (Client::connect(&scene, "agent"), follow(&scene));
    // Beyond what it may have read before it stalled.
    while scene.cli("audit verify --json").json()["first"].as_u64() < Some(5000) {
        client.pass_all(repeat_n(call("s", "note", json!({})), 1000));
    }
    let last = last_event(&scene);
    let printed = ids.take_while(|&id| id < last).count() as u64;

    let said = follower.transcript();
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<u64>>();
    let gaps = said.lines().filter(|line| line.contains("retention has removed them")).map(numbers);
    let missed: u64 = gaps.map(|gap| gap[1] - gap[0] + 1).sum();
    figures!("of {} events it printed {printed}, and said that it missed {missed}", last - 1);
    assert!(missed > 0 && printed + missed == last - 1, "{said}");
}

/// SQLite's readers each lock one of these bytes of the `-shm` file.
fn is_reading(pid: u32) -> bool {
    let locks = fs::read_to_string("/proc/locks").unwrap();
    let mut locks = locks.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    locks.any(|lock| lock[4] == pid.to_string() && lock[6].parse().is_ok_and(|byte| (123..128).contains(&byte)))
}

#[test]
fn a_reader_that_is_stopped_in_a_read_grows_the_write_ahead_log_only_until_it_goes_on() {
    let scene = stage::scene("");
    let mut client = Client::connect(&scene, "agent");
    client.pass_all(repeat_n(call("s", "note", json!({})), 4000));

    // As by Ctrl-Z at the worst moment. With a filter that nothing passes, it does little but read.
    let follower = sinkwatch_tests::wait_for("a follower to be caught reading", || {
        let follower = scene.spawn(&mut scene.command("events --follow --rule none"));
        (0..2000).any(|_| is_reading(follower.pid())).then(|| follower.signal(SIGSTOP))?;
        wait_until("it to stop", || host::state_of(follower.pid()) == 'T');
        is_reading(follower.pid()).then_some(follower)
    });
    let grew = (0..40).any(|_| {
        write_some(&mut client);
        journal_mib(&scene) > 2.0 * USUAL_JOURNAL_MIB
    });
    assert!(grew, "the reader does not hold the write-ahead log");
    client.assert_served();
    let held = journal_mib(&scene);

    follower.signal(SIGCONT);
    wait_until("the write-ahead log to shrink", || {
        write_some(&mut client);
        journal_mib(&scene) <= USUAL_JOURNAL_MIB
    });
    figures!("the write-ahead log grew to {held:.0} MiB, and went back to {:.0}", journal_mib(&scene));
}
