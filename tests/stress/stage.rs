//! Sets a scene under the cap, and makes up texts for it.

use sinkwatch_tests::{Scene, cap};

/// A call with the label `web` may not touch four things, and no mail goes to an address from the web. Further rules can
/// be appended.
pub const POLICY: &str = r#"rules:
- {rule: no-write, sink: {write: "$DIR/locked/**"}, denied_sources: [web]}
- {rule: no-read, sink: {read: "$DIR/private/**"}, denied_sources: [web]}
- {rule: no-exec, sink: {exec: "$DIR/denied/**"}, denied_sources: [web]}
- {rule: no-connect, sink: {connect: 127.0.0.2}, denied_sources: [web]}
- {rule: no-mail, sink: {tool: mail, field: to}, denied_sources: [web]}
"#;
pub const DENIED_IP: &str = "127.0.0.2";
pub const OTHER_IP: &str = "127.0.0.3";

pub fn without_daemon() -> Scene {
    cap::impose();
    Scene::without_daemon(POLICY)
}

#[track_caller]
pub fn scene(flags: &str) -> Scene {
    let scene = without_daemon();
    scene.start(flags);
    scene
}

pub fn database(scene: &Scene) -> String {
    format!("{}/state/sinkwatch.db", scene.home)
}

/// Numbers that are the same in every run, and otherwise as good as random.
pub fn scramble(number: usize) -> usize {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 8
}

pub fn word(number: usize) -> String {
    scramble(number).to_le_bytes()[..7].iter().map(|byte| char::from(b'a' + byte % 26)).collect()
}

/// Another text for each `seed`, from 5,000 words.
pub fn prose(seed: usize, bytes: usize) -> String {
    (0..bytes / 8).map(|place| word(scramble((seed << 24) + place) % 5000) + " ").collect()
}

/// [`POLICY`] with a rule for each of `sinks`.
pub fn policy_with(sinks: impl Iterator<Item = String>) -> String {
    let rules = sinks.enumerate().map(|(number, sink)| format!("- {{rule: r{number}, sink: {{{sink}}}}}\n"));
    POLICY.to_owned() + &rules.collect::<String>()
}

/// Sinks of several kinds, which nothing here meets.
pub fn mixed_sink(number: usize) -> String {
    let word = word(number);
    match number % 4 {
        0 => format!("read: '**/{word}/*.key'"),
        1 => format!("write: /srv/{word}/**"),
        2 => format!("connect: '10.{}.{}.0/24:443'", number / 256, number % 256),
        _ => format!("exec: '**/{word}'"),
    }
}
