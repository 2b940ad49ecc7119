//! What holds for any policy and any session. The cases are generated, from a fixed seed.

mod destinations;
mod globs;
mod labels;
mod rulings;
mod screen;
mod secrets;
mod targets;

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::machine::Machine;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Names the rules `0`, `1` and so on.
fn numbered(rules: impl IntoIterator<Item = Value>) -> String {
    let mut rules: Vec<_> = rules.into_iter().collect();
    rules.iter_mut().enumerate().for_each(|(n, rule)| rule["rule"] = json!(n));
    format!("rules: {}", json!(rules))
}

fn machine_for(rules: impl IntoIterator<Item = Value>) -> Machine {
    Machine::new(&numbered(rules))
}

/// The name of the first rule that fires, or "".
fn first<T>(rules: &[T], fires: impl Fn(&T) -> bool) -> String {
    rules.iter().position(fires).map(|n| n.to_string()).unwrap_or_default()
}
