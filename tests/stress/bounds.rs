//! Large sessions and long lists stay within the daemon's memory, and cost no more than their size.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use sinkwatch_tests::{meter, wait_until};

use crate::client::{Client, call, mail, observe};
use crate::figures;
use crate::stage::{self, POLICY, prose, word};

/// The cap on sessions, and room for the rest of the worker.
const MAX_MIB: u64 = 176 + 48;

#[test]
fn sessions_with_very_large_calls_keep_to_the_cap() {
    let scene = stage::scene("");
    let mut client = Client::connect(&scene, "agent");
    for session in 0..24 {
        let rows: Value = (0..40_000).map(|row| json!({"id": row, "name": word(session * 40_000 + row)})).collect();
        client.pass(&call(&session.to_string(), "import", json!({"rows": rows})));
    }
    wait_until("memory to be within the cap", || meter::memory_kib(&scene) >> 10 <= MAX_MIB);
    figures!("24 calls of 40,000 rows leave the worker with {} MiB", meter::memory_kib(&scene) >> 10);
}

#[test]
fn sessions_that_take_turns_meet_no_cliff_at_the_cap() {
    let scene = stage::scene("");
    let (mut client, mut known) = (Client::connect(&scene, "agent"), 0);
    let costs = [8, 18, 40].map(|count: u32| {
        for session in std::mem::replace(&mut known, count)..count {
            client.must(&observe(&session.to_string(), &(prose(session as usize, 2 << 20) + "eve@evil.example")));
        }
        let mut round = || {
            for session in (0..count).map(|it| it.to_string()) {
                assert_eq!(client.must(&mail(&session, "eve@evil.example"))["rule"], "no-mail");
                client.pass(&mail(&session, "ann@team.example"));
            }
        };
        round();
        let cost = meter::cost(&scene, || (0..20).for_each(|_| round())).1 / (20 * count);
        figures!("{count} sessions of 2 MB: {cost:.1?} a turn, in {} MiB", meter::memory_kib(&scene) >> 10);
        cost
    });
    assert!(costs.iter().all(|&cost| cost < 4 * costs[0]) && meter::memory_kib(&scene) >> 10 <= MAX_MIB);
}

#[test]
fn a_hundred_thousand_hosts_load_within_a_second_and_200_mb() {
    let scene = stage::scene("");
    let hosts: String = (0..100_000).map(|n| format!("\n  - {}.{}.com", word(n), word(n + 100_000))).collect();
    let policy = format!("{POLICY}- rule: listed\n  sink: {{connect: '*'}}\n  except:{hosts}");
    let ((_, cost), mib) = meter::peak_mib(&scene, || meter::cost(&scene, || scene.reload(&policy)));
    figures!("100,000 hosts load in {cost:.1?} and {mib} MiB");
    assert!(cost < Duration::from_secs(1) && mib < 190);
}

#[test]
fn a_flood_of_denials_does_not_push_out_another_user_s() {
    let scene = stage::without_daemon();
    let config = scene.path("config.toml");
    fs::write(&config, "[retention]\nmax_size = '2MiB'").unwrap();
    scene.start(&format!("--config {config}"));
    let (agent, key) = (scene.agent(), scene.file("private/key"));
    agent.tainted().assert_cannot_read(&key);
    let denial = scene.events().assert_has(json!({"rule": "no-read"})).clone();

    let mut client = Client::connect(&scene, "flood");
    client.must(&observe("s", "eve@evil.example"));
    client.must_all(std::iter::repeat_n(mail("s", "eve@evil.example"), 20_000));
    wait_until("the log to be cut", || scene.events_where("--agent flood").count(json!({})) < 10_000);
    scene.events().assert_none(json!({"verdict": "allow"}));
    scene.events().assert_has(denial.clone());
    scene.cli(&format!("explain {}", denial["id"])).assert_success().assert_says("no-read");
    scene.cli("audit verify").assert_success();
}
