//! Input at each limit is taken, and input past it is refused quickly, clearly and with a count.

use std::iter::repeat_n;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sinkwatch_tests::{Scene, assert_fits, meter, wait_until};

use crate::client::{Client, assert_refused, call, end, mail, observe};
use crate::figures;
use crate::stage::{self, policy_with, word};
use crate::suspect::Suspect;

/// Of the daemon's processor time.
const QUICKLY: Duration = Duration::from_millis(250);
const MAX_LINE: usize = 16 << 20;

#[track_caller]
fn assert_turned_away(scene: &Scene, what: &str, (code, words): (&str, &str), ask: impl FnOnce() -> Value) {
    let before = scene.metrics().refusals(code);
    let (reply, cost) = meter::cost(scene, ask);
    assert_refused(&reply, code, words);
    let message = reply["error"]["message"].as_str().unwrap().replace(&scene.policy, "POLICY");
    figures!("{what}: refused in {cost:.1?} with {:.160}", format!("{message:?}"));
    assert_eq!(scene.metrics().refusals(code), before + 1.0);
    assert!(cost < QUICKLY * if code == "invalid" { 8 } else { 1 });
}

fn call_with(value: &str) -> String {
    format!(r#"{{"op": "call", "session": "s", "tool": "t", "args": {{"value": {value}}}}}"#)
}

#[test]
fn request_size() {
    let scene = stage::scene("");
    let padded = |bytes: usize| " ".repeat(bytes - call_with("1").len()) + &call_with("1");
    Client::connect(&scene, "agent").pass(&padded(MAX_LINE));
    for bytes in [MAX_LINE + 1, 10 * MAX_LINE] {
        let (mut client, request) = (Client::connect(&scene, "agent"), padded(bytes));
        assert_turned_away(&scene, &format!("{bytes} bytes"), ("limit", "16 MiB"), || client.ask(&request));
    }
}

#[test]
fn request_nesting() {
    let scene = stage::scene("");
    let mut client = Client::connect(&scene, "agent");
    // The request and its `args` are two levels.
    let nested = |levels: usize| call_with(&("[".repeat(levels - 2) + &"]".repeat(levels - 2)));
    client.pass(&nested(127));
    for (levels, request) in [128, 100_000].map(|levels| (levels, nested(levels))) {
        assert_turned_away(&scene, &format!("{levels} levels"), ("malformed", "recursion limit"), || {
            client.ask(&request)
        });
    }
    client.assert_served();
}

#[test]
fn no_request_takes_a_great_multiple_of_its_size_in_memory() {
    let list = |item: &str, count: usize| call_with(&format!("[{}{item}]", format!("{item},").repeat(count - 1)));
    let filled = |item: &str| list(item, (MAX_LINE - 100) / (item.len() + 1));
    let remembered = |text: String| {
        json!({"op": "memory", "action": "write", "session": "s", "records": [{"text": text}]}).to_string()
    };
    let requests = [
        ("4 MiB of punctuation for the memory guard", remembered(";".repeat(4 << 20))),
        ("4 MiB of letters for the memory guard", remembered("a ".repeat(2 << 20))),
        ("4 MiB of punctuation to observe", observe("s", &";".repeat(4 << 20)).to_string()),
        ("an argument of 16 MiB", call_with(&format!("{:?}", stage::prose(0, 1 << 20).repeat(16).split_off(100)))),
        ("nearly the most numbers that are taken", list("0", 2_000_000)),
        ("nearly the most lists", list("[0]", 230_000)),
        ("nearly the most objects", list(r#"{"":0}"#, 80_000)),
        ("16 MiB of numbers", filled("0")),
        ("16 MiB of lists", filled("[0]")),
        ("16 MiB of objects", filled(r#"{"":0}"#)),
    ];
    let mut most = 0;
    for (what, request) in requests {
        let scene = stage::scene("--no-kernel");
        let mut client = Client::connect(&scene, "agent");
        // The call waits for whatever is still being indexed.
        let ask = || (client.ask(&request), client.ask(&mail("s", "ann@team.test"))).0;
        let ((reply, cost), peak) = meter::peak_mib(&scene, || meter::cost(&scene, ask));
        let outcome = reply["error"]["message"].as_str().unwrap_or(if reply.is_null() { "no answer" } else { "taken" });
        figures!("{what}: {peak} MiB and {cost:.1?}; {outcome}");
        most = most.max(if reply.is_null() { u64::MAX } else { peak });
    }
    assert!(most < 320);
}

#[test]
fn rules_and_automata() {
    let scene = stage::scene("");
    let (agent, mut operator) = (scene.agent(), Client::connect(&scene, "operator"));
    let mut suspect = Suspect::new(&scene, &agent);
    let plain = |count| policy_with((0..count).map(|number| format!("write: /srv/{}", word(number))));
    let wild = |count| policy_with((0..count).map(|number| format!("read: '**/{}/**/*.key'", word(number))));
    let exponential = |length| policy_with([format!("read: '/*a{}'", "?".repeat(length))].into_iter());
    for policy in [plain(2000), wild(24), exponential(8)] {
        scene.reload(&policy);
    }

    let policies = [
        ("2,049 rules", plain(2049), "does not fit"),
        ("20,480 rules", plain(20_480), "does not fit"),
        ("2,000 patterns that multiply", wild(2000), "does not fit"),
        ("a pattern of 2^40 states", exponential(40), "does not fit"),
        ("a file over 4 MiB", plain(1) + &"#".repeat(4 << 20), "4 MiB"),
        ("100,000 levels of YAML", format!("rules: {}", "[".repeat(100_000)), ""),
    ];
    for (what, policy, words) in &policies {
        scene.write_policy(policy);
        assert_turned_away(&scene, what, ("invalid", words), || operator.ask(&json!({"op": "reload"})));
        suspect.assert_held();
    }
    assert_eq!(scene.metrics().get(r#"sinkwatch_policy_reloads_total{result="error"}"#), 6.0);
}

#[test]
fn sessions_beyond_those_in_memory_are_put_away_and_forget_nothing() {
    const LOADED: u32 = 4096;
    let scene = stage::scene("");
    let mut client = Client::connect(&scene, "agent");
    let address = |number| format!("{}@evil.example", word(number as usize));
    let mut fill = |numbers: std::ops::Range<u32>| {
        client.must_all(numbers.map(|number| observe(&format!("s{number}"), &address(number))));
        (scene.metrics().get("sinkwatch_loaded_sessions"), meter::memory_kib(&scene) >> 10)
    };
    let ((_, full), (loaded, beyond)) = (fill(0..LOADED), fill(LOADED..10 * LOADED));
    figures!("{LOADED} sessions take {full} MiB; of ten times as many {loaded} are in memory, with {beyond} MiB");
    assert!(loaded <= f64::from(LOADED + 1) && beyond < full + 16);

    assert_fits!(client.must(&mail("s0", &address(0))), {"verdict": "block"});
    client.pass(&mail("s0", "ann@team.test"));
    client.must(&observe(&"s".repeat(127), "text"));
    let request = observe(&"s".repeat(128), "text");
    assert_turned_away(&scene, "an id of 128 bytes", ("invalid", "127 bytes"), || client.ask(&request));
}

#[test]
fn live_calls() {
    let scene = stage::scene("");
    let (mut client, request) = (Client::connect(&scene, "agent"), call("s", "t", json!({})));
    let open = client.must_all(repeat_n(request.clone(), 8192));
    assert_turned_away(&scene, "call 8,193", ("limit", "8192 live calls"), || client.ask(&request));
    scene.agent().clean().assert_can_write(&scene.path("another-user-s"));
    client.must(&end(&open[0]));
    client.pass(&request);
}

#[test]
fn connections() {
    let scene = stage::scene("");
    let agent = scene.agent();
    let tool = agent.clean();
    let mut open = Vec::new();
    // Those of the commands that set the scene may not have been noticed to end.
    wait_until("1,024 connections", || {
        open.extend(std::iter::from_fn(|| Client::try_connect(&scene, "agent")).take(1024 - open.len()));
        open.len() == 1024
    });
    let one_more = || Client::silent(&scene).unwrap().reply();
    assert_turned_away(&scene, "connection 1,025", ("limit", "1024 connections"), one_more);
    open[0].assert_served();
    assert_fits!(agent.dial(), {"ok": {"enrolled": true}});
    // These are root's, and so is the switch.
    scene.cli(&format!("kill --call {}", tool.call.id)).assert_success();
    assert!(tool.has_ended());
}

#[test]
fn rate() {
    const RATE: u32 = 100;
    let scene = stage::without_daemon();
    scene.start(&format!("--config {}", scene.file_with("config.toml", format!("limits.calls_per_second = {RATE}"))));
    let (mut hasty, request) = ([(); 2].map(|()| Client::connect(&scene, "hasty")), call("s", "t", json!({})));

    let (started, mut taken, mut refused) = (Instant::now(), 0, 0);
    while started.elapsed() < Duration::from_secs(2) {
        for reply in hasty.iter_mut().map(|client| client.ask(&request)) {
            if reply["ok"].is_object() {
                taken += 1;
            } else {
                assert_refused(&reply, "limit", "100 calls a second");
                refused += 1;
            }
        }
    }
    let allowed = f64::from(RATE) * (started.elapsed().as_secs_f64() + 1.0);
    figures!("at {RATE} a second, {taken} calls were taken in 2 s and {refused} refused");
    assert!((allowed * 0.8..=allowed).contains(&f64::from(taken)) && refused > taken);
    assert_eq!(scene.metrics().refusals("limit"), f64::from(refused));

    Client::connect(&scene, "another").assert_served();
    hasty[0].must_all(repeat_n(observe("s", "an observation is never turned away"), 10 * RATE as usize));
    wait_until("a call to be taken again", || hasty[0].ask(&request)["ok"].is_object());
}
