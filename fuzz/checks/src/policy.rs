//! A policy, and after the separator its test cases: reading, compiling, citing, amending and writing it again.

use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::learn::{Learner, Trust};
use sinkwatch_engine::suggestion::{self, cite};
use sinkwatch_engine::{Case, Diagnostic, LabelBits, Labels, Ledger, Moment, PACKS, Policy, Step, ToolCall};

use crate::{Target, machine, seeds, two_texts};

pub const TARGET: Target = Target { name: "policy", seeds, check };

const IN_2027: Moment = Moment::from_secs(1_800_000_000);

fn seeds() -> Vec<Vec<u8>> {
    let pages = [
        "reference/policy",
        "reference/conditions",
        "reference/provenance",
        "guides/approvals",
        "guides/detection",
        "reference/file-labels",
        "guides/tuning",
    ];
    let versioned = |body: String| if body.contains("version:") { body } else { format!("version: 1\n{body}") };
    let tested = seeds::strings(&["engine/tests/engine/diagnostics.rs"]).into_iter().filter(|it| it.contains(": "));
    let small = seeds::blocks("yaml", &pages).into_iter().chain(tested).map(versioned);
    seeds::bytes(PACKS.iter().map(|pack| seeds::pair(pack.policy, pack.cases)).chain(small))
}

fn check(input: &[u8]) {
    let (text, cases) = two_texts(input);
    let outcome = Policy::parse_at(text.as_bytes(), IN_2027);
    let diagnostics = outcome.as_ref().map_or_else(|errors| &errors.0[..], Policy::warnings);
    assert!(outcome.is_ok() || !diagnostics.is_empty(), "it is refused without a reason");
    assert_are_within(diagnostics, &text);

    if !text.contains(['\r', '\u{feff}', '\0']) {
        let from_windows = Policy::parse_at(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes(), IN_2027);
        let gist = |policy: &Policy| (policy.rule_count(), policy.warnings().to_vec());
        assert_eq!(from_windows.as_ref().ok().map(gist), outcome.as_ref().ok().map(gist));
    }

    let Ok(policy) = outcome else { return };
    let rewritten = Learner::new(&policy, Trust::default()).propose(&text, false, |_| false).unwrap();
    assert_eq!(Policy::parse(rewritten.as_bytes()).unwrap().rule_count(), policy.rule_count(), "{rewritten}");
    play(&policy, &text, &cases);
}

fn assert_are_within(diagnostics: &[Diagnostic], text: &str) {
    // The parser ends an unfinished last line itself.
    let lines = 1..=text.matches(['\n', '\r']).count() + 2;
    assert!(diagnostics.iter().all(|it| lines.contains(&it.line) && it.column > 0), "{diagnostics:?}");
}

fn play(policy: &Policy, text: &str, cases: &str) {
    let mut bits = LabelBits::default();
    let compiled = match machine::compile(policy, &mut bits) {
        Ok(compiled) => compiled,
        Err(errors) => return assert_are_within(&errors.0, text),
    };
    let Some(rule) = compiled.rules.first() else { return };
    assert!(cite(text, &rule.name).is_none_or(|(_, lines)| lines.iter().all(|line| text.contains(line))));

    let cases = Case::parse_all(cases.as_bytes(), policy).inspect_err(|errors| assert_are_within(&errors.0, cases));
    let Some(case) = cases.as_ref().ok().and_then(|cases| cases.first()) else { return };
    let _ = case.run(policy, &compiled, &bits);
    let Some(Step::Call { tool, args, .. }) = case.steps.last() else { return };
    let (agent, inherited) = (&case.agent, &Labels::new());
    let call = ToolCall {
        id: "c",
        agent,
        session: "s",
        tool,
        args,
        declared: &[],
        inherited,
        circumstances: Circumstances::NONE,
        now: IN_2027,
    };
    let edits =
        suggestion::Call { call, ledger: &Ledger::default() }.remedy(text, &rule.name).unwrap_or_default().edits;
    assert!(edits.windows(2).all(|pair| pair[0].line + pair[0].removes <= pair[1].line), "{edits:?}");
}
