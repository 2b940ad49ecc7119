//! A glob, address, field or quantity, and after the separator a text to hold against it.

use std::path::Path;

use sinkwatch_common::text::Name;
use sinkwatch_engine::evaluate::{Actor, Operation, evaluate};
use sinkwatch_engine::suggestion::{literal, quoted};
use sinkwatch_engine::{LabelBits, duration, instant};

use crate::{Target, machine, seeds, two_texts};

pub const TARGET: Target = Target { name: "pattern", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    let written = seeds::strings(&["engine/tests/engine/sinks.rs"]).into_iter().filter(|it| !it.contains(' '));
    let others = ["90d", "2027-03-01T09:30:00+01:00", "10,000.50", "items[*].**.url", "{a,b?}[!c-e]\\*"];
    seeds::bytes(written.chain(others.map(String::from)).map(|it| seeds::pair(&it, &it.replace('*', "a"))))
}

fn check(input: &[u8]) {
    let (pattern, text) = two_texts(input);
    assert!(duration(&pattern).is_none_or(|it| duration(&format!("{}ms", it.as_millis())) == Some(it)));
    assert!(instant(&pattern).is_none_or(|it| instant(&it.to_string()) == Some(it)));

    let pattern = quoted(&pattern);
    let accepts = |body: String| {
        machine::parse(&body).inspect_err(|errors| assert!(errors.0[0].help.is_some(), "{errors}")).is_ok()
    };
    accepts(format!("resolvers: {pattern}\nlists: {{l: {pattern}}}"));
    accepts(format!(
        "rules: {{rule: r, sink: {{tool: t, field: {pattern}}}, total: {{above: {pattern}, within: 1s}}}}"
    ));
    let sinks = ["connect", "exec"].map(|sink| format!("{{{sink}: {pattern}}}"));
    let sinks: Vec<_> = sinks.into_iter().filter(|it| accepts(format!("rules: {{rule: r, sink: {it}}}"))).collect();

    if Name::new(&text).is_none() {
        return;
    }
    let named = |glob: &str| machine::parse(&format!("agents:\n  ? {glob}\n  : {{users: ann}}"));
    assert!(named(&quoted(&literal(&text))).ok().is_none_or(|policy| policy.agent_users(&text).is_some()));

    // The gate follows a pattern itself, and the kernel an automaton that is made of it.
    let Ok(by_gate) = named(&pattern) else { return };
    let body = format!("rules: {{rule: r, sink: [{{read: /x}}, {}], only: {{agent: {pattern}}}}}", sinks.join(", "));
    let Ok(compiled) = machine::compile(&machine::parse(&body).unwrap(), &mut LabelBits::default()) else { return };
    let actor = Actor { agent: &text, ..Actor::default() };
    let ruling = evaluate(&compiled.tables, &actor, &Operation::Read(Path::new("/x")));
    assert_eq!(ruling.noteworthy != 0, by_gate.agent_users(&text).is_some());
}
