//! Policies mean the same in a later build, and however they were saved.

use sinkwatch_engine::{Case, LabelBits, Moment, PACKS, Policy, RuleInfo};

use crate::machine::compile_here;

const POLICY: &str = include_str!("../../../tests/formats/state-2/policy.yaml");
const CASES: &str = include_str!("../../../tests/formats/state-2/policy.test.yaml");
const IN_2027: Moment = Moment::from_secs(1_800_000_000);

/// Runs the cases, and returns the rules.
fn passes(policy: &str, cases: &str) -> Vec<RuleInfo> {
    let policy = Policy::parse_at(policy.as_bytes(), IN_2027).unwrap_or_else(|errors| panic!("{errors}"));
    let mut bits = LabelBits::default();
    let compiled = compile_here(&policy, &mut bits).unwrap();
    for case in Case::parse_all(cases.as_bytes(), &policy).unwrap() {
        assert_eq!(case.run(&policy, &compiled, &bits), Ok(()), "{}", case.name);
    }
    compiled.rules
}

#[test]
fn a_policy_with_every_key_of_format_1_means_what_it_did() {
    passes(POLICY, CASES);
}

#[test]
fn a_policy_means_the_same_as_an_editor_on_windows_saves_it() {
    let saved = |text: &str| format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', " \r\n"));
    for (policy, cases) in [(POLICY, CASES), (PACKS[0].policy, PACKS[0].cases)] {
        assert_eq!(passes(&saved(policy), &saved(cases)), passes(policy, cases));
    }
}
