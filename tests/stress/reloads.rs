//! The policy is replaced over and over while agents work.

use std::time::Instant;

use serde_json::json;
use sinkwatch_tests::meter;

use crate::client::{Client, assert_refused};
use crate::stage::{self, mixed_sink, policy_with};
use crate::suspect::Suspect;
use crate::traffic::{Talker, assert_nothing_is_lost, beside};
use crate::{figures, rounds};

#[test]
fn reloads_under_load_each_take_effect_whole_and_leave_nothing_behind() {
    let reloads = 10 * rounds();
    let scene = stage::scene("");
    let (agent, mut operator) = (scene.agent(), Client::connect(&scene, "operator"));
    let (mut suspect, witness) = (Suspect::new(&scene, &agent), agent.clean());
    let mut talkers = [Talker::new(&scene), Talker::new(&scene)];
    let (files, before) = ([0, 1].map(|side| scene.file(&format!("side{side}"))), meter::holdings(&scene));

    let mut reload = |number: usize| {
        // Another length each time, so that the suspect's rules are at other places in the tables.
        let sinks = (number..number + 20 + number % 30).map(mixed_sink);
        let policy = policy_with(sinks.chain([format!("write: $DIR/side{}", number % 2)]));
        let mut lines: Vec<_> = policy.lines().collect();
        lines[1..].rotate_left(number % 20);
        scene.write_policy(&lines.join("\n"));
        operator.must(&json!({"op": "reload"}));
        if number.is_multiple_of(10) {
            scene.write_policy("rules: [{rule: broken, sink: {wirte: /}}]");
            assert_refused(&operator.ask(&json!({"op": "reload"})), "invalid", "the old policy stays");
        }
        witness.assert_cannot_write(&files[number % 2]);
        witness.assert_can_write(&files[1 - number % 2]);
    };
    let started = Instant::now();
    let all = || (0..reloads as usize).for_each(&mut reload);
    let ((), peak) = meter::peak_mib(&scene, || suspect.assert_held_during(|| beside(&mut talkers, Talker::chat, all)));
    let each = started.elapsed() / reloads;

    talkers.iter().for_each(|talker| assert_eq!(talker.failure, None));
    let (decisions, _) = assert_nothing_is_lost(&scene, &talkers, 0);
    let counted = |result| scene.metrics().get(&format!(r#"sinkwatch_policy_reloads_total{{result="{result}"}}"#));
    assert_eq!([counted("ok"), counted("error")], [reloads, rounds()].map(f64::from));
    let after = meter::holdings(&scene);
    let [descriptors, pins] = ["descriptors", "pins"].map(|name| [before[name], after[name]]);
    figures!("descriptors before and after: {descriptors:?}; pins: {pins:?}");
    // The store opens some files only when it first needs them.
    assert!(descriptors[1] <= descriptors[0] + 4 && pins[1] == pins[0]);
    figures!("{reloads} reloads of {each:.1?} each, and {} refused; memory rose by {peak} MiB at most", rounds());
    figures!("{} denied operations, none through; {decisions} decisions, all right and logged", suspect.refusals);
    // The talkers' sessions grow. A generation that stayed would be over 4 MiB each time.
    assert!(peak < 128);
}
