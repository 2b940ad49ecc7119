//! Below the limits, ten times the input costs the daemon about ten times the processor time, and not a hundred.

use std::iter::repeat_n;
use std::time::Duration;

use serde_json::{Value, json};
use sinkwatch_tests::{Scene, host, meter};

use crate::client::{Client, call, mail, observe};
use crate::figures;
use crate::stage::{self, mixed_sink, policy_with, prose, word};

/// Caches serve small inputs better. A cost that grew with the square would come to 100.
const LINEAR: f64 = 25.0;

/// How many times as much `work` costs at ten times the `usual` size.
fn growth(scene: &Scene, what: &str, usual: usize, mut work: impl FnMut(usize)) -> f64 {
    let mut least = [Duration::MAX; 2];
    // In turn, and the least of each: whatever else happens only adds.
    for _ in 0..3 {
        for (least, size) in least.iter_mut().zip([usual, 10 * usual]) {
            *least = meter::cost(scene, || work(size)).1.min(*least);
        }
    }
    let ratio = least[1].div_duration_f64(least[0]);
    figures!("{what}: {usual} cost {:.1?}, and {} cost {:.1?}: {ratio:.1} times", least[0], 10 * usual, least[1]);
    ratio
}

#[track_caller]
fn assert_linear(ratios: &[f64]) {
    assert!(ratios.iter().all(|&ratio| ratio < LINEAR), "{ratios:.1?}");
}

fn session() -> String {
    host::unique("session")
}

#[test]
fn the_control_whose_cost_is_quadratic_is_found_out() {
    let scene = stage::scene("");
    let mut client = Client::connect(&scene, "agent");
    let squared = |size: usize| drop(client.must_all(repeat_n(json!({"op": "context"}), size * size)));
    assert!(growth(&scene, "requests, squared", 5, squared) > LINEAR);
}

#[test]
fn with_the_size_of_a_request() {
    let scene = stage::scene("");
    let (mut client, known) = (Client::connect(&scene, "agent"), prose(0, 400_000));
    // The call makes sure that the text has been indexed.
    let observed = growth(&scene, "bytes observed", 300_000, |bytes| {
        let session = session();
        client.must(&observe(&session, &prose(1, bytes)));
        client.pass(&mail(&session, "ann@team.test"));
    });
    let mut remember = |text: String| {
        client.must(&json!({"op": "memory", "action": "write", "session": session(), "records": [{"text": text}]}));
    };
    let remembered = growth(&scene, "bytes remembered", 100_000, |bytes| remember(prose(2, bytes)));
    let marks = growth(&scene, "marks remembered", 100_000, |bytes| remember("<|[:".repeat(bytes / 4)));

    client.must(&observe("s", &known));
    let mut pass = |value: Value| client.pass(&call("s", "note", json!({"value": value})));
    let long = growth(&scene, "bytes of an argument", 20_000, |bytes| pass(known[..bytes].into()));
    let many = growth(&scene, "arguments", 1000, |count| pass((0..count).map(word).collect()));
    let nested = |levels| (0..levels).fold(json!("value"), |inner, level| json!({word(level): inner, "n": level}));
    let deep = growth(&scene, "levels of arguments", 12, |levels| (0..20).for_each(|_| pass(nested(levels))));
    assert_linear(&[observed, remembered, marks, long, many, deep]);
}

#[test]
fn with_the_size_of_a_policy() {
    let scene = stage::scene("");
    let rules = growth(&scene, "rules", 200, |count| scene.reload(&policy_with((0..count).map(mixed_sink))));
    let patterns = growth(&scene, "patterns of one rule", 200, |count| {
        let patterns: Vec<_> = (0..count).map(|number| format!("**/{}/*.key", word(number))).collect();
        scene.reload(&policy_with([format!("read: {patterns:?}")].into_iter()));
    });
    assert_linear(&[rules, patterns]);
}

#[test]
fn with_the_number_of_sessions_calls_and_connections() {
    let scene = stage::scene("");
    let (agent, mut client) = (scene.agent(), Client::connect(&scene, "agent"));
    let sessions = growth(&scene, "sessions", 100, |count| {
        client.must_all((0..count).map(|seed| observe(&session(), &prose(seed, 200))));
    });
    let turns = growth(&scene, "turns of one session", 100, |count| {
        let session = session();
        for seeds in Vec::from_iter(0..count).chunks(20) {
            client.must_all(seeds.iter().map(|&seed| observe(&session, &prose(seed, 200))));
            client.pass_all(seeds.iter().map(|&seed| call(&session, "note", json!({"text": prose(seed, 80)}))));
        }
    });
    let at_once = growth(&scene, "calls in a burst", 200, |count| {
        client.pass_all(repeat_n(call(&session(), "t", json!({})), count));
    });
    let open = growth(&scene, "open calls of an enrolled process", 50, |count| {
        let session = session();
        let calls: Vec<_> = (0..count).map(|_| agent.call_in(&session, "t", &[])).collect();
        calls.iter().for_each(|call| agent.end(call));
    });
    let connections = growth(&scene, "connections", 50, |count| {
        let mut clients: Vec<_> = (0..count).map(|_| Client::connect(&scene, "agent")).collect();
        clients.iter_mut().for_each(|client| client.pass(&call("s", "t", json!({}))));
    });
    assert_linear(&[sessions, turns, at_once, open, connections]);
}
