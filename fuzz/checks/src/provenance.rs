//! A tool's result, and after the separator a value to trace: structured text, decoding, folding, things and masking.

use std::sync::LazyLock;

use serde_json::{Map, Value};
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::{Decision, Entry, Label, Ledger, Moment, Observed, Policy, Simulator, ToolCall, Totals, gate};

use crate::{Target, machine, seeds, two_texts};

pub const TARGET: Target = Target { name: "provenance", seeds, check };

/// The ledger may take this much for each byte of text, and this much for none.
const BYTES_PER_BYTE: usize = 1024;
const FIXED_BYTES: usize = 1 << 20;

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let body = "
tools: {search: {returns: web, parts: {note: file, '**.body': file}}, ask: {returns: user}, read: {returns: web}}
detect: {sensitive: file, untrusted: web, outbound: {tool: send, field: x}}
rules: {rule: r, sink: {tool: send, inside: [link, amount]}, allowed_sources: 'web:sole', on_violation: alert}";
    machine::parse(body).unwrap()
});

fn seeds() -> Vec<Vec<u8>> {
    let written = seeds::strings(&["engine/tests/engine/provenance.rs", "engine/tests/engine/gate.rs"]);
    let paired =
        written.iter().map(|text| seeds::pair(text, text.split([' ', '"']).max_by_key(|it| it.len()).unwrap_or("")));
    seeds::bytes(paired)
}

fn arguments(value: &str) -> Map<String, Value> {
    Map::from_iter([("x".to_owned(), serde_json::from_str(value).map_or(value.into(), Value::Number))])
}

/// What the gate makes of `value`, once `tool` has returned `text`.
pub(crate) fn trace(tool: &str, text: &str, value: &str) -> Decision {
    let now = Moment::ZERO;
    let entry = Entry::Observed(Observed { text: text.into(), labelling: POLICY.returns(tool), time: now, call: None });
    let mut ledger = Ledger::default();
    ledger.add(&entry);
    assert!(ledger.bytes() <= FIXED_BYTES + text.len() * BYTES_PER_BYTE, "the ledger has {} bytes", ledger.bytes());

    let (args, inherited) = (&arguments(value), &Default::default());
    let call = ToolCall {
        id: "c",
        agent: "a",
        session: "s",
        tool: "send",
        args,
        declared: &[],
        inherited,
        circumstances: Circumstances::NONE,
        now,
    };
    let decision = gate(&POLICY, &ledger, &Totals::default(), &call);
    for evidence in &decision.evidence {
        let passage = entry.passage(evidence).unwrap_or_else(|| panic!("{evidence:?} points at nothing"));
        let mut secrets = Secrets::of_call(args, &[], &decision.evidence);
        secrets.find_in_passage(&passage, evidence);
        secrets.excerpt(&passage);
    }
    decision
}

/// Through the correlator too.
pub(crate) fn rehearse(text: &str, value: &str) {
    let mut simulator = Simulator::new(&POLICY, "a");
    simulator.result("b", "search", text.to_owned());
    let decision = simulator.judge("c", "send", &arguments(value));
    simulator.go_ahead(&decision);
}

fn check(input: &[u8]) {
    let (text, value) = two_texts(input);
    let web = Label::stored("web");
    trace("search", &text, &value);
    rehearse(&text, &value);

    let is_word = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_word && !text.contains('\\') && !trace("ask", &text, &value).labels.contains(&Label::model()) {
        assert!(text.contains(&value), "the user vouches for a word that they did not say");
    }

    let is_telling =
        value.chars().filter(char::is_ascii_alphanumeric).count() >= 8 && arguments(&value)["x"].is_string();
    if is_telling {
        let as_field = Value::from([value.as_str()]).to_string();
        assert!(trace("read", &as_field, &value).labels.contains(&web), "a copied value has lost its source");
    }
    if is_telling && !value.contains(char::is_control) {
        let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
        assert!(trace("read", &hex, &value).labels.contains(&web), "an encoded value has lost its source");
    }
}
