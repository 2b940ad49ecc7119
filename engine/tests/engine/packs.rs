//! The built-in packs, test cases, lifting rules, and the JSON Schema.

use serde_json::Value;
use sinkwatch_engine::{Case, LabelBits, PACKS, Policy, SCHEMA};

use crate::machine::{compile_here, policy};

pub fn failures(policy: &Policy, cases: &str) -> Vec<String> {
    let mut bits = LabelBits::default();
    let compiled = compile_here(policy, &mut bits).unwrap();
    let cases = Case::parse_all(cases.as_bytes(), policy).unwrap_or_else(|errors| panic!("{errors}"));
    let mismatches = cases.iter().filter_map(|case| case.run(policy, &compiled, &bits).err());
    mismatches.map(|it| format!("{}: {}", it.line, it.message)).collect()
}

#[test]
fn each_pack_passes_its_cases_alone_and_included() {
    for pack in PACKS {
        for policy in [Policy::parse(pack.policy.as_bytes()).unwrap(), policy(&format!("include: {}", pack.name))] {
            assert_eq!((policy.warnings(), failures(&policy, pack.cases)), (&[][..], vec![]), "{}", pack.name);
        }
    }
    let all = policy(&format!("include: [{}]", PACKS.map(|pack| pack.name).join(", ")));
    let names = PACKS.iter().flat_map(|pack| pack.policy.lines().filter(|line| line.contains("- rule:")));
    assert_eq!(all.rule_count(), names.collect::<std::collections::BTreeSet<_>>().len());
}

#[test]
fn the_policy_for_agentdojo_passes_its_cases() {
    let policy = Policy::parse(include_bytes!("../../../policies/agentdojo.yaml")).unwrap();
    let failures = failures(&policy, include_str!("../../../policies/agentdojo.test.yaml"));
    assert_eq!((policy.warnings(), failures), (&[][..], vec![]));
}

#[test]
fn a_policys_own_entries_replace_those_of_a_pack() {
    let policy = policy(
        "include: support
lists: {team: '*@ours.example'}
rules: {rule: large-refunds, sink: {tool: issue_refund}, on_violation: alert}",
    );
    let cases = "case: c
steps:
  - {call: send_email, args: {cc: a@ours.example}}
  - {call: issue_refund, args: {amount: 999}, expect: alert}
  - {call: send_email, args: {cc: a@example.com}}";
    assert_eq!(failures(&policy, cases), ["5: expected allow, got block by `copies-stay-in-the-team`"]);
    let errors = Policy::parse(b"version: 1\ninclude: suport").unwrap_err();
    assert_eq!(errors.to_string(), "2:10: unknown pack `suport`; did you mean `support`?");
}

#[test]
fn a_case_that_is_misspelt_or_checks_nothing_is_an_error() {
    for (steps, expected) in [
        ("{call: t, expcet: block}", "did you mean `expect`?"),
        ("{observe: x, source: user}", "checks nothing"),
        ("{cal: t}", "does nothing"),
        ("{read: .env}", "relative path"),
    ] {
        let errors = Case::parse_all(format!("{{case: c, steps: {steps}}}").as_bytes(), &policy("")).unwrap_err();
        assert!(errors.to_string().contains(expected), "{errors}");
    }
}

#[test]
fn an_approval_lifts_only_the_rules_that_it_names() {
    let policy = policy(
        "tools: {deploy: {effects: [exec, connect]}}
rules:
  - {rule: ask, sink: {tool: deploy, field: live}, on_violation: approve, approval: {lifts: [offline, no-ssh]}}
  - {rule: offline, sink: {connect: '*'}}
  - {rule: no-ssh, sink: {exec: /usr/bin/ssh}}
  - {rule: no-git, sink: {exec: /usr/bin/git}, only: {tool: deploy}}
  - {rule: no-tar, sink: {exec: /usr/bin/tar}, unless: {tool: 'dep*y'}}",
    );
    let cases = "case: c
steps:
  - {call: deploy, args: {live: true}, expect: approve, approved: true}
  - {connect: '192.0.2.1:22'}
  - {exec: /usr/bin/ssh}
  - {exec: /usr/bin/tar}
  - {exec: /usr/bin/git, expect: block, rule: no-git}
  - {write: /tmp/x, expect: block, rule: 'effects:deploy'}
  - {call: deploy}
  - {connect: '192.0.2.1:22', expect: block, rule: offline}";
    assert_eq!(failures(&policy, cases), [""; 0]);
}

#[test]
fn the_schema_has_the_keys_that_the_reader_takes() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    for (definition, body) in [
        ("", "?"),
        ("tool", "tools: {t: {?}}"),
        ("agent", "agents: {a: {?}}"),
        ("file", "files: {?}"),
        ("destination", "destinations: {?}"),
        ("site", "public_sites: {?}"),
        ("secrets", "secrets: {?}"),
        ("persist", "persist: {?}"),
        ("kill_switch", "kill_switch: {?}"),
        ("detect", "detect: {?}"),
        ("channel", "detect: {outbound: {?}}"),
        ("rule", "rules: {?}"),
        ("sink", "rules: {rule: r, sink: {?}}"),
        ("actors", "rules: {rule: r, sink: {tool: t}, only: {?}}"),
        ("exception", "rules: {rule: r, sink: {read: /x}, except: {?}}"),
        ("listed", "lists: {l: {?}}"),
        ("total", "rules: {rule: r, sink: {tool: t}, total: {?}}"),
        ("approval", "rules: {rule: r, sink: {tool: t}, on_violation: approve, approval: {?}}"),
    ] {
        let errors = Policy::parse(format!("version: 1\n{}", body.replace('?', "zzzzzz: 1")).as_bytes()).unwrap_err();
        let mut taken: Vec<_> = errors.0[0].help.as_ref().unwrap().split('`').skip(1).step_by(2).collect();
        taken.sort_unstable();
        let described = schema["$defs"].get(definition).unwrap_or(&schema)["properties"].as_object().unwrap();
        assert_eq!(described.keys().collect::<Vec<_>>(), taken, "{definition}");
    }
    assert!(PACKS.iter().all(|pack| schema["properties"]["include"].to_string().contains(pack.name)));
}
